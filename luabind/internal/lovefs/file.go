package lovefs

import (
	"errors"
	"io"

	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/sys/data"
	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/lovedata"
)

// The classes of files, and their constants.
var (
	FileClass        = bind.NewClass[*vfs.File]("File").Releasing((*vfs.File).Release)
	droppedFileClass = bind.NewClass[*vfs.File]("DroppedFile", FileClass.Kind).Releasing((*vfs.File).Release)
	FileDataClass    = bind.NewClass[*data.File]("FileData", lovedata.DataClass.Kind)

	fileModes = bind.NewEnum("file open mode", map[string]vfs.Mode{
		"c": vfs.Closed, "r": vfs.Reading, "w": vfs.Writing, "a": vfs.Appending,
	})
	fileBufferModes = bind.NewEnum("file buffer mode", map[string]vfs.Buffering{
		"none": vfs.Unbuffered, "line": vfs.LineBuffered, "full": vfs.FullyBuffered,
	})
)

func (m *Module) defineFiles(r *bind.Registry) {
	FileClass.Define(r, bind.Functions{
		"close":        m.fileClose,
		"flush":        m.fileFlush,
		"getBuffer":    m.fileGetBuffer,
		"getExtension": bind.GetText(FileClass, func(f *vfs.File) string { return vfs.Extension(f.Name()) }),
		"getFilename":  bind.GetText(FileClass, (*vfs.File).Name),
		"getMode":      func(c bind.Call) int { return fileModes.Push(c, m.file(c).Mode()) },
		"getSize":      m.fileGetSize,
		"isEOF":        func(c bind.Call) int { return c.PushBool(m.file(c).AtEOF()) },
		"isOpen":       func(c bind.Call) int { return c.PushBool(m.file(c).Mode() != vfs.Closed) },
		"lines":        m.fileLines,
		"open":         m.fileOpen,
		"read":         m.fileRead,
		"seek":         m.fileSeek,
		"setBuffer":    m.fileSetBuffer,
		"tell":         m.fileTell,
		"write":        m.fileWrite,
	})
	droppedFileClass.Define(r, nil)
	FileDataClass.Define(r, bind.Functions{
		"clone":        lovedata.CloneWith(FileDataClass, (*data.File).Detach),
		"getExtension": bind.GetText(FileDataClass, func(f *data.File) string { return vfs.Extension(f.Name) }),
		"getFilename":  bind.GetText(FileDataClass, func(f *data.File) string { return f.Name }),
	})
}

// file returns the receiver, which another thread may have made.
func (m *Module) file(c bind.Call) *vfs.File { return FileClass.Self(c).For(m.Files) }

// DroppedFile returns the argument of love.filedropped.
func (m *Module) DroppedFile(path string) vm.Value {
	return droppedFileClass.Value(m.registry, m.Files.DroppedFile(path))
}

// IsFileData reports whether fileData takes argument i.
func IsFileData(c bind.Call, i int) bool {
	_, isData := FileDataClass.Test(c, i)
	_, isFile := FileClass.Test(c, i)
	return isData || isFile || c.IsText(i)
}

// FileData returns the name and content of argument i: a filename, a File or a FileData. The content
// may be kept, but not changed.
func (m *Module) FileData(c bind.Call, i int) (name string, content []byte) {
	if file, ok := FileDataClass.Test(c, i); ok {
		return file.Name, file.Bytes()
	}
	name, content, err := m.readFileArg(c, i, "filename, File, or FileData expected")
	c.Check(err)
	return name, content
}

// readFileArg reads argument i, which must be a filename or a File.
func (m *Module) readFileArg(c bind.Call, i int, expected string) (name string, content []byte, err error) {
	if file, ok := FileClass.Test(c, i); ok {
		content, err = file.For(m.Files).Read(vfs.All)
		return file.Name(), content, err
	}
	name, ok := vm.ToString(c.Arg(i))
	if !ok {
		c.ArgError(i, expected)
	}
	name = c.AsName(name)
	content, err = m.Files.Read(name)
	return name, content, err
}

