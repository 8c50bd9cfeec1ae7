package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gamehost/gamehost/internal/base/outfile"
	"github.com/gamehost/gamehost/internal/ship/shipped"
	"github.com/gamehost/gamehost/internal/tools/vscode"
)

func vscodeCommand() *cobra.Command {
	var output, editor string
	cmd := &cobra.Command{
		Use:   "vscode [flags]",
		Short: "Make F5 in VS Code debug a game",
		Long:  "Install a VS Code extension whose debugger is this program. Run it again if you move gamehost.",
		Args:  arguments(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			program, err := shipped.Executable()
			if err != nil {
				return err
			}
			extension, err := vscode.Pack(program)
			if err != nil {
				return err
			}
			if output != "" {
				return outfile.Extension.Write(output, extension)
			}
			return installExtension(cmd.Context(), editor, extension)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "only write the extension, as a .vsix `FILE`")
	cmd.Flags().StringVar(&editor, "editor", "code", "the editor's `COMMAND`, such as codium")
	return cmd
}

func installExtension(ctx context.Context, editor string, extension []byte) error {
	dir, err := os.MkdirTemp("", "gamehost-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "gamehost.vsix")
	if err := os.WriteFile(path, extension, 0o600); err != nil {
		return err
	}
	install := exec.CommandContext(ctx, editor, "--install-extension", path, "--force")
	install.Stdout, install.Stderr = os.Stdout, os.Stderr
	if err := install.Run(); err != nil {
		return fmt.Errorf(`%w; name your editor's command with --editor, or write the extension with -o gamehost.vsix, and choose "Install from VSIX" in the editor`, err)
	}
	return nil
}
