package host_test

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-dap"

	"github.com/gamehost/gamehost/host"
)

const arena = `player = {health = 100, bag = {"key"}} --first
local tick = 0
local function hurt(amount)
  local left = player.health - amount --left
  player.health = left --hurt
end --hurtEnd
function love.load()
  body = love.physics.newBody(love.physics.newWorld(), 3, 4) --load
end
function love.update(dt)
  tick = tick + 1 --count
  if tick == 7 or tick == 95 then --test
    hurt(tick / 2 + 0.5) --call
  end
  print("tick", tick) --print
end --updateEnd
function love.quit() print("health", player.health) end
`

func eachLoop(t *testing.T, test func(t *testing.T, run string)) {
	for name, run := range ownLoops {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, run)
		})
	}
}

func TestTheDebuggerStepsAndShows(t *testing.T) {
	e := newEditor(t, arena)
	e.breakAt("call", nil)
	e.launch(object{"ticks": 100})
	e.stopsAt("breakpoint", "call", "tick", "7")
	e.do("stepIn").stopsAt("step", "left")
	e.do("next").stopsAt("step", "hurt")
	if stack := e.stack(); len(stack) != 2 || stack[0].Name != "hurt" || stack[1].Line != e.lineOf("call") || stack[0].Source.Path != e.path() {
		t.Errorf("the stack is %+v", stack)
	}
	for _, c := range [][2]string{
		{e.list("Locals"), "amount=4; left=96; "},
		{e.list("Globals", "player"), `bag={"key"}; health=100; `},
		{e.list("Globals", "body"), "position=3, 4; "},
		{e.list("File"), "tick=7; "},
		{fmt.Sprint(e.ask("completions", object{"text": "player.he", "column": 10, "frameId": 1}).Body.Targets), "health"},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
	e.do("stepOut").stopsAt("step", "print", "player.health", "96")
	e.do("continue").stopsAt("breakpoint", "call", "tick", "95")
	e.do("next").stopsAt("step", "print")
	if printed := e.do("continue").ends(0); !strings.HasSuffix(printed, "tick\t100\nhealth\t48\n") {
		t.Error(printed)
	}
}

func TestBreakpointsHaveConditionsCountsAndMessages(t *testing.T) {
	e := newEditor(t, arena)
	e.breakAt("print", object{"condition": "tick % 10 == 0", "hitCondition": "3"})
	e.launch(object{"ticks": 100})
	e.stopsAt("breakpoint", "print", "tick", "30")
	e.breakAt("hurt", object{"logMessage": "losing {amount} of {player.health}"})
	if printed := e.do("continue").ends(0); !strings.Contains(printed, "tick\t94\nlosing 48 of 96\ntick\t95\n") {
		t.Error(printed)
	}
}

func TestSteppingBackCrossesTicksAndPlayingOnRepeatsNothing(t *testing.T) {
	eachLoop(t, func(t *testing.T, run string) {
		e := newEditor(t, arena+"function love.draw() end --draw\n"+run)
		e.breakAt("print", object{"condition": "tick == 95"})
		e.launch(object{"ticks": 100})
		e.stopsAt("breakpoint", "print", "player.health", "48")
		e.do("stepBack").stopsAt("step", "call", "player.health", "96")
		e.do("stepBack").stopsAt("step", "test")
		e.do("stepBack").stopsAt("step", "count", "tick", "94")
		e.breakAt("hurt", nil)
		e.do("reverseContinue").stopsAt("breakpoint", "hurt", "tick", "7")
		e.do("stepBack").stopsAt("step", "left")
		e.do("stepBack").stopsAt("step", "call")
		e.do("reverseContinue").stopsAt("entry", "first")
		e.do("continue").stopsAt("breakpoint", "hurt", "tick", "7")
		e.breakAt("", nil)
		want := ""
		for tick := range 100 {
			want += fmt.Sprintf("tick\t%d\n", tick+1)
		}
		if printed := e.do("continue").ends(0); !strings.HasPrefix(printed, want) || !strings.HasSuffix(printed, "health\t48\n") {
			t.Error(printed)
		}
	})
}

func TestADataBreakpointFindsTheWriterBothWays(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "run.rec")
	output(t, arena, host.Options{Ticks: 100, Record: recording})
	for _, launch := range []object{{"ticks": 100}, {"recording": recording}} {
		e := newEditor(t, arena)
		e.breakAt("print", object{"condition": "tick == 99"})
		e.launch(launch)
		e.stopsAt("breakpoint", "print")
		e.breakAt("", nil)
		e.watch(e.reference("Globals", "player"), "health")
		if m := e.do("reverseContinue").stopsAt("data breakpoint", "hurt", "tick", "95"); m.Body.Text != "player.health changed from 96 to 48" {
			t.Error(m.Body.Text)
		}
		e.do("stepBack").stopsAt("step", "hurt", "player.health", "96")
		e.do("reverseContinue").stopsAt("data breakpoint", "hurt", "tick", "7")
		e.do("reverseContinue").stopsAt("data breakpoint", "first")
		e.do("continue").stopsAt("data breakpoint", "hurt", "tick", "7")
		e.do("continue").stopsAt("data breakpoint", "hurt", "tick", "95")
		e.do("continue").ends(0)
	}
}

