package lovefs

import (
	"errors"
	"slices"

	"github.com/gamehost/gamehost/internal/sys/data"
	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/lovedata"
)

// mountedData remembers the name of an archive in memory, which a script may unmount by its Data.
type mountedData struct {
	archive data.Data
	name    string
}

func (m *Module) filesystemMount(c bind.Call) int {
	var err error
	if archive, ok := lovedata.DataClass.Test(c, 1); ok {
		err = m.mountData(c, archive)
	} else {
		err = m.Files.Mount(archiveNameArg(c, 1), c.Name(2), c.OptBool(3, false))
	}
	if errors.Is(err, vfs.ErrArchive) {
		c.Warn(err.Error()) // the script learns only that it failed
	}
	return c.PushBool(err == nil)
}

func (m *Module) mountData(c bind.Call, archive data.Data) error {
	name, pointArg := c.Name(2), 3
	if file, ok := archive.(*data.File); ok && !c.IsText(3) {
		name, pointArg = file.Name, 2
	}
	err := m.Files.MountData(archive.Bytes(), name, c.Name(pointArg), c.OptBool(pointArg+1, false))
	if err == nil {
		m.forgetMount(name)
		m.mountedData = append(m.mountedData, mountedData{archive, name})
	}
	return err
}

func (m *Module) forgetMount(name string) {
	m.mountedData = slices.DeleteFunc(m.mountedData, func(mounted mountedData) bool { return mounted.name == name })
}

// archiveNameArg returns argument i, a name or a DroppedFile.
func archiveNameArg(c bind.Call, i int) string {
	if file, ok := droppedFileClass.Test(c, i); ok {
		return file.Name()
	}
	return c.Name(i)
}

func (m *Module) filesystemUnmount(c bind.Call) int {
	var name string
	if archive, ok := lovedata.DataClass.Test(c, 1); ok {
		i := slices.IndexFunc(m.mountedData, func(mounted mountedData) bool { return mounted.archive == archive })
		if i < 0 {
			return c.PushBool(false)
		}
		name = m.mountedData[i].name
	} else {
		name = archiveNameArg(c, 1)
	}
	m.forgetMount(name)
	return c.PushBool(m.Files.Unmount(name))
}
