package explore

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/tools/gametest"
)

type place struct {
	file string
	line int
}

func (p place) before(other place) bool {
	return cmp.Or(cmp.Compare(p.file, other.file), cmp.Compare(p.line, other.line)) < 0
}

type faultKind string

const (
	scriptError     faultKind = "error"
	hang            faultKind = "hang"
	brokenInvariant faultKind = "invariant"
)

// fault is an error, a hang or a broken invariant.
type fault struct {
	kind    faultKind
	at      place
	message string // of one line
	trace   string // the message, and the calls that led to it

	// What tells two faults at one place apart.
	subject string // the variable that was of no use, or the invariant
	caller  place
}

func (f *fault) Error() string { return f.message }

func faultOfError(e *vm.Error) *fault {
	f := &fault{kind: scriptError, at: place{e.Chunk, e.Line}, trace: gametest.Traced(e)}
	f.message, _, _ = strings.Cut(e.Message, "\n")
	if e.Variable != nil {
		f.subject = e.Variable.Name
	}
	for _, frame := range e.Frames {
		here := place{frame.File, frame.Line}
		if frame.File == "" || here == f.at || f.caller != (place{}) {
			continue
		}
		f.caller = here
	}
	if errors.Is(e.Cause, vm.ErrStackOverflow) { // which may strike at any of the calls that go round
		for _, frame := range e.Frames[len(e.Frames)/2:] {
			if here := (place{frame.File, frame.Line}); frame.File != "" && (f.subject == "" || here.before(f.at)) {
				f.at, f.subject, f.caller = here, "stack", place{}
			}
		}
	}
	return f
}

// faultOfHang takes where the script was stopped, if it could be, and the loop that it was in, if that is known.
func faultOfHang(stopped *vm.Error, loop place, limit time.Duration) *fault {
	f, calls := &fault{kind: hang, at: loop}, ""
	if stopped != nil {
		f.at, calls = cmp.Or(loop, place{stopped.Chunk, stopped.Line}), strings.TrimPrefix(gametest.Traced(stopped), stopped.Message)
	}
	if f.message = fmt.Sprintf("a tick is still running after %v", limit); f.at.file != "" {
		f.message = fmt.Sprintf("%s:%d: %s", f.at.file, f.at.line, f.message)
	}
	f.trace = f.message + calls
	return f
}

func faultOfInvariant(b *gametest.Broken) *fault {
	f := &fault{kind: brokenInvariant, at: place{b.File, b.Line}, subject: b.Name, trace: b.Error()}
	f.message, _, _ = strings.Cut(f.trace, "\n")
	return f
}

var numbers = regexp.MustCompile(`0x[0-9a-f]+|[-.\d]+`)

// is reports whether two faults have one cause. A line that raises errors for its callers, as a library's
// checks do, has several if both the caller and the words differ.
func (f *fault) is(other *fault) bool {
	return f.kind == other.kind && f.at == other.at && f.subject == other.subject &&
		(f.caller == other.caller || numbers.ReplaceAllString(f.message, "") == numbers.ReplaceAllString(other.message, ""))
}

// maxAttempts is how often a fault is looked into that does not show in a fresh game.
const maxAttempts = 3

// findings are the faults that any worker has met.
type findings struct {
	mu  sync.Mutex
	all []*finding
}

type finding struct {
	*fault
	attempts       int
	taken, written bool
}

// claim reports whether the caller is to look into a fault, and then to call settle.
func (s *findings) claim(f *fault) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	known := s.find(f)
	if known.taken || known.attempts >= maxAttempts && f.kind != hang {
		return false
	}
	known.taken, known.attempts = true, known.attempts+1
	return true
}

func (s *findings) find(f *fault) *finding {
	if i := slices.IndexFunc(s.all, func(known *finding) bool { return known.is(f) }); i >= 0 {
		return s.all[i]
	}
	s.all = append(s.all, &finding{fault: f})
	return s.all[len(s.all)-1]
}

// settle calls write, for one worker at a time, if it is not nil.
func (s *findings) settle(f *fault, write func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	known := s.find(f)
	if known.taken, known.written = write != nil, write != nil; write != nil {
		return write()
	}
	return nil
}

func (s *findings) count() (written int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.all {
		if f.written {
			written++
		}
	}
	return written
}

// unrepeated leaves out hangs, which were only slow ticks.
func (s *findings) unrepeated() []*finding {
	return slices.DeleteFunc(slices.Clone(s.all), func(f *finding) bool { return f.written || f.kind == hang })
}
