package debugger

import (
	"iter"

	"github.com/gamehost/gamehost/internal/lua/vm"
)

// leg is one replay of a stretch of the past.
type leg struct {
	from int64
	to   position
	// steps says that it is to hear every line, and not only those of its last moment.
	steps bool
	// visit, if set, is told of each event before the last, with the game and Debugger.here there.
	visit func(event)
}

// journey is a search of the past. Its plan yields the legs, and the game stops where the last one ends.
type journey struct {
	next    func() (leg, bool)
	release func()
	leg     leg
	finder  finder
	begun   bool // whether the game has got to the leg's start
	arrived bool // at a rest, where it is for attend to stop
	outcome stop
	// cancelled says that the user has asked for a pause.
	cancelled bool
}

func (j *journey) stepsThrough(moment int64) bool {
	return j != nil && moment >= j.leg.from && (j.leg.steps || moment == j.leg.to.moment)
}

// setOut starts a journey from where the game is stopped.
func (d *Debugger) setOut(plan func(j *journey, yield func(leg) bool)) {
	j := &journey{}
	if !d.line.InPast() && d.line.Midway() && d.stop.failure == nil && d.line.Failure() == nil {
		d.frontier = &finder{position: d.here}
		if d.here.anchor.kind == atUnknown {
			d.frontier.position = startOf(d.here.moment) // the moment cannot be played again, so it is played anew
		}
	}
	j.next, j.release = iter.Pull(func(yield func(leg) bool) { plan(j, yield) })
	j.leg, _ = j.next()
	d.journey = j
}

// startLeg does not return if a script is running.
func (d *Debugger) startLeg() {
	j := d.journey
	j.begun, j.finder = false, finder{position: j.leg.to}
	if err := d.line.Jump(j.leg.from); err != nil {
		d.game.Abort(err)
	}
}

// travel is hear during a journey.
func (d *Debugger) travel(e event, failure *vm.Error, atFrontier bool) {
	j, moment := d.journey, d.here.moment
	if e.kind == atRest && moment == j.leg.from && !j.begun {
		j.begun = true
		d.line.Scan()
	}
	if !j.begun || j.arrived {
		if e.kind == atError && !j.begun { // a changed game has failed on its way there
			d.endJourney(failure)
		}
		return
	}
	found := j.finder.hears(moment, e)
	if !found && moment <= j.leg.to.moment && e.kind != atError && !atFrontier {
		if j.leg.visit != nil {
			j.leg.visit(e)
		}
		return
	}
	var more bool
	if j.leg, more = j.next(); more {
		d.startLeg()
		return
	}
	if atFrontier {
		d.reclaim()
	}
	if j.arrived = e.kind == atRest; j.arrived && d.line.Midway() { // before the loading, where attend is not called
		d.endJourney(nil)
	} else if j.arrived {
		d.line.Arrive()
	} else {
		d.endJourney(failure)
	}
}

func (d *Debugger) endJourney(failure *vm.Error) {
	j := d.journey
	j.release()
	d.journey = nil
	d.line.Arrive()
	if failure != nil {
		j.outcome = stop{reason: "exception", text: failure.Message, failure: failure}
	} else if w := j.outcome.watch; w != nil {
		j.outcome = *w.stop(d)
	}
	d.hold(&j.outcome)
}

// origin is where a journey starts from, as far as a replay can tell.
func (d *Debugger) origin() position {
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
	end, deepest := d.origin(), anyDepth
	if d.line.Midway() && d.line.Failure() == nil && d.stop.failure == nil && end != startOf(end.moment) {
		deepest = max(d.depth.of(d.game), 1)
	}
	d.setOut(func(j *journey, yield func(leg) bool) {
		j.outcome.reason = "step"
		var found *position
		visit := func(e event) {
			if e.kind == atLine && d.depth.of(d.game) <= deepest {
				found = new(d.here)
			}
		}
		for from := end.moment; from >= d.line.History.Earliest() && found == nil && !j.cancelled; from, end = from-1, startOf(from) {
			if end != startOf(from) && !yield(leg{from, end, true, visit}) {
				return
			}
		}
		d.goTo(j, yield, found, end.moment)
	})
}

// reverseContinue goes to the last place before this one at which a breakpoint would have stopped.
func (d *Debugger) reverseContinue() {
	end := d.origin()
	d.setOut(func(j *journey, yield func(leg) bool) {
		var found *position
		d.watches.appeared = func(w *watch, at position) {
			found, j.outcome = &at, stop{reason: "data breakpoint", text: w.name + " is made here"}
		}
		defer func() { d.watches.appeared = nil }()
		visit := func(e event) {
			if b := d.traps.at[e.spot]; e.kind == atLine && b != nil && b.fires(d, false) {
				found, j.outcome = new(d.here), stop{reason: "breakpoint", hit: []int{b.id}}
			} else if e.kind == atWrite && e.watch.fires(d, false) {
				found, j.outcome = new(d.here), stop{watch: e.watch}
			}
		}
		for end != startOf(d.line.History.Earliest()) && found == nil && !j.cancelled {
			from := d.line.History.Before(end.moment)
			if !yield(leg{from, end, false, visit}) {
				return
			}
			end = startOf(from)
		}
		d.watches.appeared = nil
		d.goTo(j, yield, found, end.moment)
	})
}

// goTo is the last leg of a search. One that has found nothing ends at the first line that it has searched.
func (d *Debugger) goTo(j *journey, yield func(leg) bool, found *position, searched int64) {
	if found == nil {
		found, j.outcome = &position{moment: searched, lines: 1}, stop{reason: "entry"}
		if j.cancelled {
			j.outcome.reason = "pause"
		}
	}
	yield(leg{from: found.moment, to: *found})
}
