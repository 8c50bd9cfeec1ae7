package machine

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/value"
)

// Status is what coroutine.status tells.
type Status uint8

// The statuses.
const (
	Suspended Status = iota
	Running
	Normal
	Dead
)

func (s Status) String() string { return [...]string{"suspended", "running", "normal", "dead"}[s] }

const maxResumeDepth = 200 // coroutines resuming one another

// NewCoroutine makes a thread that is to run body.
func (m *Machine) NewCoroutine(body *Function) *Thread {
	return &Thread{Header: m.Heap.NewHeader(), Body: body, Env: m.Thread.Env, maxFrames: cmp.Or(m.CoroutineFrames, MaxFrames)}
}

// Resume is for a Step to end with. It passes co that many values from the top, and what comes back
// is the result of coroutine.resume, or if wrapped, of a function from coroutine.wrap.
func (m *Machine) Resume(co *Thread, args int, wrapped bool) int {
	t := m.Thread
	if reason := m.refusal(co, args); reason != "" {
		return m.reportFailure(&Thrown{Value: value.Text(reason), Cause: errors.New(reason)}, wrapped)
	}
	if m.TouchThread(co); co.Depth == 0 {
		co.ensure(int(co.Body.Proto.FrameSize) + args + 1)
		co.Push(co.Body.Value())
	}
	t.pass(co, args)
	co.Resumer, co.nesting, co.wrapped = t, int32(m.nesting), wrapped
	m.Thread, co.Status, t.Status = co, Running, Normal
	m.request.args = args
	return switching
}

// refusal says why co cannot be resumed, or is empty.
func (m *Machine) refusal(co *Thread, args int) string {
	switch {
	case co.Status == Dead:
		return "cannot resume dead coroutine"
	case co.Status != Suspended:
		return "cannot resume running coroutine"
	case args+int(co.Body.Proto.FrameSize) >= co.Room():
		return "too many arguments to resume"
	}
	depth := 0
	for t := m.Thread; t.Resumer != nil; t = t.Resumer {
		depth++
	}
	if depth >= maxResumeDepth {
		return "stack overflow"
	}
	return ""
}

func (t *Thread) pass(to *Thread, count int) {
	to.ensure(to.Top + count)
	for _, v := range t.Stack[t.Top-count : t.Top] {
		to.Stack[to.Top] = v
		to.Top++
	}
	t.Top -= count
}

// Yieldable reports whether a coroutine is running, with no Invoke between it and its resumer.
func (m *Machine) Yieldable() bool {
	return m.Thread.Resumer != nil && int(m.Thread.nesting) == m.nesting
}

// Outermost reports whether no coroutine and no Go function lies between the running one and the host.
func (m *Machine) Outermost() bool { return m.Thread == m.Main && m.nesting == 1 }

// Yield is for a Step to end with, if Yieldable. It passes the resumer that many values from the top.
func (m *Machine) Yield(count int) int { return m.handBack(m.Thread, count, Suspended) }

func (m *Machine) handBack(co *Thread, count int, status Status) int {
	t := m.suspend(co, status)
	if m.request.args = count; !co.wrapped {
		t.Push(value.True)
		m.request.args++
	}
	co.pass(t, count)
	return switching
}

// suspend makes the resumer of co the running thread, and returns it.
func (m *Machine) suspend(co *Thread, status Status) *Thread {
	t := co.Resumer
	m.Thread, t.Status, co.Resumer, co.Status = t, Running, nil, status
	if status == Dead {
		co.Body = nil
	}
	return t
}

// finish ends a coroutine whose body has returned. One that fails keeps its stack, for a traceback.
func (m *Machine) finish(co *Thread) int {
	signal := m.handBack(co, co.Top, Dead)
	co.Stack, co.frames, co.slotRoom, co.frameRoom = nil, nil, 0, 0
	return signal
}

// noteFailure links an error to the coroutine that it has ended.
func (m *Machine) noteFailure(co *Thread, thrown *Thrown) {
	m.Trace(thrown)
	thrown.Coroutines = append(thrown.Coroutines, co)
	m.lastFailure = *thrown
}

// Trace gives an error that only passes on the last failure of a coroutine, as assert(coroutine.resume(co))
// does, the position, cause and coroutines of that.
func (m *Machine) Trace(thrown *Thrown) {
	last := &m.lastFailure
	if len(thrown.Coroutines) > 0 || len(last.Coroutines) == 0 || thrown.Fatal || thrown.Cause != nil {
		return
	}
	text, earlier := thrown.Value.AsString(), last.Value.AsString()
	if value.Same(thrown.Value, last.Value) || text != nil && earlier != nil && earlier.Text != "" && strings.Contains(text.Text, earlier.Text) {
		thrown.Chunk, thrown.Line, thrown.Cause, thrown.Coroutines = last.Chunk, last.Line, last.Cause, slices.Clip(last.Coroutines)
	}
}

// reportFailure gives the Go function that resumed a coroutine its outcome.
func (m *Machine) reportFailure(thrown *Thrown, wrapped bool) int {
	t := m.Thread
	if !wrapped {
		t.Push(value.False)
		t.Push(thrown.Value)
		return 2
	}
	if text := thrown.Value.AsString(); text != nil {
		thrown.Value = value.Text(t.Caller().Where() + text.Text)
	}
	panic(thrown)
}
