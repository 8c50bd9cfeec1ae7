package reloader

import (
	"math"

	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/toplevel"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// maxRemembered is how many fields are copied of a table that a call returned, which may lead to the whole game.
const maxRemembered = 2000

// given is a value as a file gave it, before the game changed it.
type given struct {
	key, value vm.Value          // the key is that in the table that had it
	fields     map[vm.Key]*given // nil unless it is a table that was copied
	// converted is true if the game changed it while it loaded the file.
	converted bool
}

// inherit keeps what is known of the conversions in the table that g was merged into.
func (g *given) inherit(last *given) {
	g.converted = last.converted
	for key, field := range g.fields {
		if was := last.fields[key]; was != nil {
			field.inherit(was)
		}
	}
}

func (g *given) is(v vm.Value) bool { return vm.Same(g.value, v) }

// remember copies the tables nearest to the value first.
func remember(step *toplevel.Step, v vm.Value) *given {
	root, room := &given{value: v}, maxRemembered
	switch step.Maker {
	case "":
		return root
	case toplevel.Constructor:
		room = math.MaxInt
	}
	seen := map[vm.Key]bool{}
	for queue := []*given{root}; len(queue) > 0 && room > 0; queue = queue[1:] {
		g := queue[0]
		table, ok := vm.AsTable(g.value)
		if !ok || seen[g.value.Key()] {
			continue
		}
		seen[g.value.Key()], g.fields = true, map[vm.Key]*given{}
		for key, value := range table.All {
			field := &given{key: key, value: value}
			g.fields[key.Key()] = field
			queue, room = append(queue, field), room-1
		}
	}
	return root
}

// merger brings a live table up to date with what its definition gives now.
type merger struct {
	*revision
	step *toplevel.Step
	live map[vm.Key]vm.Value // for each new table, the one that it was merged into
}

func (r *revision) merger(step *toplevel.Step) merger { return merger{r, step, map[vm.Key]vm.Value{}} }

// check refuses to change a field that the game has converted, or to add an item beside such ones.
func (m merger) check(last *given, key vm.Value, from, into vm.Table) {
	was := last.fields[key.Key()]
	if _, isItem := vm.AsNumber(key); was == nil && isItem {
		key, was = vm.Number(1), last.fields[vm.Number(1).Key()]
		if mixes(from, into) {
			m.refuse(m.step, whyConverted)
		}
	}
	if was != nil && !m.file.script.Reassigns(m.step) && m.overwrites(was, into.Get(key)) {
		m.refuse(m.step, whyConverted)
	}
}

// merge sets the fields of live in which fresh differs from last. It reports false, and does nothing,
// unless all three are tables and fresh was made by this reload.
func (m merger) merge(last *given, fresh, live vm.Value) bool {
	from, isTable := vm.AsTable(fresh)
	into, isLive := vm.AsTable(live)
	if !isTable || !isLive || last.fields == nil || m.before.existed[from.Raw()] {
		return false
	}
	m.live[fresh.Key()] = live
	for key, value := range from.All {
		was := last.fields[key.Key()]
		switch {
		case !vm.IsNil(m.live[value.Key()]):
			into.Set(key, m.live[value.Key()])
		case was == nil || !was.is(value) && !sameCode(was.value, value) && !m.merge(was, value, into.Get(key)):
			m.check(last, key, from, into)
			into.Set(key, value)
		}
	}
	for key := range into.All {
		if last.fields[key.Key()] != nil && vm.IsNil(from.Get(key)) {
			into.Set(key, vm.Nil)
		}
	}
	return true
}

// sameCode reports whether two closures come from one function in the source.
func sameCode(a, b vm.Value) bool {
	f, g := machine.AsFunction(a.Raw()), machine.AsFunction(b.Raw())
	return f != nil && g != nil && f.Native == nil && f.Proto == g.Proto
}
