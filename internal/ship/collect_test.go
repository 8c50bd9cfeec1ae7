package ship

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gamehost/gamehost/internal/base/outfile"
)

func TestPrivateFilesAreLeftOut(t *testing.T) {
	w := newWorkshop(t, files{
		ignoreFile: "\uFEFF# sources\r\n*.psd\r\n!keep.psd\r\n/notes.txt\r\nraw/\r\nmaps/**/draft*\r\ntmp/**\r\n!tmp/wanted\r\n!.config\r\ncafé.txt\r\n",
		"main.lua": "", ".git/config": "", "art/.secret": "", ".config": "", "tests/a_test.lua": "", "art/Thumbs.db": "",
		"art/a.psd": "", "art/keep.psd": "", "notes.txt": "", "art/notes.txt": "", "art/raw/a.png": "", "raw": "",
		"maps/draft1": "", "maps/a/b/draft2": "", "maps/é 1.lua": "", "tmp/junk": "", "tmp/wanted": "", "cafe\u0301.txt": "",
	})
	must(t, os.Mkdir(filepath.Join(w.game, "empty"), 0o777))
	wantEntries(t, w.build("love", "a.love"),
		".config", "art/keep.psd", "art/notes.txt", "empty/", "main.lua", "maps/é 1.lua", "raw", "tmp/wanted")
	if w.log.Len() > 0 {
		t.Error("unexpected warnings:", w.log.String())
	}
}

func TestTheAuthorsFilesAreLeftOutUnlessTheGameUsesThem(t *testing.T) {
	screenshot := string(outfile.MarkScreenshot(make([]byte, 40)))
	w := newWorkshop(t, files{
		"main.lua":              `require("levels.crash_test") require("maps." .. name) load(".env") draw("title.png")`,
		"levels/crash_test.lua": `boss = require "boss_test"`, "boss_test.lua": "x = 1",
		"maps/a_test.lua": "x = 1", "maps/b_test.lua": `test("b", print)`, "data_test.lua": "return {}",
		"main_test.lua": `test("a", function() end) return true`, "odd_test.lua": "x = 1",
		"types/gamehost.lua": "---@meta\nlove.loop = {}", "main.lua~": "", ".env": "",
		"bug": "GHREPLAY", "kept.rec": "GHREPLAY", "log.csv": "event,index,start_ns,duration_ns\n", "scores.csv": "a,b\n",
		"title.png": screenshot, "shot.png": screenshot, ignoreFile: "!kept.rec",
	})
	wantEntries(t, w.build("love", "a.love"),
		"boss_test.lua", "data_test.lua", "kept.rec", "levels/crash_test.lua", "main.lua", "maps/a_test.lua", "scores.csv", "title.png")
	wantText(t, w.log.String(), "odd_test.lua is left out", "shot.png is left out", "a script names .env")
	if lines := strings.Count(w.log.String(), "\n"); lines != 3 {
		t.Errorf("%d warnings, want 3:\n%s", lines, &w.log)
	}
}

func TestBadIgnoreFileIsRefused(t *testing.T) {
	for text, want := range map[string]string{"a\n[b": `.gamehostignore:2: "[b"`, "*.lua": "leaves out main.lua", `art\*.psd`: "write / between folders"} {
		w := newWorkshop(t, files{"main.lua": "", ignoreFile: text})
		wantError(t, w.try("love", filepath.Join(w.out, "a.love")), want)
	}
}

func TestLinksAreFollowedButNotInCircles(t *testing.T) {
	w := newWorkshop(t, files{"main.lua": "", "sub/a": ""})
	w.link(files{"class.lua": ""}.writeTo(t, t.TempDir()), "lib")
	w.link("main.lua", "alias.lua")
	w.link("..", "sub/up")
	w.link("nowhere", "broken")
	wantEntries(t, w.build("love", "a.love"), "alias.lua", "lib/class.lua", "main.lua", "sub/a")
	wantText(t, w.log.String(), "sub/up is left out", "broken is left out")
}

