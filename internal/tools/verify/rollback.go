package verify

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/statewalk"
	"github.com/gamehost/gamehost/internal/run/replay"
	"github.com/gamehost/gamehost/luabind"
)

// MaxRollback bounds the checkpoints that Rollback holds.
const MaxRollback = 3600

// pictureInterval is how many ticks lie between two comparisons of the frame.
const pictureInterval = 60

// allModules are those whose getters tell of the game's state.
var allModules = []string{"audio", "filesystem", "graphics", "joystick", "keyboard", "math", "mouse", "physics", "timer", "touch", "window"}

// rollback is the game.Tool that goes back after each tick.
type rollback struct {
	game.BaseTool
	depth   int
	tape    *replay.Tape
	game    *game.Game
	outside *outsideLua
	focus   focus

	places  []place // after each of the latest ticks, oldest first
	want    uint64  // the hash of the newest
	picture uint64  // and its fingerprint
	again   bool    // whether ticks are being played for the second time
	reading bool    // whether it is this tool that uses objects
	arrival *place
	checked int64
	failure error
}

type place struct {
	*game.Checkpoint
	mark replay.Mark
	tick int64
}

// Rollback plays setup.Pacing.Ticks ticks. After each it goes back that many, plays them again and compares
// the state. It returns how many ticks it checked, and a *game.Failure that names what differs.
func Rollback(ctx context.Context, setup game.Setup, depth int) (ticks int64, err error) {
	r, sandboxed := &rollback{depth: depth, tape: replay.NewTape(replay.Header{})}, setup.Sandboxed()
	sandboxed.Rewinds, sandboxed.Pacing.Outside.Tap, sandboxed.Tools = true, r.tape, append(sandboxed.Tools, r)
	sandboxed.Pacing.Ticks, sandboxed.Pacing.Script = setup.Pacing.Ticks+1, setup.Pacing.Script // no rest follows the last tick
	if err = game.RunHeadless(ctx, sandboxed); r.again && r.failure == nil && ctx.Err() == nil {
		return 0, r.differs(fmt.Sprintf("the game ends, which it did not the first time: %v", cmp.Or(err, game.ErrLeave)))
	}
	if game.Quitted(err) {
		err = cmp.Or(ctx.Err(), r.failure)
	}
	if err == nil && r.checked == 0 {
		err = game.Failf("the game never got to a place that it could go back to: it quit at once, or its love.run presents from inside a call such as require")
	}
	return r.checked, err
}

func (r *rollback) Begin(g *game.Game) {
	r.game, r.outside, r.places, g.AtRest = g, newOutsideLua(g, allModules), nil, r.rest
	r.focus = newFocus()
	g.WatchObjects(r.note, func(p *luabind.Proxy) {
		if !r.again {
			r.note(p)
		}
	})
}

func (r *rollback) note(p *luabind.Proxy) {
	if !r.reading {
		r.focus.use(p, r.game.Time.Tick())
	}
}

func (r *rollback) Frame() error {
	r.tape.Frame()
	return nil
}

func (r *rollback) rest() error {
	g := r.game
	if r.arrival != nil {
		r.tape.Seek(r.arrival.mark)
		r.arrival = nil
	}
	tick := g.Time.Tick()
	switch {
	case r.again && tick >= r.newest().tick:
		return r.compare()
	case r.again || !g.CanRewindHere() || len(r.places) > 0 && tick == r.newest().tick:
		return nil
	}
	if r.places = append(r.places, place{g.Checkpoint(), r.tape.Mark(), tick}); len(r.places) > r.depth+1 {
		g.Forget(r.places[0].Checkpoint)
		r.places = r.places[1:]
		r.focus.forgetBefore(r.places[0].tick)
	}
	if len(r.places) == 1 {
		return nil
	}
	// A getter that is found to give objects may have made some, and is not called again.
	for getters := math.MaxInt; r.outside.getterCount() < getters; {
		getters = r.outside.getterCount()
		g.Restore(r.newest().Checkpoint)
		if err := r.read(); err != nil {
			return err
		}
	}
	r.want, r.again, r.arrival = g.State().Hash(), true, &r.places[0]
	r.picture = r.fingerprint()
	g.Mute(true)
	return g.Rewind(r.arrival.Checkpoint)
}

func (r *rollback) newest() *place { return &r.places[len(r.places)-1] }

// read makes the game's State cover its objects and its modules.
func (r *rollback) read() (err error) {
	tick := r.game.Time.Tick()
	r.reading = true
	r.tape.Hold(func() { err = r.outside.read(r.focus.pick(r.outside.reachable(), tick)) })
	r.reading = false
	return err
}

// fingerprint is that of the frame, or 0 at a tick whose frame is not compared.
func (r *rollback) fingerprint() uint64 {
	if r.game.Time.Tick()%pictureInterval != 0 {
		return 0
	}
	return r.game.Graphics.Window.Fingerprint()
}

// pixels draws the frame.
func (r *rollback) pixels() []byte {
	if picture := r.game.Graphics.Window.Read(); picture != nil {
		return picture.Pix
	}
	return nil
}

// compare ends with the state that the first time left, so that it is the game's saves and threads that go on.
func (r *rollback) compare() error {
	g, first := r.game, r.newest()
	if err := r.read(); err != nil {
		return err
	}
	var second statewalk.Listing
	if g.State().Hash() != r.want {
		second = g.State().List()
	}
	var pixels []byte // only if the frame came about in another way, since drawing one can take seconds
	if r.fingerprint() != r.picture {
		pixels = r.pixels()
	}
	g.Restore(first.Checkpoint)
	r.tape.Seek(first.mark)
	r.tape.Branch(first.tick)
	r.tape.DropBefore(r.places[0].mark.Frame)
	r.again, r.checked = false, r.checked+1
	if g.Mute(false); second == nil && pixels != nil && !bytes.Equal(pixels, r.pixels()) {
		r.failure = r.differs("every value is the same, but the picture is not")
		return game.ErrLeave
	} else if second == nil {
		return nil
	}
	if err := r.read(); err != nil {
		return err
	}
	r.failure = r.differs("every value is the same, but pairs goes through some table in another order")
	if d, differ := g.State().List().Compare(second); differ {
		r.failure = r.differs(fmt.Sprintf("%s is %s, where it was %s", d.Path, d.There, d.Here))
	}
	return game.ErrLeave
}

func (r *rollback) differs(how string) error {
	return game.Failf("tick %d, played again from tick %d: %s", r.newest().tick, r.places[0].tick, how)
}
