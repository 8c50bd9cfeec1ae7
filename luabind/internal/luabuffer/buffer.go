// Package luabuffer binds LuaJIT's string.buffer, with its serialisation format.
package luabuffer

import (
	"hash/crc32"

	"github.com/gamehost/gamehost/internal/base/memory"
	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/cmem"
	"github.com/gamehost/gamehost/internal/lua/c/ctype"
	"github.com/gamehost/gamehost/internal/lua/undo"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/luaffi"
)

// Module is what these bindings can reach.
type Module struct {
	FFI *luaffi.Module

	meta   vm.Table
	format vm.Value // string.format
}

// buffer keeps its bytes in C memory, which pointers can reach and the undo log covers. It saves itself.
type buffer struct {
	window  `state:"-"`
	options *options `state:"-"`
}

type window struct {
	block      *cmem.Block
	start, end int // of what has been put and not yet taken
	epoch      uint32
}

// maxSize is as in LuaJIT.
const maxSize = 0x7fffff00

func (b *buffer) content() []byte { return b.block.Bytes[b.start:b.end] }

// Pointer implements luaffi.Pointee.
func (b *buffer) Pointer() cmem.Pointer { return cmem.Pointer{Block: b.block, Offset: int64(b.start)} }

// VisitState implements statewalk.Stateful.
func (b *buffer) VisitState(part func(string, vm.Value)) {
	part("length", vm.Number(b.end-b.start))
	part("checksum", vm.Number(crc32.ChecksumIEEE(b.content())))
}

// Held implements vm.Holder.
func (b *buffer) Held(visit func(vm.Value)) {
	for _, meta := range b.options.metatables.entries {
		visit(meta)
	}
}

// Open lets the Lua state require string.buffer.
func (m *Module) Open(r *bind.Registry) {
	strings, _ := vm.AsTable(r.Lua.Globals().Field("string"))
	m.format = strings.Field("format")
	toString := func(c bind.Call) int { return c.PushValues(text(c, m.self(c).content())) }
	m.meta = r.HostTable("buffer", bind.Functions{
		"commit": m.bufferCommit, "decode": m.bufferDecode, "encode": m.bufferEncode, "free": m.bufferFree,
		"get": m.bufferGet, "put": m.bufferPut, "putcdata": m.bufferPutcdata, "putf": m.bufferPutf, "ref": m.bufferRef,
		"reserve": m.bufferReserve, "reset": m.bufferReset, "set": m.bufferSet, "skip": m.bufferSkip,
		"tostring": toString, "__tostring": toString, "__concat": bufferConcat,
		"__len": func(c bind.Call) int { return c.PushInts(len(m.self(c).content())) },
	})
	m.meta.SetField("__index", m.meta.Value())
	m.meta.SetField("__metatable", vm.String("buffer"))
	r.Offer("string.buffer", r.HostTable("string.buffer", bind.Functions{"new": m.bufferNew, "encode": encode, "decode": decode}))
}

func text(c bind.Call, content []byte) vm.Value {
	c.Check(memory.Reserve(len(content)))
	return vm.String(content)
}

func sizeArg(c bind.Call, i int) int {
	var size float64
	if o := vm.AsCData(c.Arg(i)); o != nil && o.Type.IsNumber() && o.Block == nil {
		size = o.Float()
	} else {
		size = c.Number(i)
	}
	if !(size >= 0 && size <= maxSize) {
		c.ArgError(i, "number out of range")
	}
	return int(size)
}

func (m *Module) bufferNew(c bind.Call) int {
	size, next := 0, 1
	if c.Has(1) && !c.IsTable(1) {
		size = sizeArg(c, 1)
	}
	if !c.IsTable(1) {
		next = 2
	}
	b := &buffer{window{block: m.FFI.Allocate(size, 1), epoch: m.FFI.Log.Epoch}, readOptions(c, next)}
	return c.PushValues(c.Lua().NewUserdata(b, m.meta))
}

// self returns the receiver, ready to be changed.
func (m *Module) self(c bind.Call) *buffer {
	b, ok := vm.Payload(c.Arg(1)).(*buffer)
	if !ok {
		c.TypeError(1, "buffer")
	}
	if log := m.FFI.Log; log.Needs(b.epoch) {
		undo.Keep(log, &b.window)
		b.epoch = log.Epoch
	}
	return b
}

// reserve makes room after the end. Pointers to the block that it leaves become invalid.
func (m *Module) reserve(b *buffer, room int) {
	if size := b.end - b.start; room > len(b.block.Bytes)-b.end {
		old, grown := b.block, m.FFI.Allocate(max(size+room, 2*size, 32), 1)
		copy(grown.Bytes, b.content())
		b.block, b.start, b.end = grown, 0, size
		m.FFI.Free(old)
	}
}

func (m *Module) put(b *buffer, content []byte) {
	m.reserve(b, len(content))
	m.FFI.Write(cmem.Pointer{Block: b.block, Offset: int64(b.end)}, content)
	b.end += len(content)
}

