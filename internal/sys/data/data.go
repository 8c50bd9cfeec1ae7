// Package data holds the blocks of bytes that games pass around, and compresses, encodes and hashes
// them in LÖVE's formats. It knows nothing of Lua or of files.
package data

import (
	"bytes"

	"github.com/gamehost/gamehost/internal/base/memory"
)

// MaxSize is the largest block that is made.
const MaxSize = 1 << 30

// message is an error in LÖVE's words.
type message string

func (m message) Error() string { return string(m) }

const errTooLarge = message("Data is larger than the limit of 1 GiB.")

// Data is anything that scripts can see as bytes.
type Data interface {
	// Bytes returns the content itself, not a copy.
	Bytes() []byte
}

// Block is Data that only a pointer of the ffi can change.
type Block struct {
	bytes []byte `state:"ref"`
}

// Wrap returns the Block that owns content.
func Wrap(content []byte) *Block { return &Block{content} }

// Bytes implements Data.
func (b *Block) Bytes() []byte { return b.bytes }

// Detach gives the copy of a Block bytes of its own.
func (b *Block) Detach() { b.bytes = bytes.Clone(b.bytes) }

// Zeros returns a Block of size zero bytes.
func Zeros(size int) (*Block, error) {
	switch {
	case size <= 0:
		return nil, message("Data size must be a positive number.")
	case size > MaxSize:
		return nil, errTooLarge
	}
	if err := memory.Reserve(size); err != nil {
		return nil, err
	}
	return Wrap(make([]byte, size)), nil
}

// Copy returns a Block with a copy of part of source.
func Copy(source []byte, offset, size int) (*Block, error) {
	switch {
	case offset < 0:
		return nil, message("Offset argument must not be negative.")
	case size <= 0:
		return nil, message("Size argument must be greater than zero.")
	case size > len(source)-offset:
		return nil, message("Offset and size arguments must fit within the given Data's size.")
	}
	if err := memory.Reserve(size); err != nil {
		return nil, err
	}
	return Wrap(bytes.Clone(source[offset : offset+size])), nil
}

// File is a Block with the name of the file that it came from.
type File struct {
	Block
	Name string
}

// NewFile returns the File that owns content.
func NewFile(name string, content []byte) *File { return &File{Block{content}, name} }

// CopyFile returns a File with a copy of content.
func CopyFile(name string, content []byte) (*File, error) {
	if err := memory.Reserve(len(content)); err != nil {
		return nil, err
	}
	return NewFile(name, bytes.Clone(content)), nil
}

// View is a part of other Data, whose changes it shows.
type View struct {
	source       Data
	offset, size int
}

// NewView returns size bytes of source from offset on.
func NewView(source Data, offset, size int) (*View, error) {
	switch total := len(source.Bytes()); {
	case offset < 0 || size < 0:
		return nil, message("DataView offset and size must not be negative.")
	case offset >= total || size > total-offset:
		return nil, message("Offset and size of Data View must fit within the original Data's size.")
	case size == 0:
		return nil, message("DataView size must be greater than 0.")
	}
	if view, ok := source.(*View); ok {
		return &View{view.source, view.offset + offset, size}, nil
	}
	return &View{source, offset, size}, nil
}

// Bytes implements Data.
func (v *View) Bytes() []byte { return v.source.Bytes()[v.offset : v.offset+v.size] }
