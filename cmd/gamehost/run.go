package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gamehost/gamehost/host"
	"github.com/gamehost/gamehost/loop"
)

func runCommand() *cobra.Command {
	var (
		options host.Options
		seed    int64
		jit     jitFlag
	)
	cmd := &cobra.Command{
		Use:   "run [flags] GAME [-- ARGS]",
		Short: "Play a game",
		Example: `  gamehost run main.lua
  gamehost run --headless --ticks 600 --input keys.txt mygame`,
		Args: beforeDash(arguments("GAME")),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	overrides := addLoopFlags(cmd)
	flags.BoolVar(&options.Headless, "headless", false, "no window or sound; a simulated clock that runs flat out")
	addRendererFlag(cmd, &options.Renderer)
	flags.BoolVar(&options.Realtime, "realtime", false, "with --headless: keep the real clock")
	flags.Float64Var(&options.FrameRate, "frame-rate", 0, "simulate a clock with `HZ` frames a second")
	flags.StringVar(&options.FrameTimes, "frame-times", "", "simulate a clock with the frame lengths in `FILE`, in milliseconds")
	flags.Int64Var(&options.Ticks, "ticks", 0, "quit after `N` ticks")
	flags.Int64Var(&options.Frames, "frames", 0, "quit after `N` frames, drawn or not")
	flags.Int64Var(&seed, "seed", 0, "pin the random generators, os.time, os.date and os.clock with `N`")
	flags.StringVar(&options.Input, "input", "", "play the events in `FILE`, one \"TICK EVENT ARGS\" a line")
	flags.StringVar(&options.Screenshot, "screenshot", "", "save the last frame as the PNG `FILE`")
	flags.StringVar(&options.SaveDir, "save-dir", "", "keep saves in `DIR` instead of LÖVE's own place")
	flags.StringVar(&options.Trace, "trace", "", "log the time of each tick and draw to `FILE`")
	flags.StringVar(&options.Record, "record", "", "write a recording to `FILE`, for \"gamehost replay\"")
	flags.StringVar(&options.Profile, "profile", "", "print the Lua functions that took the most time, and write a pprof profile to `FILE`")
	flags.BoolVar(&options.Watch, "watch", false, "reload files as they are saved, keeping the game's state; F5 restarts")
	addHistoryFlag(cmd, &options.History)
	flags.BoolVar(&options.Debug, "debug", false, "show the overlay: timings, physics outlines, pause and step; F3 hides it")
	applyOnline := addOnlineFlags(cmd, &options)
	jit.addTo(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := errors.Join(overrides.validate(), aboveZero(flags, "ticks", "frames", "frame-rate", "history", "players")); err != nil {
			return err
		}
		if flags.Changed("seed") {
			options.Seed = &seed
		}
		applyOnline()
		options.Loop, options.Args = overrides.apply, args[1:]
		return jit.withGame(args[0], func(game *host.Game) error { return game.Run(cmd.Context(), options) })
	}
	return cmd
}

func addRendererFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(name, "renderer", "auto", "draw with `NAME`: auto, ebitengine, gl or software")
	choices := cobra.FixedCompletions([]string{"auto", "ebitengine", "gl", "software"}, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("renderer", choices))
}

// aboveZero refuses a 0 that was typed, since to the host it would mean that the flag is absent.
func aboveZero(flags *pflag.FlagSet, names ...string) error {
	for _, name := range names {
		if flag := flags.Lookup(name); flag.Changed && flag.Value.String() == "0" {
			return fmt.Errorf("--%s is 0; expected a number above 0", name)
		}
	}
	return nil
}

// loopFlags are the flags that override t.loop.
type loopFlags struct {
	set        *pflag.FlagSet
	mode, draw string
	maxFrame   float64
	values     loop.Config
}

// loopFlagNames maps each setting to its flag.
var loopFlagNames = map[string]string{
	"mode": "loop", "rate": "tick-rate", "maxframe": "max-frame", "maxfps": "max-fps", "draw": "draw", "threaded": "threaded",
}

func addLoopFlags(cmd *cobra.Command) *loopFlags {
	f, usual := &loopFlags{set: cmd.Flags()}, loop.DefaultConfig()
	f.set.StringVar(&f.mode, "loop", string(usual.Mode), "the loop's `MODE`: fixed or variable")
	f.set.IntVar(&f.values.Rate, "tick-rate", usual.Rate, "`N` ticks a second, from 1 to 1000")
	f.set.Float64Var(&f.maxFrame, "max-frame", usual.MaxFrame.Seconds(), "how many `SECONDS` of one frame count")
	f.set.Float64Var(&f.values.MaxFPS, "max-fps", 0, "at most `N` frames a second; 0 leaves it to vsync")
	f.set.StringVar(&f.draw, "draw", string(usual.Draw), "`WHEN` to draw: auto, frame or tick")
	f.set.BoolVar(&f.values.Threaded, "threaded", false, "tick on time however slow the renderer is")
	f.set.BoolVar(&f.values.Smooth, "smooth", false, "blend between ticks for a game that ignores alpha")
	for name, choices := range map[string][]string{"loop": {"fixed", "variable"}, "draw": {"auto", "frame", "tick"}} {
		cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
	}
	return f
}

func (f *loopFlags) apply(c *loop.Config) {
	f.set.Visit(func(flag *pflag.Flag) {
		switch flag.Name {
		case "loop":
			c.Mode = loop.Mode(f.mode)
			c.Threaded = c.Threaded && c.Mode == loop.Fixed
		case "tick-rate":
			c.Rate = f.values.Rate
		case "max-frame":
			c.MaxFrame = loop.Seconds(f.maxFrame)
		case "max-fps":
			c.MaxFPS = f.values.MaxFPS
		case "draw":
			c.Draw = loop.DrawPolicy(f.draw)
		case "threaded":
			c.Threaded = f.values.Threaded
		case "smooth":
			c.Smooth = f.values.Smooth
		}
	})
}

func (f *loopFlags) validate() error {
	config := loop.DefaultConfig()
	f.apply(&config)
	if wrong, ok := errors.AsType[*loop.SettingError](config.Validate()); ok {
		wrong.Setting = "--" + loopFlagNames[wrong.Setting]
		return wrong
	}
	return nil
}
