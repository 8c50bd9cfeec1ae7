package gametest

import (
	"embed"
	"fmt"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/reloader"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

//go:embed *.lua
var scripts embed.FS

// Harness is the Lua side of testing, in one start of a game. See test.lua.
type Harness struct {
	game   *game.Game
	locals *reloader.Reloader // which keeps hold of file-level locals
	host   vm.Table
	lua    vm.Table
	err    error
}

// NewHarness joins a game that has run no Lua yet.
func NewHarness(g *game.Game) *Harness {
	h := &Harness{game: g, locals: reloader.New(g.Lua), host: g.Lua.NewTable(0, 0)}
	g.Loader = h.locals
	h.offer("getLocal", h.getLocal)
	h.offer("setLocal", h.setLocal)
	for _, name := range []string{"post", "screenshot", "replay"} {
		h.offer(name, func(c vm.Call) int { return c.Raise(vm.String("only a test can send input or compare pictures")) })
	}
	parts := append(append([]vm.Value{h.host.Value()}, h.run("compare")...), h.run("carry")...)
	if results := h.run("test", parts...); h.err == nil {
		h.lua, _ = vm.AsTable(results[0])
		g.Lua.Registry().SetField("tests", results[0]) // or a sweep would take the waiting test for dead
	}
	return h
}

func (h *Harness) offer(name string, fn vm.Func) { h.host.SetField(name, h.game.Lua.NewFunction(fn)) }

func (h *Harness) run(script string, args ...vm.Value) (results []vm.Value) {
	source, _ := scripts.ReadFile(script + ".lua")
	chunk, err := h.game.Lua.Load(source, vm.HostChunk+" "+script+"]")
	if err == nil {
		results, err = h.game.Lua.Call(chunk, args...)
	}
	if err != nil {
		h.err = err
	}
	return results
}

// call returns exactly three values.
func (h *Harness) call(name string, args ...vm.Value) (results [3]vm.Value, err error) {
	if h.err != nil {
		return results, h.err
	}
	returned, err := h.game.Lua.Call(h.lua.Field(name), args...)
	results = [3]vm.Value{vm.Nil, vm.Nil, vm.Nil}
	copy(results[:], returned)
	return results, err
}

// open runs the top level of a test file, in a game that has loaded.
func (h *Harness) open(file string) (tests vm.Table, invariants int, err error) {
	source, err := h.game.Files.Read(file)
	if err != nil {
		return tests, 0, err
	}
	chunk, err := h.locals.Load(source, file)
	if err != nil {
		return tests, 0, err
	}
	results, err := h.call("open", chunk, vm.String(file))
	tests, _ = vm.AsTable(results[0])
	count, _ := vm.AsNumber(results[1])
	return tests, int(count), err
}

// Declare learns the invariants of these files, in a game that has loaded.
func (h *Harness) Declare(files []string) error {
	for _, file := range files {
		if _, _, err := h.open(file); err != nil {
			return err
		}
	}
	return nil
}

// Broken is an invariant that does not hold.
type Broken struct {
	Name, File string
	Line       int
	Why        string
}

func (b *Broken) Error() string {
	return fmt.Sprintf("%s:%d: the invariant %q is broken: %s", b.File, b.Line, b.Name, b.Why)
}

// Check returns a *Broken for the first invariant that does not hold now.
func (h *Harness) Check() error {
	results, err := h.call("check")
	if err != nil || vm.IsNil(results[0]) {
		return err
	}
	broken, _ := vm.AsTable(results[0])
	line, _ := vm.AsNumber(broken.Field("line"))
	return &Broken{text(broken.Field("name")), text(broken.Field("file")), int(line), text(results[1])}
}

func text(v vm.Value) string {
	s, _ := vm.ToString(v)
	return s
}

func (h *Harness) local(c vm.Call) (get func() vm.Value, set func(vm.Value)) {
	if get, set = h.locals.Local(c.Text(1), c.Text(2)); get == nil {
		c.Raise(vm.String("the game has loaded no " + c.Text(1) + " with a top-level local named " + c.Text(2)))
	}
	return get, set
}

func (h *Harness) getLocal(c vm.Call) int {
	get, _ := h.local(c)
	c.Push(get())
	return 1
}

func (h *Harness) setLocal(c vm.Call) int {
	_, set := h.local(c)
	set(c.Arg(3))
	return 0
}