func TestBuildsInsideTheGameAreNotShipped(t *testing.T) {
	w := newWorkshop(t, files{"main.lua": "", "credits.txt": mark})
	dist := filepath.Join(w.game, "dist")
	must(t, os.Mkdir(dist, 0o777))
	first := readText(t, w.build("love", filepath.Join(dist, "a.love")))
	for _, target := range Targets {
		w.build(target, filepath.Join(dist, target))
	}
	again := w.build("love", filepath.Join(dist, "a.love"))
	wantEntries(t, again, "credits.txt", "main.lua")
	if readText(t, again) != first {
		t.Error("the earlier builds changed the archive")
	}

	files{ignoreFile: "!dist/love"}.writeTo(t, w.game)
	wantEntries(t, w.build("love", "b.love"), "credits.txt", "dist/love", "main.lua")
}

func TestBuiltGameCanBeBuiltAgain(t *testing.T) {
	w := newWorkshop(t, files{"main.lua": "print(1)", "art/a.png": "png"})
	archive, program := w.build("love", "a.love"), w.build("linux", "a")
	for _, w.game = range []string{archive, program} {
		if readText(t, w.build("love", "b.love")) != readText(t, archive) || readText(t, w.build("linux", "b")) != readText(t, program) {
			t.Error("the builds differ when made from", w.game)
		}
	}
}

func TestAnotherScriptTakesThePlaceOfMain(t *testing.T) {
	w := newWorkshop(t, files{"main.lua": "print('old')", "démo_test.lua": ""})
	w.game = filepath.Join(w.game, "démo_test.lua")
	archive := w.build("love", "a.love")
	wantEntries(t, archive, "démo_test.lua", "main.lua")
	wantText(t, readText(t, archive), starter("démo_test.lua"))
	wantText(t, w.log.String(), "main.lua is left out")
}

func TestArchiveForLoveWarnsOfAdditions(t *testing.T) {
	w := newWorkshop(t, files{
		"conf.lua": "function love.conf(t)\n t.loop.rate = 30\n t.net.players = 3\nend",
		"defs.lua": "---@meta\nlove.loop = {}",
		"main.lua": "-- love.loop\nlocal s = 'love.loop', music.loop\nfunction love.draw(alpha)\n love.loop.getTick()\n" +
			" body:getInterpolatedTransform()\n love.loop.getTick(alpha)\n love.net.host()\nend",
	})
	w.build("linux", "a")
	if strings.Contains(w.log.String(), "LÖVE") {
		t.Error("a build with its own runtime warned:", w.log.String())
	}
	w.log.Reset()
	w.build("love", "a.love")
	wantText(t, w.log.String(), "conf.lua:2: LÖVE has no t.loop", "main.lua:3: LÖVE passes no alpha",
		"main.lua:4: LÖVE has no love.loop", "main.lua:5: LÖVE has no Body:getInterpolatedTransform",
		"conf.lua:3: LÖVE has no t.net", "main.lua:7: LÖVE has no love.net")
	if lines := strings.Count(w.log.String(), "\n"); lines != 6 {
		t.Errorf("%d warnings, want 6:\n%s", lines, &w.log)
	}
}

func TestAGuardedAdditionGetsNoWarning(t *testing.T) {
	w := newWorkshop(t, files{
		"conf.lua": "function love.conf(t) if t.loop then t.loop.rate = 30 end end",
		"main.lua": `local fixed = love.loop ~= nil
			function love.draw(alpha) alpha = alpha or 1 print(alpha * 2) end
			function love.draw(alpha) print(2 * (alpha or 1)) end
			function love.draw(unused) end
			function love.update()
			  if fixed then love.loop.getTick() end
			  print(love.loop and love.loop.getTick() or 0)
			  if body.getInterpolatedTransform then body:getInterpolatedTransform() end
			  if not love.loop then return end
			  love.loop.getTick()
			end`,
	})
	if w.build("love", "a.love"); w.log.Len() > 0 {
		t.Error(&w.log)
	}
}

func TestSyntaxErrorGetsAWarning(t *testing.T) {
	w := newWorkshop(t, files{"main.lua": "", "lib/a.lua": "\nx = = 1"})
	w.build("web", "site")
	wantText(t, w.log.String(), "lib/a.lua:2:")
}
