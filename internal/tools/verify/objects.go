package verify

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/audio"
	"github.com/gamehost/gamehost/internal/base/curve"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/sys/data"
	"github.com/gamehost/gamehost/internal/sys/thread"
	"github.com/gamehost/gamehost/luabind"
)

// outsideLua is what a game holds in LÖVE's objects and modules and in its saves. It is read through the
// getters that the game has too, so that a new kind of object is covered without a word here.
type outsideLua struct {
	game    *game.Game
	modules []string
	getters map[string][]getter // by the name of the type or module
	objects map[*luabind.Proxy][]part
	rest    []part
	scratch []byte
}

type getter struct {
	name string
	fn   vm.Value
}

type part struct {
	name  string
	value vm.Value
}

// statefulModules have settings that a game can add to. The others hold answers from the machine,
// or draw state that is set anew in each frame.
var statefulModules = []string{"audio", "physics"}

// notState are the getters that tell of something other than what the game has put in.
var notState = regexp.MustCompile(`^(` + strings.Join([]string{
	`Body:getInterpolatedTransform`,                   // calling it makes the game draw every frame
	`\w+:get(String|Pointer|FFIPointer|UserData)`,     // content has these
	`Source:isPlaying|love\.audio\.get\w*SourceCount`, // a sound may be started by drawing
	`Text:.*`, // shows the frame rate, as often as not
	`(Thread|Channel):.*`,
}, "|") + `)$`)

// newOutsideLua takes the getters before the game can replace any.
func newOutsideLua(g *game.Game, modules []string) *outsideLua {
	o := &outsideLua{game: g, modules: modules, getters: map[string][]getter{}}
	for name, methods := range g.Types() {
		o.getters[name] = gettersOf(name+":", methods)
	}
	for _, name := range modules {
		o.getters[name] = gettersOf("love."+name+".", g.Modules()[name])
	}
	g.MoreState = o
	g.WidenState(func(p *luabind.Proxy, visit func(string, vm.Value)) { report(o.objects[p], visit) })
	return o
}

func gettersOf(prefix string, functions vm.Table) (getters []getter) {
	for key, fn := range functions.All {
		name, _ := vm.ToString(key)
		if (strings.HasPrefix(name, "get") || strings.HasPrefix(name, "is")) && !notState.MatchString(prefix+name) {
			getters = append(getters, getter{prefix + name, fn})
		}
	}
	return getters
}

// VisitState implements statewalk.Stateful, with what read found last.
func (o *outsideLua) VisitState(visit func(string, vm.Value)) { report(o.rest, visit) }

func report(parts []part, visit func(string, vm.Value)) {
	for _, p := range parts {
		visit(p.name, p.value)
	}
}

// reachable lists the game's objects, in a fixed order.
func (o *outsideLua) reachable() (proxies []*luabind.Proxy) {
	o.game.Lua.Reachable(func(v vm.Value) {
		if p, ok := luabind.ProxyOf(v); ok && p.Object() != nil {
			proxies = append(proxies, p)
		}
	})
	return proxies
}

// read looks at those objects, the modules and the saves. It comes before the walk over the state, during which no Lua may run.
func (o *outsideLua) read(proxies []*luabind.Proxy) error {
	defer o.game.SilenceDeprecations()()
	o.objects, o.rest = map[*luabind.Proxy][]part{}, nil
	for _, p := range proxies {
		if _, isSource := p.Object().(*audio.Source); isSource && p.Travelled() {
			continue // a thread may use it at any time, and ticks that are played again hear of that only at their next events
		}
		o.objects[p] = append(o.ask(p.TypeName(), p.Value()), o.content(p.Object())...)
	}
	for _, name := range o.modules {
		o.rest = append(o.rest, o.ask(name)...)
	}
	channels := o.game.Threads.Named()
	for _, name := range slices.Sorted(maps.Keys(channels)) {
		for _, p := range o.content(channels[name]) {
			o.rest = append(o.rest, part{fmt.Sprintf("the channel %q (%s)", name, p.name), p.value})
		}
	}
	saves, err := o.game.Files.Snapshot()
	for _, save := range saves {
		o.rest = append(o.rest, part{"the save " + save.Name, digest(save.Data)})
	}
	return err
}

func (o *outsideLua) getterCount() (count int) {
	for _, getters := range o.getters {
		count += len(getters)
	}
	return count
}

// ask calls the getters. It forgets each that wants arguments or gives objects, which are read in their turn.
func (o *outsideLua) ask(of string, self ...vm.Value) (parts []part) {
	o.getters[of] = slices.DeleteFunc(o.getters[of], func(g getter) (useless bool) {
		results, err := o.game.Lua.Call(g.fn, self...)
		if err == nil && slices.ContainsFunc(results, isObject) {
			return true
		}
		if err != nil {
			return strings.Contains(err.Error(), "bad argument") || strings.Contains(err.Error(), "does not offer")
		}
		for _, result := range results {
			if !vm.IsNil(result) {
				parts = append(parts, part{g.name, result})
			}
		}
		return false
	})
	return parts
}

func isObject(v vm.Value) bool {
	_, isTable := vm.AsTable(v)
	return isTable || vm.IsFunction(v) || vm.Payload(v) != nil
}

// content is the state that no getter without arguments gives.
func (o *outsideLua) content(object any) (parts []part) {
	switch object := object.(type) {
	case data.Data:
		parts = append(parts, part{"its content", digest(object.Bytes())})
	case *curve.Bezier:
		for i := range object.Count() {
			point, _ := object.Point(i)
			name := fmt.Sprintf("control point %d", i+1)
			parts = append(parts, part{name, vm.Number(point.X)}, part{name, vm.Number(point.Y)})
		}
	case *graphics.Mesh:
		parts = append(parts, part{"its vertices", o.vertexDigest(object)})
	case *thread.Channel:
		if o.game.Threads.Used() {
			break // what it holds depends on how far they have got; what the game takes from it shows in Lua
		}
		queued := object.Queued()
		parts = append(parts, part{"the count of its values", vm.Number(len(queued))})
		for _, value := range queued {
			parts = append(parts, part{"a value in it", digest(thread.Encode(nil, value, func(thread.Object) thread.Value { return nil }))})
		}
	}
	return parts
}

// vertexDigest sums up all the numbers of a mesh.
func (o *outsideLua) vertexDigest(mesh *graphics.Mesh) vm.Value {
	o.scratch = o.scratch[:0]
	for i := range mesh.Count() {
		vertex, _ := mesh.Vertex(i)
		for n := range vertex.Len() {
			o.scratch = binary.LittleEndian.AppendUint64(o.scratch, math.Float64bits(vertex.Get(n)))
		}
	}
	return vm.String(fmt.Sprintf("%d vertices with checksum %08x", mesh.Count(), crc32.ChecksumIEEE(o.scratch)))
}

// longestQuoted is the size up to which content is shown, and not summed up.
const longestQuoted = 40

func digest(content []byte) vm.Value {
	if len(content) <= longestQuoted {
		return vm.String(string(content))
	}
	return vm.String(fmt.Sprintf("%d bytes with checksum %08x", len(content), crc32.ChecksumIEEE(content)))
}
