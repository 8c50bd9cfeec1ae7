// Package values shows a game's Lua values to its author, and evaluates what they type. Whatever here
// runs Lua belongs inside a Look.
package values

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind"
)

// longestText is how much of a string is shown within a table.
const longestText = 200

const metatableName = "(metatable)"

// Child is a field of a table, or what a getter of an object gives.
type Child struct {
	// Name is a field's as Lua spells it after a table: x, [1] or ["a b"].
	Name string
	Key  vm.Value // nil unless it is a field
	// Values has one, or all the results of a getter.
	Values []vm.Value
}

var (
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	keywords   = strings.Fields("and break do else elseif end false for function goto if in local nil not or repeat return then true until while")
	// getter leaves out those that copy or point to all of an object's content.
	getter = regexp.MustCompile(`^(get|is|has)[A-Z]\w*$|^tell$`)
	bulky  = regexp.MustCompile(`^get(String|Pointer|FFIPointer|Interpolated\w+)$`)
)

// IsName reports whether a key can follow a dot.
func IsName(key string) bool { return identifier.MatchString(key) && !slices.Contains(keywords, key) }

// fieldsOf returns those of a table: numbers in order, then strings in order, then the rest.
func fieldsOf(g *game.Game, table vm.Table) (fields []Child) {
	for key, v := range table.All {
		name, isText := vm.AsString(key)
		if !isText || !IsName(name) {
			name = "[" + short(g, key) + "]"
		}
		fields = append(fields, Child{name, key, []vm.Value{v}})
	}
	slices.SortStableFunc(fields, func(a, b Child) int {
		x, aNumber := vm.AsNumber(a.Key)
		y, bNumber := vm.AsNumber(b.Key)
		s, aText := vm.AsString(a.Key)
		t, bText := vm.AsString(b.Key)
		return cmp.Or(rank(aNumber, aText)-rank(bNumber, bText), cmp.Compare(x, y), strings.Compare(s, t))
	})
	return fields
}

func rank(isNumber, isText bool) int { return slices.Index([]bool{isNumber, isText, true}, true) }

// Expands reports whether a value has Children.
func Expands(v vm.Value) bool {
	_, isTable := vm.AsTable(v)
	_, isObject := luabind.ProxyOf(v)
	return isTable || isObject || cKeys(v) != nil
}

// Children returns a table's fields and metatable, the state of a LÖVE object, or the parts of C data.
func Children(g *game.Game, v vm.Value) (children []Child) {
	meta := g.Lua.Metatable(v)
	if table, ok := vm.AsTable(v); ok {
		if children = fieldsOf(g, table); !vm.IsNil(meta.Value()) {
			children = append(children, Child{Name: metatableName, Values: []vm.Value{meta.Value()}})
		}
		return children
	}
	if _, isObject := luabind.ProxyOf(v); !isObject {
		return cChildren(g, v)
	}
	defer g.SilenceDeprecations()()
	for _, method := range fieldsOf(g, meta) {
		if !getter.MatchString(method.Name) || bulky.MatchString(method.Name) {
			continue
		}
		if results, err := g.Lua.Call(method.Values[0], v); err == nil && len(results) > 0 {
			name := strings.TrimPrefix(method.Name, "get")
			children = append(children, Child{Name: strings.ToLower(name[:1]) + name[1:], Values: slices.Clone(results)})
		}
	}
	return children
}

// short shows a value without its content.
func short(g *game.Game, v vm.Value) string {
	if text, ok := vm.AsString(v); ok {
		if len(text) > longestText {
			return fmt.Sprintf("%q... (%d bytes)", text[:longestText], len(text))
		}
		return strconv.Quote(text)
	}
	if p, ok := luabind.ProxyOf(v); ok && p.Object() == nil {
		return p.TypeName() + " (released)"
	} else if ok {
		return p.TypeName()
	}
	switch kind := vm.TypeName(v); kind {
	case "nil":
		return kind
	case "number", "boolean":
		return vm.Describe(v)
	default:
		if text, ok := ownText(g, v); ok {
			return text
		}
		return kind
	}
}

// ownText is what a value's __tostring gives.
func ownText(g *game.Game, v vm.Value) (string, bool) {
	meta := g.Lua.Metatable(v)
	if vm.IsNil(meta.Value()) || !vm.IsFunction(meta.Field("__tostring")) {
		return "", false
	}
	results, err := g.Lua.Call(meta.Field("__tostring"), v)
	if err != nil || len(results) == 0 {
		return "", false
	}
	return vm.AsString(results[0])
}

// Line shows values in about that many characters, or a little more.
func Line(g *game.Game, width int, values ...vm.Value) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = line(g, v, width, 2)
	}
	return strings.Join(parts, ", ")
}

func line(g *game.Game, v vm.Value, width, depth int) string {
	table, isTable := vm.AsTable(v)
	if text, ok := vm.AsString(v); ok && len(text) <= width {
		return strconv.Quote(text)
	} else if !isTable {
		return short(g, v)
	}
	if text, ok := ownText(g, v); ok {
		return text
	}
	var parts []string
	for i, field := range fieldsOf(g, table) {
		if width <= 0 || depth == 0 {
			parts = append(parts, "...")
			break
		}
		parts = append(parts, label(field, i)+line(g, field.Values[0], width/2, depth-1))
		width -= len(parts[i]) + len(", ")
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// label is what stands before field i, which is nothing in a list.
func label(field Child, i int) string {
	if vm.Same(field.Key, vm.Number(i+1)) {
		return ""
	}
	return field.Name + " = "
}

// mostLines bounds what Lines shows of one table.
const mostLines = 60

// Lines shows a value with a line for each of its children, unless it fits on one.
func Lines(g *game.Game, width int, v vm.Value) []string {
	whole := Line(g, width, v)
	if _, isTable := vm.AsTable(v); !Expands(v) || isTable && len(whole) <= width && strings.HasPrefix(whole, "{") && !strings.Contains(whole, "...") {
		return []string{whole}
	}
	lines, children := []string{strings.TrimPrefix(short(g, v)+" {", "table ")}, Children(g, v)
	children = slices.DeleteFunc(children, func(c Child) bool { return c.Name == metatableName })
	for i, child := range children[:min(len(children), mostLines)] {
		lines = append(lines, "    "+label(child, i)+Line(g, width-len(child.Name)-20, child.Values...))
	}
	if len(children) > mostLines {
		lines = append(lines, fmt.Sprintf("    and %d more", len(children)-mostLines))
	}
	return append(lines, "}")
}
