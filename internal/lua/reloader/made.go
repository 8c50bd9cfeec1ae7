package reloader

import (
	"errors"
	"slices"

	"github.com/gamehost/gamehost/internal/lua/toplevel"
	"github.com/gamehost/gamehost/internal/lua/undo"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// This file keeps a step that runs again from leaving what it made the last time beside what it makes now.

// made is an object of the host's that goes on existing when scripts drop it, such as a physics body.
type made struct {
	value  vm.Value
	remove func()
}

// Made tells of a new object that outlasts its last reference, and of how to take it out of the game.
// If a top-level step made it, a reload that runs that step again, or deletes it, removes the object.
func (r *Reloader) Made(object vm.Value, remove func()) {
	if n := len(r.unclaimed); n < cap(r.unclaimed) {
		undo.Keep(r.s.UndoLog(), &r.unclaimed[:n+1][n]) // a checkpoint may be using the place
	}
	r.setUnclaimed(append(r.unclaimed, made{object, remove}))
}

func (r *Reloader) setUnclaimed(objects []made) {
	if len(objects) != len(r.unclaimed) {
		undo.Keep(r.s.UndoLog(), &r.unclaimed)
		r.unclaimed = objects
	}
}

// claim gives a step the objects that have been made since the last one ended.
func (r *Reloader) claim(f *liveFile, step *toplevel.Step) {
	r.change(f)
	from := min(f.firstUnclaimed, len(r.unclaimed))
	f.made[step.Key] = slices.Clone(r.unclaimed[from:])
	r.setUnclaimed(r.unclaimed[:from])
}

func needsRestart(file *liveFile, step *toplevel.Step, why string) error {
	return vm.ErrorAt("@"+file.name, step.Line(), errors.New(why+", so this edit needs a restart (F5)"))
}

// starting is called before a step that is due runs.
func (r *revision) starting(step *toplevel.Step) {
	if r.members = nil; r.edit.Repeats(step) {
		r.members = r.countMembers(step)
	}
}

// finished is called once the step's own code has run.
func (r *revision) finished(step *toplevel.Step) {
	r.claim(r.file, step)
	r.ran[step.Key] = true
	if r.members == nil {
		return
	}
	for table, count := range r.countMembers(step) {
		if count > r.members[table] {
			r.refuse(step, "running this again would add to what it made before")
		}
	}
	r.members = nil
}

// countMembers counts, for each table that the game had before the reload, the entries that look like
// members of a list, a set or an index of objects.
func (r *revision) countMembers(step *toplevel.Step) map[vm.Table]int {
	counts := map[vm.Table]int{}
	globals, loaded := r.s.Globals(), r.s.Loaded()
	for _, t := range r.before.tables {
		table := vm.WrapTable(t)
		if table.IsWeak() || r.refilled[table] {
			continue
		}
		byName := table != globals && table != loaded && !step.Assigns()
		for key, value := range table.All {
			if _, holdsTable := vm.AsTable(value); vm.TypeName(key) != "string" || byName && holdsTable {
				counts[table]++
			}
		}
	}
	return counts
}

// outgoing lists what was made by the steps that have run again or are gone, and refuses the edit if
// the game still needs any of it.
func (r *revision) outgoing() (all []made) {
	var objects []vm.Value
	var first *toplevel.Step
	for _, step := range r.old.script.Steps {
		kept := r.edit.After(step)
		if kept != nil && !r.ran[step.Key] || len(r.old.made[step.Key]) == 0 {
			continue
		}
		if kept == nil {
			delete(r.file.made, step.Key)
		}
		if first == nil {
			first = step
		}
		for _, object := range r.old.made[step.Key] {
			all, objects = append(all, object), append(objects, object.value)
		}
	}
	if len(all) > 0 && (r.holdsAny(objects) || r.Removable != nil && !r.Removable(objects)) {
		r.refuse(first, "the game still uses what this made before")
	}
	return all
}

// holdsAny reports whether a variable or a table refers to one of the objects.
func (r *revision) holdsAny(objects []vm.Value) (found bool) {
	outgoing, seen := map[vm.Key]bool{}, map[vm.Key]bool{}
	for _, object := range objects {
		outgoing[object.Key()] = true
	}
	var queue []vm.Value
	byHost := false // a world holds its bodies until they are removed
	add := func(v vm.Value) {
		if !v.Raw().IsObject() || seen[v.Key()] {
			return
		}
		if found = found || outgoing[v.Key()] && !byHost; !outgoing[v.Key()] {
			seen[v.Key()], queue = true, append(queue, v)
		}
	}
	r.s.Roots(add)
	for _, file := range r.files {
		if file == r.old {
			file = r.file
		}
		for _, name := range file.script.Locals {
			if cell := file.locals[name]; cell != nil {
				add(vm.Wrap(cell.Value))
			}
		}
	}
	for ; len(queue) > 0 && !found; queue = queue[1:] {
		byHost = queue[0].Raw().AsUserdata() != nil
		r.s.StrongReferences(queue[0], add)
	}
	return found
}

// undoMade removes what a reload that failed has made.
func (r *revision) undoMade() {
	fresh := r.unclaimed
	for key := range r.ran {
		fresh = append(fresh, r.file.made[key]...)
	}
	for _, object := range fresh {
		object.remove()
	}
}
