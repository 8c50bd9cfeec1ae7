package host_test

import (
	"errors"
	"runtime/pprof"
	"strings"
	"testing"
	"time"

	"github.com/gamehost/gamehost/host"
)

func TestQuittingEndsThreadsThatNeverWould(t *testing.T) {
	for name, forever := range map[string]string{
		"spinning": "while true do pcall(function() while true do end end) end",
		"waiting":  "while true do pcall(jobs.demand, jobs) end",
		"sleeping": "while true do require('love.timer').sleep(1000) end",
	} {
		t.Run(name, func(t *testing.T) {
			got := playHeadless(t, gameOf(t,
				"worker.lua", "local jobs = ... jobs:push(1) jobs = love.thread.newChannel() "+forever,
				"main.lua", `
					local jobs = love.thread.newChannel()
					love.thread.newThread("worker.lua"):start(jobs)
					jobs:demand()
					love.event.quit()`), host.Options{})
			if got.err != nil || got.stderr != "" {
				t.Errorf("%v\n%s", got.err, got.stderr)
			}
			if stacks := threadsLeft(); stacks != "" {
				t.Errorf("the thread is still running:\n%s", stacks)
			}
		})
	}
}

// threadsLeft returns all stacks if a game's thread stays among them. One that has reported its end has yet to return.
func threadsLeft() string {
	var stacks strings.Builder
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		stacks.Reset()
		_ = pprof.Lookup("goroutine").WriteTo(&stacks, 1)
		if !strings.Contains(stacks.String(), "(*Thread).run") {
			return ""
		}
	}
	return stacks.String()
}

func TestAnUnhandledThreadErrorEndsTheGame(t *testing.T) {
	got := playHeadless(t, gameOf(t,
		"worker.lua", "local level\nprint(level.name)",
		"main.lua", `local t = love.thread.newThread("worker.lua") t:start() t:wait()`), host.Options{Ticks: 5})
	if got.err == nil || !strings.Contains(got.stderr+got.err.Error(), "worker.lua:2: attempt to index") {
		t.Errorf("%v\n%s", got.err, got.stderr)
	}
}

func TestCancellingEndsAGameThatWaitsForItsThread(t *testing.T) {
	for _, wait := range []string{"worker:wait()", "love.thread.newChannel():demand()", "love.thread.newChannel():supply(1)"} {
		_, err := runUntilItPrints(t, `local worker = love.thread.newThread("while true do end\n")
			worker:start() print("go")
			while true do `+wait+` end`)
		if failure, ok := errors.AsType[*host.ScriptError](err); !ok || !strings.HasPrefix(failure.Message, "main.lua:3: the script is stuck") {
			t.Errorf("%s: %v", wait, err)
		}
		if stacks := threadsLeft(); stacks != "" {
			t.Errorf("%s: the thread is still running:\n%s", wait, stacks)
		}
	}
}
