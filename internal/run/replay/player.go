package replay

import (
	"errors"
	"fmt"
	"io"
)

// ErrOver is what Frame returns when the recording has no further frame.
var ErrOver = errors.New("the recording is over")

// Checkpoint is the hash of the state after a tick.
type Checkpoint struct {
	Tick int64
	Hash uint64
}

// Player is a funnel.Playback that gives the recorded answers. It keeps in step frame by frame, so that a
// changed game, which asks more or less than was recorded, still gets each frame's answers.
type Player struct {
	Header Header
	// End is the last state, once its frame has been reached. It stays nil if the recording was cut short.
	End *Checkpoint

	version     int
	in          decoder
	questions   map[string]*playedQuestion
	byID        []*playedQuestion
	frame       int64
	files       []File
	checkpoints []Checkpoint
	held        bool
}

type playedQuestion struct {
	question
	coming []answer // in this frame
	last   float64  // the number that the next recordStep starts from
}

type answer struct {
	ordinal uint64
	number  float64
	text    string
	isText  bool
}

// Version implements funnel.Playback.
func (p *Player) Version() int { return p.version }

// Playing implements funnel.Playback.
func (p *Player) Playing() bool { return true }

// Stored implements funnel.Playback.
func (p *Player) Stored() bool { return true }

// Frame moves on to the next frame. Its error is ErrOver or an ErrCorrupt.
func (p *Player) Frame() error {
	if p.End != nil {
		return ErrOver
	}
	for _, q := range p.byID {
		for len(q.coming) > 0 {
			q.take()
		}
	}
	p.frame++
	return p.readFrame()
}

func (p *Player) readFrame() error {
	for range maxFrameAnswers {
		kind := p.in.uvarint()
		switch {
		case p.in.err != nil:
			return p.readError()
		case kind == recordFrame:
			return nil
		}
		p.readRecord(kind)
		if p.End != nil {
			return nil
		}
	}
	return fmt.Errorf("%w: a frame has over %d answers", ErrCorrupt, maxFrameAnswers)
}

// readError drops the frame that could not be read whole.
func (p *Player) readError() error {
	for _, q := range p.byID {
		q.coming = nil
	}
	if errors.Is(p.in.err, io.EOF) || errors.Is(p.in.err, io.ErrUnexpectedEOF) {
		return ErrOver
	}
	return fmt.Errorf("%w: %w", ErrCorrupt, p.in.err)
}

func (p *Player) readRecord(kind uint64) {
	switch kind {
	case recordQuestion:
		q := &playedQuestion{}
		p.questions[p.in.text()], p.byID = q, append(p.byID, q)
		p.in.insist(len(p.byID) <= maxQuestions, "too many questions")
	case recordNumber, recordStep, recordText:
		p.readAnswer(kind)
	case recordFile:
		if file := (File{p.in.text(), p.in.text()}); p.in.err == nil {
			p.files = append(p.files, file)
		}
	case recordHash, recordEnd:
		checkpoint := Checkpoint{int64(p.in.uvarint()), p.in.word()}
		if kind == recordHash {
			p.checkpoints = append(p.checkpoints, checkpoint)
		} else if p.in.err == nil {
			p.End = &checkpoint
		}
	default:
		p.in.insist(false, "an unknown kind of record")
	}
}

func (p *Player) readAnswer(kind uint64) {
	id := p.in.uvarint()
	if !p.in.insist(id < uint64(len(p.byID)), "an answer to no question") {
		return
	}
	q, a := p.byID[id], answer{ordinal: p.in.uvarint()}
	switch kind {
	case recordNumber:
		q.last = p.in.float()
	case recordStep:
		q.last = afterSteps(q.last, p.in.varint())
	default:
		a.text, a.isText = p.in.text(), true
	}
	a.number = q.last
	q.coming = append(q.coming, a)
}

func (q *playedQuestion) take() {
	q.known, q.number, q.text = true, q.coming[0].number, q.coming[0].text
	q.coming = q.coming[1:]
}

// ask returns nil for a question that has no recorded answer so far.
func (p *Player) ask(name string) *playedQuestion {
	q := p.questions[name]
	if q == nil {
		return nil
	}
	if !p.held {
		if ordinal := uint64(q.count(p.frame)); len(q.coming) > 0 && q.coming[0].ordinal <= ordinal {
			q.take()
		}
	}
	if !q.known {
		return nil
	}
	return q
}

// Hold calls extra, whose questions the recording never heard. They get the latest answers, and use none up.
func (p *Player) Hold(extra func()) {
	p.held = true
	defer func() { p.held = false }()
	extra()
}

// Number implements funnel.Tap.
func (p *Player) Number(name string, live float64) float64 {
	if q := p.ask(name); q != nil {
		return q.number
	}
	return live
}

// Text implements funnel.Tap.
func (p *Player) Text(name, live string) string {
	if q := p.ask(name); q != nil {
		return q.text
	}
	return live
}

// Files returns the files that the recorded game had opened by the end of this frame, each of them once.
func (p *Player) Files() []File {
	files := p.files
	p.files = nil
	return files
}

// Expected returns the hash that was recorded after a tick, if one was. Ticks must be asked for in order.
func (p *Player) Expected(tick int64) (hash uint64, ok bool) {
	for len(p.checkpoints) > 0 && p.checkpoints[0].Tick <= tick {
		hash, ok = p.checkpoints[0].Hash, p.checkpoints[0].Tick == tick
		p.checkpoints = p.checkpoints[1:]
	}
	return hash, ok
}

// NewPlayer is for a file that is played only once.
func NewPlayer(file []byte) (*Player, error) {
	r, err := Parse(file)
	if err != nil {
		return nil, err
	}
	return r.NewPlayer()
}
