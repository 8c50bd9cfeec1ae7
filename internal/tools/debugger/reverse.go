package debugger

import (
	"iter"

	"github.com/gamehost/gamehost/internal/lua/vm"
)

// pass is one replay of a stretch of the past.
type pass struct {
	from int64
	to   position
	// steps says that it is to hear every line, and not only those of its last moment.
	steps bool
	// visit, if set, is told of each event before the last, with the game and Debugger.here there.
	visit func(event)
}

// reverseSearch looks through the past for the place to stop at. Its plan yields the passes, and the game stops where the last one ends.
type reverseSearch struct {
	next    func() (pass, bool)
	release func()
	pass    pass
	finder  finder
	begun   bool // whether the game has got to the pass's start
	arrived bool // at a rest, where it is for attend to stop
	outcome stop
	// cancelled says that the user has asked for a pause.
	cancelled bool
}

func (r *reverseSearch) stepsThrough(moment int64) bool {
	return r != nil && moment >= r.pass.from && (r.pass.steps || moment == r.pass.to.moment)
}

// startSearch starts a search from where the game is stopped.
func (d *Debugger) startSearch(plan func(r *reverseSearch, yield func(pass) bool)) {
	r := &reverseSearch{}
	if !d.line.InPast() && d.line.Midway() && d.stop.failure == nil && d.line.Failure() == nil {
		d.frontier = &finder{position: d.here}
		if d.here.anchor.kind == atUnknown {
			d.frontier.position = startOf(d.here.moment) // the moment cannot be played again, so it is played anew
		}
	}
	r.next, r.release = iter.Pull(func(yield func(pass) bool) { plan(r, yield) })
	r.pass, _ = r.next()
	d.reverse = r
}

// startPass does not return if a script is running.
func (d *Debugger) startPass() {
	r := d.reverse
	r.begun, r.finder = false, finder{position: r.pass.to}
	if err := d.line.Jump(r.pass.from); err != nil {
		d.game.Abort(err)
	}
}

// hearInSearch is hear during a search.
func (d *Debugger) hearInSearch(e event, failure *vm.Error, atFrontier bool) {
	r, moment := d.reverse, d.here.moment
	if e.kind == atRest && moment == r.pass.from && !r.begun {
		r.begun = true
		d.line.Scan()
	}
	if !r.begun || r.arrived {
		if e.kind == atError && !r.begun { // a changed game has failed on its way there
			d.endSearch(failure)
		}
		return
	}
	found := r.finder.hears(moment, e)
	if !found && moment <= r.pass.to.moment && e.kind != atError && !atFrontier {
		if r.pass.visit != nil {
			r.pass.visit(e)
		}
		return
	}
	var more bool
	if r.pass, more = r.next(); more {
		d.startPass()
		return
	}
	if atFrontier {
		d.reclaim()
	}
	if r.arrived = e.kind == atRest; r.arrived && d.line.Midway() { // before the loading, where attend is not called
		d.endSearch(nil)
	} else if r.arrived {
		d.line.Arrive()
	} else {
		d.endSearch(failure)
	}
}

func (d *Debugger) endSearch(failure *vm.Error) {
	r := d.reverse
	r.release()
	d.reverse = nil
	d.line.Arrive()
	if failure != nil {
		r.outcome = stop{reason: "exception", text: failure.Message, failure: failure}
	} else if w := r.outcome.watch; w != nil {
		r.outcome = *w.stop(d)
	}
	d.hold(&r.outcome)
}

// searchOrigin is where a search starts from, as far as a replay can tell.
func (d *Debugger) searchOrigin() position {
	switch {
	case d.here.anchor.kind == atUnknown:
		return startOf(d.here.moment)
	case d.line.Failure() != nil:
		return position{moment: d.here.moment, anchor: event{kind: atError}, nth: 1}
	}
	return d.here
}

// stepBack goes to the line before, and over the calls that it made. From an error or a write, that is
// the start of the line that it happened in.
func (d *Debugger) stepBack() {
	end, deepest := d.searchOrigin(), anyDepth
	if d.line.Midway() && d.line.Failure() == nil && d.stop.failure == nil && end != startOf(end.moment) {
		deepest = max(d.depth.of(d.game), 1)
	}
	d.startSearch(func(r *reverseSearch, yield func(pass) bool) {
		r.outcome.reason = "step"
		var found *position
		visit := func(e event) {
			if e.kind == atLine && d.depth.of(d.game) <= deepest {
				found = new(d.here)
			}
		}
		for from := end.moment; from >= d.line.History.Earliest() && found == nil && !r.cancelled; from, end = from-1, startOf(from) {
			if end != startOf(from) && !yield(pass{from, end, true, visit}) {
				return
			}
		}
		d.goTo(r, yield, found, end.moment)
	})
}

// reverseContinue goes to the last place before this one at which a breakpoint would have stopped.
func (d *Debugger) reverseContinue() {
	end := d.searchOrigin()
	d.startSearch(func(r *reverseSearch, yield func(pass) bool) {
		var found *position
		d.watches.appeared = func(w *watch, at position) {
			found, r.outcome = &at, stop{reason: "data breakpoint", text: w.name + " is made here"}
		}
		defer func() { d.watches.appeared = nil }()
		visit := func(e event) {
			if b := d.traps.at[e.spot]; e.kind == atLine && b != nil && b.fires(d, false) {
				found, r.outcome = new(d.here), stop{reason: "breakpoint", hit: []int{b.id}}
			} else if e.kind == atWrite && e.watch.fires(d, false) {
				found, r.outcome = new(d.here), stop{watch: e.watch}
			}
		}
		for end != startOf(d.line.History.Earliest()) && found == nil && !r.cancelled {
			from := d.line.History.Before(end.moment)
			if !yield(pass{from, end, false, visit}) {
				return
			}
			end = startOf(from)
		}
		d.watches.appeared = nil
		d.goTo(r, yield, found, end.moment)
	})
}

// goTo is the last pass of a search. One that has found nothing ends at the first line that it has searched.
func (d *Debugger) goTo(r *reverseSearch, yield func(pass) bool, found *position, searched int64) {
	if found == nil {
		found, r.outcome = &position{moment: searched, lines: 1}, stop{reason: "entry"}
		if r.cancelled {
			r.outcome.reason = "pause"
		}
	}
	yield(pass{from: found.moment, to: *found})
}
