package bind

import "github.com/gamehost/gamehost/internal/lua/vm"

// Call is one call from Lua: its arguments, counted from 1, and its results.
// A helper that finds a wrong argument raises a Lua error and does not return.
type Call struct {
	vm.Call
	registry *Registry
}

// Func implements one function or method, and returns how many results it pushed.
type Func func(c Call) int

// Functions maps Lua names to their bindings.
type Functions map[string]Func

// Registry is that of the Lua state which made the call.
func (c Call) Registry() *Registry { return c.registry }

// Lua is the state that made the call.
func (c Call) Lua() *vm.State { return c.registry.Lua }

// NewFunction makes a Lua function of a binding.
func (c Call) NewFunction(f Func) vm.Value { return c.registry.Function(f) }

// Warn tells the user, once, of something that the game plays on without.
func (c Call) Warn(message string) { c.registry.Warn(message) }

// Check raises err, if there is one, as a Lua error.
func (c Call) Check(err error) {
	if err != nil {
		c.Errorf("%w", err)
	}
}

// Refuse raises the error for a feature that gamehost does not have.
func (c Call) Refuse(feature string) int {
	return c.Errorf("gamehost does not offer %s", feature)
}

// IsNumber reports whether argument i is a number, or a string that spells one.
func (c Call) IsNumber(i int) bool {
	_, ok := vm.ToNumber(c.Arg(i))
	return ok
}

// IsText is true for strings only, although Text also takes a number.
func (c Call) IsText(i int) bool {
	_, ok := vm.AsString(c.Arg(i))
	return ok
}

// IsTable reports whether argument i is a table.
func (c Call) IsTable(i int) bool {
	_, ok := vm.AsTable(c.Arg(i))
	return ok
}

// IsBool reports whether argument i is a boolean.
func (c Call) IsBool(i int) bool {
	_, ok := vm.AsBool(c.Arg(i))
	return ok
}

// Float is argument i in the precision that LÖVE keeps.
func (c Call) Float(i int) float32 { return float32(c.Number(i)) }

// Boolean insists on true or false, as most of LÖVE's setters do.
func (c Call) Boolean(i int) bool {
	value, ok := vm.AsBool(c.Arg(i))
	if !ok {
		c.TypeError(i, "boolean")
	}
	return value
}

// Truthy takes any value, as a Lua condition does.
func (c Call) Truthy(i int) bool { return vm.Truthy(c.Arg(i)) }

// OptNumber is Number for an argument that may be left out.
func (c Call) OptNumber(i int, otherwise float64) float64 {
	if !c.Has(i) {
		return otherwise
	}
	return c.Number(i)
}

// OptFloat is Float for an argument that may be left out.
func (c Call) OptFloat(i int, otherwise float32) float32 {
	return float32(c.OptNumber(i, float64(otherwise)))
}

// OptInt is Int for an argument that may be left out.
func (c Call) OptInt(i, otherwise int) int {
	if !c.Has(i) {
		return otherwise
	}
	return c.Int(i)
}

// OptText is Text for an argument that may be left out.
func (c Call) OptText(i int, otherwise string) string {
	if !c.Has(i) {
		return otherwise
	}
	return c.Text(i)
}

// OptBool falls back on anything but true or false, as LÖVE does.
func (c Call) OptBool(i int, otherwise bool) bool {
	if value, ok := vm.AsBool(c.Arg(i)); ok {
		return value
	}
	return otherwise
}

// Spread returns the index range of a list that is given either as the arguments from i on or as
// one table at i. The items of a table are pushed, so that both read as arguments.
func (c Call) Spread(i int) (first, last int) {
	list, ok := vm.AsTable(c.Arg(i))
	if !ok {
		return i, c.Top()
	}
	first = c.Top() + 1
	for item := range list.Len() {
		c.Push(list.At(item + 1))
	}
	return first, c.Top()
}

// NumberAt returns list[index], which came in argument i and must be a number.
func (c Call) NumberAt(i int, list vm.Table, index int) float64 {
	value := list.At(index)
	number, ok := vm.ToNumber(value)
	if !ok {
		c.ArgError(i, "number expected, got "+vm.TypeName(value))
	}
	return number
}

// NumberAtOr is NumberAt for an item that may be nil.
func (c Call) NumberAtOr(i int, list vm.Table, index int, otherwise float64) float64 {
	if vm.IsNil(list.At(index)) {
		return otherwise
	}
	return c.NumberAt(i, list, index)
}

// TableAt returns list[index], which came in argument i and must be a table.
func (c Call) TableAt(i int, list vm.Table, index int) vm.Table {
	item, ok := vm.AsTable(list.At(index))
	if !ok {
		c.ArgError(i, "table of tables expected")
	}
	return item
}

// ItemOr returns the item at a position counted from 1, if there is one.
func ItemOr[T any](items []T, position int, otherwise T) T {
	if position < 1 || position > len(items) {
		return otherwise
	}
	return items[position-1]
}
