package timeline

// Edit calls change, and if that reports a change starts a new branch of the timeline. In the past,
// the same inputs then play on into the changed game.
func (t *Timeline) Edit(change func() (changed bool)) {
	t.ToolLua.undoRedraw()
	var changed bool
	if t.ToolLua.aloud(func() { changed = change() }); changed {
		t.branch()
	}
}

// Try is for Lua that a person has typed. If run reports that it was only after a value, and the state is
// as it was, it is taken back. Otherwise it is an Edit, which Try reports.
func (t *Timeline) Try(run func() (onlyAsked bool)) (changed bool) {
	g := t.game
	t.ToolLua.undoRedraw()
	trial, hash, asked := g.BeginTrial(), g.State().Hash(), t.tape.Asked()
	var onlyAsked bool
	t.ToolLua.aloud(func() { onlyAsked = run() })
	if onlyAsked && t.tape.Asked() == asked && g.State().Hash() == hash {
		trial.Undo()
		t.setOutput()
		return false
	}
	trial.Keep()
	t.recorder.handEdited = true
	t.branch()
	return true
}

// branch drops the checkpoints and hashes of a future that the changed game will not have.
func (t *Timeline) branch() {
	t.History.dropAfter(t.moment)
	t.tape.DropChecks(t.game.Time.Tick())
	t.diverged, t.limit, t.heard, t.History.pinNext = t.InPast(), never, min(t.heard, t.moment), true
	if t.fault.shown == nil {
		t.fault = fault{}
	}
	switch {
	case !t.midway:
		t.History.keep(t.moment, true)
	case t.InPast() && t.review == nil && t.moment == t.end.moment:
		t.Reclaim()
	}
	if t.review != nil {
		t.review.StopComparing()
	}
}

// Edits returns the ticks at which the game was changed.
func (t *Timeline) Edits() (ticks []int64) {
	for _, s := range t.History.list {
		if s.edited {
			ticks = append(ticks, s.tick)
		}
	}
	return ticks
}

// Reloaded notes that one of the game's files has been read anew, so that a replay of the run can say so.
func (t *Timeline) Reloaded(name string) { t.recorder.reread(name) }

// Redraw has the game draw as it stands, for the eye only.
func (t *Timeline) Redraw() error {
	if t.midway {
		return nil
	}
	return t.ToolLua.redraw(false)
}

// Sample calls look at up to that many places, evenly spread over the run, with the game as it was there.
func (t *Timeline) Sample(most int, look func()) {
	g := t.game
	if t.midway || !g.CanRewindHere() {
		return
	}
	t.ToolLua.Look(func() {
		for i := 0; i < len(t.History.list); i += len(t.History.list)/most + 1 {
			g.Restore(t.History.list[i].Checkpoint)
			look()
		}
	})
}
