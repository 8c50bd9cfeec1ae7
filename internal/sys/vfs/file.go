package vfs

import (
	"bytes"
	"math"
	"sync"
)

// Mode is what a File is open for.
type Mode int

// The modes of a File.
const (
	Closed Mode = iota
	Reading
	Writing
	Appending
)

// Buffering says when a File that is being written flushes by itself.
type Buffering int

// The kinds of Buffering. Only Line changes anything: otherwise what is written is visible at once.
const (
	Unbuffered Buffering = iota
	LineBuffered
	FullyBuffered
)

// All is the count that reads to the end.
const All = -1

// File is a name that can be opened, closed and opened again. It belongs to one script, like its FS; see For.
//
// Opened for Writing, it replaces the old file atomically: at the end of the frame in which it is first
// flushed, once it is closed or garbage, or when the FS closes.
type File struct {
	tree *FS
	*fileState
}

// fileState is what the scripts that have a File share of it.
type fileState struct {
	name    string
	dropped bool // name is a path on the machine

	mu         sync.Mutex
	mode       Mode
	position   int64
	buffering  Buffering
	bufferSize int64
	byThreads  threadUse

	content Content `state:"ref"` // when Reading
	writer  *writer // when Writing or Appending
}

// NewFile returns a closed File, which need not exist.
func (f *FS) NewFile(name string) *File { return &File{f, &fileState{name: name}} }

// For returns the same File for the script that owns tree, which may use it beside the others. So what a
// thread does with it stays off the game's tape, and what the game does is on it.
func (f *File) For(tree *FS) *File {
	if tree == f.tree {
		return f
	}
	return &File{tree, f.fileState}
}

// ownWriter returns the writer, set to act for this File's script. It is called with the lock held.
func (f *File) ownWriter() *writer {
	f.writer.by, f.writer.tape = f.tree, f.tree.tape
	return f.writer
}

func (f *File) openToRead() (Content, error) {
	if f.dropped {
		return f.tree.openDropped(f.name)
	}
	return f.tree.Open(f.name)
}

// Name returns the name that the File was made with.
func (f *File) Name() string { return f.name }

// Mode returns what the File is open for.
func (f *File) Mode() Mode {
	f.lock()
	defer f.mu.Unlock()
	return f.mode
}

// Open opens the File. It reports false if it is open already.
func (f *File) Open(mode Mode) (bool, error) {
	f.lock()
	defer f.mu.Unlock()
	if mode == Closed || f.mode != Closed {
		return mode == Closed, nil
	}
	var err error
	if f.position = 0; mode == Reading {
		f.content, err = f.openToRead()
	} else {
		err = f.openToWrite(mode)
	}
	if err != nil {
		return false, err
	}
	f.byThreads.opened = f.tree.thread
	if f.mode = mode; f.buffering == Unbuffered {
		f.bufferSize = 0
	}
	return true, nil
}

func (f *File) openToWrite(mode Mode) error {
	target := f.tree.fileTarget
	if f.dropped {
		target = f.tree.droppedTarget
	}
	l, err := target(f.name)
	if err != nil {
		return err
	}
	if mode == Writing {
		f.writer = truncate(l, f.fileState)
		return nil
	}
	if f.writer, err = l.extend(); err != nil {
		return fileError{"open", f.name, err}
	}
	f.position = f.writer.size
	return nil
}

// Close saves and closes the File. It reports false if it was not open. If saving fails it stays open.
func (f *File) Close() (bool, error) {
	f.lock()
	defer f.mu.Unlock()
	switch f.mode {
	case Closed:
		return false, nil
	case Reading:
		f.tree.release(f.content)
	default:
		if err := f.ownWriter().close(); err != nil {
			return false, fileError{"write", f.name, err}
		}
	}
	f.mode, f.content, f.writer = Closed, nil, nil
	return true, nil
}

// Read returns up to count bytes, or All that are left. A closed File is read from its start.
func (f *File) Read(count int64) ([]byte, error) {
	f.lock()
	defer f.mu.Unlock()
	content, position := f.content, f.position
	switch f.mode {
	case Writing, Appending:
		return nil, errNotReading
	case Closed:
		var err error
		if content, err = f.openToRead(); err != nil {
			return nil, err
		}
		defer content.Close()
		position = 0
	}
	if count == All {
		count = math.MaxInt64
	}
	if count < 0 {
		return nil, errReadSize
	}
	data, err := readAll(content, position, count)
	if err != nil {
		return nil, fileError{"read", f.name, err}
	}
	f.position = position + int64(len(data))
	return data, nil
}

// Write writes data at the File's position, or at its end when Appending.
func (f *File) Write(data []byte) error {
	f.lock()
	defer f.mu.Unlock()
	if f.mode != Writing && f.mode != Appending {
		return errNotWriting
	}
	if len(data) == 0 {
		return nil // and does not fill the file up to a position past its end
	}
	offset := f.position
	if f.mode == Appending {
		offset, f.position = AtEnd, f.writer.size
	}
	if err := f.ownWriter().write(data, offset); err != nil {
		return fileError{"write", f.name, err}
	}
	f.position += int64(len(data))
	if f.buffering == LineBuffered && bytes.IndexByte(data, '\n') >= 0 {
		f.ownWriter().flush()
	}
	return nil
}

// Flush has what has been written saved when the frame ends.
func (f *File) Flush() error {
	f.lock()
	defer f.mu.Unlock()
	if f.mode != Writing && f.mode != Appending {
		return errNotWriting
	}
	f.ownWriter().flush()
	return nil
}

// Release is Flush for the script that last wrote. The File stays open, since another may have it too.
func (f *File) Release() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.writer != nil {
		f.writer.flush()
	}
}

// Size returns the length of the file, open or not.
func (f *File) Size() (int64, error) {
	f.lock()
	defer f.mu.Unlock()
	switch f.mode {
	case Reading:
		return f.content.Size(), nil
	case Writing, Appending:
		return f.writer.size, nil
	}
	content, err := f.openToRead()
	if err != nil {
		return 0, err
	}
	defer content.Close()
	return content.Size(), nil
}

// Tell returns the position, if the File is open.
func (f *File) Tell() (int64, bool) {
	f.lock()
	defer f.mu.Unlock()
	return f.position, f.mode != Closed
}

// SeekTo sets the position, which may lie past the end, if the File is open.
func (f *File) SeekTo(position int64) bool {
	f.lock()
	defer f.mu.Unlock()
	if f.mode == Closed || position < 0 {
		return false
	}
	f.position = position
	return true
}

// AtEOF reports whether the File is closed or has been read to its end.
func (f *File) AtEOF() bool {
	f.lock()
	defer f.mu.Unlock()
	return f.mode == Closed || f.mode == Reading && f.position >= f.content.Size()
}

// Buffer returns what SetBuffer set.
func (f *File) Buffer() (Buffering, int64) {
	f.lock()
	defer f.mu.Unlock()
	return f.buffering, f.bufferSize
}

// SetBuffer sets the File's Buffering. It reports false for a negative size.
func (f *File) SetBuffer(buffering Buffering, size int64) bool {
	f.lock()
	defer f.mu.Unlock()
	if size < 0 {
		return false
	}
	if buffering == Unbuffered && f.mode != Closed {
		size = 0
	}
	f.buffering, f.bufferSize = buffering, size
	return true
}
