package luabind

import (
	"cmp"

	"github.com/gamehost/gamehost/internal/device/window"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

// ReadModules returns the names of the modules that a table such as conf.lua's t.modules turns on.
func (r *Runtime) ReadModules(table vm.Table) (names []string, err error) {
	err = r.asBinding(func(c bind.Call) error {
		for _, entry := range r.modules.list() {
			if entry.name == "loop" || vm.Truthy(c.Setting(table, entry.name)) {
				names = append(names, entry.name)
			}
		}
		return nil
	})
	return names, err
}

// ReadWindowSettings sets in mode what a table such as conf.lua's t.window names, and returns its icon.
func (r *Runtime) ReadWindowSettings(table vm.Table, mode *window.Mode) (icon vm.Value, err error) {
	err = r.asBinding(func(c bind.Call) error {
		icon = c.Setting(table, "icon")
		return r.modules.window.ReadSettings(c, table, mode)
	})
	return icon, err
}

// asBinding runs Go code that may call a script's metamethods.
func (r *Runtime) asBinding(read func(bind.Call) error) (err error) {
	_, raised := r.Lua.Call(r.registry.Function(func(c bind.Call) int {
		err = read(c)
		return 0
	}))
	return cmp.Or(raised, err)
}
