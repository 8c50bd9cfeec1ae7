package reloader_test

import (
	"strings"
	"testing"

	"github.com/gamehost/gamehost/internal/lua/reloader"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// An edit is a file with «old|new» where its two versions differ. The game runs play before the
// reload, and then the expressions of want must all be true.
type edit struct{ name, file, play, want string }

var edits = []edit{
	{"an edited constant changes and a counter stays",
		`local SPEED = «200|300» local score = 0
		function add() score = score + 1 end function get() return SPEED, score end`,
		`add() add()`, `get() == 300; select(2, get()) == 2`},
	{"an edited start value replaces the live one", `score = «0|5»`, `score = 40`, `score == 5`},
	{"another way to write the same value changes nothing",
		`«|local START = 3» lives = «3|START» half = lives / 2`, `lives, half = 1, 0`, `lives == 1; half == 0`},
	{"functions go on sharing a local",
		`local n = 0 function add() n = n + «1|10» end function get() return n end`, `add()`, `add() or get() == 11`},
	{"new code captures a local that no old code did",
		`local secret = 7 local other = 1 function get() return «other|secret» end`, ``, `get() == 7`},
	{"a new function shares the live local",
		`local n = 0 function add() n = n + 1 end «|function get() return n end»`, `add()`, `add() or get() == 2`},
	{"shadowed locals stay apart",
		`local x = «1|2» function a() return x end local x = 10 function b() x = x + 1 return x end`, `b()`, `a() == 2; b() == 12`},
	{"locals of a do block are kept",
		`do local n = 0 local STEP = «1|5» function count() n = n + STEP return n end end`, `count()`, `count() == 6`},
	{"derived values follow",
		`local W = «100|200» local HALF = W / 2 ball = {x = 5, limit = HALF + 1}`, `ball.x = 9`, `ball.limit == 101; ball.x == 9`},
	{"a value from an edited helper follows",
		`local function scaled(x) return x * «2|3» end size = scaled(10)`, ``, `size == 30`},
	{"nested tables change field by field and in place",
		`config = {speed = «200|300», jump = {height = «5|6», used = 0}, «old = 1|new = 2»}`,
		`held = config.jump held.used = 3`, `config.speed == 300; held.height == 6; held.used == 3; config.old == nil; config.new == 2`},
	{"a field does not follow the game's own changes",
		`paddle = {x = 1} ball = {x = paddle.x, speed = «1|2»}`, `paddle.x, ball.x = 50, 7`, `ball.x == 7; ball.speed == 2`},
	{"a table with computed keys is merged", `local K = "k" t = {[K] = «1|2», n = 0}`, `t.n = 4`, `t.k == 2; t.n == 4`},
	{"a list keeps what the game added", `enemies = {} colour = {1, «0|1», 0}`, `enemies[1] = "a"`, `#enemies == 1; colour[2] == 1`},
	{"a list of another length starts afresh",
		`names = {"a", «"b"|"c", "d"», picked = 0} count = #names`, `held = names held.picked = 2`, `table.concat(held) == "acd"; held.picked == 2; count == 3`},
	{"an untouched loop does not run again",
		`stars = {} for i = 1, 3 do table.insert(stars, math.random()) end x = «1|2»`, `first = stars[1]`, `#stars == 3; stars[1] == first`},
	{"an edited loop does not double its list", `stars = {} for i = 1, «3|5» do table.insert(stars, i) end`, ``, `#stars == 5`},
	{"a loop follows its bound", `grid = {} local N = «4|2» for i = 1, N do grid[i] = {} end`, ``, `#grid == 2`},
	{"an index follows its table",
		`local defs = {{id = "a", hp = «1|2»}} hp = {} for _, d in ipairs(defs) do hp[d.id] = d.hp end`, ``, `hp.a == 2`},
	{"top-level calls are not repeated",
		`runs = (runs or 0) + 1 local world = make() seed = math.random() function f() return «1|2» end`,
		`before = seed`, `runs == 1; made == 1; seed == before; f() == 2`},
	{"a timer is not set twice", `local RATE = «1|2» make(RATE, function() end)`, ``, `made == 1`},
	{"a new statement runs once", `x = 1 «|make()»`, ``, `made == 1`},
	{"stored functions get their new code",
		`local function hit() return «1|2» end handlers = {hit = hit} function start() timer = function() return «"a"|"b"» end end`,
		`start() copy = handlers.hit`, `copy() == 2; timer() == "b"`},
	{"a closure keeps the locals of its maker",
		`function counter() local n = 0 return function() n = n + «1|10» return n end end`, `c = counter() c()`, `c() == 11`},
	{"a closure that lacks a local keeps working",
		`function maker(a, b) return function() return «a|b» end end`, `f = maker(1, 2)`, `f() == 1; maker(1, 2)() == 2`},
	{"a callback is not mistaken for one added before it",
		`function start() «|on(1, function() return "new" end)» on(2, function() return «"x"|"y"» end) end`,
		`function on(_, f) stored = f end start()`, `stored() == "y"`},
	{"a suspended coroutine finishes in its old code",
		`function task() local a = 1 coroutine.yield() «return a|local b, c = 2, {} return b» end`,
		`co = coroutine.wrap(task) co()`, `co() == 1`},
	{"a wrapped function changes inside its wrapper",
		`function update() return «1|2» end`, `local inner = update function update() return inner() + 10 end`, `update() == 12`},
	{"deleted functions and constants go", `«function f() end DEBUG = true|» x = 1`, ``, `f == nil; DEBUG == nil`},
	{"a deleted variable stays if the game uses it", `«score = 0 lives = 3|» function reset() lives = 3 end`, `score = 2`, `score == 2; lives == 3`},
	{"deleting a redefinition uncovers the first", `function f() return 1 end «function f() return 2 end|»`, ``, `f() == 1`},
	{"a later assignment still wins", `speed = «1|2» speed = 9`, ``, `speed == 9`},
	{"a module keeps its table",
		`local M = {count = 0} function M.add() M.count = M.count + «1|10» end «|function M.get() return M.count end» return M`,
		`result.add()`, `result.add() or result.get() == 11`},
	{"a returned constructor changes in place", `return {speed = «1|2», used = 0}`, `result.used = 1`, `result.speed == 2; result.used == 1`},
	{"a returned number is replaced for require", `return «1|2»`, `package.loaded.file = result`, `package.loaded.file == 2`},
	{"instances get new and changed methods",
		`local P = {} P.__index = P P.speed = «1|2» function P.new() return setmetatable({x = 0}, P) end
		function P:move() self.x = self.x + self.speed * «1|10» end «|function P:where() return self.x end» return P`,
		`p = result.new() p:move()`, `p:move() or p:where() == 21`},
	{"a class made by a call keeps its identity",
		`P = class{speed = «1|2», get = function(self) return self.speed end} function P:twice() return 2 * self:get() end`,
		`p = setmetatable({}, P)`, `p:twice() == 4; getmetatable(p) == P; P.__index == P`},
	{"a class that copied its parent gets a method added there",
		`Base = {} function Base.f() end function Base.g() end «|function Base.new() return 1 end»`,
		`kid = {f = Base.f, g = print} own = {f = Base.f, g = Base.g, new = 5} stranger = {f = print, g = print} part = {f = Base.f}`,
		`kid.new() == 1; own.new == 5; stranger.new == nil; part.new == nil`},
	{"a parent does not get a method added to its copy",
		`Base = {} function Base.f() end function Base.g() end Kid = {f = Base.f} function Kid.g() end «|function Kid.new() end»`,
		``, `Kid.new; Base.new == nil`},
	{"members behind __newindex are set through it",
		`P = hidden() function P.f() return «1|2» end P.n = «1|2» «function P.gone() end|function P.g() return 3 end»`,
		``, `members.f() == 2; members.g() == 3; members.n == 2; members.gone == nil; next(P) == nil`},
	{"an object made with another argument keeps its other fields",
		`local function new(speed) return {speed = speed, x = 0} end p = new(«1|2»)`, `p.x = 5`, `p.speed == 2; p.x == 5`},
	{"another shared table is referred to and not copied",
		`a, b = {n = 1}, {n = 2} local function new(skin) return {skin = skin} end p = new(«a|b»)`, ``, `p.skin == b; a.n == 1`},
	{"several results are assigned together", `local function two(n) return n, n end local a, b = two(«1|2») sum = a + b`, ``, `sum == 4`},
	{"a file with its own environment keeps it", `env = {} setfenv(1, env) x = «1|2»`, ``, `env.x == 2; x == nil`},
	{"an edited block uses its own locals", `local a, b = 1, 2 if a then local c = «1|5» for i = 1, 2 do total = b + c + i end end`, ``, `total == 9`},
}

const editHelpers = `
	function make() made = (made or 0) + 1 return {} end
	function class(c) c.__index = c return setmetatable(c, {__call = function() end}) end
	function hidden() members = {} return setmetatable({}, {__index = members, __newindex = members}) end`

func versions(file string) (old, next string) {
	for {
		same, rest, differs := strings.Cut(file, "«")
		if old, next = old+same, next+same; !differs {
			return old, next
		}
		var before, after string
		before, rest, _ = strings.Cut(rest, "|")
		after, file, _ = strings.Cut(rest, "»")
		old, next = old+before, next+after
	}
}

type editedGame struct {
	*testing.T
	*reloader.Reloader
	s *vm.State
}

func startEdited(t *testing.T, file, play string) editedGame {
	s := vm.New(vm.Options{})
	t.Cleanup(s.Close)
	g := editedGame{t, reloader.New(s), s}
	g.do(editHelpers)
	g.start(file, play)
	return g
}

func (g editedGame) start(file, play string) {
	t, s := g.T, g.s
	chunk, err := g.Load([]byte(file), "file.lua")
	if err != nil {
		t.Fatal(err)
	}
	results, err := s.Call(chunk, vm.String("file"))
	if err != nil {
		t.Fatal(err)
	} else if len(results) > 0 {
		s.Globals().SetField("result", results[0])
	}
	g.do(play)
}

func (g editedGame) do(source string) []vm.Value {
	g.Helper()
	chunk, err := g.s.Load([]byte(source), source)
	if err != nil {
		g.Fatal(err)
	}
	results, err := g.s.Call(chunk)
	if err != nil {
		g.Fatal(err)
	}
	return results
}

func (g editedGame) expect(truths string) {
	g.Helper()
	for truth := range strings.SplitSeq(truths, ";") {
		if !vm.Truthy(g.do("return " + truth)[0]) {
			g.Errorf("not true: %s", truth)
		}
	}
}

func (g editedGame) reload(source string) {
	g.Helper()
	if _, err := g.Reload([]byte(source), "file.lua"); err != nil {
		g.Fatal(err)
	}
}

func TestReloadKeepsStateAndTakesEdits(t *testing.T) {
	for _, e := range edits {
		t.Run(e.name, func(t *testing.T) {
			old, next := versions(e.file)
			g := startEdited(t, old, e.play)
			g.reload(next)
			g.reload("-- moving every line changes nothing\n" + next)
			g.expect(e.want)
		})
	}
}

func TestAFailedReloadChangesNothing(t *testing.T) {
	old, next := versions(`local speed = «1|2» config = {a = «1|2»} list = {} «function gone() end|fresh = math.random()»
		function get() return speed + «0|10» end «|table.insert(list, 1) make()»`)
	for _, mistake := range []string{" error('no')", " end", " config.b.c = 1"} {
		g := startEdited(t, old, ``)
		generator := g.s.LuaGeneratorState()
		if _, err := g.Reload([]byte(next+mistake), "file.lua"); err == nil || !strings.HasPrefix(err.Error(), "file.lua:2: ") {
			t.Errorf("with%s the error is %v", mistake, err)
		}
		g.expect(`get() == 1; config.a == 1; #list == 0; gone; fresh == nil; made == nil`)
		if g.s.LuaGeneratorState() != generator {
			t.Error("math.random has moved on")
		}
		g.reload(next)
		g.expect(`get() == 12; config.a == 2; #list == 1; gone == nil; made == 1`)
	}
}

func TestErrorsNameTheNewLines(t *testing.T) {
	g := startEdited(t, `function f() error("x") end`, ``)
	g.reload("\n\nfunction f() error('x') end")
	g.expect(`select(2, pcall(f)) == "file.lua:3: x"`)
}
