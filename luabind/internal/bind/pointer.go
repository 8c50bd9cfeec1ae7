package bind

import "github.com/gamehost/gamehost/internal/lua/vm"

// Pointers lets the ffi reach the bytes of an object, until that is released.
type Pointers interface {
	// Light returns their address as a light userdata, and Typed as a void *.
	Light(of *Proxy, content []byte) vm.Value
	Typed(of *Proxy, content []byte) vm.Value
	Revoke(of *Proxy, content []byte)
	// BytesAt returns what lies at the address in a light userdata, plus offset. It raises an error unless all of that is there.
	BytesAt(address, offset, size int) []byte
}

type hasBytes interface{ Bytes() []byte }

// Travelled reports whether the object has been sent or received in a message.
func (p *Proxy) Travelled() bool { return p.travelled }

// WithBytes makes the objects' bytes count as state, where pointers can change them and no other thread can.
func (k *Class[T]) WithBytes() *Class[T] {
	k.bytesCount = true
	return k
}
