// Package pixels owns pictures in main memory, which LÖVE calls ImageData:
// their formats, and reading and writing them as files. It knows nothing of
// Lua, the file system or the GPU.
package pixels

import (
	"bytes"
	"errors"
	"fmt"
	"image"
)

const (
	// MaxSide is the longest side of an image. It exceeds what a texture may
	// have because a bitmap font is one very wide strip.
	MaxSide = 1 << 16
	// MaxBytes is the most memory that one image may take: 16384 × 8192 in rgba8.
	MaxBytes = 512 << 20
)

// Image is a rectangle of pixels with straight (not premultiplied) alpha.
type Image struct {
	Width, Height int
	Format        Format
	// Pix holds the rows from top to bottom, without padding. Values of more
	// than one byte are little-endian. Checkpoints must be told of a write.
	Pix []byte `state:"ref"`
}

// New returns an image whose bytes are all zero, or an error if the size is
// not positive or is past MaxSide or MaxBytes.
func New(width, height int, format Format) (*Image, error) {
	if err := checkSize(width, height, format); err != nil {
		return nil, err
	}
	return &Image{Width: width, Height: height, Format: format, Pix: make([]byte, width*height*format.Size())}, nil
}

func checkSize(width, height int, format Format) error {
	if width <= 0 || height <= 0 {
		return errors.New("Invalid image size.")
	}
	if width > MaxSide || height > MaxSide || int64(width)*int64(height)*int64(format.Size()) > MaxBytes {
		return fmt.Errorf("an image of %dx%d pixels is too large (the limits are %d pixels a side and %d MiB)",
			width, height, MaxSide, MaxBytes>>20)
	}
	return nil
}

// Clone returns a copy that shares no memory with m.
func (m *Image) Clone() *Image {
	clone := *m
	clone.Pix = bytes.Clone(m.Pix)
	return &clone
}

// Bytes returns the pixels themselves, not a copy.
func (m *Image) Bytes() []byte { return m.Pix }

// Contains reports whether the image has a pixel at x, y.
func (m *Image) Contains(x, y int) bool {
	return x >= 0 && x < m.Width && y >= 0 && y < m.Height
}

// At returns the pixel at x, y, which must be inside the image. A colour
// channel that the format lacks reads as 0, and a missing alpha as 1.
func (m *Image) At(x, y int) Color {
	return m.Format.load(m.span(x, y, 1))
}

// Set stores the pixel at x, y, which must be inside the image.
func (m *Image) Set(x, y int, c Color) {
	m.Format.store(m.span(x, y, 1), c)
}

// span returns the bytes of n pixels of one row.
func (m *Image) span(x, y, n int) []byte {
	return m.Pix[m.Offset(x, y):m.Offset(x+n, y)]
}

// Offset is where in Pix the pixel at x, y begins.
func (m *Image) Offset(x, y int) int { return (y*m.Width + x) * m.Format.Size() }

// Paste copies the part from of src to m, with its corner at to, converting
// the format. Whatever lies outside either image is left out.
func (m *Image) Paste(src *Image, to image.Point, from image.Rectangle) {
	shift := to.Sub(from.Min)
	area := from.Intersect(src.Bounds()).Add(shift).Intersect(m.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		convertRow(m.span(area.Min.X, y, area.Dx()), m.Format,
			src.span(area.Min.X-shift.X, y-shift.Y, area.Dx()), src.Format)
	}
}

// Bounds returns the rectangle of all its pixels.
func (m *Image) Bounds() image.Rectangle { return image.Rect(0, 0, m.Width, m.Height) }

// IsOpaque reports whether m is in RGBA8, with no pixel that shows through.
func (m *Image) IsOpaque() bool { return m.Format == RGBA8 && m.NRGBA().Opaque() }

// Rows returns a band of m, which shares its memory.
func (m *Image) Rows(top, bottom int) *Image {
	return &Image{Width: m.Width, Height: bottom - top, Format: m.Format, Pix: m.span(0, top, (bottom-top)*m.Width)}
}

// ToRGBA8 is Converted to that format.
func (m *Image) ToRGBA8() *Image { return m.Converted(RGBA8) }

// Converted returns m itself if it is in the format, and else a converted copy.
func (m *Image) Converted(to Format) *Image {
	if m.Format == to {
		return m
	}
	out := &Image{Width: m.Width, Height: m.Height, Format: to, Pix: make([]byte, m.Width*m.Height*to.Size())}
	convertRow(out.Pix, to, m.Pix, m.Format)
	return out
}

// NRGBA returns the image as the standard library's type. It shares m's
// memory if the format is RGBA8.
func (m *Image) NRGBA() *image.NRGBA {
	return &image.NRGBA{Pix: m.ToRGBA8().Pix, Stride: m.Width * RGBA8.Size(), Rect: m.Bounds()}
}

// convertRow converts between the two integer RGBA formats as LÖVE does, by
// dropping or adding the low byte and not by rounding.
func convertRow(dst []byte, to Format, src []byte, from Format) {
	switch {
	case to == from:
		copy(dst, src)
	case to == RGBA8 && from == RGBA16:
		for i := range dst {
			dst[i] = src[2*i+1]
		}
	case to == RGBA16 && from == RGBA8:
		for i, v := range src {
			dst[2*i], dst[2*i+1] = 0, v
		}
	default:
		for ; len(src) > 0; dst, src = dst[to.Size():], src[from.Size():] {
			to.store(dst, from.load(src))
		}
	}
}
