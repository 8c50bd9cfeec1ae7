package vm_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gamehost/gamehost/internal/lua/reloader"
	"github.com/gamehost/gamehost/internal/lua/statewalk"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

type nothingOutside struct{}

func (nothingOutside) VisitState(func(string, vm.Value)) {}

// chaos is testdata/chaos.lua, with the salts of the ticks that led to its state.
type chaos struct {
	*vm.State
	walk  *statewalk.Walk
	salts []int
	quick uint64
}

func newChaos(t testing.TB, options vm.Options) *chaos {
	s := open(t, options)
	g := &chaos{State: s, walk: statewalk.New(s, nothingOutside{}, nil)}
	evaluate(t, s, read(t, "testdata/chaos.lua"))
	return g
}

func (g *chaos) play(t testing.TB, salts ...int) {
	for _, salt := range salts {
		if _, err := g.Call(g.Globals().Field("step"), vm.Number(salt)); err != nil {
			t.Fatal(err)
		}
		g.salts, g.quick = append(slices.Clip(g.salts), salt), g.walk.QuickHash()
	}
}

// wander plays, and makes, restores and forgets checkpoints, all at random.
func (g *chaos) wander(t *testing.T, random *rand.Rand) {
	type point struct {
		*vm.Checkpoint
		salts []int
		hash  uint64
	}
	var points []point
	for range 150 {
		switch move, i := random.IntN(10), random.IntN(max(len(points), 1)); {
		case move < 5:
			g.play(t, random.IntN(5))
		case move < 7 || len(points) == 0:
			points = append(points, point{g.Checkpoint(), g.salts, g.walk.Hash()})
		case move < 8:
			g.Restore(points[i].Checkpoint)
			if g.salts = points[i].salts; g.walk.Hash() != points[i].hash {
				t.Fatalf("the state after %v did not come back", g.salts)
			}
		default:
			g.Forget(points[i].Checkpoint)
			points = slices.Delete(points, i, i+1)
		}
	}
	g.play(t, 0, 0, 0, 0, 0)
	for _, p := range points {
		g.Forget(p.Checkpoint)
	}
}

func TestAGameThatWasRewoundGoesOnLikeOneThatWasNot(t *testing.T) {
	for seed := range uint64(*programs / 5) {
		rewound, straight := newChaos(t, tiers[seed%uint64(len(tiers))].options), newChaos(t, vm.Options{})
		rewound.wander(t, rand.New(rand.NewPCG(seed, 0)))
		straight.play(t, rewound.salts...)
		if difference, differs := rewound.walk.List().Compare(straight.walk.List()); differs || rewound.walk.Hash() != straight.walk.Hash() {
			t.Fatalf("seed %d: %+v", seed, difference)
		}
		if rewound.quick != straight.quick {
			t.Fatalf("seed %d: the quick hashes differ", seed)
		}
		if rewound.Rewinding() || rewound.CheckpointBytes() != 0 {
			t.Fatalf("seed %d: %d bytes are left with no checkpoint", seed, rewound.CheckpointBytes())
		}
	}
}

type position struct{ x float64 }

func (p *position) VisitState(part func(string, vm.Value)) { part("x", vm.Number(p.x)) }

func TestQuickHashSeesEveryKindOfChange(t *testing.T) {
	const setUp = `t = {x = 1, list = {1, 2}, big = {}}
		for i = 1, 1000 do t.big[i] = i end
		local n = 0
		function count() n = n + 1 end
		co = coroutine.wrap(function() for i = 1, 9 do local seen = i; coroutine.yield() end end)`
	hashAfter := func(change string) uint64 {
		s, body := open(t, vm.Options{}), &position{}
		define(s, "drift", func(vm.Call) int { body.x++; return 0 })
		walk := statewalk.New(s, nothingOutside{}, nil)
		s.Globals().SetField("body", s.NewUserdata(body, vm.Table{}))
		evaluate(t, s, setUp)
		walk.QuickHash()
		evaluate(t, s, change)
		return walk.QuickHash()
	}
	seen := map[uint64]string{hashAfter(""): "nothing"}
	for _, change := range []string{
		"t.x = 2", "t.x = 'a'", "t.x = 'b'", "t.x = {}", "t.x = {{}}", "t.y = 1", "t.list[2] = nil", "t.big[500] = 0", "x = 1", "math.x = 1",
		"setmetatable(t, {})", "count()", "co()", "co() co()", "table.x = 1", "math.random()", "setfenv(count, t)", "drift()",
	} {
		hash := hashAfter(change)
		if other, ok := seen[hash]; ok {
			t.Errorf("%s gives the hash of %s", change, other)
		}
		seen[hash] = change
	}
	if seen[hashAfter("t.x = 2; t.x = 1; local garbage = {t}; for k in pairs(t) do end")] != "nothing" {
		t.Error("a change that was taken back shows")
	}
}

