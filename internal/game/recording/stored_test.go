package recording_test

import (
	"os"
	"strings"
	"testing"

	"github.com/gamehost/gamehost/host"
	"github.com/gamehost/gamehost/internal/base/portable"
)

// The files in testdata are like those that users have, and are never recorded anew.
// TestStoredRecordingsReplay also runs on other architectures; see .ci/run.
func TestStoredRecordingsReplay(t *testing.T) {
	if portable.Fuses() && os.Getenv("GAMEHOST_TEST_EXACT") == "" {
		t.Skip(portable.FusesWarning)
	}
	const scene = "../../../host/testdata/replay/scene"
	for name, path := range map[string]string{
		"version1": scene, "version1-graphics": "testdata/graphics", "version1-standin": "testdata/standin",
		"version1-ownloop": "testdata/ownloop", "version2": scene, "version2-outside": "testdata/outside", "version2-ffi": "testdata/ffi",
		"version2-early": "testdata/early", "version2-strict": "testdata/strict",
	} {
		t.Run(name, func(t *testing.T) {
			game, err := host.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			stem := "testdata/" + name
			var got strings.Builder
			if err := game.Replay(t.Context(), stem+".rec", host.ReplayOptions{Headless: true, Stdout: &got, Stderr: &got}); err != nil {
				t.Fatalf("%v\n%s", err, &got)
			}
			if want, _ := os.ReadFile(stem + ".out"); got.String() != string(want) {
				t.Errorf("got\n%swant\n%s", &got, want)
			}
		})
	}
}
