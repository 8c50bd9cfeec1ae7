package vm

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"syscall"

	"github.com/gamehost/gamehost/internal/base/portable"
	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/undo"
	"github.com/gamehost/gamehost/internal/lua/value"
)

// file is a handle of the io library. It buffers no writes. A field is nil if the file cannot do that.
type file struct {
	source io.Reader
	reader *bufio.Reader
	writer io.Writer
	seeker io.Seeker
	close  func() error
	closed bool
}

func newFile(handle io.ReadWriteCloser) *file {
	seeker, _ := handle.(io.Seeker)
	return &file{source: handle, reader: bufio.NewReader(handle), writer: handle, seeker: seeker, close: func() error { return handle.Close() }}
}

// keep saves what a checkpoint needs of the file, and returns what System opened, or nil for a standard one.
func (f *file) keep(log *undo.Log) any {
	if undo.Keep(log, f); f.reader != nil {
		ahead, _ := f.reader.Peek(f.reader.Buffered())
		f.reader = bufio.NewReader(&prefixed{ahead, f.source})
		_, _ = f.reader.Peek(len(ahead)) // one read brings them all in
	}
	if f.close == nil {
		return nil
	}
	return f.source
}

// prefixed is io.MultiReader for a file, which may be read again after its end.
type prefixed struct {
	prefix []byte
	rest   io.Reader
}

func (p *prefixed) Read(into []byte) (int, error) {
	if len(p.prefix) == 0 {
		return p.rest.Read(into)
	}
	n := copy(into, p.prefix)
	p.prefix = p.prefix[n:]
	return n, nil
}

func (f *file) flush() error {
	if flusher, ok := f.writer.(interface{ Flush() error }); ok && f.close != nil {
		return flusher.Flush()
	}
	return nil
}

// seek allows for what was read ahead.
func (f *file) seek(offset int64, whence int) (int64, error) {
	if f.seeker == nil {
		return 0, syscall.ESPIPE
	}
	if whence == io.SeekCurrent {
		offset -= int64(f.reader.Buffered())
	}
	position, err := f.seeker.Seek(offset, whence)
	if err == nil {
		_, err = f.reader.Discard(f.reader.Buffered())
	}
	return position, err
}

func fileSeek(c Call) int {
	f, name := c.file(), c.optText(2, "cur")
	whence := slices.Index([]string{io.SeekStart: "set", io.SeekCurrent: "cur", io.SeekEnd: "end"}, name)
	if whence < 0 {
		c.ArgError(2, fmt.Sprintf("invalid option '%s'", name))
	}
	position, err := f.seek(int64(c.optInt(3, 0)), whence)
	if err != nil {
		return c.returnsStatus(err, "")
	}
	return c.returnsNumber(float64(position))
}

func fileFlush(c Call) int { return c.returnsStatus(c.file().flush(), "") }

// fileSetvbuf has no buffer to set.
func fileSetvbuf(c Call) int {
	c.file()
	return c.returnsStatus(nil, "")
}

func fileTostring(c Call) int {
	if f, ok := Payload(c.Arg(1)).(*file); !ok || f.closed {
		return c.returnsText("file (closed)")
	}
	return c.returnsText("file (" + c.s.Address(c.Arg(1)) + ")")
}

func (c Call) write(f *file, first int) int {
	text := c.s.scratch[:0]
	for i := first; i <= c.Top(); i++ {
		text = c.s.appendString(text, c.Text(i))
	}
	if f.writer == nil {
		return c.returnsStatus(syscall.EBADF, "")
	}
	if f.reader != nil && f.reader.Buffered() > 0 {
		if _, err := f.seek(0, io.SeekCurrent); err != nil {
			return c.returnsStatus(err, "")
		}
	}
	_, err := f.writer.Write(text)
	return c.returnsStatus(err, "")
}

// read pushes a value for each format, the first of which was argument first.
func (c Call) read(f *file, formats []Value, first int) int {
	if f.reader == nil {
		return c.returnsStatus(syscall.EBADF, "")
	}
	if len(formats) == 0 {
		formats = []Value{String("*l")}
	}
	for i, format := range formats {
		v, err := c.readOne(f.reader, format, first+i)
		if err != nil && !errors.Is(err, io.EOF) {
			return c.returnsStatus(err, "")
		}
		if c.Push(v); IsNil(v) {
			return i + 1
		}
	}
	return len(formats)
}

func (c Call) readOne(r *bufio.Reader, format Value, arg int) (Value, error) {
	if count, ok := AsNumber(format); ok {
		if _, err := r.Peek(1); err != nil {
			return Nil, err
		}
		text, err := readAll(io.LimitReader(r, int64(portable.Int(count))))
		return String(text), err
	}
	name, _ := ToString(format)
	switch name = strings.TrimPrefix(name, "*"); name[:min(len(name), 1)] {
	case "a":
		text, err := readAll(r)
		return String(text), err
	case "l":
		return c.readLine(r, "\n")
	case "L":
		return c.readLine(r, "")
	case "n":
		return c.s.readNumber(r), nil
	}
	c.ArgError(arg, "invalid format")
	return Nil, nil
}

func (c Call) readLine(r *bufio.Reader, dropped string) (Value, error) {
	var line []byte
	for {
		piece, err := r.ReadSlice('\n')
		c.s.m.CheckLength(len(line) + len(piece))
		if line = append(line, piece...); len(line) == 0 {
			return Nil, err
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return String(strings.TrimSuffix(string(line), dropped)), err
		}
	}
}

// lines returns an iterator that reads the formats from argument 2 on.
func (c Call) lines(iterator *machine.Native, file Value, closeAtEnd bool) int {
	held := []value.Value{file.raw(), value.Bool(closeAtEnd)}
	for _, format := range c.from(2) {
		held = append(held, format.raw())
	}
	return c.returns(c.s.holding(iterator, held...))
}

func nextLine(c Call) int {
	var formats []Value
	for _, format := range c.t.Innermost().Fn.Upvalues[2:] {
		formats = append(formats, wrap(format.Value))
	}
	f, closeAtEnd := Payload(wrap(c.held(0).Value)).(*file), c.held(1).Value.Truthy()
	count := c.read(c.usable(f), formats, 2)
	if first := c.Top() - count + 1; c.Has(first) {
		return count
	} else if count > 1 {
		c.Raise(c.Arg(first + 1))
	}
	if closeAtEnd {
		f.closed = true
		_ = f.close() // it was only read
	}
	return 0
}
