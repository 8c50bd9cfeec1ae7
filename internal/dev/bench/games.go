package main

import (
	"bufio"
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

//go:embed harness.lua
var harness []byte

// gamesIn lists the folders in dir that are games.
func gamesIn(dir string) ([]string, error) {
	games, err := filepath.Glob(filepath.Join(dir, "*", "main.lua"))
	if err != nil || len(games) == 0 {
		return nil, fmt.Errorf("no folder in %s has a main.lua", dir)
	}
	for i, main := range games {
		games[i] = filepath.Dir(main)
	}
	return games, nil
}

// cost is something that a play of a game measures.
type cost int

const (
	startCost cost = iota
	frameCost
	medianTick
	slowTick
	memoryCost
)

type gameCosts [memoryCost + 1]float64

var costTitles = [len(gameCosts{})]struct{ name, unit string }{
	startCost:  {"to the first frame", "ms"},
	frameCost:  {"processor time a frame", "ms"},
	medianTick: {"median tick", "ms"},
	slowTick:   {"tick at the 99th percentile", "ms"},
	memoryCost: {"peak memory", "MB"},
}

// trial is a way of playing games in a window, and the costs that it is good for.
type trial struct {
	environment []string
	costs       []cost
}

// drawNothing chooses the driver of Mesa's that stands in for a graphics card.
var drawNothing = []string{"GALLIUM_NOOP=1", "GALLIUM_THREAD=0"}

var trials = map[string]trial{
	"start":   {[]string{"BENCH_FRAMES=1"}, []cost{startCost}},
	"games":   {[]string{"BENCH_FRAMES=300"}, []cost{frameCost, memoryCost}},
	"ticks":   {append([]string{"BENCH_LEAD_IN=660", "BENCH_FRAMES=600", "BENCH_PACED=1"}, drawNothing...), []cost{medianTick, slowTick, frameCost}},
	"unpaced": {append([]string{"BENCH_FRAMES=1500"}, drawNothing...), []cost{medianTick}},
}

func (t trial) compare(dir, host, scratch string, runs int) error {
	games, err := gamesIn(dir)
	if err != nil {
		return err
	}
	players := installed([]player{{"gamehost", []string{host, "run", "."}}, {"love", []string{"love", "."}}})
	tables := map[cost][]row{}
	for n, game := range games {
		name := filepath.Base(game)
		harnessed := filepath.Join(scratch, name)
		if err := copyWithHarness(game, harnessed); err != nil {
			return err
		}
		for _, kind := range t.costs {
			tables[kind] = append(tables[kind], newRow(name, players))
		}
		for run := range runs * len(players) {
			i, saves := run%len(players), filepath.Join(scratch, fmt.Sprint(name, " saves ", run))
			costs, err := players[i].playGame(harnessed, append(slices.Clone(t.environment), "XDG_DATA_HOME="+saves))
			if err != nil {
				return fmt.Errorf("%s in %s: %w", name, players[i].name, err)
			}
			for kind, rows := range tables {
				rows[n].costs[i] = min(rows[n].costs[i], costs[kind])
			}
		}
	}
	for _, kind := range t.costs {
		if err := report(os.Stdout, costTitles[kind].name, costTitles[kind].unit, players, tables[kind]); err != nil {
			return err
		}
	}
	return nil
}

func copyWithHarness(game, to string) error {
	if err := os.CopyFS(to, os.DirFS(game)); err != nil {
		return err
	}
	// A game needs neither file. LÖVE would wait in a message box if the game is for a later version.
	input, _ := os.ReadFile(game + ".input")
	conf, _ := os.ReadFile(filepath.Join(game, "conf.lua"))
	conf = append([]byte("function love.isVersionCompatible() return true end "), bytes.TrimPrefix(conf, []byte("\ufeff"))...)
	return errors.Join(
		os.Rename(filepath.Join(to, "main.lua"), filepath.Join(to, "bench_main.lua")),
		os.WriteFile(filepath.Join(to, "main.lua"), harness, 0o644),
		os.WriteFile(filepath.Join(to, "conf.lua"), conf, 0o644),
		os.WriteFile(filepath.Join(to, "bench.input"), input, 0o644),
	)
}

func (p player) playGame(game string, environment []string) (costs gameCosts, err error) {
	var complaints strings.Builder
	cmd := exec.Command(p.command[0], p.command[1:]...)
	cmd.Dir, cmd.Stderr, cmd.Env = game, &complaints, append(os.Environ(), environment...)
	output, err := cmd.StdoutPipe()
	if err != nil {
		return costs, err
	}
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return costs, err
	}
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if news, ok := strings.CutPrefix(lines.Text(), "bench: "); news == "shown" {
			costs[startCost] = time.Since(began).Seconds() * 1000
		} else if ok {
			_, _ = fmt.Sscan(news, &costs[frameCost], &costs[medianTick], &costs[slowTick])
			_ = cmd.Process.Kill() // LÖVE can hang in os.exit while a thread runs
		}
	}
	if err := cmd.Wait(); costs[frameCost] == 0 {
		return costs, fmt.Errorf("it ended early: %w\n%s", err, &complaints)
	}
	costs[memoryCost] = peakMegabytes(cmd.ProcessState)
	return costs, nil
}
