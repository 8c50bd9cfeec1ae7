package vm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gamehost/gamehost/internal/lua/reloader"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

const debugged = `local total = 0
local function add(n)
  local twice = n * 2
  total = total + twice
end
local co = coroutine.wrap(function()
  for i = 1, 30 do
    add(i)
  end
end)
co()
return total`

func eachTier(t *testing.T, test func(t *testing.T, s *vm.State)) {
	for _, tier := range tiers {
		t.Run(tier.name, func(t *testing.T) { test(t, open(t, tier.options)) })
	}
}

func show(variables []vm.Local) (text string) {
	for _, v := range variables {
		text += fmt.Sprintf(" %s=%v", v.Name, v.Get())
	}
	return text
}

func TestABreakpointShowsEveryFrame(t *testing.T) {
	eachTier(t, func(t *testing.T, s *vm.State) {
		d, hits, seen := s.Debugger(), 0, ""
		d.SetBreakpoints("./main.lua", []int{4})
		d.OnBreakpoint = func(string, int) {
			if hits++; hits < 20 {
				return
			}
			for _, f := range s.Stack() {
				seen += fmt.Sprintf("%s@%s:%d%s |%s\n", f.Function, f.File, f.Line, show(f.Locals()), show(f.Upvalues()))
			}
			s.Stack()[0].Locals()[1].Set(vm.Number(1000))
			d.SetBreakpoints("main.lua", nil)
		}
		expect(t, evaluate(t, s, debugged), "1890")
		expect(t, seen, "add@main.lua:4 n=20 twice=40 | total=380\n@main.lua:8 i=20 | add=a function\nco@:0 |\n"+
			"@main.lua:11 total=380 add=a function co=a function |\n")
	})
}

func TestAnExpressionAtABreakpointCanBeTakenBack(t *testing.T) {
	eachTier(t, func(t *testing.T, s *vm.State) {
		d, last := s.Debugger(), ""
		d.SetBreakpoints("main.lua", []int{8})
		d.OnBreakpoint = func(string, int) {
			before := s.Checkpoint()
			_, _ = evaluateInnermost(s, "error('no')")
			results, err := evaluateInnermost(s, "add(500); i = i + 1; return i, type(add)")
			last = fmt.Sprint(results, err)
			s.Restore(before)
			s.Forget(before)
		}
		expect(t, evaluate(t, s, debugged), "930")
		expect(t, last, "[31 function] <nil>")
	})
}

func TestSteppingVisitsEachLine(t *testing.T) {
	eachTier(t, func(t *testing.T, s *vm.State) {
		d, lines := s.Debugger(), []int(nil)
		d.OnLine = func(_ string, line int) {
			if lines = append(lines, line); len(lines) == 11 {
				d.SetStepping(false)
			}
		}
		d.SetStepping(true)
		expect(t, evaluate(t, s, debugged), "930")
		expect(t, fmt.Sprint(lines), "[1 2 6 11 7 8 3 4 5 8 3]")
	})
}

func TestPauseReachesAScriptThatIsStuck(t *testing.T) {
	eachTier(t, func(t *testing.T, s *vm.State) {
		d := s.Debugger()
		d.OnLine = func(string, int) { _, _ = evaluateInnermost(s, "stuck = false") }
		define(s, "alarm", func(vm.Call) int { go d.Pause(); return 0 })
		expect(t, evaluate(t, s, "local stuck = true alarm()\nwhile stuck do end\nreturn 'free'"), "free")
	})
}

func TestAWatchStopsAtEachChangeOfAField(t *testing.T) {
	eachTier(t, func(t *testing.T, s *vm.State) {
		evaluate(t, s, "player = {hp = 3}")
		player, _ := vm.AsTable(s.Globals().Field("player"))
		d, seen := s.Debugger(), ""
		watch := d.Watch(player, vm.String("hp"))
		d.OnWatch = func(w *vm.Watch, old vm.Value) {
			seen += fmt.Sprintf("%v>%v@%d ", old, w.Table.Get(w.Key), s.Stack()[0].Line)
		}
		before := s.Checkpoint()
		const source = "for i = 1, 40 do\nplayer.x, player.hp = i, player.hp\nif i % 20 == 0 then\nplayer.hp = player.hp - 1\nend\nend\nrawset(player, 'hp', 0)\nreturn"
		evaluate(t, s, source)
		s.Restore(before)
		evaluate(t, s, source)
		d.Unwatch(watch)
		evaluate(t, s, source)
		expect(t, seen, strings.Repeat("3>2@4 2>1@4 1>0@7 ", 2))
	})
}

