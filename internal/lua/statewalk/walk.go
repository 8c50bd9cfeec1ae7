package statewalk

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unsafe"

	"github.com/gamehost/gamehost/internal/lua/bytecode"
	"github.com/gamehost/gamehost/internal/lua/c/cmem"
	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/value"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// Stateful is a userdata payload, or another thing outside Lua, with state that counts as the game's.
type Stateful interface {
	// VisitState reports each part of the state: a name, and a Number or String.
	VisitState(part func(name string, v vm.Value))
}

// Walk visits the game's state: all that a script can reach, less what the host put there.
// Leaving the host out keeps a state's hash the same when a later release adds to the API.
type Walk struct {
	s            vm.Internals
	outside      Stateful
	builtin      map[unsafe.Pointer]bool
	tables       []hostTable // in the order of their names
	sorted       bool
	masked, mask vm.Value // see Mask
	running      runningHash

	sink    func(fact)
	ids     map[unsafe.Pointer]int
	pending []vm.Value
	listing *cmem.Listing
	facts   int
	owners  []int // for each object, the fact in which it first came up
}

// hostTable is a table of the host's, with the entries that the host gave it.
type hostTable struct {
	name    string
	table   vm.Table
	entries map[vm.Key]vm.Value
}

// fact is one edge of the walk: the object that an earlier fact introduced has a value under a key.
type fact struct {
	owner int // the index of that earlier fact, or noOwner
	role  role
	key   vm.Value
	value vm.Value
	id    int // of a value that is an object: its place in the walk, or builtinID
}

const (
	noOwner   = -1
	builtinID = -1
)

// role says how a fact's key is to be read. Its numbers are part of the hash.
type role byte

const (
	roleEntry    role = iota // the key of a table
	roleVariable             // the name of a local or an upvalue
	rolePart                 // the name of something that has none in Lua, such as a metatable
)

// New takes all that exists so far for the host's, with the named tables that scripts cannot reach yet.
func New(s *vm.State, outside Stateful, hidden map[string]vm.Table) *Walk {
	v := &Walk{s: vm.InternalsOf(s), outside: outside, builtin: map[unsafe.Pointer]bool{}, ids: map[unsafe.Pointer]int{}}
	type named struct {
		name  string
		value vm.Value
	}
	queue := []named{{"", s.Globals().Value()}}
	for _, name := range slices.Sorted(maps.Keys(hidden)) {
		queue = append(queue, named{name, hidden[name].Value()})
	}
	queue = append(queue, named{"(registry)", s.Registry().Value()})
	for i := 0; i < len(queue); i++ {
		name, value := queue[i].name, queue[i].value
		if !value.Raw().IsObject() || v.builtin[value.Raw().Ref] {
			continue
		}
		v.builtin[value.Raw().Ref] = true
		if table, ok := vm.AsTable(value); ok {
			host := hostTable{name, table, map[vm.Key]vm.Value{}}
			v.tables = append(v.tables, host)
			for key, item := range table.All {
				host.entries[key.Key()] = item
				text, _ := vm.ToString(key)
				queue = append(queue, named{strings.TrimPrefix(name+"."+text, "."), item})
			}
		}
	}
	slices.SortStableFunc(v.tables, func(a, b hostTable) int { return cmp.Compare(a.name, b.name) })
	return v
}

// Mask makes a function count as one written in Go where one of the host's tables has it. Nil ends that.
// Version 1 recordings saw love.quit so while a quit event was waiting for an answer.
func (v *Walk) Mask(function vm.Value) {
	v.masked, v.mask = function, v.s.NewFunction(func(vm.Call) int { return 0 })
}

// walk goes breadth first, so that a value is introduced by its shortest path.
func (v *Walk) walk(sorted bool, sink func(fact)) {
	v.sorted, v.sink, v.facts = sorted, sink, 0
	for _, host := range v.tables {
		v.hostChanges(host)
	}
	if v.stacks(); !vm.IsNil(v.s.C().AllKept()) {
		v.note(noOwner, rolePart, vm.String("metatypes and callbacks"), v.s.C().AllKept())
	}
	for next := 0; next < len(v.pending); next++ {
		v.object(v.owners[next], v.pending[next])
	}
	for _, word := range v.s.LuaGeneratorState() {
		v.note(noOwner, rolePart, vm.String(LuaGenerator), vm.Number(word>>11))
	}
	v.parts(noOwner, v.outside)
	clear(v.ids)
	clear(v.pending)
	v.pending, v.owners, v.listing = v.pending[:0], v.owners[:0], nil
}

// LuaGenerator names the state of math.random in a Difference.
const LuaGenerator = "the generator of math.random"

func (v *Walk) note(owner int, r role, key, value vm.Value) {
	f := fact{owner: owner, role: r, key: key, value: value}
	if value.Raw().IsObject() {
		address := value.Raw().Ref
		id, seen := v.ids[address]
		switch {
		case seen:
		case v.builtin[address]:
			id = builtinID
		default:
			id = len(v.pending)
			v.ids[address] = id
			v.pending, v.owners = append(v.pending, value), append(v.owners, v.facts)
		}
		f.id = id
	}
	v.facts++
	v.sink(f)
}

