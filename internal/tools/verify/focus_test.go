package verify

import (
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/gamehost/gamehost/luabind"
)

func TestFocusPicksAUsedObjectOutOfTurn(t *testing.T) {
	all := make([]*luabind.Proxy, 2*idlePerTick)
	for i := range all {
		all[i] = new(luabind.Proxy)
	}
	f, used, idle := newFocus(), all[1], all[2]
	f.use(used, 0)
	runtime.GC()
	if picked := f.pick(all, 0); !slices.Contains(picked, used) || slices.Contains(picked, idle) {
		t.Errorf("the used object is picked: %t; the idle one: %t", slices.Contains(picked, used), slices.Contains(picked, idle))
	}
}

func TestFocusKeepsNoObjectAlive(t *testing.T) {
	f, made := newFocus(), new(luabind.Proxy)
	f.use(made, 0)
	alive := weak.Make(made)
	if runtime.GC(); alive.Value() != nil {
		t.Error("an object that the game has dropped is still there")
	}
	runtime.KeepAlive(f)
}
