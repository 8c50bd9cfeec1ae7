package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/google/pprof/profile"
)

const pgoFile = "cmd/gamehost/default.pgo"

// writePGO profiles each game in a window, and the scenes of Lua and physics, for the compiler to optimise gamehost by.
func writePGO(dir, scratch string) error {
	host, err := build(scratch, "-pgo=off", "-trimpath")
	if err != nil {
		return err
	}
	plays, err := playsToProfile(dir, scratch)
	if err != nil {
		return err
	}
	var profiles []*profile.Profile
	for i, args := range plays {
		p, err := profilePlay(host, args, filepath.Join(scratch, fmt.Sprint("play ", i)))
		if err != nil {
			return fmt.Errorf("%s: %w", args, err)
		}
		profiles = append(profiles, p)
	}
	merged, err := profile.Merge(profiles)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := merged.Write(&file); err != nil {
		return err
	}
	return os.WriteFile(pgoFile, file.Bytes(), 0o644)
}

// playsToProfile returns the arguments of "gamehost run" for each.
func playsToProfile(dir, scratch string) (plays [][]string, err error) {
	games, err := gamesIn(dir)
	if err != nil {
		return nil, err
	}
	for _, game := range games {
		plays = append(plays, append(inputFlag(game), "--seed=1", "--ticks=1200", "--frame-rate=60", game))
	}
	for _, area := range []string{"lua", "physics"} {
		files, _ := fs.ReadDir(scenes, sceneFolder(area)) // it is embedded
		for _, file := range files {
			game := filepath.Join(scratch, file.Name())
			if err := writeGame(game, area, file.Name()); err != nil {
				return nil, err
			}
			plays = append(plays, []string{"--headless", game})
		}
	}
	return plays, nil
}

func inputFlag(game string) []string {
	if _, err := os.Stat(game + ".input"); err != nil {
		return nil
	}
	return []string{"--input", game + ".input"}
}

func profilePlay(host string, args []string, scratch string) (*profile.Profile, error) {
	cmd := exec.Command(host, append([]string{"run", "--save-dir", scratch}, args...)...)
	cmd.Env = append(append(os.Environ(), drawNothing...), "GAMEHOST_CPU_PROFILE="+scratch+".prof")
	if out, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, out)
	}
	data, err := os.ReadFile(scratch + ".prof")
	if err != nil {
		return nil, err
	}
	p, err := profile.ParseData(data)
	if err != nil {
		return nil, err
	}
	// The compiler reads only which function called which, so the file needs no more, and no path of this machine.
	const calls = 2
	for _, sample := range p.Sample {
		sample.Location = sample.Location[:min(len(sample.Location), calls)]
	}
	for _, mapping := range p.Mapping {
		mapping.File = filepath.Base(mapping.File)
	}
	return p, nil
}
