package luaffi

import (
	"errors"
	"io/fs"
	"regexp"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/cmem"
	"github.com/gamehost/gamehost/internal/lua/c/ctype"
	"github.com/gamehost/gamehost/internal/lua/c/libc"
	"github.com/gamehost/gamehost/internal/lua/c/native"
	"github.com/gamehost/gamehost/internal/sys/vfs"
)

// LÖVE 11 mounts only what is in the save directory. So games call the PhysFS that is linked into it, and this file stands in for that.

// physFSChange names it to the funnel.
const physFSChange = "PhysFS"

// loveLibrary matches the names by which ffi.load finds LÖVE itself.
var loveLibrary = regexp.MustCompile(`(?i)(^|[/\\])(lib)?love(-11\.\d)?(\.dll|\.so(\.\d+)*|\.dylib)?$`)

// physFSError is a PHYSFS_ErrorCode.
type physFSError int64

const (
	noError         physFSError = 0
	otherError      physFSError = 1
	unsupported     physFSError = 6
	invalidArgument physFSError = 9
	notMounted      physFSError = 10
	notFound        physFSError = 11
	badFilename     physFSError = 17
)

var physFSMessages = map[physFSError]string{
	noError: "no error", otherError: "unknown error", unsupported: "unsupported", invalidArgument: "invalid argument",
	notMounted: "not mounted", notFound: "not found", badFilename: "filename is illegal or insecure",
}

func (m *Module) isLove(library native.Library) bool {
	return loveLibrary.MatchString(library.Name) && m.Outside.Includes(physFSChange)
}

// ofLove reports whether a symbol would be found in LÖVE, and so must not be looked for on the machine.
func (m *Module) ofLove(symbol native.Symbol) bool {
	if symbol.Library == (native.Library{}) {
		return strings.HasPrefix(symbol.Name, "PHYSFS_") && m.Outside.Includes(physFSChange)
	}
	return m.isLove(symbol.Library)
}

// findPhysFS returns the function of that name, or nil.
func (m *Module) findPhysFS(name string) libc.Function {
	switch name {
	case "PHYSFS_mount":
		return func(c libc.Call) cdata.Object {
			point, _ := c.TextArg(1)
			return m.physFSMount(c, point, c.IntArg(2) != 0)
		}
	case "PHYSFS_addToSearchPath":
		return func(c libc.Call) cdata.Object { return m.physFSMount(c, "", c.IntArg(1) != 0) }
	case "PHYSFS_unmount", "PHYSFS_removeFromSearchPath":
		return m.physFSUnmount
	case "PHYSFS_getMountPoint":
		return m.physFSGetMountPoint
	case "PHYSFS_getWriteDir":
		return func(libc.Call) cdata.Object { return cText(m.Files.SaveDirectory()) }
	case "PHYSFS_getLastErrorCode":
		return func(libc.Call) cdata.Object { return cdata.Integer(ctype.Int64, int64(m.takePhysFSError())) }
	case "PHYSFS_getErrorByCode":
		return func(c libc.Call) cdata.Object { return cText(physFSMessages[physFSError(c.IntArg(0))]) }
	case "PHYSFS_getLastError":
		return m.physFSGetLastError
	}
	return nil
}

func (m *Module) physFSMount(c libc.Call, point string, last bool) cdata.Object {
	path, given := c.TextArg(0)
	if !given {
		return m.physFSStatus(invalidArgument)
	}
	switch err := m.Files.MountPath(path, point, last); {
	case err == nil:
		return m.physFSStatus(noError)
	case errors.Is(err, fs.ErrNotExist):
		return m.physFSStatus(notFound)
	case errors.Is(err, vfs.ErrArchive):
		return m.physFSStatus(unsupported)
	case errors.Is(err, vfs.ErrBadName):
		return m.physFSStatus(badFilename)
	}
	return m.physFSStatus(otherError)
}

func (m *Module) physFSUnmount(c libc.Call) cdata.Object {
	switch path, given := c.TextArg(0); {
	case !given:
		return m.physFSStatus(invalidArgument)
	case !m.Files.Unmount(path):
		return m.physFSStatus(notMounted)
	}
	return m.physFSStatus(noError)
}

func (m *Module) physFSGetMountPoint(c libc.Call) cdata.Object {
	path, _ := c.TextArg(0)
	point, mounted := m.Files.MountPoint(path)
	if !mounted {
		m.physFSError = notMounted
		return cText("")
	}
	return cText(point + "/")
}

func (m *Module) physFSGetLastError(libc.Call) cdata.Object {
	if m.physFSError == noError {
		return cText("")
	}
	return cText(physFSMessages[m.takePhysFSError()])
}

// physFSStatus is 1 for success, which leaves the last error as it is, and otherwise 0.
func (m *Module) physFSStatus(code physFSError) cdata.Object {
	if code == noError {
		return cdata.Integer(ctype.Int64, 1)
	}
	m.physFSError = code
	return cdata.Integer(ctype.Int64, 0)
}

func (m *Module) takePhysFSError() (code physFSError) {
	code, m.physFSError = m.physFSError, noError
	return code
}

// cText points to a text, and is NULL for an empty one.
func cText(text string) cdata.Object {
	pointer := cdata.Object{Type: ctype.VoidPointer}
	if text != "" {
		pointer.Block = cmem.NewText(text)
	}
	return pointer
}
