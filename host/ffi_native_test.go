//go:build linux || darwin

package host_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gamehost/gamehost/host"
)

func compileSample(t *testing.T) string {
	library := filepath.Join(t.TempDir(), "libsample.so")
	if output, err := exec.Command("cc", "-shared", "-fPIC", "-pthread", "-o", library, "testdata/native/sample.c").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return library
}

func TestANativeLibraryIsCalledInPlayAndNotInAReplay(t *testing.T) {
	game, err := host.Open("testdata/native/game")
	must(t, err)
	want := readText(t, "testdata/native/game.out")
	if got := playHeadless(t, game, host.Options{Ticks: 5, Args: []string{compileSample(t)}}); got.stdout != want {
		t.Errorf("%v\n%s%s", got.err, got.stdout, got.stderr)
	}

	o := host.Options{Ticks: 5, Args: []string{compileSample(t)}, Record: filepath.Join(t.TempDir(), "play.rec")}
	if got := playHeadless(t, game, o); got.stdout != want || !strings.Contains(got.stderr, "a thread of its own") {
		t.Errorf("while recording: %v\n%s%s", got.err, got.stdout, got.stderr)
	}
	must(t, os.Remove(o.Args[0]))
	if got := replayHeadless(t, game, o.Record); got.err != nil || got.stdout != want || strings.Contains(got.stderr, "error") {
		t.Errorf("in the replay: %v\n%s%s", got.err, got.stdout, got.stderr)
	}
}

func TestVerifyCallsNoNativeCode(t *testing.T) {
	made := filepath.Join(t.TempDir(), "made")
	game := gameOf(t, "main.lua", `local ffi = require("ffi") ffi.cdef("int mkdir(const char *, int);") ffi.C.mkdir([[`+made+`]], 448)`)
	var stderr lockedBuffer
	_, err := game.Verify(t.Context(), host.VerifyOptions{Ticks: 1, Stderr: &stderr})
	if _, absent := os.Stat(made); absent == nil || !strings.Contains(stderr.String(), "native libraries are not called") {
		t.Errorf("%v, %v\n%s", absent, err, stderr.String())
	}
}

func TestVerifyTellsAGameThatItHasNoTerminal(t *testing.T) {
	game := gameOf(t, "main.lua", `local ffi = require("ffi") ffi.cdef("int isatty(int);") assert(ffi.C.isatty(1) == 0)`)
	_, err := game.Verify(t.Context(), host.VerifyOptions{Ticks: 3, Rollback: 1})
	must(t, err)
}
