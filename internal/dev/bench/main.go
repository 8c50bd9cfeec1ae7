// Bench measures gamehost beside LÖVE and LuaJIT. From the root of the repository:
//
//	go run ./internal/dev/bench [-runs N] [-games DIR] [lua] [ffi] [physics] [graphics] [software] [start] [games] [ticks] [unpaced]
//	go run ./internal/dev/bench [-games DIR] pgo
//
// It builds gamehost, plays each scene with it and with each rival that is installed, and prints
// their times and ratios. A scene is a main.lua that prints its name, milliseconds of processor
// time, and a result that every player must agree on. The last four areas, and pgo, play whole games: each
// folder NAME in DIR, with the events of NAME.input if there is one. See docs/performance.md.
package main

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

//go:embed scenes
var scenes embed.FS

//go:embed scenes/frames.lua
var frameTimer []byte

func main() {
	runs := flag.Int("runs", 3, "how often to play each scene; the best time counts")
	games := flag.String("games", "examples", "a folder of games")
	flag.Parse()
	areas := flag.Args()
	if len(areas) == 0 {
		areas = []string{"lua", "ffi", "physics", "graphics", "software", "start", "games", "ticks"}
	}
	if err := run(areas, *games, *runs); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(areas []string, games string, runs int) error {
	if runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	dir, err := os.MkdirTemp("", "gamehost-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if slices.Equal(areas, []string{"pgo"}) {
		return writePGO(games, dir)
	}
	host, err := build(dir)
	if err != nil {
		return err
	}
	for _, area := range areas {
		scratch := filepath.Join(dir, area)
		if trial, ok := trials[area]; ok {
			err = trial.compare(games, host, scratch, runs)
		} else {
			err = compare(area, host, scratch, runs)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func build(dir string, flags ...string) (host string, err error) {
	host = filepath.Join(dir, "gamehost.exe") // Windows needs the suffix, and nothing else minds it
	if output, err := exec.Command("go", slices.Concat([]string{"build", "-o", host}, flags, []string{"./cmd/gamehost"})...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building gamehost: %w\n%s", err, output)
	}
	return host, nil
}

func compare(area, host, dir string, runs int) error {
	files, err := fs.ReadDir(scenes, sceneFolder(area))
	if err != nil {
		return fmt.Errorf("no scenes for %q; expected lua, ffi, physics, graphics, software, start, games, ticks or unpaced, or pgo alone", area)
	}
	players := installed(playersOf(area, host))
	var rows []row
	for _, file := range files {
		game := filepath.Join(dir, file.Name())
		if err := writeGame(game, area, file.Name()); err != nil {
			return err
		}
		r, err := measure(players, game, runs)
		if err != nil {
			return fmt.Errorf("%s/%s: %w", area, file.Name(), err)
		}
		rows = append(rows, r)
	}
	return report(os.Stdout, area, "ms", players, rows)
}

// lookAtEveryFrame has a headless gamehost draw, and so also pay for copying each frame to an ImageData.
const lookAtEveryFrame = `
local draw = love.draw
function love.draw()
  draw()
  if love.loop then love.graphics.captureScreenshot(function() end) end
end`

func sceneFolder(area string) string {
	if area == "software" {
		return "scenes/graphics"
	}
	return "scenes/" + area
}

func writeGame(dir, area, scene string) error {
	source, err := scenes.ReadFile(sceneFolder(area) + "/" + scene)
	if err != nil {
		return err
	}
	conf := "function love.conf(t) t.modules.audio = false end"
	if area == "software" {
		source = append(source, lookAtEveryFrame...)
	} else if area != "graphics" {
		conf = "function love.conf(t) t.modules.audio, t.modules.window, t.modules.graphics = false, false, false end"
	}
	return errors.Join(
		os.MkdirAll(dir, 0o755),
		os.WriteFile(filepath.Join(dir, "main.lua"), source, 0o644),
		os.WriteFile(filepath.Join(dir, "frames.lua"), frameTimer, 0o644),
		os.WriteFile(filepath.Join(dir, "conf.lua"), []byte(conf), 0o644),
	)
}