func TestACheckpointCostsWhatChanged(t *testing.T) {
	s := open(t, vm.Options{})
	evaluate(t, s, "big = {}; for i = 1, 1e5 do big[i] = {x = i} end")
	s.Checkpoint()
	evaluate(t, s, "big[7].x = 0; big[8] = false; for i = 1, 1e4 do local garbage = {i}; garbage.x = i end")
	if bytes := s.Checkpoint().Bytes(); bytes == 0 || bytes > 2000 {
		t.Errorf("%d bytes", bytes)
	}
}

// savedCells has some items of a list, as they were.
type savedCells struct {
	list  []int
	items map[int]int
}

func (s *savedCells) Bytes() int { return 16 * len(s.items) }

func (s *savedCells) Swap() {
	for i, item := range s.items {
		s.list[i], s.items[i] = item, s.list[i]
	}
}

func (s *savedCells) Absorb(later vm.Saved) {
	for i, item := range later.(*savedCells).items {
		if _, ok := s.items[i]; !ok {
			s.items[i] = item
		}
	}
}

func TestMergedEpochsKeepThePartsThatEachSaved(t *testing.T) {
	s, list := open(t, vm.Options{}), []int{0, 0, 0}
	set := func(i, item int) {
		s.Remember(&list, &savedCells{list, map[int]int{i: list[i]}})
		list[i] = item
	}
	first := s.Checkpoint()
	set(0, 1)
	set(1, 1)
	middle := s.Checkpoint()
	set(1, 2)
	set(2, 2)
	last := s.Checkpoint()
	s.Forget(middle)
	s.Restore(first)
	expect(t, fmt.Sprint(list), "[0 0 0]")
	s.Restore(last)
	expect(t, fmt.Sprint(list), "[1 2 2]")
}

func TestTheHostHearsOfTheFirstTouchInEachEpoch(t *testing.T) {
	s, body, touches := open(t, vm.Options{}), &position{}, 0
	s.OnTouch(func(payload any) { touches++; vm.Keep(s, payload.(*position)) })
	s.Globals().SetField("body", s.NewUserdata(body, vm.Table{}))
	define(s, "push", func(c vm.Call) int { vm.Payload(c.Arg(1)).(*position).x++; return 0 })
	evaluate(t, s, "push(body)")
	before := s.Checkpoint()
	for range 2 {
		evaluate(t, s, "push(body) push(body)")
		s.Restore(before)
	}
	if touches != 2 || body.x != 1 {
		t.Errorf("%d touches, and x is %v", touches, body.x)
	}
}

func TestInputThatWasReadAheadComesBack(t *testing.T) {
	s := open(t, vm.Options{Stdin: strings.NewReader("a\nb\nc\n")})
	evaluate(t, s, "line = io.lines(); line()")
	before := s.Checkpoint()
	for range 2 {
		expect(t, evaluate(t, s, "return line() .. io.read() .. tostring((line()))"), "bcnil")
		s.Restore(before)
	}
}

func TestAStateIsUsableAfterAnInterruptAndARestore(t *testing.T) {
	s := open(t, vm.Options{})
	define(s, "alarm", func(vm.Call) int { s.Interrupt("stuck"); return 0 })
	evaluate(t, s, `n = 0; co = coroutine.wrap(function(stuck)
		while true do
			n = n + 1
			if stuck then alarm() while true do end end
			stuck = coroutine.yield(n)
		end
	end) co()`)
	before := s.Checkpoint()
	expect(t, failure(t, s, "pcall(co, true)").Message, "main.lua:4: stuck")
	s.Restore(before)
	expect(t, evaluate(t, s, "return co()"), "2")
}

