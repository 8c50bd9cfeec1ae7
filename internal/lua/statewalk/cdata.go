package statewalk

import (
	"crypto/sha256"

	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/cmem"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// typeWord sums up a type without its ID, which depends on what else has been declared, even while drawing.
func typeWord(o *cdata.Object) uint64 {
	t, word := o.Type, uint64(o.Type.Kind)
	if t.Unsigned {
		word |= 1 << 4
	}
	if o.IsType() {
		word |= 1 << 5
	}
	return word | uint64(t.Pointee().Kind)<<8 | uint64(uint32(t.Pointee().Size))<<16
}

// visitCData reports an object, and the memory that it is the first of a walk to lead to.
func visitCData(o *cdata.Object, listing *cmem.Listing, part func(name string, v vm.Value)) {
	const shownWhole = 64
	if part("C type", vm.Number(typeWord(o))); o.IsType() {
		return
	}
	listing.Add(o.Pointer, func(block int, offset int64) {
		part("C block", vm.Number(block))
		part("C value, upper half", vm.Number(offset>>32))
		part("C value", vm.Number(uint32(offset)))
	}, func(content []byte) {
		if len(content) > shownWhole {
			sum := sha256.Sum256(content)
			content = sum[:]
		}
		part("C memory", vm.String(content))
	})
}
