package values

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/reloader"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// maxEvaluation is how long something that was typed may run.
const maxEvaluation = 3 * time.Second

// Scripts returns the loader that knows the game's files and their top-level locals. Call it in a Tool's
// Begin. It is nil if a profiler loads them.
func Scripts(g *game.Game) *reloader.Reloader {
	if g.Loader == nil {
		g.Loader = reloader.New(g.Lua)
	}
	scripts, _ := g.Loader.(*reloader.Reloader)
	return scripts
}

// fileLocals are the top-level locals of each file, by its rooted name.
func fileLocals(g *game.Game) map[string][]vm.Local {
	byFile := map[string][]vm.Local{}
	if scripts, ok := g.Loader.(*reloader.Reloader); ok {
		for file, locals := range scripts.Locals() {
			byFile[path.Join("/", file)] = locals
		}
	}
	return byFile
}

// FileLocals are the top-level locals of one file.
func FileLocals(g *game.Game, file string) []vm.Local { return fileLocals(g)[path.Join("/", file)] }

// Scope is the names that typed Lua can use.
type Scope struct {
	game *game.Game
	// Variables hide globals, and a later one an earlier one.
	Variables []vm.Local
	env       vm.Table
	varargs   []vm.Value
}

// Outermost is the globals and the files' top-level locals, the main script's above all. Another file's
// local does not hide a global.
func Outermost(g *game.Game) Scope {
	byFile, scope := fileLocals(g), Scope{game: g, env: g.Lua.Globals()}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		scope.Variables = append(scope.Variables, byFile[file]...)
	}
	scope.Variables = slices.DeleteFunc(scope.Variables, func(l vm.Local) bool { return !vm.IsNil(scope.env.Field(l.Name)) })
	scope.Variables = append(scope.Variables, byFile[path.Join("/", g.Main)]...)
	return scope
}

// InFrame is what a call sees, and the top-level locals of its file.
func InFrame(g *game.Game, f vm.Frame) Scope {
	return Scope{g, slices.Concat(FileLocals(g, f.File), f.Upvalues(), f.Locals()), f.Environment(), f.Varargs()}
}

// Evaluate runs an expression or statements, and stops them if they take too long.
func (s Scope) Evaluate(source string) ([]vm.Value, error) {
	lua, done := s.game.Lua, make(chan struct{})
	timer := time.AfterFunc(maxEvaluation, func() {
		defer close(done)
		lua.Interrupt("it ran for " + maxEvaluation.String() + ", and was stopped")
	})
	results, err := lua.Evaluate(source, s.Variables, s.env, s.varargs...)
	if !timer.Stop() {
		<-done
		lua.CancelInterrupt()
	}
	return slices.Clone(results), err
}

var trailingPath = regexp.MustCompile(`((?:[A-Za-z_]\w*[.:])*)([A-Za-z_]\w*)?$`)

// Complete returns the start of the name that a line ends in, and in order the names that it may be. It runs no Lua.
func (s Scope) Complete(line string) (start string, names []string) {
	match := trailingPath.FindStringSubmatch(line)
	steps, start := strings.FieldsFunc(match[1], func(r rune) bool { return r == '.' || r == ':' }), match[2]
	members := s.members(s.env.Value())
	for _, variable := range s.Variables {
		members[variable.Name] = variable.Get()
	}
	for _, step := range steps {
		members = s.members(members[step])
	}
	for name := range members {
		if strings.HasPrefix(name, start) && IsName(name) && (start != "" || !strings.HasPrefix(name, "__")) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return start, names
}

// members are the fields of a value, and those that it inherits from tables.
func (s Scope) members(v vm.Value) map[string]vm.Value {
	const deepest = 16
	found := map[string]vm.Value{}
	for range deepest {
		if table, ok := vm.AsTable(v); ok {
			for key, field := range table.All {
				if name, ok := vm.AsString(key); ok && vm.IsNil(found[name]) {
					found[name] = field
				}
			}
		}
		meta := s.game.Lua.Metatable(v)
		if vm.IsNil(meta.Value()) {
			break
		}
		v = meta.Field("__index")
	}
	return found
}

// Explain words an error of Evaluate, without a position in what was typed.
func Explain(err error) string { return typedPosition.ReplaceAllString(err.Error(), "") }

var typedPosition = regexp.MustCompile(`^\(evaluated\):\d+: `)

// NameOf is what to call a frame's function.
func NameOf(f vm.Frame) string {
	switch {
	case f.Function != "":
		return f.Function
	case f.FirstLine == 0:
		return "the main chunk"
	}
	return fmt.Sprintf("the function of line %d", f.FirstLine)
}

// Stack is the calls that are under way, after those of the coroutines that an error, if given, has ended.
// It leaves out the host's own.
func Stack(g *game.Game, failure *vm.Error) (frames []vm.Frame) {
	if failure != nil {
		for _, coroutine := range failure.Coroutines {
			_, ended := g.Lua.StackOf(coroutine)
			frames = append(frames, ended...)
		}
	}
	return slices.DeleteFunc(append(frames, g.Lua.Stack()...), func(f vm.Frame) bool { return f.IsHost })
}
