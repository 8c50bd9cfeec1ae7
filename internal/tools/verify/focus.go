package verify

import (
	"maps"
	"weak"

	"github.com/gamehost/gamehost/luabind"
)

// idlePerTick is about how many objects are compared after a tick though the game has not used them.
const idlePerTick = 256

// focus picks the objects to compare after going back. Reading them all would take most of the time in a game
// with thousands of pictures and sounds. It picks the same ones in both plays.
type focus struct {
	// lastUsed has the tick, for those of the ticks that are played again. Each play of a tick makes its objects
	// anew, so holding on to them would keep a loading screen's pictures and sounds many times over.
	lastUsed map[weak.Pointer[luabind.Proxy]]int64
}

func newFocus() focus { return focus{map[weak.Pointer[luabind.Proxy]]int64{}} }

// use notes that an object was made or used in a tick.
func (f *focus) use(p *luabind.Proxy, tick int64) { f.lastUsed[weak.Make(p)] = tick }

// forgetBefore drops the objects that were last used before a tick.
func (f *focus) forgetBefore(tick int64) {
	maps.DeleteFunc(f.lastUsed, func(_ weak.Pointer[luabind.Proxy], last int64) bool { return last < tick })
}

// pick keeps the objects that were made or used lately, and those of the rest whose turn it is.
func (f *focus) pick(all []*luabind.Proxy, tick int64) []*luabind.Proxy {
	used := make(map[*luabind.Proxy]bool, len(f.lastUsed)) // which saves a weak.Make for each of all
	for p := range f.lastUsed {
		used[p.Value()] = true
	}
	turns := len(all)/idlePerTick + 1
	turn, picked := int(tick%int64(turns)), all[:0]
	for i, p := range all {
		if used[p] || i%turns == turn {
			picked = append(picked, p)
		}
	}
	return picked
}
