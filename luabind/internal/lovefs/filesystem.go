// Package lovefs binds love.filesystem, File and FileData, and makes require look in the game.
package lovefs

import (
	"github.com/gamehost/gamehost/internal/base/funnel"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/lovedata"
)

// Module is what these bindings can reach.
type Module struct {
	Files   *vfs.FS
	Outside funnel.Funnel
	// Compile turns one of the game's files into a function.
	Compile func(source []byte, name string) (vm.Value, error)

	registry    *bind.Registry
	mountedData []mountedData
}

// Open adds the module to a Lua state.
func (m *Module) Open(r *bind.Registry) {
	m.registry = r
	gameFiles := bind.Service(m.Files)
	m.defineFiles(r)
	m.addSearchers(r)
	r.Module("filesystem", bind.Functions{
		"append":          m.filesystemAppend,
		"createDirectory": m.filesystemCreateDirectory,
		"lines":           m.filesystemLines,
		"load":            m.filesystemLoad,
		"mount":           m.filesystemMount,
		"newFile":         m.filesystemNewFile,
		"newFileData":     m.filesystemNewFileData,
		"read":            m.filesystemRead,
		"remove":          m.filesystemRemove,
		"unmount":         m.filesystemUnmount,
		"write":           m.filesystemWrite,

		"areSymlinksEnabled": bind.GetBool(gameFiles, (*vfs.FS).SymlinksEnabled),
		"setSymlinksEnabled": bind.SetBool(gameFiles, (*vfs.FS).SetSymlinksEnabled),
		"getRequirePath":     bind.GetText(gameFiles, (*vfs.FS).RequirePath),
		"setRequirePath":     bind.SetText(gameFiles, (*vfs.FS).SetRequirePath),
		"getCRequirePath":    bind.GetText(gameFiles, (*vfs.FS).CRequirePath),
		"setCRequirePath":    bind.SetText(gameFiles, (*vfs.FS).SetCRequirePath),
		"getIdentity":        bind.GetText(gameFiles, (*vfs.FS).Identity),
		"setIdentity":        m.filesystemSetIdentity,

		"init":      filesystemInit,
		"isFused":   m.filesystemIsFused,
		"setFused":  m.filesystemSetFused,
		"setSource": filesystemSetSource,
	})
	r.Module("filesystem", m.fileQueries())
}

func (m *Module) filesystemSetIdentity(c bind.Call) int {
	c.Check(m.Files.SetIdentity(c.Name(1), c.OptBool(2, false)))
	return 0
}

func (m *Module) filesystemIsFused(c bind.Call) int {
	return c.PushBool(m.Outside.Bool("isFused", m.Files.IsFused()))
}

// LÖVE's boot script calls the next three once. A game finds them already used, there as here.

func filesystemInit(c bind.Call) int {
	return c.Errorf("Failed to initialize filesystem: already initialized")
}

func filesystemSetSource(c bind.Call) int { return c.Errorf("Could not set source.") }

func (m *Module) filesystemSetFused(c bind.Call) int {
	if c.Truthy(1) != m.Files.IsFused() {
		c.Warn("love.filesystem.setFused has no effect once the game has started")
	}
	return 0
}

func (m *Module) filesystemRead(c bind.Call) int {
	as, at := lovedata.AsString, 1
	if c.IsText(2) {
		as, at = lovedata.Containers.Check(c, 1), 2
	}
	name := c.Name(at)
	if c.Has(at + 1) {
		return pushRead(c, as, m.Files.NewFile(name), c.Int(at+1))
	}
	content, err := m.Files.Read(name)
	return pushContent(c, as, name, content, err)
}

func (m *Module) filesystemWrite(c bind.Call) int {
	name := c.Name(1)
	return pushWritten(c, func(content []byte) error { return m.Files.Write(name, content) })
}

func (m *Module) filesystemAppend(c bind.Call) int {
	name := c.Name(1)
	return pushWritten(c, func(content []byte) error { return m.Files.Append(name, content) })
}

func (m *Module) filesystemCreateDirectory(c bind.Call) int {
	return c.PushBool(m.Files.Mkdir(c.Name(1)) == nil)
}

func (m *Module) filesystemRemove(c bind.Call) int {
	return c.PushBool(m.Files.Remove(c.Name(1)) == nil)
}

func (m *Module) filesystemLines(c bind.Call) int {
	name, ok := vm.ToString(c.Arg(1))
	if !ok {
		return c.ArgError(1, "expected filename.")
	}
	return pushLines(c, m.Files.NewFile(c.AsName(name)))
}

// pushWritten writes argument 2, a string or Data, up to the size in argument 3, and pushes the outcome.
func pushWritten(c bind.Call, write func([]byte) error) int {
	content := lovedata.TextOrData(c, 2)
	size := c.OptInt(3, len(content))
	if size < 0 {
		return c.PushValues(vm.Nil, vm.String("Invalid write size."))
	}
	return pushDone(c, write(content[:min(size, len(content))]))
}

// pushDone pushes true, or nil and the message.
func pushDone(c bind.Call, err error) int {
	if err != nil {
		return c.PushFailure(err)
	}
	return c.PushBool(true)
}
