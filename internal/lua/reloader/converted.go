package reloader

import (
	"github.com/gamehost/gamehost/internal/lua/toplevel"
	"github.com/gamehost/gamehost/internal/lua/undo"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// This file keeps a reload from writing a file's raw data over what the game has made of it, as a map
// loader makes tiles of numbers.

const whyConverted = "the game has converted the data that this gave it"

// Idle is to be called between frames. What the game changed in the frame in which a file ran, which
// for most is that of love.load, counts as converted; later changes are the game being played.
func (r *Reloader) Idle() {
	r.setUnclaimed(nil)
	for _, f := range r.files {
		if f.chunk == nil || f.converted != nil {
			continue
		}
		r.change(f)
		f.converted = map[string]bool{}
		f.compare(func(step *toplevel.Step, g *given, live vm.Value) {
			if !g.is(live) && vm.Truthy(g.value) {
				undo.Keep(r.s.UndoLog(), &g.converted)
				g.converted, f.converted[step.Place] = true, true
			}
		})
	}
}

// compare visits each constant and constructor of the file, as it was given and as it is now.
func (f *liveFile) compare(visit func(step *toplevel.Step, g *given, live vm.Value)) {
	for _, step := range f.script.Steps {
		g := f.gave(step)
		if g == nil || step.Constant == nil && step.Maker != toplevel.Constructor || f.script.Reassigns(step) {
			continue
		}
		var descend func(*given, vm.Value)
		descend = func(g *given, live vm.Value) {
			visit(step, g, live)
			for _, field := range g.fields {
				descend(field, rawField(live, field.key))
			}
		}
		// A member that is missing from its class may be behind __index.
		if live := f.valueAt(step); !vm.IsNil(live) || step.Inner {
			descend(g, live)
		}
	}
}

func (f *liveFile) valueAt(step *toplevel.Step) vm.Value {
	value := vm.Nil
	if step.Root == toplevel.Globals {
		value = vm.WrapTable(f.chunk.Env).Value()
	} else if cell := f.locals[step.Root]; cell != nil {
		value = vm.Wrap(cell.Value)
	}
	for _, key := range step.Path {
		value = rawField(value, constantValue(key))
	}
	return value
}

func rawField(v, key vm.Value) vm.Value {
	if table, ok := vm.AsTable(v); ok {
		return table.Get(key)
	}
	return vm.Nil
}

// changedType is true if the game has put another kind of value in place of the one that it was given.
// Nil and false only hold a place.
func changedType(gave, live vm.Value) bool {
	return vm.Truthy(gave) && vm.Truthy(live) && vm.TypeName(gave) != vm.TypeName(live)
}

// checkDataFile refuses any edit of a file that only returns data, once the game has rebuilt that data.
// What it worked out from the rest would be stale.
func (r *revision) checkDataFile() {
	if !r.old.script.IsData() || !r.edit.Changes() {
		return
	}
	r.old.compare(func(_ *toplevel.Step, g *given, live vm.Value) {
		if changedType(g.value, live) {
			r.refuse(r.file.script.Steps[0], whyConverted)
		}
	})
}

// overwrites reports whether a new value for a place that was given last would undo a conversion.
func (r *revision) overwrites(last *given, live vm.Value) bool {
	return last.converted || changedType(last.value, live) || r.old.script.IsData() && last.fields == nil && !last.is(live)
}

// mixes reports whether a list's new items are not in the form that the game has given the old ones.
func mixes(items, list vm.Table) bool {
	fresh, live := items.At(1), list.At(1)
	object, isTable := vm.AsTable(live)
	model, isToo := vm.AsTable(fresh)
	if !isTable || !isToo {
		return changedType(fresh, live)
	}
	if object.Raw().Meta != model.Raw().Meta {
		return true
	}
	given := map[vm.Key]bool{}
	for _, item := range items.All {
		if item, ok := vm.AsTable(item); ok {
			for key := range item.All {
				given[key.Key()] = true
			}
		}
	}
	for key, value := range object.All {
		if !given[key.Key()] && vm.TypeName(key) == "string" || changedType(model.Get(key), value) {
			return true
		}
	}
	return false
}
