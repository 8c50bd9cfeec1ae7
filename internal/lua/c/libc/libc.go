// Package libc is the C library's common functions that depend on nothing but their arguments. They work on
// every target, give the same results on all, and check their accesses. It knows nothing of Lua.
package libc

import (
	"io"
	"math"

	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/cmem"
	"github.com/gamehost/gamehost/internal/lua/c/ctype"
)

// Process is what the functions share.
type Process struct {
	cdata.Context
	Errno  cmem.Pointer // to an int
	Stdout io.Writer
	// Invoke calls a function pointer.
	Invoke func(function cdata.Object, args ...cdata.Object) cdata.Object
	// NativeHeap calls the real free or realloc, for memory that a native library allocated.
	NativeHeap func(name string, args ...cdata.Object) cdata.Object
}

// Call is one call. Its arguments have the types that the script declared, which need not be the standard's.
type Call struct {
	*Process
	Name string
	Args []cdata.Object
}

// Function returns its result as the standard's type. The caller casts it to the declared one.
type Function func(Call) cdata.Object

// Find returns the function of that name, or nil.
func Find(name string) Function {
	for _, group := range [...]map[string]Function{memoryFunctions, stringFunctions, wideFunctions, numberFunctions, printFunctions} {
		if function := group[name]; function != nil {
			return function
		}
	}
	if function := findMath(name); function != nil {
		return function
	}
	return findClass(name)
}

func (c Call) arg(i int, as *ctype.Type) cdata.Object {
	if i >= len(c.Args) {
		c.Failf("too few arguments for '%s'", c.Name)
	}
	value, ok := c.Convert(as, c.Args[i], true)
	if !ok {
		c.Failf("bad argument #%d to '%s' (cannot convert '%s' to '%s')", i+1, c.Name, c.Args[i].Type, as)
	}
	return value
}

func (c Call) pointer(i int) cmem.Pointer { return c.arg(i, ctype.VoidPointer).Pointer }
func (c Call) float(i int) float64        { return c.arg(i, ctype.Float64).Float() }
func (c Call) text(i int) []byte          { return c.Text(c.pointer(i), math.MaxInt) }

// IntArg returns argument i, counted from 0.
func (c Call) IntArg(i int) int64 { return c.arg(i, ctype.Int64).Int() }

// TextArg returns the string that argument i points to, unless it is NULL.
func (c Call) TextArg(i int) (text string, given bool) {
	if c.pointer(i).IsNull() {
		return "", false
	}
	return string(c.text(i)), true
}

// size reads a size_t. One that is too large for any block stays so.
func (c Call) size(i int) int { return int(min(uint64(c.IntArg(i)), math.MaxInt64/2)) }

func (c Call) setErrno(code uint64) { c.Store(c.Errno, 4, code) }

// The values of errno that are the same on every system.
const (
	noMemory   = 12
	outOfRange = 34
)

var nothing = cdata.Object{Type: ctype.VoidType}

func address(p cmem.Pointer) cdata.Object     { return cdata.Object{Type: ctype.VoidPointer, Pointer: p} }
func integer[N int | int64](n N) cdata.Object { return cdata.Integer(ctype.Int64, int64(n)) }
func double(x float64) cdata.Object           { return cdata.Float(ctype.Float64, x) }

// found is the result of a search that gives an index or -1.
func found(start cmem.Pointer, index int) cdata.Object {
	if index < 0 {
		return address(cmem.Pointer{})
	}
	return address(start.Add(int64(index)))
}
