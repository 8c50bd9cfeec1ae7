package machine

import (
	"unsafe"

	"github.com/gamehost/gamehost/internal/lua/value"
)

// Limits on a stack, and the room kept beyond them so that an error handler can run.
const (
	MaxFrames   = 20000
	maxSlots    = 1 << 17 // twice LuaJIT's
	spareFrames = 200
	spareSlots  = 10000
)

// Thread is the main thread or a coroutine. It is plain data: a copy of it and of its two slices
// is the whole state of a suspended coroutine.
type Thread struct {
	value.Header
	// Stack has the registers of each frame. What lies beyond those in use is junk.
	Stack []Value
	// Top ends the values of a Go function, and a list of values whose length is not fixed.
	Top    int
	frames []Frame
	Depth  int // how many of frames are in use

	// What can be used with no growing and within the limits.
	slotRoom, frameRoom int

	Env     *value.Table // of the chunks that it loads
	Body    *Function    // until it ends
	Resumer *Thread      // while it is active

	maxFrames int32
	handling  int32 // the depth of the outermost xpcall whose handler is running, or zero
	spared    int32 // calls of WithSpareRoom under way
	nesting   int32 // of the machine when it was resumed
	Status    Status
	wrapped   bool // it was resumed through coroutine.wrap
}

// Value returns the thread as a value.
func (t *Thread) Value() Value { return Value{Bits: value.ThreadBits, Ref: unsafe.Pointer(t)} }

// AsThread returns v as a thread, or nil.
func AsThread(v Value) *Thread {
	if v.Bits != value.ThreadBits {
		return nil
	}
	return (*Thread)(v.Ref)
}

// Push adds a value to the stack.
func (t *Thread) Push(v Value) {
	if t.Top >= t.slotRoom {
		t.growForPush()
	}
	t.Stack[t.Top] = v
	t.Top++
}

// PushNumber is Push without Go's write barrier.
func (t *Thread) PushNumber(x float64) {
	if t.Top >= t.slotRoom {
		t.growForPush()
	}
	t.Stack[t.Top].Bits = value.Number(x).Bits
	t.Top++
}

// FreeTop is the first slot above all that is in use.
func (t *Thread) FreeTop() int {
	if f := t.Frame(t.Depth - 1); f.IsLua() {
		return max(t.Top, int(f.Base+f.Fn.Proto.FrameSize))
	}
	return t.Top
}

// growForPush allows a few values past the limit, so that it is reached at the same point
// whether or not the executor stands in for an Intrinsic.
//
//go:noinline
func (t *Thread) growForPush() {
	const results = 4
	if t.Top >= maxSlots && t.Top < maxSlots+results {
		t.spared++
		defer func() { t.spared-- }()
	}
	t.growStack(t.Top + 1)
}

// Pop removes the last value.
func (t *Thread) Pop() Value {
	t.Top--
	return t.Stack[t.Top].Clean()
}

// Room is how many more values can be pushed.
func (t *Thread) Room() int { return maxSlots - t.Top }

func (t *Thread) ensure(slots int) {
	if slots > t.slotRoom {
		t.growStack(slots)
	}
}

// overflow is the panic of a full stack.
type overflow struct{}

func (t *Thread) hasSpareRoom() bool { return t.handling > 0 || t.spared > 0 }

//go:noinline
func (t *Thread) growStack(slots int) {
	if slots > maxSlots+spareSlots || slots > maxSlots && !t.hasSpareRoom() {
		panic(overflow{})
	}
	if slots > len(t.Stack) {
		const least = 16
		stack := make([]Value, min(max(slots, 2*len(t.Stack), least), maxSlots+spareSlots))
		copy(stack, t.Stack)
		t.Stack, t.slotRoom = stack, min(len(stack), maxSlots)
	}
}

func (t *Thread) growFrames() {
	limit := int(t.maxFrames)
	if t.Depth >= limit+spareFrames || t.Depth >= limit && !t.hasSpareRoom() {
		panic(overflow{})
	}
	if t.Depth == len(t.frames) {
		const least = 4
		frames := make([]Frame, min(max(2*t.Depth, least), limit+spareFrames))
		copy(frames, t.frames)
		t.frames, t.frameRoom = frames, min(len(frames), limit)
	}
}

// WithSpareRoom runs fn with slightly higher limits, so that it works after a stack overflow.
// Nested uses share the same room.
func (t *Thread) WithSpareRoom(fn func()) {
	t.spared++
	defer func() { t.spared-- }()
	fn()
}

// Unwind abandons all but the first depth calls, and the values from top upwards.
func (t *Thread) Unwind(depth, top int) {
	if t.Depth, t.Top = depth, top; depth < int(t.handling) {
		t.handling = 0
	}
}

// DropJunk lets Go free what only the unused part of the stack refers to. No Lua function may be innermost.
func (t *Thread) DropJunk() {
	const large = 1 << 14
	if t.Depth == 0 && t.Top == 0 && len(t.Stack) > large {
		t.Stack, t.frames, t.slotRoom, t.frameRoom = nil, nil, 0, 0
	}
	clear(t.Stack[t.Top:])
	clear(t.frames[t.Depth:])
}

// Visit yields the functions that are under way, innermost first, and then the values in use, in order.
func (t *Thread) Visit(visit func(Value)) {
	for depth := t.Depth - 1; depth >= 0; depth-- {
		visit(t.frames[depth].Fn.Value())
	}
	for depth := range t.Depth {
		f, end := &t.frames[depth], t.Top
		if depth+1 < t.Depth {
			end = t.frames[depth+1].slot()
		}
		if f.IsLua() {
			end = min(end, int(f.Base)+int(f.Running().Live))
		}
		for slot := int(f.Base - f.Varargs); slot < end; slot++ {
			visit(t.Stack[slot].Variable())
		}
	}
}