// hostChanges notes what scripts have put in one of the host's tables.
func (v *Walk) hostChanges(host hostTable) {
	owner := noOwner
	v.entries(host.table.Raw(), func(key, value vm.Value) {
		if value.Raw().IsObject() && v.builtin[value.Raw().Ref] || vm.Same(host.entries[key.Key()], value) {
			return
		}
		if vm.IsFunction(value) && vm.Same(value, v.masked) {
			value = v.mask
		}
		if owner == noOwner && host.name != "" {
			owner = v.facts
			v.note(noOwner, roleVariable, vm.String(host.name), host.table.Value())
		}
		v.entry(owner, key, value)
	})
}

func (v *Walk) entry(owner int, key, value vm.Value) {
	if key.Raw().IsObject() {
		v.note(owner, rolePart, vm.String("a key"), key)
	}
	v.note(owner, roleEntry, key, value)
}

// entries goes in the order of pairs, or if sorted, by name and then by number. Keys that are
// objects have no order but that of their insertion.
func (v *Walk) entries(t *value.Table, each func(key, value vm.Value)) {
	for i, item := range t.Items() {
		if !item.IsNil() {
			each(vm.Number(i+1), vm.Wrap(item))
		}
	}
	if !v.sorted {
		for key, value := range t.Entries {
			each(vm.Wrap(key), vm.Wrap(value))
		}
		return
	}
	var keys []vm.Value
	for key := range t.Entries {
		keys = append(keys, vm.Wrap(key))
	}
	slices.SortStableFunc(keys, func(a, b vm.Value) int {
		aName, _ := vm.AsString(a)
		bName, _ := vm.AsString(b)
		aNumber, _ := vm.AsNumber(a)
		bNumber, _ := vm.AsNumber(b)
		return cmp.Or(cmp.Compare(a.Raw().Kind(), b.Raw().Kind()), cmp.Compare(aName, bName), cmp.Compare(aNumber, bNumber))
	})
	for _, key := range keys {
		each(key, vm.WrapTable(t).Get(key))
	}
}

func (v *Walk) object(owner int, object vm.Value) {
	switch object.Raw().Kind() {
	case value.KindTable:
		v.entries(object.Raw().AsTable(), func(key, value vm.Value) { v.entry(owner, key, value) })
		if meta := object.Raw().AsTable().Meta; meta != nil {
			v.note(owner, rolePart, partMetatable, vm.WrapTable(meta).Value())
		}
	case value.KindFunction:
		v.function(owner, machine.AsFunction(object.Raw()))
	case value.KindUserdata:
		if stateful, ok := object.Raw().AsUserdata().Payload.(Stateful); ok {
			v.parts(owner, stateful)
		}
		if holder, ok := object.Raw().AsUserdata().Payload.(vm.Holder); ok {
			holder.Held(func(held vm.Value) { v.note(owner, rolePart, partHeld, held) })
		}
	case value.KindCData:
		if v.listing == nil {
			v.listing = v.s.C().NewListing()
		}
		visitCData(vm.AsCData(object), v.listing, func(name string, value vm.Value) { v.note(owner, rolePart, vm.String(name), value) })
	case value.KindThread:
		co := machine.AsThread(object.Raw())
		if v.note(owner, rolePart, vm.String("status"), vm.String(co.Status.String())); co.Body != nil {
			v.note(owner, rolePart, vm.String("body"), vm.Wrap(co.Body.Value()))
		}
		v.stack(owner, co)
	}
}

var partHeld, partMetatable = vm.String("held"), vm.String("metatable")

func (v *Walk) parts(owner int, of Stateful) {
	of.VisitState(func(name string, value vm.Value) { v.note(owner, rolePart, vm.String(name), value) })
}

func (v *Walk) function(owner int, fn *machine.Function) {
	for i, cell := range fn.Upvalues {
		if isReloaders(fn, i) {
			continue
		}
		if fn.Native == nil {
			v.note(owner, roleVariable, vm.String(fn.Proto.Upvalues[i].Name), vm.Wrap(cell.Value))
		} else if !fn.Native.Private {
			v.note(owner, rolePart, partHeld, vm.Wrap(cell.Value))
		}
	}
	if fn.Env != v.s.Globals().Raw() {
		v.note(owner, rolePart, vm.String("environment"), vm.WrapTable(fn.Env).Value())
	}
}

// isReloaders reports whether an upvalue is one that a Reloader has added to a chunk.
func isReloaders(fn *machine.Function, upvalue int) bool {
	return fn.Native == nil && bytecode.IsHidden(fn.Proto.Upvalues[upvalue].Name)
}

// stacks notes the main thread. A Call that is suspended counts as it did while it was under way.
func (v *Walk) stacks() {
	v.stack(noOwner, v.s.Machine.Main)
	if main, _ := v.s.Machine.Parked(); main != nil {
		v.stack(noOwner, main)
	}
}

// stack notes the game's functions that are under way, and their named locals.
func (v *Walk) stack(owner int, t *machine.Thread) {
	for index := t.Depth - 1; index >= 0; index-- {
		frame := t.Frame(index)
		if !vm.RunsGame(frame) {
			continue
		}
		v.note(owner, rolePart, vm.String("a running function"), vm.Wrap(frame.Fn.Value()))
		for register, name := range frame.Fn.Proto.LocalsAt(frame.Position()) {
			if !bytecode.IsHidden(name) {
				v.note(owner, roleVariable, vm.String(name), vm.Wrap(t.Local(frame, register)))
			}
		}
	}
}
