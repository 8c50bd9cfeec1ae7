package bind

import (
	"strings"

	"github.com/gamehost/gamehost/internal/lua/vm"
)

// Lenient reports whether to take a doubtful argument as LÖVE does. It is false only in the replay of
// a recording that was made when such arguments were refused.
func (c Call) Lenient() bool { return c.registry.Includes("doubtful arguments") }

// Name is Text for a name, such as a file's.
func (c Call) Name(i int) string { return c.AsName(c.Text(i)) }

// AsName drops what follows a zero byte, such as the padding of a field from a binary file. LÖVE reads names as C does.
func (c Call) AsName(text string) string {
	if end := strings.IndexByte(text, 0); end >= 0 && c.Lenient() {
		return text[:end]
	}
	return text
}

// Setting returns a field of a table of settings, which may inherit it.
func (c Call) Setting(table vm.Table, name string) vm.Value {
	value := table.Field(name)
	if vm.IsNil(value) && c.Lua().Metatable(table.Value()) != (vm.Table{}) && c.Lenient() {
		return c.Index(table.Value(), vm.String(name))
	}
	return value
}
