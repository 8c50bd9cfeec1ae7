package reloader

import (
	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/value"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// census is what scripts could reach before a reload.
type census struct {
	tables    []*value.Table
	existed   map[*value.Table]bool
	functions []*machine.Function
	threads   []*machine.Thread
}

func (r *Reloader) takeCensus() *census {
	c := &census{existed: map[*value.Table]bool{}, threads: []*machine.Thread{r.s.Machine.Main}}
	if main, _ := r.s.Machine.Parked(); main != nil {
		c.threads = append(c.threads, main)
	}
	r.s.ReachableFrom(func(add func(vm.Value)) {
		r.s.Roots(add)
		for _, file := range r.files { // no closure need hold a file-level local
			for _, cell := range file.locals {
				add(vm.Wrap(cell.Value))
			}
		}
	}, c.add)
	return c
}

func (c *census) add(object vm.Value) {
	switch object.Raw().Kind() {
	case value.KindTable:
		c.tables, c.existed[object.Raw().AsTable()] = append(c.tables, object.Raw().AsTable()), true
	case value.KindFunction:
		c.functions = append(c.functions, machine.AsFunction(object.Raw()))
	case value.KindThread:
		c.threads = append(c.threads, machine.AsThread(object.Raw()))
	}
}
