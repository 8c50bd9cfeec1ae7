package bind

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/vm"
)

// Enum is a set of strings that stand for Go constants of type T.
type Enum[T comparable] struct {
	what   string // as LÖVE's errors call it, such as "draw mode"
	values map[string]T
	names  map[T]string
}

// NewEnum describes an enum. Where several names share a value, the first in the alphabet is reported.
func NewEnum[T comparable](what string, values map[string]T) *Enum[T] {
	names := make(map[T]string, len(values))
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(values))) {
		names[values[name]] = name
	}
	return &Enum[T]{what, values, names}
}

// NewTextEnum describes an enum whose Go constants are the strings themselves.
func NewTextEnum[T ~string](what string, values ...T) *Enum[T] {
	byName := make(map[string]T, len(values))
	for _, value := range values {
		byName[string(value)] = value
	}
	return NewEnum(what, byName)
}

// Name returns the string for a constant.
func (e *Enum[T]) Name(value T) string { return e.names[value] }

// Lookup returns the constant for a name, if it is one.
func (e *Enum[T]) Lookup(name string) (value T, ok bool) {
	value, ok = e.values[name]
	return value, ok
}

// Invalid is the error for a name that is not in the set.
func (e *Enum[T]) Invalid(name string) error {
	valid := strings.Join(slices.Sorted(maps.Keys(e.values)), "', '")
	return fmt.Errorf("Invalid %s '%s', expected one of: '%s'", e.what, name, valid)
}

// Parse returns the constant for a name that did not come straight from an argument.
func (e *Enum[T]) Parse(c Call, name string) T {
	value, ok := e.values[name]
	if !ok {
		value, ok = e.values[c.AsName(name)]
	}
	if !ok {
		c.Check(e.Invalid(name))
	}
	return value
}

// Check returns the constant that argument i names.
func (e *Enum[T]) Check(c Call, i int) T { return e.Parse(c, c.Text(i)) }

// Opt is Check for an argument that may be left out.
func (e *Enum[T]) Opt(c Call, i int, otherwise T) T {
	if !c.Has(i) {
		return otherwise
	}
	return e.Check(c, i)
}

// Loose is Opt where LÖVE takes a value that is no text, such as false, for one that is left out.
func (e *Enum[T]) Loose(c Call, i int, otherwise T) T {
	if _, isText := vm.ToString(c.Arg(i)); c.Has(i) && !isText && c.Lenient() {
		return otherwise
	}
	return e.Opt(c, i, otherwise)
}

// Push pushes a constant's name.
func (e *Enum[T]) Push(c Call, value T) int { return c.PushText(e.names[value]) }
