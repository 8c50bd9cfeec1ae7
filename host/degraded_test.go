package host_test

import (
	"strings"
	"testing"

	"github.com/gamehost/gamehost/host"
)

func TestARequestThatCannotBeMetWarnsOnceAndPlaysOn(t *testing.T) {
	t.Parallel()
	for name, arguments := range map[string]string{
		"love.filesystem.setFused": "(true)",
		"love.system.vibrate":      "()",
	} {
		got := playHeadless(t, gameOf(t, "main.lua", "function love.update() "+name+arguments+" end"), host.Options{Ticks: 3})
		if got.err != nil || strings.Count(got.stderr, "warning: "+name) != 1 {
			t.Errorf("%s: %v\n%s", name, got.err, got.stderr)
		}
	}
}

func TestAMisspeltBodyTypeWarnsAndPlaysOn(t *testing.T) {
	t.Parallel()
	got := playHeadless(t, gameOf(t, "main.lua", `love.physics.newBody(love.physics.newWorld()):setType("floaty")`), host.Options{Ticks: 1})
	if got.err != nil || !strings.Contains(got.stderr, "warning: Body:setType did nothing: Invalid Body type 'floaty'") {
		t.Errorf("%v\n%s", got.err, got.stderr)
	}
}
