package host

import (
	"fmt"
	"io"

	"github.com/gamehost/gamehost/internal/base/outfile"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/game/recording"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
	"github.com/gamehost/gamehost/internal/run/trace"
	"github.com/gamehost/gamehost/internal/tools/profiler"
)

// attachOutputs adds the tools that write a file about the run.
func attachOutputs(setup *game.Setup, o Options) error {
	// One flag that is refused must not cost the file of another.
	for _, out := range []struct {
		path string
		kind outfile.Kind
	}{{o.Trace, outfile.TimingLog}, {o.Record, outfile.Recording}, {o.Profile, outfile.Profile}, {o.Screenshot, outfile.Screenshot}} {
		if err := out.kind.Check(out.path); err != nil {
			return err
		}
	}
	if o.Trace != "" {
		log, err := trace.Create(o.Trace)
		if err != nil {
			return err
		}
		setup.Pacing.Timed, setup.Tools = log.Add, append(setup.Tools, timingLog{log: log})
	}
	if o.Profile != "" {
		file, err := outfile.Profile.Create(o.Profile)
		if err != nil {
			return err
		}
		profiler.Attach(setup, file)
	}
	if o.Record != "" && !o.hasTimeline() && !o.isMatch() {
		file, err := outfile.Recording.Create(o.Record)
		if err != nil {
			return err
		}
		if err := recording.Record(setup, file); err != nil {
			return err
		}
	}
	if o.Screenshot != "" {
		setup.Tools = append(setup.Tools, screenshot{path: o.Screenshot})
	}
	return nil
}

type timingLog struct {
	game.BaseTool
	log io.Closer
}

func (t timingLog) Close() error { return t.log.Close() }

// screenshot saves the last frame.
type screenshot struct {
	game.BaseTool
	path string
}

func (s screenshot) End(g *game.Game) error {
	picture := g.Graphics.Window.Read()
	if picture == nil {
		return fmt.Errorf("cannot save %s: the game has no window", s.path)
	}
	encoded, err := pixels.EncodeScreenshot(picture)
	if err != nil {
		return err
	}
	return outfile.Screenshot.Write(s.path, encoded)
}