// take removes bytes from the start, and returns them.
func (b *buffer) take(size int) []byte {
	taken := b.content()[:min(size, b.end-b.start)]
	if b.start += len(taken); b.start == b.end {
		b.start, b.end = 0, 0
	}
	return taken
}

func chain(c bind.Call) int { return c.PushValues(c.Arg(1)) }

func (m *Module) bufferReset(c bind.Call) int {
	m.self(c).take(maxSize)
	return chain(c)
}

func (m *Module) bufferFree(c bind.Call) int {
	b := m.self(c)
	m.FFI.Free(b.block)
	b.block, b.start, b.end = m.FFI.Allocate(0, 1), 0, 0
	return chain(c)
}

func (m *Module) bufferSkip(c bind.Call) int {
	m.self(c).take(sizeArg(c, 2))
	return chain(c)
}

func (m *Module) bufferGet(c bind.Call) int {
	b, count := m.self(c), max(c.Top()-1, 1)
	sizes := make([]int, count)
	for i := range sizes {
		if sizes[i] = maxSize; c.Has(i + 2) {
			sizes[i] = sizeArg(c, i+2)
		}
	}
	for _, size := range sizes {
		c.Push(text(c, b.take(size)))
	}
	return count
}

func (m *Module) bufferPut(c bind.Call) int {
	b := m.self(c)
	for i, last := 2, c.Top(); i <= last; i++ {
		v := c.Arg(i)
		if other, ok := vm.Payload(v).(*buffer); ok && other == b {
			c.ArgError(i, "cannot put buffer into itself")
		}
		if _, ok := vm.ToString(v); !ok {
			if meta := c.Lua().Metatable(v); meta != (vm.Table{}) && !vm.IsNil(meta.Field("__tostring")) {
				v = m.FFI.Call(meta.Field("__tostring"), v)
			}
		}
		part, ok := vm.ToString(v)
		if !ok {
			c.TypeError(i, "string/number/__tostring")
		}
		m.put(b, []byte(part))
	}
	return chain(c)
}

func (m *Module) bufferPutf(c bind.Call) int {
	b, last := m.self(c), c.Top()
	c.Text(2)
	c.Push(m.format)
	for i := 2; i <= last; i++ {
		c.Push(c.Arg(i))
	}
	c.Invoke(last-1, 1)
	m.put(b, []byte(c.Text(c.Top())))
	return chain(c)
}

func (m *Module) bufferPutcdata(c bind.Call) int {
	if vm.AsCData(c.Arg(2)) == nil {
		c.TypeError(2, "cdata")
	}
	m.put(m.self(c), m.FFI.Read(m.FFI.PointerArg(c, 2), sizeArg(c, 3)))
	return chain(c)
}

func (m *Module) bufferSet(c bind.Call) int {
	var content []byte
	if vm.AsCData(c.Arg(2)) != nil {
		content = m.FFI.Read(m.FFI.PointerArg(c, 2), sizeArg(c, 3))
	} else {
		content = []byte(c.Text(2))
	}
	b := m.self(c)
	b.take(maxSize)
	m.put(b, content)
	return chain(c)
}

func pushBytes(c bind.Call, b *buffer, start, end int) int {
	at := cmem.Pointer{Block: b.block, Offset: int64(start)}
	return c.PushValues(vm.CData(&cdata.Object{Type: ctype.BytePointer, Pointer: at}), vm.Number(end-start))
}

func (m *Module) bufferReserve(c bind.Call) int {
	b := m.self(c)
	m.reserve(b, sizeArg(c, 2))
	return pushBytes(c, b, b.end, len(b.block.Bytes))
}

func (m *Module) bufferCommit(c bind.Call) int {
	b, size := m.self(c), sizeArg(c, 2)
	if size > len(b.block.Bytes)-b.end {
		c.ArgError(2, "number out of range")
	}
	b.end += size
	return chain(c)
}

func (m *Module) bufferRef(c bind.Call) int {
	b := m.self(c)
	return pushBytes(c, b, b.start, b.end)
}

func bufferConcat(c bind.Call) int {
	var joined []byte
	for i := 1; i <= 2; i++ {
		if b, ok := vm.Payload(c.Arg(i)).(*buffer); ok {
			joined = append(joined, b.content()...)
		} else if part, ok := vm.ToString(c.Arg(i)); ok {
			joined = append(joined, part...)
		} else {
			c.Errorf("attempt to concatenate a %s value", vm.TypeName(c.Arg(i)))
		}
	}
	return c.PushValues(text(c, joined))
}

func (m *Module) bufferEncode(c bind.Call) int {
	b := m.self(c)
	m.put(b, encodeArg(c, 2, b.options))
	return chain(c)
}

func (m *Module) bufferDecode(c bind.Call) int {
	b := m.self(c)
	d := decoder{c, b.options, b.content()}
	v := d.value(0)
	b.take(len(b.content()) - len(d.rest))
	return c.PushValues(v)
}

func encode(c bind.Call) int { return c.PushValues(text(c, encodeArg(c, 1, new(options)))) }

func decode(c bind.Call) int { return c.PushValues(Decode(c, c.Text(1))) }
