package vm

import (
	"fmt"
	"math"

	"github.com/gamehost/gamehost/internal/base/portable"
	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/value"
)

// Func is a Go function that Lua can call. It returns how many results it pushed.
type Func func(Call) int

// Call is one call from Lua into Go: its arguments, counted from 1, and its results.
// A method that finds a wrong argument raises a Lua error and does not return.
type Call struct {
	s    *State
	t    *machine.Thread
	base int
}

// Top is the number of arguments, plus the results pushed so far.
func (c Call) Top() int { return c.t.Top - c.base }

// Arg returns argument i, or Nil.
func (c Call) Arg(i int) Value {
	if uint(i-1) < uint(c.t.Top-c.base) {
		return wrap(c.t.Stack[c.base+i-1].Clean())
	}
	return Value{}
}

// Has reports whether argument i is present and not nil.
func (c Call) Has(i int) bool {
	return uint(i-1) < uint(c.t.Top-c.base) && !c.t.Stack[c.base+i-1].IsNil()
}

// Number returns argument i, a number or a string that spells one.
func (c Call) Number(i int) float64 {
	if uint(i-1) < uint(c.t.Top-c.base) {
		if v := c.t.Stack[c.base+i-1]; v.IsNumber() {
			return v.Float()
		}
	}
	x, ok := ToNumber(c.Arg(i))
	if !ok {
		c.TypeError(i, "number")
	}
	return x
}

// Floats sets values to the arguments from i on, as far as there are any. It reports false if one of
// those is no number. It is the quick way for a call that games make thousands of times a frame.
func (c Call) Floats(i int, values []float32) bool {
	args := c.t.Stack[min(c.base+i-1, c.t.Top):c.t.Top]
	for n := range min(len(args), len(values)) {
		if !args[n].IsNumber() {
			return false
		}
		values[n] = float32(args[n].Float())
	}
	return true
}

// Int returns argument i truncated towards zero.
func (c Call) Int(i int) int { return portable.Int(c.Number(i)) }

// Text returns argument i, a string or a number.
func (c Call) Text(i int) string {
	text, ok := ToString(c.Arg(i))
	if !ok {
		c.TypeError(i, "string")
	}
	return text
}

// Table returns argument i, a table.
func (c Call) Table(i int) Table {
	t, ok := AsTable(c.Arg(i))
	if !ok {
		c.TypeError(i, "table")
	}
	return t
}

// Function returns argument i, a function.
func (c Call) Function(i int) Value {
	if !IsFunction(c.Arg(i)) {
		c.TypeError(i, "function")
	}
	return c.Arg(i)
}

// Push adds a result.
func (c Call) Push(v Value) { c.t.Push(v.raw()) }

// PushNumber adds a number, more cheaply than Push.
func (c Call) PushNumber(n float64) { c.t.PushNumber(n) }

// Pop removes and returns the value pushed last.
func (c Call) Pop() Value { return wrap(c.t.Pop()) }

// Invoke pops a function and its arguments, calls it and pushes that many results, or with -1 all.
// An error in it unwinds through the caller as a panic. As with LuaJIT's C functions, it cannot yield.
func (c Call) Invoke(args, results int) { c.s.m.Invoke(args, results) }

// TailCall is Invoke for a Func to end with: the function's results are those of the Func. It may yield.
func (c Call) TailCall(args int) int { return c.s.m.Then(args, allResults, machine.Finish) }

// Index is object[key], with metamethods.
func (c Call) Index(object, key Value) Value { return c.s.index(object, key) }

// SetIndex is object[key] = v, with metamethods.
func (c Call) SetIndex(object, key, v Value) { c.s.assign(object, key, v) }

// Errorf raises an error at the position of the Lua caller. It never returns; the result type
// lets a Func end with it.
func (c Call) Errorf(format string, args ...any) int {
	panic(machine.ErrorAt(c.t.Caller(), fmt.Errorf(format, args...)))
}

// Raise raises v as it is, with no position.
func (c Call) Raise(v Value) int { panic(&machine.Thrown{Value: v.raw()}) }

// ArgError raises "bad argument #i to 'name' (message)". In a method call self is not counted.
func (c Call) ArgError(i int, message string) int {
	kind, name := c.t.CalledAs(c.t.Depth - 1)
	if kind == "" {
		name = "?"
	}
	if kind == "method" {
		if i--; i == 0 {
			return c.Errorf("calling '%s' on bad self (%s)", name, message)
		}
	}
	return c.Errorf("bad argument #%d to '%s' (%s)", i, name, message)
}

// TypeError raises "bad argument #i to 'name' (want expected, got type)".
func (c Call) TypeError(i int, want string) int {
	got := "no value"
	if i <= c.Top() {
		got = TypeName(c.Arg(i))
	}
	return c.ArgError(i, want+" expected, got "+got)
}

// Exit ends the script as os.exit does: no pcall catches it, and State.Call returns an *Exit.
func (c Call) Exit(code int) int {
	panic(&machine.Thrown{Value: value.Nil, Fatal: true, Cause: &Exit{Code: code}})
}

// Poll obeys Interrupt, for a Func that has been woken from a wait or runs for long.
func (c Call) Poll() { c.s.m.Poll() }

// value returns argument i, which may be nil but not missing.
func (c Call) value(i int) Value {
	if i > c.Top() {
		c.ArgError(i, "value expected")
	}
	return c.Arg(i)
}

// index is Int within a range in which sums and differences cannot overflow.
func (c Call) index(i int) int { return min(max(c.Int(i), math.MinInt32), math.MaxInt32) }

func (c Call) optIndex(i, fallback int) int {
	if c.Has(i) {
		return c.index(i)
	}
	return fallback
}

func (c Call) optInt(i, fallback int) int {
	if c.Has(i) {
		return c.Int(i)
	}
	return fallback
}

func (c Call) optText(i int, fallback string) string {
	if c.Has(i) {
		return c.Text(i)
	}
	return fallback
}

// from returns a copy of the arguments from i on.
func (c Call) from(i int) (values []Value) {
	for ; i <= c.Top(); i++ {
		values = append(values, c.Arg(i))
	}
	return values
}

func (c Call) pushInt(i int) { c.t.PushNumber(float64(i)) }

func (c Call) returns(values ...Value) int {
	for _, v := range values {
		c.Push(v)
	}
	return len(values)
}

func (c Call) returnsNumber(x float64) int {
	c.PushNumber(x)
	return 1
}

func (c Call) returnsText(text string) int {
	c.Push(String(text))
	return 1
}