func TestTheStackOfASuspendedCoroutineCanBeRead(t *testing.T) {
	s := open(t, vm.Options{})
	evaluate(t, s, "co = coroutine.create(function(a, ...)\ncoroutine.yield()\nend) coroutine.resume(co, 1, 2)")
	status, frames := s.StackOf(s.Globals().Field("co"))
	expect(t, fmt.Sprint(status, frames[0].IsHost, frames[1].Line, show(frames[1].Locals()), frames[1].Varargs()), "suspendedtrue 2 a=1[2]")
}

func TestCoverageCountsLinesCallsAndBranches(t *testing.T) {
	const source = "local function f(n)\n  if n > 25 then\n    return 1\n  end\nend\nfor i = 1, 30 do f(i) end\nif f(0) then\n  f(1)\nend"
	eachTier(t, func(t *testing.T, s *vm.State) {
		coverage := s.Cover()
		evaluate(t, s, source)
		evaluate(t, s, source)
		seen := ""
		for _, file := range coverage.Files {
			for i, point := range file.Points {
				seen += fmt.Sprintf("%c%d:%d ", "sect"[point.Kind], point.Line, file.Counts[i])
			}
		}
		expect(t, seen, "s1:2 e1:62 s2:62 c2:62 t2:10 s3:10 s6:2 s7:2 c7:2 t7:0 s8:0 ")
	})
	expect(t, fmt.Sprint(codeLines([]byte(source), "a.lua")), "[1 2 3 6 7 8] <nil>")
	expect(t, fmt.Sprint(vm.BreakLines([]byte(source), "a.lua")), "[1 2 3 5 6 7 8] <nil>")
}

func TestAnErrorCarriesItsPlaceAndCause(t *testing.T) {
	long := strings.Repeat("folder/", 12) + "a.lua"
	eachTier(t, func(t *testing.T, s *vm.State) {
		e := failure(t, s, "local co = coroutine.create(function()\nlocal t = {}\nt.player.x = 1\nend)\nassert(coroutine.resume(co))")
		expect(t, fmt.Sprint(e.Chunk, e.Line, *e.Variable, e.Frames), "main.lua3 {index field player nil} [{ main.lua 1 3} {assert  0 0} { main.lua 0 5}]")
		if _, frames := s.StackOf(e.Coroutines[0]); show(frames[0].Locals()) != " t=a table" {
			t.Errorf("the coroutine has%s", show(frames[0].Locals()))
		}
		e = failure(t, s, "loadstring('local function f() error(\"no\", 2) end\\nf()', '@"+long+"')()")
		expect(t, fmt.Sprint(e.Chunk, e.Line, e.Variable == nil), long+"2 true")
	})
}

func TestAnInterceptedFunctionLooksTheSame(t *testing.T) {
	eachTier(t, func(t *testing.T, s *vm.State) {
		evaluate(t, s, "n = 0; function f() n = n + 1; return n end; for i = 1, 20 do f() end")
		calls := 0
		remove := s.Intercept(s.Globals().Field("f"), func() bool { calls++; return calls%2 == 0 })
		const source = "local function tail() return f() end for i = 1, 20 do f() tail() end return n"
		expect(t, evaluate(t, s, source), "40")
		remove()
		expect(t, fmt.Sprint(evaluate(t, s, source), calls), "8040")
	})
}

func TestAReloaderListsFileLevelLocals(t *testing.T) {
	s := open(t, vm.Options{})
	scripts := reloader.New(s)
	chunk, _ := scripts.Load([]byte("local b, a = 1, 2; local a = 3"), "a.lua")
	if _, err := s.Call(chunk); err != nil {
		t.Fatal(err)
	}
	expect(t, show(scripts.Locals()["a.lua"]), " a=2 a__2=3 b=1")
}

func evaluateInnermost(s *vm.State, source string) ([]vm.Value, error) {
	f := s.Stack()[0]
	return s.Evaluate(source, append(f.Upvalues(), f.Locals()...), f.Environment(), f.Varargs()...)
}

// codeLines returns, in order, the lines of a source on which a statement begins.
func codeLines(source []byte, file string) (lines []int, err error) {
	points, err := vm.CodePoints(source, file)
	for _, point := range points {
		if point.Kind == vm.Statement {
			lines = append(lines, point.Line)
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines), err
}
