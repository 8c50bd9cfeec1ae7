package bind

import (
	"strings"

	"github.com/gamehost/gamehost/internal/lua/vm"
)

// lenience names to the funnel the change that Lenient asks about.
const lenience = "doubtful arguments"

// Lenient reports whether to take a doubtful argument as LÖVE does. It is false only in the replay of
// a recording that was made when such arguments were refused.
func (c Call) Lenient() bool { return c.registry.Includes(lenience) }

// Name is Text for a name, such as a file's.
func (c Call) Name(i int) string { return c.AsName(c.Text(i)) }

// AsName is Name for a text that did not come straight from an argument.
func (c Call) AsName(text string) string { return c.UntilZero(text, lenience) }

// UntilZero drops what follows a zero byte, such as the padding of a field from a binary file, since LÖVE reads
// text as C does. A recording from before the named change gets all of it.
func (c Call) UntilZero(text, change string) string {
	if end := strings.IndexByte(text, 0); end >= 0 && c.registry.Includes(change) {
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
