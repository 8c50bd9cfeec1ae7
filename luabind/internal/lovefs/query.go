package lovefs

import (
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

var fileTypes = bind.NewEnum("file type", map[string]vfs.Kind{
	"file": vfs.Regular, "directory": vfs.Directory, "symlink": vfs.Symlink, "other": vfs.Other,
})

func (m *Module) fileQueries() bind.Functions {
	const getInfo = "love.filesystem.getInfo"
	return bind.Functions{
		"getDirectoryItems": m.filesystemGetDirectoryItems,
		"getInfo":           m.filesystemGetInfo,
		"getRealDirectory":  m.filesystemGetRealDirectory,

		"getAppdataDirectory":    m.machinePath("appdata", vfs.AppdataDirectory),
		"getExecutablePath":      m.machinePath("executable", vfs.ExecutablePath),
		"getUserDirectory":       m.machinePath("home", vfs.UserDirectory),
		"getWorkingDirectory":    m.machinePath("workingDirectory", vfs.WorkingDirectory),
		"getSaveDirectory":       func(c bind.Call) int { return c.PushText(m.Files.SaveDirectory()) },
		"getSource":              m.gamePath("source", (*vfs.FS).Source),
		"getSourceBaseDirectory": m.gamePath("sourceBase", (*vfs.FS).SourceBaseDirectory),

		"exists":          bind.Deprecated("love.filesystem.exists", getInfo, m.filesystemExists),
		"getLastModified": bind.Deprecated("love.filesystem.getLastModified", getInfo, m.filesystemGetLastModified),
		"getSize":         bind.Deprecated("love.filesystem.getSize", getInfo, m.filesystemGetSize),
		"isDirectory":     bind.Deprecated("love.filesystem.isDirectory", getInfo, m.isFileType(vfs.Directory)),
		"isFile":          bind.Deprecated("love.filesystem.isFile", getInfo, m.isFileType(vfs.Regular)),
		"isSymlink":       bind.Deprecated("love.filesystem.isSymlink", getInfo, m.isFileType(vfs.Symlink)),
	}
}

func (m *Module) machinePath(question string, get func() string) bind.Func {
	return func(c bind.Call) int { return c.PushText(m.Outside.Text(question, get())) }
}

func (m *Module) gamePath(question string, get func(*vfs.FS) string) bind.Func {
	return func(c bind.Call) int { return c.PushText(m.Outside.Text(question, get(m.Files))) }
}

func (m *Module) filesystemGetRealDirectory(c bind.Call) int {
	dir, ok := m.Files.RealDirectory(c.Name(1))
	if !ok {
		return c.PushValues(vm.Nil, vm.String("File does not exist on disk."))
	}
	return c.PushText(m.Outside.Text("realDirectory", dir))
}

func (m *Module) filesystemGetDirectoryItems(c bind.Call) int {
	return bind.PushList(c, m.Files.List(c.Name(1)), vm.String[string])
}

func (m *Module) filesystemGetInfo(c bind.Call) int {
	info, found := m.Files.Stat(c.Name(1))
	tableArg := 2
	if c.IsText(2) {
		found = fileTypes.Check(c, 2) == info.Kind && found
		tableArg++
	}
	if !found {
		return c.PushValues(vm.Nil)
	}
	result, given := vm.AsTable(c.Arg(tableArg))
	if !given {
		result = c.Lua().NewTable(0, 3)
	}
	result.SetField("type", vm.String(fileTypes.Name(info.Kind)))
	result.SetField("size", vm.Number(info.Size))
	if seconds, known := m.modTime(info); known {
		result.SetField("modtime", vm.Number(seconds))
	}
	return c.PushValues(result.Value())
}

func (m *Module) modTime(info vfs.Info) (seconds float64, known bool) {
	seconds = m.Outside.Number("modtime", float64(info.ModTime.Unix()))
	return seconds, seconds >= 0
}

func (m *Module) filesystemExists(c bind.Call) int { return c.PushBool(m.Files.Exists(c.Name(1))) }

func (m *Module) isFileType(want vfs.Kind) bind.Func {
	return func(c bind.Call) int {
		info, found := m.Files.Stat(c.Name(1))
		return c.PushBool(found && info.Kind == want)
	}
}

func (m *Module) filesystemGetLastModified(c bind.Call) int {
	info, found := m.Files.Stat(c.Name(1))
	if !found {
		return c.PushValues(vm.Nil, vm.String("File does not exist"))
	}
	seconds, known := m.modTime(info)
	if !known {
		return c.PushValues(vm.Nil, vm.String("Could not determine file modification date."))
	}
	return c.PushNumbers(seconds)
}

func (m *Module) filesystemGetSize(c bind.Call) int {
	info, found := m.Files.Stat(c.Name(1))
	if !found {
		return c.PushValues(vm.Nil, vm.String("File does not exist"))
	}
	return c.PushNumbers(float64(info.Size))
}
