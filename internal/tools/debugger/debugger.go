package debugger

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/tools/timeline"
	"github.com/gamehost/gamehost/internal/tools/values"
)

// pauseRests is how many rests a pause or a step waits for a line, in a game that may have no callback.
const pauseRests = 30

// Debugger is a game.Tool. All of it runs on the game's goroutine.
type Debugger struct {
	game.BaseTool
	server *Server
	line   *timeline.Timeline
	// folder is the game's as the client spells it, and root that without links.
	folder, root string
	references   references
	off          bool // whether nothing is to stop the game

	game    *game.Game
	lua     *vm.Debugger
	traps   traps
	watches watches
	depth   depth
	lastKey [2]string // a file's name, and its rooted name

	stepping bool
	hits     map[event]int // in this moment, while it was not stepping
	here     position
	step     *step
	reverse  *reverseSearch
	frontier *finder // where the present was left between two rests
	edits    []*edit
	stop     *stop // nil while the game runs
}

// step is a forward step that is under way.
type step struct {
	reason string
	depth  int   // the deepest call in which it ends
	call   int64 // of the host's. In any other it ends at once
	rests  int
}

const anyDepth = 1 << 30

// Attach adds the debugger to a run that has a timeline.
func (s *Server) Attach(setup *game.Setup, line *timeline.Timeline, launch Launch) *Debugger {
	d := &Debugger{server: s, line: line, folder: setup.Files.Game.Path, root: canonical(setup.Files.Game.Path), off: launch.NoDebug, hits: map[event]int{}}
	if launch.StopOnEntry {
		d.step = &step{reason: "entry", depth: anyDepth}
	}
	setup.Tools = append(setup.Tools, d)
	line.Attendants, line.Followers = append(line.Attendants, d.attend), append(line.Followers, d.rested)
	return d
}

// canonical makes two spellings of a path the same.
func canonical(name string) string {
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	return name
}

// Holds reports whether the debugger is in charge of where the game is.
func (d *Debugger) Holds() bool { return d.stop != nil || d.reverse != nil }

// Begin implements game.Tool.
func (d *Debugger) Begin(g *game.Game) {
	d.game, d.lua, d.traps, d.depth = g, g.Lua.Debugger(), traps{}, depth{}
	d.watches.resync(d)
	d.lua.OnLine, d.lua.OnBreakpoint, d.lua.OnWatch = d.onLine, d.onBreakpoint, d.onWatch
	values.Scripts(g)
	report := g.Report
	g.Report = func(failure *vm.Error) {
		report(failure)
		if !d.line.ToolLua.Running() && len(g.Lua.Stack()) > 0 {
			d.onError(failure)
		}
	}
	d.server.running.Store(d.lua)
	d.beginMoment(true)
}

func (d *Debugger) rested() {
	if !d.line.InPast() {
		d.frontier = nil
	}
	if d.step != nil {
		d.step.rests++
	}
	d.beginMoment(d.line.Jumped())
}

func (d *Debugger) beginMoment(jumped bool) {
	moment := d.line.Moment()
	d.edits = slices.DeleteFunc(d.edits, func(e *edit) bool { return e.moment >= moment && !d.line.InPast() })
	for _, e := range d.edits {
		e.made = e.made && e.moment < moment
	}
	d.watches.follow(d, jumped)
	clear(d.hits)
	d.here = startOf(moment)
	d.traps.update(d)
	d.hear(event{}, nil)
	d.setStepping(d.step != nil || d.reverse.stepsThrough(moment) || d.watches.searching() ||
		d.frontier != nil && d.frontier.moment == moment || slices.ContainsFunc(d.edits, func(e *edit) bool { return e.moment == moment }))
}

func (d *Debugger) setStepping(on bool) {
	d.stepping = on
	d.lua.SetStepping(on)
}

func (d *Debugger) spotOf(file string, line int) spot {
	if file != d.lastKey[0] {
		d.lastKey = [2]string{file, path.Join("/", file)}
	}
	return spot{d.lastKey[1], line}
}

