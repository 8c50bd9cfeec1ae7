package game

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/gamehost/gamehost/internal/base/funnel"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/loop"
)

// A seeded run takes place in UTC, the seed's number of seconds after this moment, so that a game
// which seeds itself from the time of day still gets another game from another seed.
var seededEpoch = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)

// seededSpan keeps that date within about thirty years.
const seededSpan = 1_000_000_000

// SeedFor returns the seed with which a run starts at a moment.
func SeedFor(start time.Time) int64 { return int64(start.Sub(seededEpoch).Seconds()) }

// MemoryQuestion is how the funnel is asked for the size of the heap.
const MemoryQuestion = "memory"

// luaOptions give Lua its streams, and the game's own state its clocks by way of the funnel.
func (s *Session) luaOptions() (lua, threads vm.Options) {
	outside := s.driver.Outside
	lua = vm.Options{Stdin: s.Stdin, Stdout: s.Stdout, Stderr: cmp.Or[io.Writer](s.Stderr, s.Console), Now: time.Now, NoJIT: s.NoJIT, UnsignedSums: outside.Predates(2)}
	threads = lua
	if s.Rewinds {
		lua.Stdout, lua.Stderr = muteWriter{lua.Stdout, &s.muted}, muteWriter{lua.Stderr, &s.muted}
	}

	lua.Memory = func(kilobytes float64) float64 { return outside.Number(MemoryQuestion, kilobytes) }
	lua.Clock = func() float64 { return outside.Number("os.clock", vm.ProcessTime()) }
	lua.Now = func() time.Time {
		now := time.Now()
		if outside.Tap == nil {
			return now
		}
		zone, offset := now.Zone()
		microseconds := outside.Number("date", float64(now.UnixMicro()))
		return time.UnixMicro(int64(microseconds)).In(time.FixedZone(outside.Text("zone", zone), outside.Int("zone offset", offset)))
	}
	if s.Seed == nil && outside.Tap != nil {
		lua.Zone = func(moment time.Time) vm.Zone { return askZone(outside, moment) }
	}
	if seed := s.Seed; seed != nil {
		start := seededEpoch.Add(time.Duration(uint64(*seed)%seededSpan) * time.Second)
		lua.Clock = s.driver.Time.Played
		lua.Now = func() time.Time { return start.Add(loop.Seconds(s.driver.Time.Played())) }
	}
	return lua, threads
}

// askZone is given a moment in the fixed zone that a recording has for the present, and corrects that for summer time.
func askZone(outside funnel.Funnel, moment time.Time) vm.Zone {
	zone, live := vm.ZoneOf(moment), ""
	if then := vm.ZoneOf(moment.Local()); then != zone && !outside.Replaying() {
		live = fmt.Sprintln(then.Offset, then.IsDST, then.Name)
	}
	_, _ = fmt.Sscan(outside.Unusual("zone at a date", live), &zone.Offset, &zone.IsDST, &zone.Name) // with no answer it stays
	return zone
}

// seed starts the generators. As in LÖVE, math.random has the same sequence on every unseeded run.
func (g *Game) seed() {
	if seed := g.setup.Seed; seed != nil {
		g.Lua.SeedRandom(float64(*seed))
		g.Random.Seed(uint64(*seed))
		return
	}
	g.Random.Seed(uint64(g.LuaOptions.Now().UnixMicro()))
}
