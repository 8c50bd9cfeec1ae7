package verify

import (
	"context"
	"fmt"
	"slices"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/statewalk"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// plan says when a trial looks at the state.
type plan struct {
	until, everyTickFrom int64
	listAt               int64  // the tick at which to write the state out, if not 0
	pinned               string // a question of the funnel that is to get the same answers on every monitor
}

// trial is one run, and the game.Tool that looks at its state.
type trial struct {
	game.BaseTool
	plan
	game    *game.Game
	outside *outsideLua
	ticks   []int64
	hashes  []uint64
	ended   int64
	listing statewalk.Listing

	generators  [2]string // as the last tick left them
	drewRandoms [2]bool
	hasDraw     bool
	askedPinned bool
}

func (v verifier) play(ctx context.Context, on monitor, p plan) (*trial, error) {
	t, setup := &trial{plan: p}, v.setup.Sandboxed()
	setup.Pacing.Clock, setup.Pacing.FollowRate = on.clock(), false
	setup.Pacing.Ticks, setup.Pacing.Script = p.until, v.setup.Pacing.Script
	if p.pinned != "" {
		setup.Pacing.Outside.Tap = &pin{trial: t}
	}
	setup.Tools = append(setup.Tools, t)
	err := game.RunHeadless(ctx, setup)
	if game.Quitted(err) {
		err = ctx.Err()
	}
	return t, err
}

func (t *trial) Begin(g *game.Game) { t.game, t.outside = g, newOutsideLua(g, statefulModules) }

func (t *trial) End(g *game.Game) error {
	if t.ended = g.Time.Tick(); t.ended < t.until && g.State() != nil { // it quit by itself
		return t.note()
	}
	return nil
}

// generatorStates change whenever math.random or love.math.random is used.
func (t *trial) generatorStates() [2]string {
	return [2]string{fmt.Sprint(t.game.Lua.LuaGeneratorState()), t.game.Random.Main.State()}
}

// Frame implements game.Tool. Since the last tick, the game can only have drawn.
func (t *trial) Frame() error {
	for i, now := range t.generatorStates() {
		t.drewRandoms[i] = t.drewRandoms[i] || t.generators[i] != "" && now != t.generators[i]
	}
	return nil
}

// Ticked implements game.Tool.
func (t *trial) Ticked() error {
	t.generators, t.hasDraw = t.generatorStates(), t.hasDraw || !vm.IsNil(t.game.Love.Field("draw"))
	if tick := t.game.Time.Tick(); tick%verifyInterval != 0 && tick < t.everyTickFrom {
		return nil
	}
	if err := t.game.DrawStill(); err != nil {
		return err
	}
	return t.note()
}

func (t *trial) note() error {
	if err := t.outside.read(t.outside.reachable()); err != nil {
		return err
	}
	state, tick := t.game.State(), t.game.Driver.Time.Tick()
	t.ticks, t.hashes = append(t.ticks, tick), append(t.hashes, state.SortedHash())
	if t.listAt > 0 && t.listing == nil && (tick >= t.listAt || t.ended > 0) {
		t.listing = state.List()
	}
	return nil
}

// parting returns the last tick at which two trials agree, and the first at which they do not.
func (t *trial) parting(other *trial) (good, bad int64, differ bool) {
	for i, tick := range t.ticks {
		if i >= len(other.ticks) || other.ticks[i] != tick || other.hashes[i] != t.hashes[i] {
			return good, tick, true
		}
		good = tick
	}
	return good, other.ended, !slices.Equal(t.ticks, other.ticks)
}

func (v verifier) playBoth(ctx context.Context, other monitor, p plan) (first, second *trial, err error) {
	if first, err = v.play(ctx, monitors[0], p); err == nil {
		second, err = v.play(ctx, other, p)
	}
	return first, second, err
}
