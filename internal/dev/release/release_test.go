package main

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gamehost/gamehost/internal/ship/runtimes"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEachArchiveHasEveryRuntimeAndAChecksum(t *testing.T) {
	r := release{version: "v1.2.3", platforms: runtimes.All, source: "../../..", compiled: t.TempDir()}
	for _, p := range r.platforms {
		command := filepath.Join(r.compiled, p.String(), commandFolder)
		must(t, os.MkdirAll(command, 0o777))
		must(t, os.WriteFile(filepath.Join(command, p.Program()), []byte("the command for "+p.String()), 0o666))
		for _, name := range p.Files() {
			must(t, os.WriteFile(filepath.Join(r.compiled, p.String(), name), []byte(p.String()), 0o666))
		}
	}
	out := t.TempDir()
	must(t, r.write(out))

	sums, err := os.ReadFile(filepath.Join(out, "SHA256SUMS"))
	must(t, err)
	archives, _ := fs.Glob(os.DirFS(out), "gamehost-*")
	if len(archives) != len(runtimes.All)-1 {
		t.Error("the archives are", archives)
	}
	for _, name := range archives {
		data, err := os.ReadFile(filepath.Join(out, name))
		must(t, err)
		if !strings.Contains(string(sums), fmt.Sprintf("%x  %s\n", sha256.Sum256(data), name)) {
			t.Error("SHA256SUMS is wrong about", name)
		}
	}

	z, err := zip.OpenReader(filepath.Join(out, "gamehost-v1.2.3-windows-amd64.zip"))
	must(t, err)
	defer z.Close()
	for name, want := range map[string]string{
		"gamehost.exe": "the command for windows-amd64", "runtimes/windows-amd64/gamehost.exe": "windows-amd64",
		"runtimes/VERSION": "v1.2.3", "runtimes/macos-arm64/gamehost": "macos-arm64",
		"runtimes/windows-arm64/gamehost.exe": "windows-arm64", "runtimes/web/wasm_exec.js": "web", "gamehost-notices.txt": "Apache",
		"docs/images/rewind.gif": "GIF", "examples/playground/main.lua": "love.draw",
	} {
		if got, err := fs.ReadFile(z, "gamehost-v1.2.3-windows-amd64/"+name); !strings.Contains(string(got), want) {
			t.Errorf("%s holds %.40q (%v), want %q", name, got, err, want)
		}
	}
}
