package reloader

import (
	"cmp"

	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/toplevel"
	"github.com/gamehost/gamehost/internal/lua/value"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// revision runs the top-level steps that an edit affects.
type revision struct {
	*Reloader
	old, file *liveFile
	before    *census
	edit      *toplevel.Edit
	adoptions []func()
	ran       map[string]bool // by the key of the step
	refilled  map[vm.Table]bool
	members   map[vm.Table]int // before the step that is running, if it is one that may add to them
	refusal   error            // the first; no further step runs after it
}

func (r *revision) refuse(step *toplevel.Step, why string) {
	if r.refusal == nil {
		r.refusal = needsRestart(r.file, step, why)
	}
}

func (r *revision) due(step *toplevel.Step) bool {
	due := r.refusal == nil && r.edit.Due(step)
	if due {
		r.starting(step)
	}
	return due
}

func (r *revision) run() error {
	script := r.file.script
	r.edit = toplevel.Compare(r.old.script, script)
	r.checkDataFile()
	r.edit.Rewrite()
	proto, err := r.compile(r.file.version)
	if err != nil {
		return err
	}
	r.file.trace(proto, r.file.protos)

	step := func(c vm.Call) *toplevel.Step { return script.Steps[c.Int(1)] }
	hooks := r.hooks(r.file)
	hooks[toplevel.HookDue] = func(c vm.Call) int { return returns(c, vm.Bool(r.due(step(c)))) }
	hooks[toplevel.HookRefills] = func(c vm.Call) int { return returns(c, vm.Bool(r.edit.Refills(step(c)))) }
	hooks[toplevel.HookRan] = func(c vm.Call) int { r.finished(step(c)); r.edit.Ran(step(c)); return 0 }
	hooks[toplevel.HookDefine] = func(c vm.Call) int { r.define(c, step(c), c.Arg(2)); return 0 }
	hooks[toplevel.HookRefill] = func(c vm.Call) int { r.refill(step(c), c.Table(2)); return 0 }
	if _, err := r.s.Call(r.s.NewFunction(r.remove)); err != nil {
		return err
	}
	if _, err := r.s.Call(r.closure(proto, r.file.chunk.Env, hooks, r.file.locals), r.file.args...); err != nil {
		return cmp.Or(r.refusal, err)
	}
	outgoing := r.outgoing()
	if r.refusal != nil {
		return r.refusal
	}
	for _, object := range outgoing {
		object.remove()
	}
	for _, adopt := range r.adoptions {
		adopt()
	}
	return nil
}

// slot is where the live value of a place is: in a cell, or under a key.
type slot struct {
	cell  *value.Cell
	table vm.Table
	key   vm.Value
}

// locate fails if the game has no table where the file has one on the way to the place.
func (r *revision) locate(step *toplevel.Step) (at slot, ok bool) {
	at.cell = r.file.locals[step.Root]
	if step.Root == toplevel.Globals {
		at.cell = r.newCell(vm.WrapTable(r.file.chunk.Env).Value())
	}
	for _, key := range step.Path {
		if at = (slot{table: vm.WrapTable(r.get(at).Raw().AsTable()), key: constantValue(key)}); at.table.Raw() == nil {
			return at, false
		}
	}
	return at, true
}

func (r *revision) get(at slot) vm.Value {
	if at.cell != nil {
		return vm.Wrap(at.cell.Value)
	}
	value := at.table.Get(at.key)
	if vm.IsNil(value) {
		// Class libraries keep members behind __index, and strict modes raise an error there.
		value = r.s.TryIndex(at.table.Value(), at.key)
	}
	return value
}

func (r *revision) set(at slot, v vm.Value) {
	if at.cell != nil {
		r.s.Machine.Heap.SetCell(at.cell, v.Raw())
	} else {
		r.s.Assign(at.table.Value(), at.key, v)
	}
}

// gave returns what one of the file's definitions gave its place, or nil.
func (f *liveFile) gave(old *toplevel.Step) *given {
	switch {
	case old == nil || old.Table || old.Function != nil:
		return nil
	case old.Constant != nil:
		return &given{value: constantValue(old.Constant.Value), converted: f.converted[old.Place]}
	}
	return f.given[old.Key]
}

func (r *revision) define(c vm.Call, step *toplevel.Step, value vm.Value) {
	r.finished(step)
	at, ok := r.locate(step)
	if !ok && step.Inner {
		if r.edit.Edited(step) {
			r.refuse(step, "the game no longer has the table that this is in")
		}
		return
	} else if !ok {
		c.Errorf("attempt to set field '%s' of a value that is not a table", at.key)
	}
	r.file.given[step.Key] = remember(step, value)
	live, old := r.get(at), r.edit.Before(step)
	if last := r.old.gave(old); last != nil && !r.edit.Overwritten(step) {
		if last.is(value) || r.adopts(value, live) {
			r.file.given[step.Key].converted = last.converted
			return
		}
		if !r.file.script.Reassigns(step) && r.overwrites(last, live) {
			r.refuse(step, whyConverted)
		}
		// A new body may refer to the table that was made with it, so that table has to be the one that stays.
		if step.Maker == old.Maker && len(r.file.made[step.Key]) == 0 && r.merger(step).merge(last, value, live) {
			r.file.given[step.Key].inherit(last)
			r.edit.Adjusted(step)
			return
		}
	}
	r.set(at, value)
	isFunction := vm.IsFunction(value)
	if isFunction && vm.IsNil(live) && at.table.Raw() != nil {
		r.copyToSubclasses(at.table, at.key, value)
	}
	r.edit.Replaced(step, value.Raw().IsObject() && !isFunction)
	if loaded := r.s.Loaded(); step.Place == toplevel.Result && len(r.file.args) > 0 && vm.Truthy(value) {
		if name := r.file.args[0]; name.Raw().IsText() && !vm.IsNil(loaded.Get(name)) {
			loaded.Set(name, value)
		}
	}
}

func (r *revision) adopts(fresh, live vm.Value) bool {
	if r.Adopt == nil {
		return false
	}
	adopt := r.Adopt(fresh, live)
	if adopt != nil {
		r.adoptions = append(r.adoptions, adopt)
	}
	return adopt != nil
}

func (r *revision) refill(step *toplevel.Step, items vm.Table) {
	at, ok := r.locate(step)
	if !ok {
		return
	}
	if list, ok := vm.AsTable(r.get(at)); ok {
		if mixes(items, list) || r.old.converted[step.Place+".[1]"] {
			r.refuse(step, whyConverted)
		}
		r.refilled[list] = true
		for i := list.Len(); i > items.Len(); i-- {
			list.SetAt(i, vm.Nil)
		}
		for key, item := range items.All {
			list.Set(key, item)
		}
		r.edit.Refilled(step)
	}
}

// remove takes away what the file no longer defines, unless the game or another file has set it since.
func (r *revision) remove(vm.Call) int {
	for _, step := range r.edit.Removed() {
		at, ok := r.locate(step)
		if !ok {
			continue
		}
		live, last := r.get(at), r.old.gave(step)
		fn := machine.AsFunction(live.Raw())
		if fn != nil && step.Function != nil && fn.Native == nil && fn.Proto.Chunk.Name == r.file.proto.Chunk.Name ||
			(last != nil && last.is(live) || step.Table && step.Inner) && !r.definedElsewhere(step) {
			r.set(at, vm.Nil)
		}
	}
	return 0
}

func (r *revision) definedElsewhere(step *toplevel.Step) bool {
	for _, other := range r.files {
		if other != r.old && step.Root == toplevel.Globals && other.script.Defines(step.Place) {
			return true
		}
	}
	return false
}

func constantValue(constant any) vm.Value {
	switch v := constant.(type) {
	case bool:
		return vm.Bool(v)
	case float64:
		return vm.Number(v)
	case string:
		return vm.Wrap(value.Intern(v).Value())
	}
	return vm.Nil
}
