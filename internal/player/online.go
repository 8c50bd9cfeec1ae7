package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"

	"github.com/gamehost/gamehost/internal/base/plural"
	"github.com/gamehost/gamehost/internal/device/window"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/game/netplay"
	"github.com/gamehost/gamehost/internal/run/link"
	"github.com/gamehost/gamehost/internal/run/match"
	"github.com/gamehost/gamehost/internal/ship/shipped"
)

// ownLobby, in the place of an address, stands for the lobby that conf.lua names.
const ownLobby = "lobby"

// Online says how a run gets into a match: at once, from a menu, or when the game asks.
type Online struct {
	// Host is an address to listen on, or a lobby. Join is an invite. Either starts the match at once.
	Host, Join string
	// Players is how many a host waits for, or 0 for as many as conf.lua says.
	Players    int
	Conditions match.Conditions
	// Record, if set, gets the recording of a match that starts at once.
	Record io.Writer

	// Menu offers to host or join before the game starts, with Suggested as the invite.
	Menu      bool
	Suggested string
	// Page is the address of the game's page, in a browser.
	Page string
	// Fresh returns the setup of a match that does not start at once.
	Fresh func() (game.Setup, error)
	// Keep replaces the temporary folder, as the place for the recording of a match whose states differ.
	Keep func(recording []byte, player int) string

	deliver delivery // of a shipped game's crashes
}

// matchRequest is a match to be in: that of an invite, or else one's own.
type matchRequest struct {
	invite  string
	players int
}

// errCancelled is the end of a wait that the player has given up.
var errCancelled = errors.New("the player has stopped waiting")

// PlayOnline is Play for a run that may become a match.
func PlayOnline(ctx context.Context, setup game.Setup, cover Cover, o Online) error {
	return WithDevice(ctx, setup, func(ctx context.Context, device window.Device) error {
		ctx, ended := game.HoldEndHook(ctx)
		defer ended()
		r := &onlineRun{Online: o, ctx: ctx, device: device, cover: cover, base: setup}
		if o.Host == "" && o.Join == "" {
			return r.playAlone()
		}
		if _, err := r.playMatch(setup, matchRequest{o.Join, o.Players}); !errors.Is(err, errCancelled) {
			return err
		}
		return nil
	})
}

// onlineRun is all that happens in one window: the menu, play alone, the wait and the match.
type onlineRun struct {
	Online
	ctx    context.Context
	device window.Device
	cover  Cover
	base   game.Setup
	began  bool // whether a match has
	closed bool // whether the player has closed the window
}

// playAlone starts with the menu, if there is one, and goes back to it or to the game after a match that did not begin.
func (r *onlineRun) playAlone() error {
	setup, notice := r.base, ""
	for {
		wanted, alone, err := r.choose(notice)
		if alone {
			wanted, err = r.playUntilMatch(setup)
		}
		if wanted == nil || err != nil || r.ctx.Err() != nil {
			return err
		}
		if setup, err = r.Fresh(); err != nil {
			return err
		}
		farewell, err := r.playMatch(setup, *wanted)
		if _, failed := errors.AsType[*game.Failure](err); failed {
			farewell = err.Error()
		}
		switch notice = ""; {
		case r.began && farewell != "" && r.Page == "":
			return cmp.Or(err, r.tell(farewell))
		case r.began && farewell != "":
			return &game.Failure{Reason: farewell}
		case r.began || r.base.Pacing.Headless && !errors.Is(err, errCancelled):
			return err
		case r.ctx.Err() != nil || r.closed:
			return nil
		case !errors.Is(err, errCancelled):
			notice = err.Error()
		}
		if setup, err = r.Fresh(); err != nil {
			return err
		}
	}
}

// playUntilMatch returns the match that the game has asked for, if that is why it has ended.
func (r *onlineRun) playUntilMatch(setup game.Setup) (wanted *matchRequest, err error) {
	if err := watchForCrashes(&setup, r.deliver, nil); err != nil {
		return nil, err
	}
	setup.Online = func(invite string, players int) { wanted = &matchRequest{invite, players} }
	setup.Tools = append(setup.Tools, handOver{when: func() bool { return wanted != nil }})
	err = game.NewSession(setup, r.cover.over(r.device)).Run(r.ctx)
	return wanted, err
}

// handOver leaves the devices to the next run in the window.
type handOver struct {
	game.BaseTool
	when func() bool // nil for always
}

func (h handOver) End(g *game.Game) error {
	if h.when == nil || h.when() {
		g.KeepDevices()
	}
	return nil
}

