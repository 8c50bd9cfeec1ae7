package reloader_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gamehost/gamehost/internal/lua/vm"
)

// manyTiles makes a constructor too large to be a step for each field.
var manyTiles = strings.Repeat("1, ", 200)

// In these, play is what the game does as it loads.
var refusedEdits = []edit{
	{"numbers that became tiles", `return {data = {«1|2», 1}}`, `result.data[1] = {id = 1}`, `result.data[1].id == 1`},
	{"a large grid that became rows", `return {data = {` + manyTiles + `«1|2»}}`, `result.data = {{}}`, `result.data[201] == nil`},
	{"another part of a converted map", `return {x = «1|2», data = {1}}`, `result.data[1] = {}`, `result.x == 1`},
	{"numbers that were scaled", `colour = {«255|128», 0}`, `colour[1] = colour[1] / 255`, `colour[1] == 1`},
	{"a name that became an object", `local M = {sheet = «"a"|"b"»} function M.f() end return M`, `result.sheet = {}`, `type(result.sheet) == "table"`},
	{"a raw item among objects", `foes = {{x = 1}«|, {x = 2}»}`, `setmetatable(foes[1], {})`, `#foes == 1`},
	{"a list that its own file converts", `grid = {«1|3», 2} for i, id in ipairs(grid) do grid[i] = {id = id} end`, ``, `grid[1].id == 1; grid[2].id == 2`},
	{"a statement that spawned", `all = {} local function spawn(x) all[#all + 1] = {x = x} end spawn(«1|2»)`, ``, `#all == 1; all[1].x == 1`},
	{"a definition that spawned", `all = {} local function spawn(x) local e = {x = x} all[e] = true return e end boss = spawn(«1|2»)`, ``, `boss.x == 1; next(all) == boss; next(all, boss) == nil`},
	{"a body that the game has kept", `body = newBody(«1|2»)`, `held = body`, `bodies[1]; not bodies[2]`},
}

var removingEdits = []edit{
	{"an edited definition", `local body = newBody(«1|2»)`, ``, `not bodies[1]; bodies[2]`},
	{"an edited statement", `newBody(«1|2») newBody(3)`, ``, `not bodies[1]; bodies[2]; bodies[3]`},
	{"a deleted definition", `«local body = newBody(1)|» x = 1`, ``, `not bodies[1]`},
	{"a field", `ball = {body = newBody(«1|2»), other = newBody(3)}`, ``, `not bodies[1]; bodies[2]; bodies[3]`},
	{"a loop", `local all = {} for i = «1, 2|3, 4» do all[i - «0|2»] = newBody(i) end`, ``, `not bodies[1]; not bodies[2]; bodies[4]`},
}

// startWithBodies offers newBody(id), whose objects stay listed in bodies until they are removed.
func startWithBodies(t *testing.T, e edit) (g editedGame, next string) {
	old, next := versions(e.file)
	g = startEdited(t, "", "bodies = {false, false, false, false}")
	bodies, _ := vm.AsTable(g.s.Globals().Field("bodies"))
	g.s.Globals().SetField("newBody", g.s.NewFunction(func(c vm.Call) int {
		id, body := c.Int(1), g.s.NewUserdata("body", vm.Table{})
		bodies.SetAt(id, vm.Bool(true))
		g.Made(body, func() { bodies.SetAt(id, vm.Bool(false)) })
		c.Push(body)
		return 1
	}))
	g.start(old, e.play)
	g.Idle()
	return g, next
}

func TestAnEditThatCannotBeRightIsRefused(t *testing.T) {
	for _, e := range refusedEdits {
		t.Run(e.name, func(t *testing.T) {
			g, next := startWithBodies(t, e)
			if _, err := g.Reload([]byte(next), "file.lua"); err == nil || !strings.Contains(err.Error(), "needs a restart") {
				t.Errorf("the error is %v", err)
			}
			g.expect(e.want)
		})
	}
}

func TestAnEditRemovesWhatTheOldStepMade(t *testing.T) {
	for _, e := range removingEdits {
		t.Run(e.name, func(t *testing.T) {
			g, next := startWithBodies(t, e)
			g.reload(next)
			g.expect(e.want)
		})
	}
}

func TestADeletedStatementIsReported(t *testing.T) {
	g := startEdited(t, "print('')\nmake()", "")
	if done, err := g.Reload([]byte("x = 1"), "file.lua"); err != nil || !slices.Equal(done.Lingering, []int{2}) {
		t.Errorf("got %v, %v", done, err)
	}
}
