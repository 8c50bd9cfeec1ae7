package graphics

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path"
	"strconv"
	"strings"

	"github.com/gamehost/gamehost/internal/gfx/display"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
	"github.com/gamehost/gamehost/internal/gfx/shader/ir"
)

// ImageSettings describe a new image.
type ImageSettings struct {
	DPIScale float64
	Mipmaps  bool // compute them from the full size
	Linear   bool // under gamma-correct drawing, its values are not colours in the sRGB curve
	Kind     ir.TextureKind
	// Compressed names the format that the pixels were decoded from, if any.
	Compressed string
	// Given says that nobody will change the pixels, so that they need no copy.
	Given bool
}

// Image is a texture whose pixels come from main memory.
type Image struct {
	Texture
	ownMipmaps bool // the game supplied every level
	compressed bool
	linear     bool
}

// DPIScaleOf returns the pixel density that a file's name declares, as in
// "player@2x.png", or 1.
func DPIScaleOf(filename string) float64 {
	name := strings.ToLower(strings.TrimSuffix(filename, path.Ext(filename)))
	at := strings.LastIndexByte(name, '@')
	digits, suffixed := strings.CutSuffix(name[at+1:], "x")
	if density, err := strconv.Atoi(digits); at >= 0 && suffixed && err == nil && density > 0 {
		return float64(density)
	}
	return 1
}

// NewImage returns an image of the pixels as they are now: the slices of the full size, or of every mipmap level.
func (ts *Textures) NewImage(levels [][]*pixels.Image, s ImageSettings) (*Image, error) {
	if len(levels) == 0 || len(levels[0]) == 0 {
		return nil, errors.New("an image needs at least one picture")
	}
	full := levels[0][0]
	m := &Image{ownMipmaps: len(levels) > 1, compressed: s.Compressed != "", Texture: Texture{
		size:   image.Pt(scaled(full.Width, 1/s.DPIScale), scaled(full.Height, 1/s.DPIScale)),
		pixels: image.Pt(full.Width, full.Height),
		format: cmp.Or(s.Compressed, full.Format.String()),
		held:   display.Texture{Kind: s.Kind, Format: storages[full.Format.String()].format, Slices: len(levels[0])},
	}}
	if full.Format == pixels.RGBA8 && !s.Linear {
		m.held.Format = ts.window.usualFormat()
	}
	m.opaque = len(levels) == 1 && s.Kind == ir.Flat && full.IsOpaque()
	m.owner, m.linear = m, ts.window.gamma && m.held.Format != display.SRGBA8
	if err := ts.initTexture(&m.Texture, imageTexture, s.Mipmaps && !m.compressed || m.ownMipmaps); err != nil {
		return nil, err
	}
	if err := m.checkPictures(levels); err != nil {
		return nil, err
	}
	for level, slices := range levels {
		for slice, data := range slices {
			ts.writeImage(&m.Texture, m.picture(level, slice), image.Point{}, data, s.Given)
		}
	}
	if !m.ownMipmaps {
		ts.shrink(&m.Texture)
	}
	return m, nil
}

func (m *Image) checkPictures(levels [][]*pixels.Image) error {
	if m.ownMipmaps && len(levels) != m.Levels() {
		return fmt.Errorf("image does not have all required mipmap levels (expected %d, got %d)", m.Levels(), len(levels))
	}
	for level, slices := range levels {
		if len(slices) != m.Slices(level) {
			return fmt.Errorf("image mipmap level %d has %d slices, not %d", level+1, len(slices), m.Slices(level))
		}
		for _, data := range slices {
			if want := m.Pixels(level); want != data.Bounds().Max {
				return fmt.Errorf("image mipmap level %d is %dx%d, not %dx%d", level+1, data.Width, data.Height, want.X, want.Y)
			}
			if data.Format != levels[0][0].Format {
				return errors.New("pixel formats must match")
			}
		}
	}
	return nil
}

// IsCompressed reports whether the image came from compressed data.
func (m *Image) IsCompressed() bool { return m.compressed }

// IsLinear reports whether gamma-correct drawing takes the image's values as they are.
func (m *Image) IsLinear() bool { return m.linear }

// ReplacePixels copies data into one picture of an image, and if asked recomputes
// the levels that the game did not supply. Draws made so far keep the old pixels.
func (ts *Textures) ReplacePixels(m *Image, data *pixels.Image, level, slice int, at image.Point, remakeMipmaps bool) error {
	if data.Format.String() != m.format {
		return errors.New("pixel formats must match")
	}
	if level < 0 || level >= m.Levels() || level > 0 && !m.ownMipmaps {
		return fmt.Errorf("invalid image mipmap index %d", level+1)
	}
	if err := m.checkPicture(level, slice); err != nil {
		return err
	}
	size := m.Pixels(level)
	if at.X < 0 || at.Y < 0 || at.X > size.X-data.Width || at.Y > size.Y-data.Height {
		return fmt.Errorf("invalid rectangle dimensions (x=%d, y=%d, w=%d, h=%d) for %dx%d Image",
			at.X, at.Y, data.Width, data.Height, size.X, size.Y)
	}
	m.opaque = m.opaque && data.IsOpaque()
	ts.writeImage(&m.Texture, m.picture(level, slice), at, data, false)
	if remakeMipmaps && !m.ownMipmaps {
		ts.shrink(&m.Texture)
	}
	return nil
}
