package player

import (
	"embed"
	"fmt"
	"io/fs"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/run/driver"
	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/loop"
)

// The screens around a match are a small game, which runs in the same window.
//
//go:embed screens
var screenFiles embed.FS

// screen is what screens/main.lua is told.
type screen struct {
	name, title, notice, invite string
	canHost                     bool
	// status, for a wait, says what for and whether it goes on.
	status func() (text string, waiting bool)
}

// show returns the player's choice and the text that goes with it. Closing the window chooses nothing.
func (r *onlineRun) show(s screen) (choice, text string, err error) {
	files, _ := fs.Sub(screenFiles, "screens") // the name is valid
	setup := game.Setup{
		Files:  vfs.Options{Game: vfs.Game{FS: files, Main: "main.lua"}, Store: vfs.NewMemoryStore()},
		Pacing: driver.Options{Clock: loop.NewRealClock()}, Stdout: r.base.Stdout, Console: r.base.Console, Tools: []game.Tool{handOver{}},
	}
	setup.GoModules = map[string]map[string]func([]any) ([]any, error){"screen": {
		"describe": func([]any) ([]any, error) { return []any{s.name, s.title, s.notice, s.invite, s.canHost}, nil },
		"status": func([]any) ([]any, error) {
			text, waiting := s.status()
			return []any{text, waiting}, nil
		},
		"choose": func(args []any) ([]any, error) {
			choice, text = fmt.Sprint(args[0]), fmt.Sprint(args[1])
			return nil, nil
		},
	}}
	err = game.NewSession(setup, r.cover.over(r.device)).Run(r.ctx)
	r.closed = r.closed || choice == ""
	return choice, text, err
}

// choose offers the menu, if the game has one. With neither a request nor alone, the player has closed the window.
func (r *onlineRun) choose(notice string) (wanted *matchRequest, alone bool, err error) {
	if !r.Menu || r.base.Pacing.Headless {
		if notice != "" {
			err = r.tell(notice)
		}
		return nil, err == nil && !r.closed, err
	}
	conf, err := readNetConf(r.ctx, r.base.Files.Game)
	if err != nil {
		return nil, false, err
	}
	choice, text, err := r.show(screen{name: "menu", title: conf.title, notice: notice, invite: r.Suggested, canHost: canListen || conf.lobby != ""})
	if r.Suggested = ""; choice == "host" || choice == "join" {
		wanted = &matchRequest{invite: text}
	}
	return wanted, choice == "alone", err
}

// tell shows a message until the player has read it.
func (r *onlineRun) tell(notice string) (err error) {
	if !r.base.Pacing.Headless && r.ctx.Err() == nil {
		_, _, err = r.show(screen{name: "notice", notice: notice})
	}
	return err
}
