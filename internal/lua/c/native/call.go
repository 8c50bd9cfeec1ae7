package native

import (
	"encoding/binary"
	"runtime"
	"slices"

	"github.com/gamehost/gamehost/internal/base/funnel"
	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/cmem"
	"github.com/gamehost/gamehost/internal/lua/c/ctype"
)

// turn is what native code did until it returned or called back. A recording holds one for each time.
type turn struct {
	Writes []write `json:",omitempty"`
	// Callback is the address of the function that it called, or 0 if it returned.
	Callback uint64 `json:",omitempty"`
	// Values are the bytes of the callback's arguments, or of the result.
	Values  [][]byte `json:",omitempty"`
	Errno   int32    `json:",omitempty"`
	Failure string   `json:",omitempty"`
}

// write is a change to our memory.
type write struct {
	Address uint64
	Bytes   []byte
}

// call is one that is under way.
type call struct {
	*Link
	question string
	watched  []*watched
	watching map[*cmem.Block]bool
	thread   uintptr
	// thrown is the panic of a callback. It must not unwind native code, so it waits for that to return.
	thrown any
}

// Call calls a native function. The arguments have the types of its parameters, and those after them are
// promoted. A struct among them must be in a block.
func (l *Link) Call(function cdata.Object, args []cdata.Object) cdata.Object {
	c, t := &call{Link: l, question: "C function"}, function.Type.Pointee()
	if symbol, ok := function.Block.Owner().(Symbol); ok {
		c.question = "C " + symbol.Name
	}
	for _, arg := range args {
		l.check(arg)
	}
	var last turn
	if l.Outside.Replaying() {
		last = c.replay()
	} else {
		last = c.record(c.run(function, args))
	}
	if c.thrown != nil {
		panic(c.thrown)
	} else if last.Failure != "" {
		l.Failf("%s", last.Failure)
	}
	l.Store(l.Errno, 4, uint64(last.Errno))
	return l.decode(t.Elem, last.Values, 0)
}

// check refuses a pointer that a library must not be given, and gives its block an address. A replay does the same.
func (l *Link) check(o cdata.Object) {
	switch p := l.Resolve(o.Pointer); {
	case !isPointer(o.Type):
	case p.Block == nil && cmem.IsOurs(uint64(p.Offset)), p.Block != nil && p.Block.Kind == cmem.Freed:
		l.Failf("attempt to give a native function memory after it was freed")
	case p.Block != nil && uint64(p.Offset) > uint64(len(p.Block.Bytes)):
		l.Failf("attempt to give a native function a pointer that is out of bounds (offset %d of %d)", p.Offset, len(p.Block.Bytes))
	default:
		l.Address(p)
	}
}

func isPointer(t *ctype.Type) bool { return t.Kind == ctype.Pointer || t.Kind == ctype.Reference }

func (c *call) record(t turn) turn { return funnel.Record(c.Outside, c.question, t) }

func (c *call) replay() turn {
	for {
		t := c.record(turn{Failure: unheard})
		for _, w := range t.Writes {
			c.Write(c.Resolve(cmem.Pointer{Offset: int64(w.Address)}), w.Bytes)
		}
		if t.Callback == 0 {
			return t
		} else if c.thrown != nil {
			return turn{} // the game is no longer the one that was recorded
		}
		c.callBack(t)
	}
}

// asksForTerminal reports whether a function is isatty, which libraries for logging and debugging call as
// they load. A run that calls no native code has no terminal, and can say so.
func asksForTerminal(function cdata.Object) bool {
	symbol, _ := function.Block.Owner().(Symbol)
	return symbol == Symbol{Name: "isatty"} || symbol == Symbol{Name: "_isatty"}
}

func (c *call) run(function cdata.Object, args []cdata.Object) turn {
	if c.Outside.Sealed && asksForTerminal(function) {
		return turn{Values: [][]byte{make([]byte, 8)}}
	}
	if refusal := c.refusal(); refusal != "" {
		return turn{Failure: refusal}
	}
	runtime.LockOSThread() // errno is the thread's, and callbacks must come on the same one
	defer runtime.UnlockOSThread()
	target, err := c.bind(function, args)
	if err != nil {
		return turn{Failure: err.Error()}
	}
	values := make([][]byte, len(args))
	for i, arg := range args {
		if values[i], err = c.encode(arg); err != nil {
			return turn{Writes: c.writes(), Failure: err.Error()}
		}
	}
	c.watchRecent()
	defer c.callbacks.enter(c)()
	errno := errnoPlace()
	*errno = int32(c.Load(c.Errno, 4))
	result := target(values)
	return turn{Errno: *errno, Values: [][]byte{result}, Writes: c.writes()}
}

// encode returns a value as native code is to see it.
func (c *call) encode(o cdata.Object) ([]byte, error) {
	switch {
	case isPointer(o.Type):
		address, err := c.expose(c.Resolve(o.Pointer), !o.Type.Elem.IsConst())
		return binary.LittleEndian.AppendUint64(nil, address), err
	case cdata.InMemory(o.Type):
		content := slices.Clone(o.Block.Bytes[o.Offset:][:o.Type.Size])
		return content, c.exposeWithin(content)
	}
	return binary.LittleEndian.AppendUint64(nil, c.Bits(o)), nil
}

// decode is the inverse of encode, for one of the values of a turn.
func (l *Link) decode(t *ctype.Type, values [][]byte, i int) cdata.Object {
	switch {
	case t.Kind == ctype.Void:
		return cdata.Object{Type: t}
	case i >= len(values) || len(values[i]) < t.Size:
		l.Failf(unheard)
	case cdata.InMemory(t):
		o := l.New(t, t.Size)
		l.Write(o.Pointer, values[i][:t.Size])
		return *o
	}
	var word [8]byte
	copy(word[:], values[i][:t.Size])
	return l.FromBits(t, binary.LittleEndian.Uint64(word[:]))
}
