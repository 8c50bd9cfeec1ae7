package timeline

import (
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/game/recording"
	"github.com/gamehost/gamehost/internal/run/replay"
)

// review is what a Timeline knows of the recording that its tape was read from.
type review struct {
	*recording.Judge
	tape    *replay.Tape
	console *game.Console
	stays   bool // as in Options
	length  replay.Length
	end     *replay.Checkpoint
	stopped bool // before the recording's end
}

// Review makes a run that of a recording, with a timeline. Without compare the state is not checked.
func Review(setup *game.Setup, recorded *replay.Recording, compare bool, o Options) (*Timeline, error) {
	player, err := recorded.NewPlayer()
	if err != nil {
		return nil, err
	}
	tape, length, err := replay.ReadTape(player)
	if err != nil {
		return nil, err
	}
	until := setup.Pacing.Ticks
	t := newTimeline(setup, tape, o)
	t.review = &review{
		Judge: recording.NewJudge(setup, tape.Header, compare), tape: tape, console: setup.Console, stays: o.Stays, length: length, end: player.End,
	}
	t.end, t.History.tapeRead = place{never, length.Ticks}, true
	recording.Prepare(setup, tape.Header, tape)
	t.review.CheckFiles(tape.Files())
	if o.Stays {
		if setup.Pacing.Ticks, setup.Pacing.Frames = 0, 0; until > 0 {
			t.paused, t.goal = true, &goal{place: place{never, until}}
		}
	}
	return t, nil
}

// Mismatch is the *game.Failure that says where the state first differed from a recording's, if it has.
func (t *Timeline) Mismatch() error {
	if t.review == nil || t.options.Stays {
		return nil
	}
	return t.review.Mismatch
}

func (r *review) ranOut() bool { return r.tape.FrameNumber() >= r.length.Frames }

// frame ends a replay that has no further frame, unless it stays.
func (r *review) frame() error {
	if r.stays || !r.ranOut() {
		return nil
	}
	r.stopped = r.RanOut(r.end)
	return game.ErrLeave
}

// staysAt reports whether the replay is to stand still after that tick, having no more to play.
func (r *review) staysAt(tick int64) bool {
	return r.stays && (r.ranOut() || r.tape.Header.Ticks > 0 && tick >= r.tape.Header.Ticks)
}

// checked takes the outcome of comparing the state with the recorded one.
func (r *review) checked(same bool) error {
	if !r.Compares() {
		return nil
	}
	if goOn := r.Checked(same); !r.stays && !goOn {
		return game.ErrLeave
	}
	if r.stays && r.Mismatch != nil {
		r.console.Warn(r.Mismatch.Error())
	}
	return nil
}

// conclude gives the verdict on a replay that has ended, by itself or because the viewer left.
func (r *review) conclude(left bool) {
	end := r.end
	if r.tape.FrameNumber() < r.length.Frames-1 {
		end = nil
	}
	if !r.stays {
		r.Conclude(end, r.stopped || left)
	}
}
