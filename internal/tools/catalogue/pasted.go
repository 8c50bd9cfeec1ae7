package catalogue

import (
	"fmt"
	"unicode"
)

// PastedCharacter describes a character in a name that is not what it looks like, or returns "". Text from a web
// page or a word processor has such spaces and quotes, and LuaJIT takes all but ASCII for letters.
func PastedCharacter(name string) string {
	for _, r := range name {
		switch {
		case r <= unicode.MaxASCII:
		case unicode.In(r, unicode.Zs, unicode.Cf):
			return fmt.Sprintf("the name %q has an invisible character, %U, which Lua takes for a letter; type that part again", name, r)
		case unicode.In(r, unicode.Pi, unicode.Pf):
			return fmt.Sprintf("%s is a name to Lua, since %c is not a plain quote; use \" or '", name, r)
		}
	}
	return ""
}
