package game

import (
	"github.com/gamehost/gamehost/internal/lua/statewalk"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// loveGenerator names the state of love.math.random in a statewalk.Difference.
const loveGenerator = "the generator of love.math.random"

// State is the game's state, for hashing and comparing. It is nil if the game could not boot.
func (g *Game) State() *statewalk.Walk { return g.state }

func (g *Game) newStateWalk() *statewalk.Walk {
	hidden := map[string]vm.Table{}
	for name, table := range g.Modules() {
		hidden["love."+name] = table
	}
	return statewalk.New(g.Lua, outsideLua{g}, hidden)
}

// outsideLua is the part of the state that no Lua value stands for.
type outsideLua struct{ *Game }

// VisitState implements statewalk.Stateful.
func (g outsideLua) VisitState(part func(string, vm.Value)) {
	part(loveGenerator, vm.String(g.Random.Main.State()))
	if g.MoreState != nil {
		g.MoreState.VisitState(part)
	}
}
