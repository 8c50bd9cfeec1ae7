package host_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gamehost/gamehost/host"
	"github.com/gamehost/gamehost/internal/tools/catalogue"
)

func TestAnErrorSuggestsTheNameThatWasMeant(t *testing.T) {
	for script, want := range map[string]string{
		`love.graphics.rectangel()`:                                 "did you mean love.graphics.rectangle?",
		`love.grahpics.print("x")`:                                  "did you mean love.graphics?",
		`love.graphics.setcolor(1, 1, 1)`:                           "did you mean love.graphics.setColor?",
		`love.graphics.setTitle("x")`:                               "did you mean love.window.setTitle?",
		`local g = love.graphics; (function() g.cirle() end)()`:     "did you mean love.graphics.circle?",
		`G = love.graphics G.prnt()`:                                "did you mean love.graphics.print?",
		`local new = love.graphics.newImg; new()`:                   "did you mean love.graphics.newImage?",
		`love.graphics.newScreenshot()`:                             "was removed in LÖVE 11; use love.graphics.captureScreenshot",
		`love.window.getWidth()`:                                    "was removed in LÖVE 0.10; use love.graphics.getWidth",
		`love.physics.newWorld():updaet(1)`:                         "did you mean World:update?",
		`love.graphics.newCanvas():clear()`:                         "Canvas:clear was removed in LÖVE 0.10; use love.graphics.clear while the canvas is set",
		"function\u00a0love.update() print(1)":                      "U+00A0, which Lua takes for a letter; type that part again",
		"\xff\xfex\x00=\x001\x00":                                   "main.lua:1: the file is in UTF-16; save it as UTF-8",
		`love.graphics.somethingElse()`:                             "(a nil value)",
		`local t = {} t.rectangel()`:                                "(a nil value)",
		`error(select(2, pcall(function() love.graphics.x() end)))`: "(a nil value)",
	} {
		got := playHeadless(t, gameOf(t, "main.lua", script), host.Options{Ticks: 1})
		if first, _, _ := strings.Cut(got.stderr, "\n"); !strings.HasSuffix(first, want) {
			t.Errorf("%s\nprinted %s\nwant ... %s", script, first, want)
		}
	}
}

func TestScriptsSeeNoSuggestion(t *testing.T) {
	got := playHeadless(t, gameOf(t, "main.lua", `
		print(love.foo, love.graphics.rectangel, getmetatable(love), getmetatable(love.graphics))
		function love.errorhandler(message) print(message) end
		love.graphics.rectangel()`), host.Options{})
	if want := "nil\tnil\tnil\tnil\nmain.lua:4: attempt to call field 'rectangel' (a nil value)\n"; got.stdout != want {
		t.Errorf("got %q, want %q", got.stdout, want)
	}
}

func TestAdviceReplacesNamesThatAreGoneWithOnesThatExist(t *testing.T) {
	names, mentioned := readLoveAPI(t).names, regexp.MustCompile(`love\.\w+\.\w+|[A-Z]\w+:\w+`)
	for _, gone := range catalogue.Removed() {
		if slices.Contains(names, gone) {
			t.Errorf("LÖVE 11 has %s", gone)
		}
		for _, instead := range mentioned.FindAllString(new(catalogue.Catalogue).Advice(gone), -1)[1:] {
			if !slices.Contains(names, instead) {
				t.Errorf("%s, offered for %s, does not exist", instead, gone)
			}
		}
	}
}
