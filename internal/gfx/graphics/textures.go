package graphics

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math/bits"

	"github.com/gamehost/gamehost/internal/gfx/display"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
	"github.com/gamehost/gamehost/internal/gfx/shader/ir"
)

const cubeFaces = 6

// Textures makes a Context's images and canvases, and moves pixels in and out of them.
type Textures struct {
	out      *output `state:"-"`
	defaults *State
	window   *Window
	memory   textureMemory `state:"-"`
	// MakeRoom, if it is set, is called when a new texture does not fit. It reports whether it has let
	// go of anything, such as checkpoints that kept dropped textures alive.
	MakeRoom func() bool `state:"-"`
}

// initTexture completes a texture whose sizes and storage are set, and creates it.
func (ts *Textures) initTexture(t *Texture, kind textureKind, mipmaps bool) error {
	longest, limit := max(t.pixels.X, t.pixels.Y), MaxTextureSize
	if t.held.Kind == ir.Volume {
		longest, limit = max(longest, t.held.Slices), MaxVolumeSize
	}
	switch p := t.pixels; {
	case min(p.X, p.Y, t.size.X, t.size.Y, t.held.Slices) <= 0:
		return errors.New("a texture's dimensions must be greater than 0")
	case t.held.Slices > MaxLayers:
		return fmt.Errorf("cannot create texture: %d layers are too many (the limit is %d)", t.held.Slices, MaxLayers)
	case longest > limit:
		return fmt.Errorf("cannot create texture: %dx%d pixels is too large (the limit is %d each way)", p.X, p.Y, limit)
	case t.held.Kind == ir.Cube && (p.X != p.Y || t.held.Slices != cubeFaces):
		return errors.New("a cube texture must have 6 square faces")
	}
	t.held.Levels = 1
	t.Filter = ts.defaults.DefaultFilter
	t.mipmap.Sharpness = ts.defaults.DefaultMipmap.Sharpness
	if mipmaps {
		t.held.Levels = bits.Len(uint(longest))
		t.mipmap.Filter = ts.defaults.DefaultMipmap.Filter
	}
	w, h := float64(t.size.X), float64(t.size.Y)
	t.whole.Set(Viewport{W: w, H: h}, w, h)
	if err := ts.reserveMemory(t.charge()); err != nil {
		return err
	}
	ts.register(t, kind)
	return nil
}

func (t *Texture) picture(level, slice int) display.Target {
	return display.Target{Texture: t.id, Level: level, Slice: slice}
}

// WritePixels replaces a rectangle of an 8-bit texture, which must lie within it, by a copy of
// RGBA pixels. Draws made so far keep the old ones.
func (ts *Textures) WritePixels(t *Texture, r image.Rectangle, rgba []byte) {
	ts.write(t, t.picture(0, 0), r, rgba, false)
}

func (ts *Textures) write(t *Texture, to display.Target, r image.Rectangle, rgba []byte, given bool) {
	if !r.Empty() {
		c := display.Command{Op: display.Write, Whole: r.Size() == t.Pixels(to.Level), State: display.State{Target: to}, Rect: r}
		c.Pixels, c.Given = rgba[:r.Dx()*r.Dy()*t.held.Format.PixelBytes()], given
		ts.out.add(c)
	}
}

// writeImage is write for pixels of any format.
func (ts *Textures) writeImage(t *Texture, to display.Target, at image.Point, data *pixels.Image, given bool) {
	if format := transferFormat(t.held.Format); format == pixels.RGBA8 || format == data.Format {
		ts.write(t, to, data.Bounds().Add(at), data.Converted(format).Pix, given || format != data.Format)
		return
	}
	const bandPixels = 1 << 20 // as floats, the whole could take eight times its own memory
	for top, rows := 0, bandPixels/data.Width; top < data.Height; top += rows {
		band := data.Rows(top, min(top+rows, data.Height))
		ts.write(t, to, band.Bounds().Add(at).Add(image.Pt(0, top)), band.Converted(pixels.RGBA32F).Pix, true)
	}
}

// shrink computes every mipmap level from the full size.
func (ts *Textures) shrink(t *Texture) {
	for level := 1; level < t.held.Levels; level++ {
		ts.out.add(display.Command{Op: display.Shrink, Whole: t.held.Slices == 1, State: display.State{Target: t.picture(level, 0)}})
	}
}

// newAtlas returns a transparent texture of w×h pixels for WritePixels to fill. Checkpoints leave it alone.
func (ts *Textures) newAtlas(w, h int) (*Texture, error) {
	t := &Texture{size: image.Pt(w, h), pixels: image.Pt(w, h), format: "rgba8", held: display.Texture{Format: ts.window.usualFormat(), Slices: 1}}
	if err := ts.initTexture(t, imageTexture, false); err != nil {
		return nil, err
	}
	delete(ts.out.history.textures, t.id)
	return t, nil
}

// ReadCanvas returns a rectangle of one picture of a canvas.
func (ts *Textures) ReadCanvas(canvas *Canvas, level, slice int, r image.Rectangle) (*pixels.Image, error) {
	switch err := canvas.checkPicture(level, slice); {
	case canvas.unreadable || !canvas.held.Format.IsColor():
		return nil, errors.New("newImageData cannot be called on non-readable or depth Canvases")
	case err != nil || r.Empty() || !r.In(image.Rectangle{Max: canvas.Pixels(level)}):
		return nil, cmp.Or(err, errors.New("invalid rectangle dimensions"))
	case canvas.renderingTo:
		return nil, errors.New("newImageData cannot be called while that Canvas is currently active")
	}
	m, err := ts.out.readImage(canvas.picture(level, slice), r, transferFormat(canvas.held.Format), true)
	if err != nil {
		return nil, err
	}
	return m.Converted(pixelFormat(canvas.format)), nil
}
