package threadlog

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/gamehost/gamehost/internal/base/funnel"
	"github.com/gamehost/gamehost/internal/sys/thread"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/message"
)

// newsQuestion is answered with what threads have done to the objects that the game has seen.
const newsQuestion = "thread news"

// Log is the game's side. Its methods belong to the game's goroutine, and do the plain thing on a nil Log.
type Log struct {
	outside  funnel.Funnel
	game     *bind.Registry
	numbered int // how many objects the game has sent or seen
	remaker  *remaker
	rewinds  bool

	mu        sync.Mutex // also guards every history
	changed   []*history // that have a number, and changes that the game has not heard of
	forgotten []int
	// For a game that may go back: the objects that were numbered live, and those of them that a thread has sent again.
	numbers map[int]weak.Pointer[history]
	resent  map[*history]bool
}

// history is what is known of one object, in every Lua state that has it.
type history struct {
	number int // 0 until the game has sent or seen it
	// object is set if the game may go back.
	object bind.Shared
	// made is how a thread made it, while that is still of use.
	made thread.Table
	// changes are those that are not in the recording yet.
	changes   []thread.Value
	sent      bool        // whether it has been in any message
	altered   atomic.Bool // whether its content is no longer what made gives
	byPointer bool        // as for a touch, before it was sent
}

// Altered tells checkpoints that a thread has written to the object, and so may again.
func (h *history) Altered() bool { return h.altered.Load() }

// New returns the Log of a game, or nil if its threads' answers are neither recorded nor replayed.
// A replay calls workshop for a thread's Lua state in which to make objects.
func New(outside funnel.Funnel, rewinds bool, game *bind.Registry, workshop func() *bind.Registry) *Log {
	if outside.Tap == nil || outside.Predates(2) {
		return nil
	}
	l := &Log{outside: outside, game: game, rewinds: rewinds, numbers: map[int]weak.Pointer[history]{}, resent: map[*history]bool{}}
	l.remaker = &remaker{log: l, workshop: sync.OnceValue(workshop), objects: map[int]bind.Shared{}}
	return l
}

// Send numbers the objects that the game is about to send, so that they can come back by number.
func (l *Log) Send(messages ...thread.Value) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	message.Objects(func(shared bind.Shared) {
		h, ok := shared.Origin().History.(*history)
		if !ok {
			h = &history{sent: true}
			shared.Origin().History = h
			l.number(h, shared)
		}
		if l.outside.Replaying() {
			l.remaker.objects[h.number] = shared
		}
	}, messages...)
}

func (l *Log) number(h *history, object bind.Shared) {
	l.numbered++
	if h.number = l.numbered; l.outside.Replaying() {
		return
	}
	// A replay cannot tell when no thread has the object any more, and would keep it for ever.
	runtime.AddCleanup(h, l.forget, h.number)
	if l.rewinds {
		h.object, l.numbers[h.number] = object, weak.Make(h)
	}
}

func (l *Log) forget(number int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.numbers[number].Value() == nil { // after going back, the number may be another's
		delete(l.numbers, number)
		l.forgotten = append(l.forgotten, number)
	}
}

// Ask returns what live gives, or in a replay what it gave.
func (l *Log) Ask(question string, live func() (thread.Value, error)) (answer thread.Value, err error) {
	if l == nil {
		return live()
	}
	if l.outside.Replaying() {
		return l.remaker.answer(l.outside.Text(question, ""), l.outside.Text(newsQuestion, ""))
	}
	l.outside.BeforeThreads()
	answer, err = live()
	outcome := list(answer)
	if err != nil {
		outcome = list(nil, thread.String(err.Error()))
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.outside.Text(question, string(thread.Encode(nil, outcome, l.describe)))
	l.outside.Text(newsQuestion, string(l.encodeNews()))
	return answer, err
}

func (l *Log) encodeNews() []byte {
	if len(l.changed)+len(l.forgotten) == 0 {
		return nil
	}
	var news []thread.Value
	for _, h := range l.changed {
		news, h.changes = append(news, form(formChanged, thread.Number(h.number), list(h.changes...))), nil
	}
	for _, number := range l.forgotten {
		news = append(news, form(formForgotten, thread.Number(number)))
	}
	l.changed, l.forgotten = nil, nil
	return thread.Encode(nil, list(news...), l.describe)
}

// describe is called with the lock held.
func (l *Log) describe(object thread.Object) thread.Value {
	shared, ok := object.Shared.(bind.Shared)
	if !ok {
		return object.Shared.(description).Table
	}
	h, ok := shared.Origin().History.(*history)
	switch {
	case ok && h.number != 0:
		if l.rewinds {
			l.resent[h] = true
		}
		return form(formKnown, thread.Number(h.number), thread.Bool(l.game.Owns(shared.Origin())))
	case !ok || h.made == nil:
		name := shared.Origin().TypeName()
		l.game.Warn(fmt.Sprintf("a recording cannot hold the %s that a thread has sent, so its replay will stop there", name))
		return form(formMissing, thread.String(name))
	}
	l.number(h, shared)
	described := form(formNew, thread.Number(h.number), thread.Object{Shared: description{h.made}}, list(h.changes...))
	h.made, h.changes = nil, nil
	return described
}

// maxChanges bounds the calls that are noted of an object which the game has not seen.
const maxChanges = 1 << 16

// note adds a change. It is called with the lock held.
func (l *Log) note(h *history, change thread.Table) {
	switch {
	case h.number != 0 && len(h.changes) == 0:
		l.changed = append(l.changed, h)
	case h.number == 0 && (h.made == nil || len(h.changes) == maxChanges):
		h.made, h.changes = nil, nil
		return
	}
	h.changes = append(h.changes, change)
}
