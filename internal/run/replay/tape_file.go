package replay

import (
	"errors"
	"fmt"
	"io"

	"github.com/gamehost/gamehost/internal/base/funnel"
)

// maxTapeBytes bounds what a recording may take in memory.
const maxTapeBytes = 1 << 30

// ErrTooLarge is why a recording can only be played straight through.
var ErrTooLarge = fmt.Errorf("the recording holds over %d MB, which is too much to go back and forth in", maxTapeBytes>>20)

// Length is how much of a recording can be played.
type Length struct{ Frames, Ticks int64 }

// ReadTape reads all that a new Player has into a Tape that plays from the start.
func ReadTape(p *Player) (*Tape, Length, error) {
	t := NewTape(p.Header)
	t.version, t.stored = p.version, true
	var ticks float64
	for {
		for name, played := range p.questions {
			for _, a := range played.coming {
				if q := t.questionFor(name); a.isText {
					t.noteText(q, int(min(a.ordinal, maxFrameAnswers)), a.text)
				} else {
					t.noteNumber(q, int(min(a.ordinal, maxFrameAnswers)), a.number)
				}
			}
		}
		if q := t.questions[funnel.Ticks]; q != nil {
			ticks += q.number
		} else {
			ticks = float64(t.frame)
		}
		if t.Bytes() > maxTapeBytes {
			return nil, Length{}, ErrTooLarge
		}
		if err := p.Frame(); errors.Is(err, ErrOver) {
			break
		} else if err != nil {
			return nil, Length{}, err
		}
		t.Frame()
	}
	length := Length{t.Length(), int64(ticks)}
	if p.Header.Unfinished {
		length.Frames--
	}
	if p.End != nil {
		length.Ticks = p.End.Tick
	}
	t.checks, t.files = p.checkpoints, p.files
	t.Seek(Mark{})
	return t, length, nil
}

// Files are those that the recorded game opened.
func (t *Tape) Files() []File { return t.files }

// SetFiles replaces them.
func (t *Tape) SetFiles(files []File) { t.files = files }

// ErrNotWhole is why a Tape that has lost its start cannot be saved.
var ErrNotWhole = errors.New("the start of the run has been dropped, to keep its history within the budget")

// Copy writes a Tape to a recording, a few frames at a time.
type Copy struct {
	tape          *Tape
	log           *Recorder
	frames        int64
	checks, files int
}

// NewCopy starts a recording.
func (t *Tape) NewCopy(out io.Writer, header Header) (*Copy, error) {
	if !t.IsWhole() {
		return nil, ErrNotWhole
	}
	log, err := newRecorder(out, header, t.version)
	return &Copy{tape: t, log: log}, err
}

// Advance writes the frames before one. The last of them ends after that tick.
func (c *Copy) Advance(frame, tick int64) error {
	for ; c.frames < frame; c.frames++ {
		c.writeFrame(tick)
		if err := c.log.Frame(); err != nil {
			return err
		}
	}
	return nil
}

// End writes the frames up to and including one, and the last state.
func (c *Copy) End(frame int64, end Checkpoint) error {
	if err := c.Advance(frame, end.Tick); err != nil {
		return err
	}
	c.writeFrame(end.Tick)
	return c.log.End(end.Tick, end.Hash)
}

func (c *Copy) writeFrame(tick int64) {
	t := c.tape
	c.log.Files(t.files[c.files:])
	for c.files = len(t.files); c.checks < len(t.checks) && t.checks[c.checks].Tick <= tick; c.checks++ {
		c.log.Hash(t.checks[c.checks].Tick, t.checks[c.checks].Hash)
	}
	for i := t.startOf(c.frames); i < t.startOf(c.frames+1); i++ {
		change := t.changes.at(i)
		if q, _ := c.log.ask(t.byID[change.question].name); change.isText {
			c.log.writeText(q, int(change.ordinal), t.texts.at(int(change.now)).now)
		} else {
			c.log.writeNumber(q, int(change.ordinal), change.now)
		}
	}
}
