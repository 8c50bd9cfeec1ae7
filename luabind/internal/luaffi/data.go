package luaffi

import (
	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/cmem"
	"github.com/gamehost/gamehost/internal/lua/c/ctype"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

// dataOwner is the Data object behind a Shared block.
type dataOwner struct{ *bind.Proxy }

// WillChange counts as a use of the object, which is what makes a checkpoint save it.
func (d dataOwner) WillChange() { vm.Payload(d.Value()) }

// Steady is false once another thread may have the object.
func (d dataOwner) Steady() bool { return !d.Travelled() }

func (m *Module) share(of *bind.Proxy, content []byte) cmem.Pointer {
	of.Expose()
	return cmem.Pointer{Block: m.Share(content, dataOwner{of})}
}

// Light implements bind.Pointers.
func (m *Module) Light(of *bind.Proxy, content []byte) vm.Value {
	return m.lua.LightUserdata(int(m.Address(m.share(of, content))))
}

// Typed implements bind.Pointers.
func (m *Module) Typed(of *bind.Proxy, content []byte) vm.Value {
	return vm.CData(&cdata.Object{Type: ctype.VoidPointer, Pointer: m.share(of, content)})
}

// BytesAt implements bind.Pointers.
func (m *Module) BytesAt(address, offset, size int) []byte {
	return m.Read(m.At(uint64(address)).Add(int64(offset)), size)
}

// Revoke implements bind.Pointers.
func (m *Module) Revoke(of *bind.Proxy, content []byte) {
	if b := m.Sharing(content); b.Owner() == (dataOwner{of}) {
		m.Free(b)
	}
}
