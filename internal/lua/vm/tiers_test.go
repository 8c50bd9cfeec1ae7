package vm_test

import (
	"strings"
	"testing"

	"github.com/gamehost/gamehost/internal/lua/vm"
)

// tiers are the ways to share the work between the interpreter and the executor.
var tiers = []struct {
	name    string
	options vm.Options
}{
	{"usual", vm.Options{}},
	{"interpreter", vm.Options{NoJIT: true}},
	{"executor", vm.Options{HotAfter: 1}},
	{"promoted at 2", vm.Options{HotAfter: 2}},
	{"promoted at 5", vm.Options{HotAfter: 5}},
}

// run returns what source prints, which must be the same in every tier.
func run(t *testing.T, source string) string {
	t.Helper()
	outputs := make([]strings.Builder, len(tiers))
	for i, tier := range tiers {
		tier.options.Stdout = &outputs[i]
		evaluate(t, open(t, tier.options), source)
		got, want := strings.Split(outputs[i].String(), "\n"), strings.Split(outputs[0].String(), "\n")
		for line := range max(len(got), len(want)) {
			if line >= min(len(got), len(want)) || got[line] != want[line] {
				t.Fatalf("%s, line %d:\n got %.300q\nwant %.300q", tier.name, line, got[min(line, len(got)-1)], want[min(line, len(want)-1)])
			}
		}
	}
	return outputs[0].String()
}

func TestShortCutsAgreeWithTheInterpreter(t *testing.T) {
	if lines := strings.Count(run(t, read(t, "testdata/shortcuts.lua")), "\n"); lines < 1000 {
		t.Errorf("only %d lines", lines)
	}
}

func TestAnInheritedIndexFunctionGetsTheTableThatHasIt(t *testing.T) {
	expect(t, run(t, `local base = {}
		setmetatable(base, {__index = function(owner, key) return owner == base and key end})
		setmetatable(_G, {__index = base})
		local object, key, all = setmetatable({}, {__index = base}), "k"
		for _ = 1, 20 do all = object.field .. object[key] .. object[1] .. global end
		io.write(all)`), "fieldk1global")
}

func TestLimitsAreReachedAtTheSamePoint(t *testing.T) {
	run(t, `local depth
		for _, f in ipairs {
			function(f) depth = depth + 1; return 1 + f(f) end,
			function(f, ...) depth = math.max(depth + 1, 0); return 1 + f(f, 1, ...) end,
			function(f) local a, b, c, d, e, g, h, i = type(f); depth = math.floor(depth + 1); return 1 + f(f) end,
		} do
			depth = 0
			print(select(2, xpcall(f, debug.traceback, f)), depth)
		end`)
}

func TestCoroutinesYieldFromAnywhere(t *testing.T) {
	for source, want := range map[string]string{
		"local t = {2, 1, 3}; table.sort(t, function(a, b) y(1) return a < b end); return table.concat(t)":      "123",
		"return (('ab'):gsub('.', function(c) return y(c .. c) end))":                                           "aabb",
		"return (('ab'):gsub('.', setmetatable({}, {__index = function(_, c) return y(c:upper()) end})))":       "AB",
		"package.preload.m = function() return y('module') end; return require 'm'":                             "module",
		"table.insert(package.loaders, 1, function() return y(function() return 7 end) end) return require 'n'": "7",
		"return table.foreach({a = 1}, function(k) return y(k) end) .. table.foreachi({5}, y)":                  "a1",
		"return tostring(setmetatable({}, {__tostring = function() return y('shown') end}))":                    "shown",
		"local o = setmetatable({}, {__concat = function() return y('c') end}); return 'a' .. 'b' .. o":         "ac",
		"local o = setmetatable({}, {__lt = function() return y(true) end}); return tostring(o <= o)":           "false",
		"return select(2, xpcall(error, function() return y('handled') end))":                                   "handled",
		"for v in y, 'each' do return v end":                                                                    "each",
	} {
		expect(t, run(t, `y = coroutine.yield
			local co, last, yields = coroutine.create(function() `+source+` end), nil, -1
			repeat last, yields = select(2, assert(coroutine.resume(co, last))), yields + 1 until coroutine.status(co) == "dead"
			io.write(yields > 0 and last or "it never yielded")`), want)
	}
}

func TestVersion1SumsHaveNoNegativeZero(t *testing.T) {
	const source = "local z = -0; local s; for i = 1, 20 do s = (z + z) .. (z - 0) .. (z + -0) .. (z * 1) end return s"
	for _, tier := range tiers {
		expect(t, evaluate(t, open(t, tier.options), source), "-0-0-0-0")
		tier.options.UnsignedSums = true
		expect(t, evaluate(t, open(t, tier.options), source), "000-0")
	}
}
