//go:build linux

package player_test

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gamehost/gamehost/host"
	"github.com/gamehost/gamehost/internal/ship/shipped"
)

const crashing = `
	assert(#love.filesystem.getDirectoryItems("") <= 4, "the game sees its reports")
	love.filesystem.append("runs", "x")
	local sum, first = #love.filesystem.read("runs") + love.math.random(), arg[1]
	function love.update()
		sum = sum + love.math.random()
		if love.loop.getTick() == 70 then print("last words") error("failed at " .. sum .. " with " .. first) end
	end`

// ship returns a game, and the folder of its reports.
func ship(t *testing.T, main, label string) (*host.Game, string) {
	data := t.TempDir()
	t.Setenv("XDG_DATA_HOME", data)
	t.Setenv("GAMEHOST_HEADLESS_TICKS", "100")
	game, err := host.OpenFS(fstest.MapFS{
		"conf.lua": {Data: []byte(`function love.conf(t) t.identity = "g" end`)}, "main.lua": {Data: []byte(main)}, shipped.LabelFile: {Data: []byte(label)},
	})
	if err != nil {
		t.Fatal(err)
	}
	return game, filepath.Join(data, "g", "gamehost-crashes")
}

func TestACrashLeavesALogAndARecordingThatReplaysIt(t *testing.T) {
	for name, main := range map[string]string{
		"in a tick":        crashing,
		"with own handler": crashing + ` function love.errorhandler() error("again") end`,
		"in its own loop":  crashing + ` local usual = love.run function love.run() return usual() end`,
		"while it loads":   `print("last words") error("at " .. os.time())`,
	} {
		t.Run(name, func(t *testing.T) {
			game, dir := ship(t, main, `{"name": "Game", "version": "1.5", "crashReports": true}`)
			var crash *host.ScriptError
			for range 7 {
				if err := game.RunFused(t.Context(), []string{"-x"}); !errors.As(err, &crash) {
					t.Fatal(err)
				}
			}
			reports, _ := filepath.Glob(filepath.Join(dir, "*"))
			if len(reports) != 10 {
				t.Fatal("want the last five reports, got", reports)
			}
			log, _ := os.ReadFile(reports[8])
			for _, want := range []string{"Game 1.5\n", crash.Message, "stack traceback", "last words"} {
				if !strings.Contains(string(log), want) {
					t.Errorf("%q is not in the log:\n%s", want, log)
				}
			}
			var said strings.Builder
			err := game.Replay(t.Context(), reports[9], host.ReplayOptions{Headless: true, Stdout: &said, Stderr: &said})
			if err == nil || err.Error() != crash.Message || !strings.Contains(said.String(), "as recorded") {
				t.Errorf("the replay ends with %v, want %s\n%s", err, crash.Message, &said)
			}
		})
	}
}

func TestNoReportIsLeftWithoutACrashOrIfTheyAreOff(t *testing.T) {
	for main, label := range map[string]string{"": `{"crashReports": true}`, crashing: `{"crashReports": false}`} {
		game, dir := ship(t, main, label)
		err := game.RunFused(t.Context(), []string{"-x"})
		if _, missing := os.Stat(dir); missing == nil || (err == nil) != (main == "") {
			t.Errorf("%s: there is a folder of reports, or the wrong error: %v", label, err)
		}
	}
}

func TestARunThatIsTooLargeToKeepStillLeavesALog(t *testing.T) {
	game, dir := ship(t, `error(#love.filesystem.read("large"))`, `{"crashReports": true}`)
	if err := errors.Join(os.MkdirAll(dir, 0o777), os.WriteFile(filepath.Join(dir, "../large"), make([]byte, 17<<20), 0o666)); err != nil {
		t.Fatal(err)
	}
	if err := game.RunFused(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "17825792") {
		t.Fatal(err)
	}
	reports, _ := filepath.Glob(filepath.Join(dir, "*"))
	if log, _ := os.ReadFile(reports[0]); len(reports) != 1 || !strings.Contains(string(log), "There is no recording") {
		t.Errorf("%v\n%s", reports, log)
	}
}

func TestACrashIsReportedInAMatchToo(t *testing.T) {
	game, dir := ship(t, `if love.net.getPlayerCount() == 1 then love.net.join(arg[1]) end
		function love.update() assert(love.loop.getTick() < 70, "failed at " .. love.math.random()) end`, `{"crashReports": true}`)
	heard, said := io.Pipe()
	hosted := make(chan error, 1)
	go func() {
		hosted <- game.Run(t.Context(), host.Options{Headless: true, Host: "127.0.0.1:0", SaveDir: t.TempDir(), Stderr: said})
		said.Close()
	}()
	lines := bufio.NewScanner(heard)
	lines.Scan()
	invite := strings.TrimPrefix(lines.Text(), "invite: ")
	go func() { _, _ = io.Copy(io.Discard, heard) }()
	crash := game.RunFused(t.Context(), []string{invite})
	if crash == nil || !strings.Contains(crash.Error(), "failed at") {
		t.Fatal(crash)
	}
	if err := <-hosted; err == nil || err.Error() != crash.Error() {
		t.Errorf("the host ends with %v", err)
	}
	reports, _ := filepath.Glob(filepath.Join(dir, "../../love/g/gamehost-crashes/*")) // as the host is not fused, nor is its guest
	if len(reports) != 2 {
		t.Fatal("want a log and a recording, got", reports)
	}
	var verdict strings.Builder
	err := game.Replay(t.Context(), reports[1], host.ReplayOptions{Headless: true, Stderr: &verdict})
	if err == nil || err.Error() != crash.Error() || !strings.Contains(verdict.String(), "as recorded") {
		t.Errorf("the replay ends with %v, want %v\n%s", err, crash, &verdict)
	}
}
