package lovefs

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

// addSearchers makes require look in the game right after package.preload.
func (m *Module) addSearchers(r *bind.Registry) {
	ours := []bind.Func{m.searchGame, m.searchNative}
	loaders := r.PackageTable("loaders")
	for i := loaders.Len(); i > 1; i-- {
		loaders.SetAt(i+len(ours), loaders.At(i))
	}
	for i, searcher := range ours {
		loaders.SetAt(2+i, r.Function(searcher))
	}
}

func (m *Module) searchGame(c bind.Call) int {
	module := c.Text(1)
	name, found := m.Files.FindModule(module)
	if !found {
		hint := ""
		if similar := m.Files.SimilarModule(module); similar != "" {
			hint = " (" + vfs.CaseHint(similar) + ")"
		}
		return c.PushText(fmt.Sprintf("\n\tno '%s' in LOVE game directories%s.", vfs.ModulePath(module), hint))
	}
	source, err := m.Files.Read(name)
	c.Check(err)
	return m.pushChunk(c, name, source)
}

// missingModules are built into LÖVE, with the feature that each belongs to.
var missingModules = map[string]string{
	"jit.util":    "the insides of LuaJIT's compiler",
	"jit.profile": "LuaJIT's profiler, but has --profile",
}

// MissingModule names the feature behind a module that LÖVE has and gamehost does not, or gives "".
func MissingModule(module string) string { return missingModules[module] }

// version1Missing are those that a version 1 recording was made without. A game may have kept the error's text.
var version1Missing = map[string]string{"ffi": "LuaJIT's ffi", "jit": "LuaJIT's compiler", "string.buffer": "LuaJIT's string buffers"}

// searchNative stands where LÖVE loads C modules. It finds none, and says why if LÖVE would have.
func (m *Module) searchNative(c bind.Call) int {
	module := c.Text(1)
	feature := MissingModule(module)
	if root, _, _ := strings.Cut(module, "."); c.Registry().Pointers == nil {
		feature = cmp.Or(version1Missing[module], version1Missing[root])
	}
	if feature != "" {
		return c.PushText(fmt.Sprintf("\n\tgamehost does not offer %s.", feature))
	}
	if name, found := m.Files.FindNativeModule(module); found {
		return c.PushText(fmt.Sprintf("\n\tgamehost does not offer C modules (%s).", name))
	}
	return c.PushText(fmt.Sprintf("\n\tno file '%s' in LOVE paths.", vfs.ModulePath(module)))
}

func (m *Module) filesystemLoad(c bind.Call) int {
	name := c.Name(1)
	source, err := m.Files.Read(name)
	if err != nil {
		return c.PushFailure(err)
	}
	return m.pushChunk(c, name, source)
}

func (m *Module) pushChunk(c bind.Call, name string, source []byte) int {
	chunk, err := m.Compile(source, name)
	if err != nil {
		return c.Errorf("Syntax error: %w\n", err)
	}
	return c.PushValues(chunk)
}
