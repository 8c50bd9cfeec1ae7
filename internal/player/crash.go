package player

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/game/recording"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/ship/shipped"
)

// keptOutput is how much of what a game last printed goes into its log.
const keptOutput = 64 << 10

// crash is an error that has stopped a shipped game.
type crash struct {
	heading string // for the player
	cause   string // the error's message
	details string // that, and its traceback

	// The report. Without one the log is empty. A run that was too long to keep has no recording.
	stem           string // of its files' names
	log, recording []byte
}

// delivery puts a crash where the player can get at it, and returns what the error screen is to say of that.
type delivery func(*game.Game, crash) string

// keeper gives the recording of a run up to the error that is being raised. A state that is not sound is not looked at.
type keeper func(g *game.Game, sound bool) ([]byte, error)

// crashWatch is the game.Tool that gives players a plain message for an error, and the designer a report.
type crashWatch struct {
	game.BaseTool
	label   shipped.Label
	deliver delivery
	output  tail
	run     keeper // nil if conf.lua turns reports off
}

// watchForCrashes does nothing without a delivery. A run that has no keeper of its own is given one.
func watchForCrashes(setup *game.Setup, deliver delivery, run keeper) (err error) {
	if deliver == nil {
		return nil
	}
	w := &crashWatch{deliver: deliver}
	if w.label, err = shipped.ReadLabel(setup.Files.Game.FS, setup.Files.Game.Name); err != nil {
		return err
	}
	if w.label.CrashReports {
		// The tail comes first, since a program without a console fails to write to one.
		setup.Stdout, setup.Console = io.MultiWriter(&w.output, setup.Stdout), game.NewConsole(io.MultiWriter(&w.output, os.Stderr))
		if w.run = run; run == nil {
			kept, err := recording.Keep(setup)
			if err != nil {
				return err
			}
			w.run = kept.Take
		}
	}
	setup.Tools = append(setup.Tools, w)
	return nil
}

func (w *crashWatch) Begin(g *game.Game) {
	toConsole := g.Report
	g.Report = func(failure *vm.Error) {
		if g.Apology.Heading == "" { // an error in the error handler only follows from the first
			c := w.describe(g, failure.Message, failure.Traceback, true)
			g.Apology = game.Apology{Heading: c.heading, Text: w.deliver(g, c)}
		}
		toConsole(failure)
	}
	g.ReportFault = func(message, stack string) string {
		return w.deliver(g, w.describe(g, message, stack, false))
	}
}

// describe takes the state for sound if the error is the script's own.
func (w *crashWatch) describe(g *game.Game, cause, trace string, sound bool) crash {
	c := crash{heading: w.label.Name + " has stopped because of an error.", cause: cause, details: cause + "\n" + trace}
	if w.run == nil {
		return c
	}
	var err error
	c.recording, err = w.run(g, sound)
	now := time.Now().UTC()
	c.stem = now.Format(crashPrefix + "20060102-150405.000")
	c.log = fmt.Appendf(nil, "%s\n%s on %s/%s, at tick %d\n\n%s\n", strings.TrimSpace(w.label.Name+" "+w.label.Version),
		now.Format(time.RFC3339), runtime.GOOS, runtime.GOARCH, g.Time.Tick(), c.details)
	if err != nil {
		c.log = fmt.Appendf(c.log, "\nThere is no recording: %v.\n", err)
	}
	if output := w.output.String(); output != "" {
		c.log = fmt.Appendf(c.log, "\nWhat the game last printed:\n%s", output)
	}
	return c
}

// tail keeps the end of what is written to it. It is safe for concurrent use.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.text = append(t.text, last(p)...); len(t.text) > 2*keptOutput {
		t.text = append(t.text[:0], last(t.text)...)
	}
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(last(t.text))
}

func last(text []byte) []byte { return text[max(len(text)-keptOutput, 0):] }
