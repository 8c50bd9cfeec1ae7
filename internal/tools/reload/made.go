package reload

import (
	"strings"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/reloader"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind"
	"github.com/gamehost/gamehost/physics"
)

// followMade tells scripts of the objects that stay in the game when its Lua drops them: what is in a
// physics world, and sources, which play on.
func followMade(g *game.Game, scripts *reloader.Reloader) {
	types := g.Types()
	follow := func(constructor vm.Value, typeName, method string) {
		remover := types[typeName].Field(method)
		g.Lua.After(constructor, func(c vm.Call, _ int) {
			object := c.Arg(c.Top())
			// It fails only if the object has gone already, with its body or at the game's wish.
			scripts.Made(object, func() { _, _ = g.Lua.Call(remover, object) })
		})
	}
	follow(g.Modules()["audio"].Field("newSource"), "Source", "stop")
	for key, constructor := range g.Modules()["physics"].All {
		name, _ := vm.AsString(key)
		if typeName, makes := strings.CutPrefix(name, "new"); makes && (typeName == "Body" || typeName == "Fixture" || strings.HasSuffix(typeName, "Joint")) {
			follow(constructor, typeName, "destroy")
		}
	}
	scripts.Removable = selfContained
}

// selfContained reports whether destroying the bodies among the objects would destroy nothing else.
func selfContained(objects []vm.Value) bool {
	fixtures, joints := objectsOf[*physics.Fixture](objects), objectsOf[*physics.Joint](objects)
	for body := range objectsOf[*physics.Body](objects) {
		if body.Destroyed() {
			continue
		}
		for fixture := range body.Fixtures() {
			if !fixtures[fixture] {
				return false
			}
		}
		for joint := range body.Joints() {
			if !joints[joint] {
				return false
			}
		}
	}
	return true
}

func objectsOf[T comparable](values []vm.Value) map[T]bool {
	objects := map[T]bool{}
	for _, v := range values {
		if object, ok := luabind.ObjectIn[T](v); ok {
			objects[object] = true
		}
	}
	return objects
}
