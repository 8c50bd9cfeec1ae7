package vm

import (
	"github.com/gamehost/gamehost/internal/lua/bytecode"
	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/syntax"
	"github.com/gamehost/gamehost/internal/lua/value"
)

// Internals is a State as the packages beside this one see it, which hash and reload it. No binding needs it.
type Internals struct {
	*State
	Machine *machine.Machine
}

// InternalsOf returns those of a State.
func InternalsOf(s *State) Internals { return Internals{s, s.m} }

// Wrap makes a Value of the machine's.
func Wrap(v value.Value) Value { return wrap(v) }

// Raw is the inverse of Wrap.
func (v Value) Raw() value.Value { return v.raw() }

// WrapTable makes a Table of the machine's.
func WrapTable(t *value.Table) Table { return Table{t} }

// Raw is the inverse of WrapTable.
func (t Table) Raw() *value.Table { return t.t }

// C is nil until OpenCData.
func (in Internals) C() *CWorld { return in.c }

// Loaded is package.loaded, whatever a script has put in that field.
func (in Internals) Loaded() Table { return in.registryTable(loadedKey) }

// Compile is the last step of Load, for a tree that has been through syntax.Prepare.
func (in Internals) Compile(tree *syntax.Function, name string) (*bytecode.Proto, error) {
	return in.compiler(name).generate(tree, name)
}

// Mark is Checkpoint for Lua's state alone: it does not make the State Rewinding.
func (in Internals) Mark() *Checkpoint { return in.mark() }

// TryIndex is object[key], with metamethods, or nil if that raises an error.
func (in Internals) TryIndex(object, key Value) (v Value) {
	in.handle(func() { v = in.index(object, key) })
	return v
}

// Assign is Call.SetIndex, inside some Func.
func (in Internals) Assign(object, key, v Value) { in.assign(object, key, v) }

// Roots visits the values that are alive whatever refers to them.
func (in Internals) Roots(visit func(Value)) { in.roots(visit) }

// StrongReferences visits the values that v keeps alive.
func (in Internals) StrongReferences(v Value, visit func(Value)) { in.references(v, true, visit) }

// ReachableFrom is Reachable with other roots.
func (in Internals) ReachableFrom(roots func(add func(Value)), visit func(Value)) {
	in.reachable(roots, visit)
}

// IsWeak reports whether a table has weak keys or values.
func (t Table) IsWeak() bool {
	keys, values := weakness(t.t)
	return keys || values
}
