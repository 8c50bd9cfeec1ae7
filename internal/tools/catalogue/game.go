package catalogue

import (
	"maps"
	"strings"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind"
)

// loopCallbacks are the callbacks that no event stands behind.
var loopCallbacks = strings.Fields("conf load update draw run errorhandler errhand reloaded")

// Of lists the API of a game that has booted, as the bindings have built it.
func Of(g *game.Game) *Catalogue {
	api := &Catalogue{Names: map[string]bool{}, Callbacks: map[string]bool{}, Refused: maps.Clone(g.Refused())}
	listKeys(api.Names, "love.", g.Love.Value())
	listKeys(api.Names, "love.arg.", g.Love.Field("arg"))
	listKeys(api.Names, "love.path.", g.Love.Field("path"))
	listKeys(api.Callbacks, "love.", g.Love.Field("handlers"))
	for _, name := range loopCallbacks {
		api.Callbacks["love."+name] = true
	}
	for name, module := range g.Modules() {
		api.Names["love."+name] = true
		listKeys(api.Names, "love."+name+".", module.Value())
	}
	for name, methods := range g.Types() {
		listKeys(api.Names, name+":", methods.Value())
	}
	return api
}

func listKeys(into map[string]bool, prefix string, value vm.Value) {
	if table, ok := vm.AsTable(value); ok {
		for key := range table.All {
			name, _ := vm.ToString(key)
			into[prefix+name] = true
		}
	}
}

// Adviser is the game.Tool that adds suggestions to errors.
type Adviser struct{ game.BaseTool }

// Begin implements game.Tool.
func (Adviser) Begin(g *game.Game) {
	g.Advise = func(c vm.Call, failure *vm.Error) { advise(g, c, failure) }
}

// advise adds a suggestion to the message of an error. It works from the source once the game has
// failed, so that a missing name stays a plain nil and costs a running game nothing.
func advise(g *game.Game, c vm.Call, failure *vm.Error) {
	used := failure.Variable
	if used == nil || used.Kind == "" || used.Type != "nil" || used.Verb != "call" && used.Verb != "index" {
		return
	}
	file, kind, word, advice := failure.Chunk, used.Kind, used.Name, ""
	if pasted := PastedCharacter(word); pasted != "" {
		advice = pasted
	} else if kind == "method" {
		if p, ok := luabind.ProxyOf(c.Receiver()); ok {
			advice = Of(g).Advice(p.TypeName() + ":" + word)
		}
	} else if source, err := g.Files.Read(file); err == nil {
		advice = Of(g).AdviceAt(source, failure.Line, word, moduleAliases(g))
	}
	if advice != "" {
		failure.Message += "; " + advice
	}
}

// moduleAliases finds the globals that hold a module.
func moduleAliases(g *game.Game) map[string]string {
	aliases := map[string]string{}
	for key, value := range g.Lua.Globals().All {
		for name, module := range g.Modules() {
			if global, ok := vm.AsString(key); ok && vm.Same(value, module.Value()) {
				aliases[global] = "love." + name
			}
		}
	}
	return aliases
}