func (m *Module) filesystemNewFileData(c bind.Call) int {
	if c.Top() != 1 {
		file, err := data.CopyFile(c.Name(2), lovedata.TextOrData(c, 1))
		c.Check(err)
		return FileDataClass.Push(c, file)
	}
	name, content, err := m.readFileArg(c, 1, "filename or File expected")
	if err != nil {
		return c.PushFailure(err)
	}
	file, err := data.CopyFile(name, content) // a pointer may write into it, and the content may be a store's own
	c.Check(err)
	return FileDataClass.Push(c, file)
}

func (m *Module) filesystemNewFile(c bind.Call) int {
	file := m.Files.NewFile(c.Name(1))
	if c.IsText(2) {
		if _, err := file.Open(fileModes.Check(c, 2)); err != nil {
			return c.PushFailure(err)
		}
	}
	return FileClass.Push(c, file)
}

func (m *Module) fileOpen(c bind.Call) int {
	opened, err := m.file(c).Open(fileModes.Check(c, 2))
	if err != nil {
		return c.PushFailure(err)
	}
	return c.PushBool(opened)
}

func (m *Module) fileClose(c bind.Call) int {
	closed, err := m.file(c).Close()
	if err != nil {
		// In LÖVE the write would have failed, and few games look at what close returns.
		c.Warn(err.Error())
		return c.PushValues(vm.Bool(false), vm.String(err.Error()))
	}
	return c.PushBool(closed)
}

func (m *Module) fileFlush(c bind.Call) int { return pushDone(c, m.file(c).Flush()) }

func (m *Module) fileWrite(c bind.Call) int { return pushWritten(c, m.file(c).Write) }

func (m *Module) fileRead(c bind.Call) int {
	file := m.file(c)
	if c.IsText(2) {
		return pushRead(c, lovedata.Containers.Check(c, 2), file, c.OptInt(3, vfs.All))
	}
	return pushRead(c, lovedata.AsString, file, c.OptInt(2, vfs.All))
}

func pushRead(c bind.Call, as lovedata.Container, file *vfs.File, count int) int {
	content, err := file.Read(int64(count))
	return pushContent(c, as, file.Name(), content, err)
}

// pushContent pushes the outcome of a read: the content and its size, or nil and the message.
func pushContent(c bind.Call, as lovedata.Container, name string, content []byte, err error) int {
	switch {
	case err != nil:
		return c.PushFailure(err)
	case as == lovedata.AsData:
		return FileDataClass.Push(c, data.NewFile(name, content)) + c.PushInts(len(content))
	}
	return c.PushText(string(content)) + c.PushInts(len(content))
}

func (m *Module) fileLines(c bind.Call) int { return pushLines(c, m.file(c)) }

func pushLines(c bind.Call, file *vfs.File) int {
	lines, err := file.Lines()
	c.Check(err)
	return c.PushValues(c.NewFunction(func(c bind.Call) int {
		c.Touch(lines)
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return 0
		}
		c.Check(err)
		return c.PushText(line)
	}))
}

func (m *Module) fileGetSize(c bind.Call) int {
	size, err := m.file(c).Size()
	if err != nil {
		return c.PushFailure(err)
	}
	return c.PushNumbers(float64(size))
}

func (m *Module) fileTell(c bind.Call) int {
	position, open := m.file(c).Tell()
	if !open {
		return c.PushValues(vm.Nil, vm.String("Invalid position."))
	}
	return c.PushNumbers(float64(position))
}

func (m *Module) fileSeek(c bind.Call) int { return c.PushBool(m.file(c).SeekTo(int64(c.Int(2)))) }

func (m *Module) fileGetBuffer(c bind.Call) int {
	mode, size := m.file(c).Buffer()
	return fileBufferModes.Push(c, mode) + c.PushNumbers(float64(size))
}

func (m *Module) fileSetBuffer(c bind.Call) int {
	return c.PushBool(m.file(c).SetBuffer(fileBufferModes.Check(c, 2), int64(c.OptInt(3, 0))))
}
