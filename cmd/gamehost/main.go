// Gamehost plays LÖVE games on a fixed-timestep loop. Run "gamehost help" for its commands.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"runtime/pprof"

	"github.com/spf13/cobra"

	"github.com/gamehost/gamehost/host"
	"github.com/gamehost/gamehost/internal/base/memory"
	"github.com/gamehost/gamehost/internal/player"
)

func main() { os.Exit(execute()) }

func execute() int {
	memory.TuneCollector()
	log.SetOutput(io.Discard) // the FLAC decoder logs remarks about files that it reads well
	if path := os.Getenv("GAMEHOST_CPU_PROFILE"); path != "" {
		stop, err := profileHost(path)
		if err != nil {
			return host.Status(os.Stderr, err)
		}
		defer stop()
	}
	return host.Status(os.Stderr, rootCommand().ExecuteContext(player.UntilSignal()))
}

// profileHost profiles gamehost's own Go code, where --profile is for a game's Lua.
func profileHost(path string) (stop func(), err error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return nil, fmt.Errorf("GAMEHOST_CPU_PROFILE: %w", err)
	}
	return func() {
		pprof.StopCPUProfile()
		file.Close()
	}, pprof.StartCPUProfile(file)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "gamehost",
		Short: "Play LÖVE games on a fixed-timestep loop",
		Long: `Play LÖVE 11 games, unmodified, on a fixed-timestep loop.

GAME is a main.lua, any other .lua file (its folder is the game), a folder,
or a .love or .zip archive.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,

		PersistentPreRunE: handOverIfInexact,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see \"%s --help\"", err, cmd.CommandPath())
	})
	root.AddCommand(runCommand(), replayCommand(), inspectCommand(), verifyCommand(), traceCommand(), buildCommand(), serveCommand(), lobbyCommand())
	root.AddCommand(newCommand(), checkCommand(), testCommand(), inputsCommand(), exploreCommand(), renderCommand(), debugCommand(), vscodeCommand())
	return root
}

// arguments insists on the named arguments, and no others.
func arguments(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s is missing; usage: %s", names[len(args)], cmd.UseLine())
		case len(args) > len(names):
			return fmt.Errorf("unexpected argument %q; usage: %s", args[len(names)], cmd.UseLine())
		}
		return nil
	}
}

// beforeDash leaves what follows "--" to the game.
func beforeDash(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			args = args[:dash]
		}
		return check(cmd, args)
	}
}

// withGame opens a game for the length of use.
func withGame(path string, use func(*host.Game) error) error {
	game, err := host.Open(path)
	if err != nil {
		return err
	}
	defer game.Close()
	return use(game)
}
