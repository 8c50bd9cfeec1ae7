package replay

import (
	"maps"
	"math"
	"unsafe"
)

// Tape is a recording in memory that can be wound to any place. It is a funnel.Playback: at first it notes
// the machine's answers, as a Recorder does; after Seek it gives them back, as a Player does, until Branch.
type Tape struct {
	Header Header

	version   int
	stored    bool
	questions map[string]*tapedQuestion
	byID      []*tapedQuestion
	changes   paged[change]
	texts     paged[textChange]
	textBytes int
	starts    paged[int] // each frame's first change
	first     int64      // the oldest frame that is still there
	checks    []Checkpoint
	files     []File

	frame     int64
	asked     []*tapedQuestion // in this frame
	unwritten map[string]int   // as in a Recorder
	playing   bool
	held      bool
}

type tapedQuestion struct {
	question
	name   string
	coming []int // the changes of this frame that have not been played yet
}

// change is an answer that differs from the last to its question.
type change struct {
	question    int32
	ordinal     uint32
	now, before float64 // for a text, now is an index into texts
	isText      bool
	isFirst     bool
}

type textChange struct{ now, before string }

// NewTape returns an empty Tape.
func NewTape(header Header) *Tape {
	t := &Tape{Header: header}
	t.Erase()
	return t
}

// Erase empties the Tape, for another run.
func (t *Tape) Erase() {
	*t = Tape{Header: t.Header, version: Version, questions: map[string]*tapedQuestion{}, unwritten: map[string]int{}}
	t.starts.add(0)
}

// Version implements funnel.Playback.
func (t *Tape) Version() int { return t.version }

// Playing implements funnel.Playback.
func (t *Tape) Playing() bool { return t.playing || t.held }

// Stored implements funnel.Playback.
func (t *Tape) Stored() bool { return t.stored }

// Hold calls extra, whose questions get the latest answers and leave no trace.
func (t *Tape) Hold(extra func()) {
	defer func(was bool) { t.held = was }(t.held)
	t.held = true
	extra()
}

func (t *Tape) questionFor(name string) *tapedQuestion {
	q := t.questions[name]
	if q == nil {
		q = &tapedQuestion{question: question{id: len(t.byID), frame: -1}, name: name}
		t.questions[name], t.byID = q, append(t.byID, q)
		if before := t.unwritten[name]; before > 0 {
			t.setAsked(q, before)
			delete(t.unwritten, name)
		}
	}
	return q
}

func (t *Tape) setAsked(q *tapedQuestion, count int) {
	if q.frame != t.frame {
		t.asked = append(t.asked, q)
	}
	q.frame, q.asked = t.frame, count
}

// next counts one more ask of a question in this frame, and returns how many came before.
func (t *Tape) next(q *tapedQuestion) (ordinal int) {
	if q.frame == t.frame {
		ordinal = q.asked
	}
	t.setAsked(q, ordinal+1)
	return ordinal
}

// played returns a question with the answer that is due, or nil if it has had none so far.
func (t *Tape) played(name string) *tapedQuestion {
	q := t.questions[name]
	if q != nil && !t.held {
		t.playThrough(q, t.next(q))
	}
	if q == nil || !q.known {
		return nil
	}
	return q
}

func (t *Tape) playThrough(q *tapedQuestion, ordinal int) {
	for len(q.coming) > 0 && int(t.changes.at(q.coming[0]).ordinal) <= ordinal {
		t.apply(t.changes.at(q.coming[0]))
		q.coming = q.coming[1:]
	}
}

func (t *Tape) apply(c *change) {
	q := t.byID[c.question]
	if q.known = true; c.isText {
		q.text = t.texts.at(int(c.now)).now
	} else {
		q.number = c.now
	}
}

func (t *Tape) undo(c *change) {
	q := t.byID[c.question]
	if q.known = !c.isFirst; c.isText {
		q.text = t.texts.at(int(c.now)).before
	} else {
		q.number = c.before
	}
}

func (t *Tape) noteNumber(q *tapedQuestion, ordinal int, number float64) {
	t.changes.add(change{question: int32(q.id), ordinal: uint32(ordinal), now: number, before: q.number, isFirst: !q.known})
	q.known, q.number = true, number
}

func (t *Tape) noteText(q *tapedQuestion, ordinal int, text string) {
	t.changes.add(change{question: int32(q.id), ordinal: uint32(ordinal), now: float64(t.texts.count), isText: true, isFirst: !q.known})
	t.texts.add(textChange{text, q.text})
	q.known, q.text, t.textBytes = true, text, t.textBytes+len(text)
}

// Number implements funnel.Tap.
func (t *Tape) Number(name string, live float64) float64 {
	if t.Playing() {
		if q := t.played(name); q != nil {
			return q.number
		}
		return live
	}
	q := t.questionFor(name)
	if ordinal := t.next(q); !q.known || math.Float64bits(live) != math.Float64bits(q.number) {
		t.noteNumber(q, ordinal, live)
	}
	return live
}

// Text implements funnel.Tap.
func (t *Tape) Text(name, live string) string {
	if t.Playing() {
		if q := t.played(name); q != nil {
			return q.text
		}
		return live
	}
	q := t.questionFor(name)
	if ordinal := t.next(q); !q.known || live != q.text {
		t.noteText(q, ordinal, live)
	}
	return live
}

// Unusual implements funnel.SparseTap.
func (t *Tape) Unusual(name, live string) string {
	if live != "" || t.questions[name] != nil {
		return t.Text(name, live)
	}
	if !t.held {
		t.unwritten[name]++
	}
	return live
}

// Mark is a place on a Tape. The zero value is its start.
type Mark struct {
	Frame int64
	asked map[string]int // in that frame
}

// Mark returns the present place.
func (t *Tape) Mark() Mark {
	m := Mark{Frame: t.frame}
	if len(t.asked)+len(t.unwritten) > 0 {
		m.asked = maps.Clone(t.unwritten)
		for _, q := range t.asked {
			m.asked[q.name] = q.asked
		}
	}
	return m
}

// FrameNumber counts the frames before the present one.
func (t *Tape) FrameNumber() int64 { return t.frame }

// Length counts the frames.
func (t *Tape) Length() int64 { return int64(t.starts.count) }

// Asked counts the questions of this frame so far.
func (t *Tape) Asked() (count int) {
	for _, asked := range t.Mark().asked {
		count += asked
	}
	return count
}

// Bytes is about how much memory the Tape takes.
func (t *Tape) Bytes() int {
	changes, frames := t.changes.count-t.startOf(t.first), t.starts.count-int(t.first)
	return t.textBytes + changes*int(unsafe.Sizeof(change{})) + frames*int(unsafe.Sizeof(0))
}
