package data

import (
	"bytes"
	"cmp"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/pierrec/lz4/v4"

	"github.com/gamehost/gamehost/internal/base/memory"
)

// MaxDecompressed is the most that compressed data may hold. A few kilobytes can claim gigabytes.
const MaxDecompressed = 256 << 20

// Format is a compressed format.
type Format string

// The compressed formats. LZ4 is LÖVE's own framing: the raw size, little-endian, then one block.
const (
	LZ4     Format = "lz4"
	Zlib    Format = "zlib"
	Gzip    Format = "gzip"
	Deflate Format = "deflate"
)

// DefaultLevel leaves the balance of speed and size to the format.
const DefaultLevel = -1

const (
	bestLevel     = 9
	lz4HeaderSize = 4
	gzipUnix      = 3 // the system that zlib names in a gzip header
	gzipMagic     = "\x1f\x8b"
)

var errOverLimit = errors.New("it holds more than the limit of 256 MiB")

// Compressed is a Block that knows its Format.
type Compressed struct {
	Block
	Format Format
}

// Compress packs raw at a level from 0 to 9, or DefaultLevel.
func Compress(format Format, raw []byte, level int) (*Compressed, error) {
	compress := compressFlate
	if format == LZ4 {
		compress = compressLZ4
	}
	var packed []byte
	err := errOverLimit // refused now, since it could not be read back
	if len(raw) <= MaxDecompressed {
		err = memory.Reserve(len(raw))
	}
	if err == nil {
		packed, err = compress(format, raw, min(max(level, DefaultLevel), bestLevel))
	}
	if err != nil {
		return nil, message(fmt.Sprintf("Could not %s-compress data (%v).", format.family(), err))
	}
	return &Compressed{Block{packed}, format}, nil
}

// Decompress unpacks data. Zlib and Gzip each read the other too, as in LÖVE.
func Decompress(format Format, packed []byte) ([]byte, error) {
	decompress := decompressFlate
	if format == LZ4 {
		decompress = decompressLZ4
	}
	raw, err := decompress(format, packed)
	if err != nil {
		return nil, message(fmt.Sprintf("Could not decompress %s-compressed data (%v).", format.family(), err))
	}
	return raw, nil
}

// family is what LÖVE's errors call the format.
func (f Format) family() string {
	if f == LZ4 {
		return "LZ4"
	}
	return "zlib/gzip"
}

func compressLZ4(_ Format, raw []byte, level int) ([]byte, error) {
	packed := make([]byte, lz4HeaderSize+lz4.CompressBlockBound(len(raw)))
	binary.LittleEndian.PutUint32(packed, uint32(len(raw)))
	compress := new(lz4.Compressor).CompressBlock
	if level == bestLevel {
		compress = (&lz4.CompressorHC{Level: lz4.Level1}).CompressBlock
	}
	n, err := compress(raw, packed[lz4HeaderSize:])
	return bytes.Clone(packed[:lz4HeaderSize+n]), err
}

func decompressLZ4(_ Format, packed []byte) ([]byte, error) {
	if len(packed) <= lz4HeaderSize {
		return nil, io.ErrUnexpectedEOF
	}
	size := binary.LittleEndian.Uint32(packed)
	if size > MaxDecompressed {
		return nil, fmt.Errorf("it is damaged, or %w", errOverLimit)
	}
	if err := memory.Reserve(int(size)); err != nil {
		return nil, err
	}
	raw := make([]byte, size)
	n, err := lz4.UncompressBlock(packed[lz4HeaderSize:], raw)
	if err != nil {
		return nil, errors.New("it is damaged")
	}
	return raw[:n], nil
}

// flateWriter takes nearly a megabyte, and far longer to make than to pack a message with.
type flateWriter struct {
	resettable
	format Format
	level  int
}

type resettable interface {
	io.WriteCloser
	Reset(io.Writer)
}

var spareWriters sync.Pool

func compressFlate(format Format, raw []byte, level int) (_ []byte, err error) {
	w, _ := spareWriters.Get().(*flateWriter)
	if w == nil || w.format != format || w.level != level {
		w = &flateWriter{format: format, level: level}
		if w.resettable, err = newFlateWriter(format, level); err != nil {
			return nil, err
		}
	}
	defer spareWriters.Put(w)
	var packed bytes.Buffer
	w.Reset(&packed)
	if header, ok := w.resettable.(*gzip.Writer); ok {
		header.OS = gzipUnix
	}
	_, err = w.Write(raw)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

func newFlateWriter(format Format, level int) (resettable, error) {
	switch format {
	case Zlib:
		return zlib.NewWriterLevel(nil, level)
	case Deflate:
		return flate.NewWriter(nil, level)
	}
	return gzip.NewWriterLevel(nil, level)
}

func decompressFlate(format Format, packed []byte) ([]byte, error) {
	r, err := newFlateReader(format, packed)
	if err != nil {
		return nil, err
	}
	return readAtMost(r, MaxDecompressed)
}

func readAtMost(r io.Reader, limit int) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if len(raw) > limit {
		return nil, errOverLimit
	}
	return raw, cmp.Or(err, memory.Reserve(len(raw))) // its size is known only now, and a string of it is a copy
}

func newFlateReader(format Format, packed []byte) (io.Reader, error) {
	from := bytes.NewReader(packed)
	switch {
	case format == Deflate:
		return flate.NewReader(from), nil
	case !bytes.HasPrefix(packed, []byte(gzipMagic)):
		return zlib.NewReader(from)
	}
	r, err := gzip.NewReader(from)
	if err != nil {
		return nil, err
	}
	r.Multistream(false) // so that what follows the stream is ignored
	return r, nil
}
