package verify

import (
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/gamehost/gamehost/luabind"
)

func TestFocusPicksWhatWasUsedAndTheRestInTurn(t *testing.T) {
	all := make([]*luabind.Proxy, 4*idlePerTick-1)
	for i := range all {
		all[i] = new(luabind.Proxy)
	}
	f, times := newFocus(), map[*luabind.Proxy]int{}
	f.use(all[5], 9)
	f.use(all[6], 10)
	f.forgetBefore(10)
	runtime.GC()
	for tick := range int64(4) {
		for _, p := range f.pick(slices.Clone(all), 11+tick) {
			times[p]++
		}
	}
	for i, p := range all {
		if want := map[bool]int{false: 1, true: 4}[i == 6]; times[p] != want {
			t.Fatalf("object %d was picked %d times in 4 ticks, want %d", i, times[p], want)
		}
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