// playMatch waits for the players and plays. It closes the setup's tools.
func (r *onlineRun) playMatch(setup game.Setup, w matchRequest) (farewell string, err error) {
	defer func() {
		if !r.began {
			err = cmp.Or(err, setup.CloseTools())
		}
	}()
	conf, err := readNetConf(r.ctx, setup.Files.Game)
	if err != nil {
		return "", err
	}
	own, err := netplay.CopyOf(setup.Files.Game)
	if err != nil {
		return "", err
	}
	_, unlabelled := fs.Stat(setup.Files.Game.FS, shipped.LabelFile)
	own.Built = unlabelled == nil
	ctx, closeRoom := context.WithCancel(context.WithoutCancel(r.ctx))
	defer closeRoom()
	var m *match.Match
	var invite string
	if w.invite != "" {
		m, err = r.join(&setup, conf, own, w.invite)
	} else {
		host := match.NewHost(own, netplay.TermsOf(&setup, cmp.Or(w.players, conf.players)), r.Conditions)
		host.Refused = func(reason string) { fmt.Fprintln(r.base.Console, "gamehost: a guest was refused:", reason) }
		m = host.Match
		invite, err = r.openRoom(ctx, conf, host)
	}
	if err != nil {
		return "", err
	}
	defer m.Close()
	if err := r.await(m, conf.title, invite); err != nil {
		return "", err
	}
	options := netplay.Options{Keys: conf.keys, Record: r.Record, Keep: r.Keep}
	if options.Keep == nil {
		options.Keep = keepTemporary
	}
	var side *netplay.Side
	if err := watchForCrashes(&setup, r.deliver, func(g *game.Game, sound bool) ([]byte, error) { return side.TakeCrash(g, sound) }); err != nil {
		return "", err
	}
	side, device, err := netplay.Attach(&setup, r.cover.over(r.device), m, options)
	if err != nil {
		return "", err
	}
	r.began = true
	err = game.NewSession(setup, device).Run(r.ctx)
	return side.Farewell, err
}

func (r *onlineRun) join(setup *game.Setup, conf netConf, own match.Copy, text string) (*match.Match, error) {
	invite, err := link.ParseInvite(text, conf.lobby)
	if err != nil {
		return nil, err
	}
	dial := func(ctx context.Context) (match.Link, error) { return link.Dial(ctx, invite, conf.Options) }
	return match.Join(dial, own, setup.Pacing.Ticks, setup.Pacing.Frames, r.Conditions), nil
}

// openRoom returns the invite as a player would pass it on.
func (r *onlineRun) openRoom(ctx context.Context, conf netConf, host *match.Host) (shown string, err error) {
	place, key := cmp.Or(r.Host, conf.lobby, fmt.Sprint(":", conf.port)), link.NewKey()
	if place == ownLobby && conf.lobby == "" {
		return "", errors.New("conf.lua names no lobby in t.net.lobby; give an address to wait on instead")
	} else if place == ownLobby {
		place = conf.lobby
	}
	if !link.IsLobby(place) {
		if place, conf.Port, err = listen(ctx, place, key); err != nil {
			return "", err
		}
	}
	invite, err := link.Open(ctx, place, key, conf.Options, host.Serve)
	if err != nil {
		return "", err
	}
	fmt.Fprintln(r.base.Console, "invite:", invite)
	if shown = invite.String(); invite.Lobby == conf.lobby {
		shown = invite.Code()
	}
	if r.Page != "" {
		shown = r.Page + link.PageMark + url.QueryEscape(shown)
	}
	return shown, nil
}

// await returns once the match can start.
func (r *onlineRun) await(m *match.Match, title, invite string) error {
	status := func() (text string, waiting bool) {
		ready, missing := m.Ready()
		if text = "Connecting"; missing > 0 {
			text = "Waiting for " + plural.Count(missing, "more player")
		}
		return text, !ready && m.Over() == nil
	}
	if !r.base.Pacing.Headless {
		if _, _, err := r.show(screen{name: "wait", title: title, invite: invite, status: status}); err != nil {
			return err
		}
	}
	for changed := m.Changed(); r.base.Pacing.Headless && r.ctx.Err() == nil; changed = m.Changed() {
		if _, waiting := status(); !waiting {
			break
		}
		select {
		case <-changed:
		case <-r.ctx.Done():
		}
	}
	if ready, _ := m.Ready(); ready {
		return nil
	} else if over := m.Over(); over != nil {
		return fmt.Errorf("cannot join: %s", cmp.Or(over.Reason, "the match is over"))
	}
	return errCancelled
}

func keepTemporary(recording []byte, player int) string {
	file, err := os.CreateTemp("", fmt.Sprintf("gamehost-player%d-*.rec", player))
	if err == nil {
		_, err = file.Write(recording)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Sprint("there is no recording: ", err)
	}
	return "this player's recording is " + file.Name()
}