func TestASuspendedCallIsPartOfTheState(t *testing.T) {
	const loop = "local n = 0; for i = 1, 3 do n = n + i; shown = n; pcall(present) end; return n"
	for _, source := range []string{loop, "return coroutine.wrap(function() " + loop + " end)()"} {
		s := open(t, vm.Options{})
		var walk *statewalk.Walk
		var inside uint64
		define(s, "present", func(c vm.Call) int {
			if inside = walk.Hash(); !c.CanSuspend() {
				return c.Errorf("cannot")
			}
			return c.Suspend()
		})
		walk = statewalk.New(s, nothingOutside{}, nil)
		if _, err := s.Call(load(t, s, source)); !errors.Is(err, vm.ErrSuspended) || walk.Hash() != inside {
			t.Fatalf("got %v, and hashes %x and %x", err, inside, walk.Hash())
		}
		first := s.Checkpoint()
		for range 2 {
			shown := evaluate(t, s, "collectgarbage() return shown .. select(2, pcall(present))")
			results, err := s.Continue(nil)
			for ; errors.Is(err, vm.ErrSuspended); results, err = s.Continue(nil) {
				shown += evaluate(t, s, "return shown")
			}
			expect(t, fmt.Sprint(shown, results, err, s.Suspended()), "1cannot36[6] <nil> false")
			s.Restore(first)
		}
		if s.Abandon(); s.Suspended() {
			t.Error("it is still suspended")
		}
		expect(t, evaluate(t, s, "return select(2, pcall(table.sort, {1, 2}, function() print(setmetatable({}, {__tostring = present})) end))"), "cannot")
	}
}

func TestAReloadCanBeRewound(t *testing.T) {
	s := open(t, vm.Options{})
	scripts := reloader.New(s)
	version := func(n int) []byte {
		return fmt.Appendf(nil, "local speed = %d\nfunction get() return speed .. '/%d' end", n, n)
	}
	chunk, err := scripts.Load(version(1), "a.lua")
	if err == nil {
		_, err = s.Call(chunk)
	}
	before := s.Checkpoint()
	for n := 2; n <= 3 && err == nil; n++ {
		_, err = scripts.Reload(version(n), "a.lua")
		expect(t, evaluate(t, s, "return get()"), fmt.Sprintf("%d/%d", n, n))
		s.Restore(before)
		expect(t, fmt.Sprint(evaluate(t, s, "return get()"), scripts.Differs(version(1), "a.lua")), "1/1false")
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestHashesDoNotDependOnHowAFileWasLoaded(t *testing.T) {
	source := []byte(read(t, "testdata/chaos.lua") + "local last = {} for i = 1, 100 do step(i % 3) last = {i} hash() end")
	var want []uint64
	for _, load := range []func(s *vm.State) (vm.Value, error){
		func(s *vm.State) (vm.Value, error) { return s.Load(source, "@main.lua") },
		func(s *vm.State) (vm.Value, error) { s.Cover(); return s.Load(source, "@main.lua") },
		func(s *vm.State) (vm.Value, error) { return reloader.New(s).Load(source, "main.lua") },
		func(s *vm.State) (vm.Value, error) { return s.NewProfiler(nil).Load(source, "main.lua") },
	} {
		s := open(t, vm.Options{})
		var walk *statewalk.Walk
		var got []uint64
		define(s, "hash", func(vm.Call) int { got = append(got, walk.Hash(), walk.QuickHash()); return 0 })
		walk = statewalk.New(s, nothingOutside{}, nil)
		chunk, _ := load(s)
		if _, err := s.Call(chunk); err != nil {
			t.Fatal(err)
		}
		if want == nil {
			want = got
		} else if !slices.Equal(got, want) {
			t.Errorf("got %x..., want %x...", got[:2], want[:2])
		}
	}
}

func TestHashesDoNotDependOnWhatElseTheHostOffers(t *testing.T) {
	hashes := func(modules ...string) string {
		s := open(t, vm.Options{})
		for _, name := range modules {
			s.Globals().SetField(name, s.NewTable(0, 0).Value())
		}
		g := &chaos{State: s, walk: statewalk.New(s, nothingOutside{}, nil)}
		evaluate(t, s, "string.extra = {math}\n"+read(t, "testdata/chaos.lua"))
		g.play(t, slices.Repeat([]int{1}, 50)...)
		return fmt.Sprintf("%x %x", g.walk.Hash(), g.quick)
	}
	expect(t, hashes("added", "later"), hashes())
}
