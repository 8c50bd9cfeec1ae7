package recording

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/base/funnel"
	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/run/replay"
	"github.com/gamehost/gamehost/internal/sys/vfs"
)

// Prelude is the game.Tool, and the funnel's Tap, that starts a run with a recording and then lets
// the game play on. It compares no state, so the game may have changed.
type Prelude struct {
	game.BaseTool
	*replay.Player
	// Events are those that the game has been given so far.
	Events input.Script

	game     *game.Game
	lastTick int64
	over     bool
	lead     float64         // of the recorded clock over the live one
	changed  map[string]bool // the files that the game has written
}

// StartWith makes a run on a simulated clock begin as the recorded one did.
func StartWith(setup *game.Setup, file *replay.Recording) (*Prelude, error) {
	lastTick, err := file.LastTick()
	if err != nil {
		return nil, err
	}
	player, err := file.NewPlayer()
	if err != nil {
		return nil, err
	}
	p, header := &Prelude{Player: player, lastTick: lastTick, changed: map[string]bool{}}, player.Header
	header.Ticks, header.Frames = 0, 0
	Prepare(setup, header, p)
	setup.Once, setup.Tools = false, append(setup.Tools, p)
	return p, nil
}

// Over reports whether the recording has been played.
func (p *Prelude) Over() bool { return p.over }

// AtEnd reports whether the game has had every tick of the recording, so that a quit now may be the recorded one.
func (p *Prelude) AtEnd() bool { return p.tick() >= p.lastTick }

func (p *Prelude) tick() int64 {
	if p.game == nil {
		return 0
	}
	return p.game.Time.Tick()
}

// Begin implements game.Tool.
func (p *Prelude) Begin(g *game.Game) { p.game = g }

// End implements game.Tool.
func (p *Prelude) End(*game.Game) error { return nil }

// Frame implements game.Tool.
func (p *Prelude) Frame() error {
	// A game that has got past the error which ended the recording has no use for the error screen's frames.
	if p.over = p.over || p.Player.End != nil && p.tick() > p.lastTick; p.over {
		return nil
	}
	err := p.Player.Frame()
	if p.over = errors.Is(err, replay.ErrOver); p.over {
		return nil
	}
	return err
}

// Number implements funnel.Tap.
func (p *Prelude) Number(question string, live float64) float64 {
	switch {
	case p.over && question == funnel.Clock:
		return live + p.lead
	case p.over || question == funnel.Stop:
		return live
	}
	answer := p.Player.Number(question, live)
	if question == funnel.Clock {
		p.lead = answer - live
	} else if limit := p.Header.Ticks; question == funnel.Ticks && limit > 0 {
		answer = min(answer, float64(limit-p.tick()))
	}
	return answer
}

// Text implements funnel.Tap.
func (p *Prelude) Text(question, live string) string {
	if p.over {
		return live
	}
	answer := p.Player.Text(question, live)
	var events []input.Event
	if question != funnel.Events || json.Unmarshal([]byte(answer), &events) != nil {
		return answer
	}
	if p.AtEnd() { // the player closed the window
		events = slices.DeleteFunc(events, func(e input.Event) bool { return e.Kind == input.Quit })
	}
	for _, e := range events {
		p.Events = append(p.Events, input.Scripted{Tick: p.tick() + 1, Event: e})
	}
	kept, _ := json.Marshal(events) // they came from JSON
	return string(kept)
}

// Unusual implements funnel.SparseTap. A file stays as the recording last had it, until the game writes to it.
func (p *Prelude) Unusual(question, live string) string {
	file, changes := vfs.FileAskedAbout(question)
	if p.changed[file] = p.changed[file] || changes; p.over && p.changed[file] {
		return live
	}
	return p.Player.Text(question, live)
}

// untilOver ends a run with its Prelude.
type untilOver struct {
	game.BaseTool
	prelude *Prelude
}

func (u untilOver) Frame() error {
	if u.prelude.over {
		return game.ErrLeave
	}
	return nil
}

// Inputs plays a recording in a sandbox, to learn before which tick each of its events came.
func Inputs(ctx context.Context, setup game.Setup, file *replay.Recording) (*Prelude, error) {
	setup = setup.Sandboxed()
	setup.Console, setup.Tools = game.NewConsole(io.Discard), nil
	p, err := StartWith(&setup, file)
	if err != nil {
		return nil, err
	}
	setup.Tools = append(setup.Tools, untilOver{prelude: p})
	if err = game.RunHeadless(ctx, setup); p.over || p.AtEnd() {
		return p, ctx.Err()
	}
	if err == nil {
		err = errors.New("it quit")
	}
	return nil, game.Failf("the game does not get to the end of the recording; at tick %d of %d: %v", p.tick(), p.lastTick, err)
}

// Ticks is how long the recording is.
func (p *Prelude) Ticks() int64 { return max(p.lastTick, p.Events.End()) }

// InputFile is the events that have been played, under a comment that says how to use them.
func (p *Prelude) InputFile() string {
	var file strings.Builder
	if seed := p.Header.Seed; seed != nil {
		fmt.Fprintf(&file, "# gamehost run --seed %d --ticks %d --input THIS_FILE GAME\n", *seed, p.Ticks())
	} else {
		fmt.Fprintf(&file, "# gamehost run --ticks %d --input THIS_FILE GAME\n", p.Ticks())
		file.WriteString("# It was recorded without --seed, so a game of chance will go another way.\n")
	}
	return file.String() + p.Events.String()
}
