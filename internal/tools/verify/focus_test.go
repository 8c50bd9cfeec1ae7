package verify

import (
	"slices"
	"testing"

	"github.com/gamehost/gamehost/luabind"
)

func TestFocusPicksWhatWasUsedAndTheRestInTurn(t *testing.T) {
	all := make([]*luabind.Proxy, 4*idlePerTick-1)
	for i := range all {
		all[i] = new(luabind.Proxy)
	}
	f, times := focus{map[*luabind.Proxy]int64{all[5]: 9, all[6]: 10}}, map[*luabind.Proxy]int{}
	f.forgetBefore(10)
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
