package reloader

import (
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// copyToSubclasses gives a method that a reload has added to a class to the classes that inherit from it by
// copying, as with hump.class. Those that inherit through a metatable find it by themselves.
func (r *revision) copyToSubclasses(class vm.Table, name, method vm.Value) {
	var own []vm.Value // the names of the methods that the file's old version gave the class
	for _, step := range r.old.script.Steps {
		if step.Function == nil {
			continue
		}
		if at, ok := r.locate(step); ok && at.table == class && !vm.IsNil(class.Get(at.key)) {
			own = append(own, at.key)
		}
	}
	for _, t := range r.before.tables {
		table := vm.WrapTable(t)
		if isSubclass(table, class, own) && vm.IsNil(r.get(slot{table: table, key: name})) {
			r.set(slot{table: table, key: name}, method)
		}
	}
}

// isSubclass is true of a table that has each of the methods, and has not overridden them all.
func isSubclass(table, class vm.Table, methods []vm.Value) (shares bool) {
	for _, name := range methods {
		method := table.Get(name)
		if vm.IsNil(method) {
			return false
		}
		shares = shares || vm.Same(method, class.Get(name))
	}
	return shares
}
