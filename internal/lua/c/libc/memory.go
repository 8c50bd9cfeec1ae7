package libc

import (
	"bytes"
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/gamehost/gamehost/internal/base/memory"
	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/cmem"
)

var memoryFunctions = map[string]Function{
	"malloc":  func(c Call) cdata.Object { return address(c.malloc(c.size(0))) },
	"calloc":  func(c Call) cdata.Object { return address(c.malloc(c.product(0, 1))) },
	"realloc": realloc,
	"free":    free,
	"memcpy":  memmove,
	"memmove": memmove,
	"memset": func(c Call) cdata.Object {
		c.Fill(c.pointer(0), c.size(2), byte(c.IntArg(1)))
		return address(c.pointer(0))
	},
	"memcmp": func(c Call) cdata.Object {
		return integer(difference(c.Read(c.pointer(0), c.size(2)), c.Read(c.pointer(1), c.size(2))))
	},
	"memchr": func(c Call) cdata.Object {
		return found(c.pointer(0), bytes.IndexByte(c.Read(c.pointer(0), c.size(2)), byte(c.IntArg(1))))
	},
	"qsort":   qsort,
	"bsearch": bsearch,
}

// product multiplies two sizes.
func (c Call) product(i, j int) int {
	high, low := bits.Mul64(uint64(c.size(i)), uint64(c.size(j)))
	if high != 0 || low > math.MaxInt64/2 {
		return math.MaxInt64 / 2
	}
	return int(low)
}

func (c Call) malloc(size int) cmem.Pointer {
	p := c.Malloc(uint64(size))
	if p.IsNull() {
		c.setErrno(noMemory)
	}
	return p
}

func free(c Call) cdata.Object {
	if p := c.pointer(0); c.Native != nil && cmem.IsNative(p) {
		c.NativeHeap("free", address(p))
	} else if !p.IsNull() {
		c.Free(c.HeapBlock(p))
	}
	return nothing
}

// realloc always moves, so that a stale pointer is found at once.
func realloc(c Call) cdata.Object {
	p, size := c.pointer(0), c.size(1)
	switch {
	case p.IsNull():
		return address(c.malloc(size))
	case c.Native != nil && cmem.IsNative(p):
		return c.NativeHeap("realloc", address(p), integer(size))
	case size == 0:
		free(c)
		return address(cmem.Pointer{})
	}
	old, moved := c.HeapBlock(p), c.malloc(size)
	if !moved.IsNull() {
		c.Copy(moved, p, min(size, len(old.Bytes)))
		c.Free(old)
	}
	return address(moved)
}

func memmove(c Call) cdata.Object {
	c.Copy(c.pointer(0), c.pointer(1), c.size(2))
	return address(c.pointer(0))
}

// difference is that of the first bytes that differ. A shorter text counts as ending in a zero.
func difference(a, b []byte) int {
	at := func(text []byte, i int) int {
		if i < len(text) {
			return int(text[i])
		}
		return 0
	}
	for i := range max(len(a), len(b)) {
		if d := at(a, i) - at(b, i); d != 0 {
			return d
		}
	}
	return 0
}

func (c Call) compare(function int, a, b cmem.Pointer) int {
	c.pointer(function)
	return int(c.Invoke(c.Args[function], address(a), address(b)).Int())
}

// qsort is stable, as glibc's is.
func qsort(c Call) cdata.Object {
	base, size, total := c.pointer(0), c.size(2), c.product(1, 2)
	if len(c.Read(base, total)) == 0 {
		return nothing
	}
	original := cmem.Pointer{Block: c.Allocate(total, cmem.MallocAlign)}
	if err := memory.Reserve(8 * (total / size)); err != nil {
		c.Failf("%v", err)
	}
	c.Copy(original, base, total)
	order := make([]int64, total/size)
	for i := range order {
		order[i] = int64(i * size)
	}
	slices.SortStableFunc(order, func(a, b int64) int { return c.compare(3, base.Add(a), base.Add(b)) })
	for i, from := range order {
		c.Copy(base.Add(int64(i*size)), original.Add(from), size)
	}
	return nothing
}

func bsearch(c Call) cdata.Object {
	key, base, size := c.pointer(0), c.pointer(1), c.size(3)
	i, ok := sort.Find(c.size(2), func(i int) int { return c.compare(4, key, base.Add(int64(i*size))) })
	if !ok {
		return found(base, -1)
	}
	return address(base.Add(int64(i * size)))
}
