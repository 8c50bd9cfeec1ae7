package coverage

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gamehost/gamehost/internal/lua/reloader"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

const script = `local speed, unused = 2
local hero = {
  x = 1,
  move = function(self) self.x = self.x + speed end,
}
function hero:stop()
  self.x = 0
end
local function twice(f)
  for _ = 1, 2 do
    f(hero)
  end
end
if speed > 5 then
  speed = 5
else
  twice(hero.move)
end
Names = { "a", "b" }
for i, name in ipairs(Names) do
  if i > 2 then
    print(name)
  end
end
return hero`

func TestAReloaderDoesNotChangeTheCounts(t *testing.T) {
	var reports []string
	for _, reloads := range []bool{false, true} {
		tally, err := New(fstest.MapFS{"main.lua": {Data: []byte(script)}})
		if err != nil {
			t.Fatal(err)
		}
		lua := vm.New(vm.Options{})
		counted, load, name := lua.Cover(), lua.Load, "@main.lua"
		if reloads {
			load, name = reloader.New(lua).Load, "main.lua"
		}
		chunk, err := load([]byte(script), name)
		if err == nil {
			_, err = lua.Call(chunk)
		}
		if lua.Close(); err != nil {
			t.Fatal(err)
		}
		tally.Add(counted.Files[0])
		var summary strings.Builder
		if err := tally.WriteSummary(&summary, 9); err != nil || !strings.Contains(summary.String(), " 7 15 22\n") {
			t.Error(err, &summary)
		}
		reports = append(reports, string(tally.LCOV("")))
	}
	if reports[0] != reports[1] {
		t.Errorf("plain:\n%s\nunder a Reloader:\n%s", reports[0], reports[1])
	}
}