func TestADataBreakpointFollowsATableThatAReplayMakesAgain(t *testing.T) {
	e := newEditor(t, `shots, tick = {}, 0
function love.update()
  tick = tick + 1
  if tick == 40 then shots[1] = {x = 0} end
  if tick == 42 then shots[1].x = 5 end --move
  if tick == 45 then error("bad shot") end --fail
end`)
	e.launch(object{})
	e.stopsAt("exception", "fail")
	e.watch(e.reference("Globals", "shots", "[1]"), "x")
	e.do("reverseContinue").stopsAt("data breakpoint", "move", "tick", "42")
	e.do("continue").stopsAt("exception", "fail")
	e.do("continue").ends(1)
}

func TestLookingLeavesNoTraceAndSettingBranches(t *testing.T) {
	e := newEditor(t, arena)
	e.breakAt("hurt", nil)
	e.launch(object{"ticks": 100})
	e.stopsAt("breakpoint", "hurt")
	e.value("(function() player.health = 1 left = 1 body:setX(9) print('peek') love.filesystem.write('a', 'b') return math.random() end)()")
	if got := e.value("player.health, left, body:getX(), math.random() == math.random(), love.filesystem.getInfo('a')"); got != "100, 96, 3, false, nil" {
		t.Error(got)
	}
	e.do("continue").stopsAt("breakpoint", "hurt", "tick", "95")
	e.do("reverseContinue").stopsAt("breakpoint", "hurt", "tick", "7")
	e.ask("setVariable", object{"variablesReference": e.reference("Locals"), "name": "left", "value": "amount * 100"})
	e.do("stepOut").stopsAt("step", "print", "player.health", "400")
	e.do("next").stopsAt("step", "updateEnd")
	e.do("stepBack").stopsAt("step", "print", "player.health", "400")
	e.do("continue").stopsAt("breakpoint", "hurt", "left", "352")
	e.ask("evaluate", object{"expression": "left = left + 1", "frameId": 1, "context": "repl"})
	if printed := e.do("continue").ends(0); !strings.HasSuffix(printed, "health\t353\n") || strings.Contains(printed, "peek") {
		t.Error(printed)
	}
}

func TestAValueTypedInTheConsoleThatSetsALocalIsAnEdit(t *testing.T) {
	e := newEditor(t, arena)
	e.breakAt("hurt", nil)
	e.launch(object{"ticks": 10})
	e.stopsAt("breakpoint", "hurt")
	e.ask("evaluate", object{"expression": "(function() left = 7 return left end)()", "frameId": 1, "context": "repl"})
	e.do("stepOut").stopsAt("step", "print", "player.health", "7")
	e.do("next").stopsAt("step", "updateEnd")
	e.do("stepBack").stopsAt("step", "print", "player.health", "7")
	e.do("continue").ends(0)
}

