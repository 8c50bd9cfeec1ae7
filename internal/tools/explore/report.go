package explore

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/base/outfile"
	"github.com/gamehost/gamehost/internal/base/plural"
	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
	"github.com/gamehost/gamehost/internal/tools/gametest"
)

// The endings of a fault's files.
const (
	inputEnding   = ".input"
	pictureEnding = ".png"
)

var coverageFile = outfile.Kind{Name: "a list of lines", Matches: func(head []byte) bool { return bytes.Contains(head, []byte("never reached")) }}

func (s *search) coveragePath() string { return filepath.Join(s.Folder, "coverage.txt") }

func (s *search) writeCoverage() error {
	var summary bytes.Buffer
	if err := s.tally.WriteSummary(&summary, math.MaxInt); err != nil {
		return err
	}
	return coverageFile.Write(s.coveragePath(), summary.Bytes())
}

// report writes the files of a fault that a rig has just met, by that tick.
func (s *search) report(r *rig, f *fault, events input.Script, tick int64) error {
	command := fmt.Sprintf("gamehost run --seed %d --ticks %d --input", *s.setup.Seed, tick)
	files := map[string][]byte{
		inputEnding:     fmt.Appendf(nil, "# %s\n# With no saves: %s THIS_FILE GAME\n%v", oneLine(f.message), command, events),
		gametest.Suffix: s.testOf(f, trial{events, tick}, r.opening),
	}
	if !r.gone {
		if picture := r.game.Graphics.Window.Read(); picture != nil {
			encoded, err := pixels.EncodeScreenshot(picture)
			if err != nil {
				return err
			}
			files[pictureEnding] = encoded
		}
	}
	return s.findings.settle(f, func() (err error) {
		stem := s.freeStem(f, files)
		for ending, content := range files {
			err = errors.Join(err, os.WriteFile(stem+ending, content, 0o666))
		}
		fmt.Fprintf(s.out, "%s\n\tafter %s: %s\n", f.trace, plural.Count(len(events), "event"), stem+inputEnding)
		return err
	})
}

var unfitForName = regexp.MustCompile(`[^\pL\pN]+`)

// freeStem names a fault's files for its place, with a number if that would replace any but the same.
func (s *search) freeStem(f *fault, files map[string][]byte) string {
	name := strings.Trim(unfitForName.ReplaceAllString(strings.TrimSuffix(path.Base(f.at.file), ".lua"), "-"), "-")
	first := filepath.Join(s.Folder, fmt.Sprintf("%s-%s-%d", f.kind, cmp.Or(name, "game"), f.at.line))
	for stem, n := first, 2; ; stem, n = fmt.Sprintf("%s.%d", first, n), n+1 {
		if !slices.ContainsFunc([]string{inputEnding, pictureEnding, gametest.Suffix}, func(ending string) bool {
			old, err := os.ReadFile(stem + ending)
			return err == nil && !bytes.Equal(old, files[ending])
		}) {
			return stem
		}
	}
}

// testOf writes a test that fails until the fault is mended. It needs no other file.
func (s *search) testOf(f *fault, t trial, tick int64) []byte {
	test := fmt.Appendf(nil, "-- Found by gamehost explore. Move this file into the game, and it fails until the fault is mended.\n")
	test = fmt.Appendf(test, "test(%s, { seed = %d }, function(t)\n", luaString("no longer "+oneLine(f.message)), *s.setup.Seed)
	waitUntil := func(last int64) {
		if last > tick {
			test, tick = fmt.Appendf(test, "  t.tick(%d)\n", last-tick), last
		}
	}
	for _, scripted := range t.events {
		waitUntil(scripted.Tick - 1)
		test = fmt.Appendf(test, "  t.event(%s)\n", luaString(scripted.Event.Line()))
	}
	waitUntil(t.tick)
	return append(test, "end)\n"...)
}

var controls = regexp.MustCompile(`[\x00-\x1f\x7f]`)

// maxMessage is how much of a message goes into a name or a comment.
const maxMessage = 300

func oneLine(text string) string {
	return strings.ToValidUTF8(controls.ReplaceAllString(text[:min(len(text), maxMessage)], " "), "?")
}

func luaString(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(controls.ReplaceAllString(text, " ")) + `"`
}