func (d *Debugger) onLine(file string, line int) {
	if d.line.ToolLua.Running() {
		return
	}
	if !d.stepping && d.reverse != nil { // a nudge, which can wait for the next rest
		d.lua.SetStepping(false)
		return
	}
	if !d.stepping { // a nudge has broken in
		d.setStepping(true)
		d.here = position{moment: d.here.moment, anchor: event{kind: atUnknown}, nth: 1}
	}
	d.watches.search(d)
	d.notice(event{kind: atLine, spot: d.spotOf(file, line)}, nil)
}

func (d *Debugger) onBreakpoint(file string, line int) {
	if !d.stepping && !d.line.ToolLua.Running() {
		d.notice(event{kind: atLine, spot: d.spotOf(file, line)}, nil)
	}
}

func (d *Debugger) onWatch(changed *vm.Watch, old vm.Value) {
	if w := d.watches.of(changed); w != nil && !d.line.ToolLua.Running() {
		w.old = old
		d.notice(event{kind: atWrite, watch: w}, nil)
	}
}

func (d *Debugger) onError(failure *vm.Error) { d.notice(event{kind: atError}, failure) }

// notice moves the position past an event of the running script, and acts on it.
func (d *Debugger) notice(e event, failure *vm.Error) {
	if d.stepping {
		d.here.advance(e)
	} else {
		d.hits[e]++
		d.here = position{moment: d.here.moment, anchor: e, nth: d.hits[e]}
	}
	if d.server.nudged.Load() && d.stepping {
		d.serveWaiting()
	}
	d.hear(e, failure)
}

func (d *Debugger) hear(e event, failure *vm.Error) {
	moment := d.here.moment
	for _, edit := range d.edits {
		if edit.hears(moment, e) && d.line.InPast() {
			edit.redo(d)
		}
	}
	atFrontier := d.frontier != nil && d.frontier.hears(moment, e)
	if d.reverse != nil {
		d.hearInSearch(e, failure, atFrontier)
		return
	}
	if atFrontier {
		d.reclaim()
	}
	if e.kind == atRest || d.off || d.line.Seeking() {
		return
	}
	if why := d.reasonToStop(e, failure); why != nil {
		d.hold(why)
	}
}

func (d *Debugger) reclaim() {
	d.frontier = nil
	d.line.Reclaim()
}

func (d *Debugger) reasonToStop(e event, failure *vm.Error) *stop {
	switch e.kind {
	case atError:
		if d.server.stopOnError.Load() || d.step != nil {
			return &stop{reason: "exception", text: failure.Message, failure: failure}
		}
	case atWrite:
		if e.watch.fires(d, true) {
			return e.watch.stop(d)
		}
	case atLine:
		if b := d.traps.at[e.spot]; b != nil && b.fires(d, true) {
			return &stop{reason: "breakpoint", hit: []int{b.id}}
		}
		if d.step != nil && (d.step.call != d.game.Calls() || d.depth.of(d.game) <= d.step.depth) {
			return &stop{reason: d.step.reason}
		}
	}
	return nil
}

// attend looks after the client while the game is at rest, or stands at its error screen.
func (d *Debugger) attend() error {
	if d.stop != nil {
		return nil
	}
	d.serveWaiting()
	if r := d.reverse; r != nil && r.arrived {
		d.endSearch(nil)
	}
	standing := d.line.Paused() && !d.line.Seeking() || d.line.Failure() != nil
	switch {
	case d.off || d.reverse != nil || d.line.Seeking():
	case d.line.IsOver() && !d.isClosing():
		d.hold(&stop{reason: "pause", text: "the end of the recording"})
	case d.step != nil && (standing || d.step.rests > pauseRests):
		d.hold(&stop{reason: d.step.reason})
	}
	return nil
}

// depth counts the calls of the game's own that are under way.
type depth struct {
	call int64 // of the host's, in which base was found
	base int
}

func (d *depth) of(g *game.Game) int {
	if d.call != g.Calls() {
		frames := g.Lua.Stack()
		slices.Reverse(frames)
		d.call, d.base = g.Calls(), max(slices.IndexFunc(frames, func(f vm.Frame) bool { return !f.IsHost }), 0)
	}
	return g.Lua.Depth() - d.base
}