func TestAnErrorInACoroutineStopsAtItsLine(t *testing.T) {
	e := newEditor(t, `local scene = coroutine.wrap(function()
  for beat = 1, 9 do
    local actor = beat < 4 and {} or nil --cast
    actor.x = beat --act
    coroutine.yield()
  end
end)
function love.update() scene() end --update
`)
	e.launch(object{})
	e.stopsAt("exception", "act", "beat", "4")
	if stack := e.stack(); len(stack) != 2 || !strings.Contains(stack[0].Name, "coroutine") || stack[1].Line != e.lineOf("update") {
		t.Errorf("the stack is %+v", stack)
	}
	e.do("stepBack").stopsAt("step", "act", "beat", "4")
	e.do("stepBack").stopsAt("step", "cast", "beat", "4")
	e.do("continue").stopsAt("exception", "act")
	if printed := e.do("continue").ends(1); strings.Count(printed, "attempt to index") != 1 {
		t.Error(printed)
	}
}

func TestPauseStopsAPlayingGameAndAStuckOne(t *testing.T) {
	e := newEditor(t, "function love.update()\n  while stuck do end --spin\nend\n")
	e.launch(object{})
	e.do("pause").await("stopped")
	for e.stack()[0].Line != 2 {
		e.do("stepIn").await("stopped")
	}
	e.ask("evaluate", object{"expression": "stuck = true", "context": "repl"})
	e.do("continue")
	for range 2 {
		e.do("pause").stopsAt("pause", "spin")
		e.do("continue")
	}
	e.ask("disconnect", nil)
}

func TestBreakpointsFollowTheirLinesThroughAReload(t *testing.T) {
	const main = "function love.update()\n  if go then\n    print('old') --print\n  end\nend\n"
	e := newEditor(t, main)
	e.breakAt("print", nil)
	e.launch(object{})
	e.do("pause").await("stopped")
	for e.value("love.loop.getTick() > 0") != "true" {
		e.do("next").await("stopped")
	}
	e.do("continue").save("-- two more\n-- lines\n" + strings.Replace(main, "if go", "if not go", 1))
	if moved := e.await("breakpoint").Body.Breakpoint; moved.Line != 5 {
		t.Errorf("it moved to line %d", moved.Line)
	}
	e.stopsAt("breakpoint", "print")
}

func TestMalformedMessagesGetErrorResponses(t *testing.T) {
	e := newEditor(t, arena)
	for _, content := range []string{`{`, `[]`, `{"seq":5,"type":"request","command":"dance"}`, `{"seq":6,"type":"request","command":"next","arguments":7}`, `{"type":"event","event":"stopped"}`} {
		must(t, dap.WriteBaseMessage(e.to, []byte(content)))
		if m := e.response(); m.Success || m.Message == "" {
			t.Errorf("%s was answered with %+v", content, m)
		}
	}
	go func() { _, _ = io.WriteString(e.to, "hello\r\n\r\n") }()
	if m := e.response(); m.Success {
		t.Errorf("a bad header was answered with %+v", m)
	}
	for command, arguments := range map[string]object{"launch": {"game": filepath.Join(e.dir, "none")}, "stackTrace": nil, "attach": nil} {
		if e.try(command, arguments).Success {
			t.Errorf("%s succeeded", command)
		}
	}
	e.launch(object{"stopOnEntry": true})
	e.stopsAt("entry", "first")
	for command, arguments := range map[string]object{
		"scopes": {"frameId": 9}, "variables": {"variablesReference": -1}, "evaluate": {"expression": "1 +"}, "source": {"sourceReference": 3},
		"setVariable": {"variablesReference": e.reference("Globals"), "name": "love", "value": "nothing()"},
	} {
		if e.try(command, arguments).Success {
			t.Errorf("%s succeeded", command)
		}
	}
}

func TestTheDebuggerOpensCData(t *testing.T) {
	e := newEditor(t, `unit = require("ffi").new("struct { int hp; struct { int64_t id; }; uint8_t bag[2]; }", 3, 4, {5, 6})
		print(unit) --here
`)
	e.breakAt("here", nil)
	e.launch(object{"ticks": 1})
	e.stopsAt("breakpoint", "here")
	if got := e.list("Globals", "unit") + e.list("Globals", "unit", "bag"); !strings.HasPrefix(got, "hp=3; id=4LL; bag=") || !strings.HasSuffix(got, "[0]=5; [1]=6; ") {
		t.Error(got)
	}
}
