package runtimes

import (
	"encoding/binary"
	"errors"
	"math"
	"os"
	"slices"
)

// inlined are the packages of the web runtime that are compiled for speed, because a frame spends its time in
// them. All others are compiled for size.
var inlined = []string{
	"runtime", "internal/...", "sync/...", "math", "math/bits", "cmp", "unicode/utf8", "encoding/binary", "hash/...", "compress/flate", "image/png",
	"github.com/ByteArena/box2d", "github.com/jfreymuth/vorbis", "./internal/audio", "./internal/audio/effect", "./internal/audio/mpeg", "./internal/gfx/video",
	"./internal/base/geom", "./internal/base/portable", "./internal/base/bitstream", "./physics/internal/stepper",
	"./internal/lua/machine", "./internal/lua/value", "./internal/lua/bytecode", "./internal/lua/undo", "./internal/lua/pattern", "./internal/lua/vm", "./internal/lua/statewalk",
	"./internal/gfx/graphics", "./internal/gfx/display", "./internal/gfx/particle", "./internal/gfx/theora", "./internal/gfx/dct", "./luabind/internal/bind",
}

// From the binary format of WebAssembly.
const (
	wasmHeader  = "\x00asm\x01\x00\x00\x00"
	dataSection = 11
	// A segment's address lies between these: memory 0 and i32.const, and end.
	addressStart, addressEnd = "\x00\x41", "\x0b"
)

var errNotWasm = errors.New("the web runtime is not a WebAssembly program of the form that gamehost knows")

// shrinkDownload rewrites a WebAssembly program with joinSegments and dropLineNumbers.
func shrinkDownload(path string) error {
	program, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if program, err = joinSegments(program); err != nil {
		return err
	}
	return os.WriteFile(path, program, 0o666)
}

// joinSegments puts a program's initial memory in one piece. Go's linker cuts it into 100,000 to leave
// out runs of zeros, whose addresses take 200 KB more in a compressed download than the zeros do.
func joinSegments(program []byte) ([]byte, error) {
	r := wasmReader{rest: program}
	r.expect(wasmHeader)
	joined := []byte(wasmHeader)
	for len(r.rest) > 0 && r.err == nil {
		id := r.number()
		content := r.take(r.number())
		if id == dataSection {
			content, r.err = oneSegment(content)
		}
		joined = binary.AppendUvarint(append(joined, byte(id)), uint64(len(content)))
		joined = append(joined, content...)
	}
	return joined, r.err
}

func oneSegment(section []byte) ([]byte, error) {
	r := wasmReader{rest: section}
	var memory []byte
	for count := r.number(); count > 0 && r.err == nil; count-- {
		r.expect(addressStart)
		address := r.number() // signed, which reads the same when it is not negative
		r.expect(addressEnd)
		data := r.take(r.number())
		memory = append(memory, make([]byte, max(address+len(data)-len(memory), 0))...)
		copy(memory[address:], data)
	}
	dropLineNumbers(memory)
	const count, address = "\x01", "\x00"
	header := binary.AppendUvarint([]byte(count+addressStart+address+addressEnd), uint64(len(memory)))
	return slices.Concat(header, memory), r.err
}

// wasmReader remembers its first error.
type wasmReader struct {
	rest []byte
	err  error
}

func (r *wasmReader) take(count int) []byte {
	if count > len(r.rest) {
		r.err = errNotWasm
		return nil
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *wasmReader) expect(text string) {
	if string(r.take(len(text))) != text {
		r.err = errNotWasm
	}
}

func (r *wasmReader) number() int {
	value, length := binary.Uvarint(r.rest)
	if length <= 0 || value > math.MaxInt32 {
		r.err = errNotWasm
		return 0
	}
	r.take(length)
	return int(value)
}
