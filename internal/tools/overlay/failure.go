package overlay

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/device/window"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/game/errorscreen"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/tools/timeline"
	"github.com/gamehost/gamehost/internal/tools/values"
)

// Limits of what the error screen shows of the stack.
const (
	shownFrames = 12
	localWidth  = 60
)

// failure is the error screen of a run that waits at its errors.
type failure struct {
	screen *errorscreen.Screen // nil unless the game stands at an error
	of     *vm.Error
	calls  []errorscreen.Call
	// locals are those of the call that failed, as they were, for the console.
	locals []vm.Local
	caught []vm.Local
}

// watch notes the stack at each error, before it unwinds.
func (f *failure) watch(g *game.Game, line *timeline.Timeline) {
	*f = failure{}
	advise := g.Advise
	g.Advise = func(c vm.Call, e *vm.Error) {
		if advise != nil {
			advise(c, e)
		}
		if g.Rescuer != nil && !line.ToolLua.Running() {
			line.ToolLua.Look(func() { f.note(g, values.Stack(g, e)) })
		}
	}
}

func (f *failure) note(g *game.Game, frames []vm.Frame) {
	f.calls, f.caught = nil, nil
	for _, frame := range frames[:min(len(frames), shownFrames)] {
		call := errorscreen.Call{Place: fmt.Sprintf("%s:%d in %s", frame.File, frame.Line, values.NameOf(frame))}
		for _, local := range frame.Locals() {
			call.Locals = append(call.Locals, local.Name+" = "+values.Line(g, localWidth, local.Get()))
		}
		f.calls = append(f.calls, call)
	}
	if len(frames) == 0 {
		return
	}
	for _, local := range slices.Concat(frames[0].Upvalues(), frames[0].Locals()) {
		v := local.Get()
		f.caught = append(f.caught, vm.Local{Name: local.Name, Get: func() vm.Value { return v }, Set: func(now vm.Value) { v = now }})
	}
}

// ShowRefusal puts why a fix could not be loaded on the error screen.
func (o *Overlay) ShowRefusal(refusal *vm.Error) {
	o.failure.screen = errorscreen.New(refusal, "", o.game.Files.Read)
}

// update follows the timeline to an error and away from it, and looks after the window meanwhile.
func (f *failure) update(o *Overlay) error {
	g, now := o.game, o.line.Failure()
	if now == nil {
		f.screen, f.of, f.locals = nil, nil, nil
		return nil
	}
	if now != f.of {
		if !g.Window.IsOpen() && !g.Driver.Headless {
			if err := g.Window.SetMode(window.DefaultMode()); err != nil {
				return err
			}
		}
		f.screen, f.of, f.locals = errorscreen.New(now, "", g.Files.Read), now, f.caught
		f.screen.Calls, f.calls, f.caught = f.calls, nil, nil
	}
	size := g.Graphics.Window.Size()
	if e := cmp.Or(o.line.LastResize(), input.Event{X: float64(size.X), Y: float64(size.Y)}); g.Window.IsOpen() && (int(e.X) != size.X || int(e.Y) != size.Y) {
		g.Window.Resize(e.X, e.Y)
	}
	return nil
}
