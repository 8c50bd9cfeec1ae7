package graphics

import (
	"errors"
	"fmt"
	"image"

	"github.com/gamehost/gamehost/internal/gfx/display"
	"github.com/gamehost/gamehost/internal/gfx/shader/ir"
)

// MipmapMode says whether a canvas has mipmaps, and who updates them.
type MipmapMode uint8

// The mipmap modes.
const (
	MipmapsNone MipmapMode = iota
	MipmapsManual
	MipmapsAuto
)

// CanvasSettings describe a new canvas.
type CanvasSettings struct {
	Size     image.Point // in units
	DPIScale float64
	Format   string
	Readable bool
	Mipmaps  MipmapMode
	MSAA     int // any number above 1 gives display.Samples
	Kind     ir.TextureKind
	Layers   int // of an array or volume
}

// Canvas is a texture that can be drawn to.
type Canvas struct {
	Texture
	mipmapMode MipmapMode
}

// NewCanvas returns a transparent canvas.
func (ts *Textures) NewCanvas(s CanvasSettings) (*Canvas, error) {
	s.Format = resolveFormat(s.Format, ts.window.gamma)
	stored := storages[s.Format]
	if err := s.check(stored.format); err != nil {
		return nil, err
	}
	canvas := &Canvas{mipmapMode: s.Mipmaps, Texture: Texture{
		size:       s.Size,
		pixels:     image.Pt(scaled(s.Size.X, s.DPIScale), scaled(s.Size.Y, s.DPIScale)),
		format:     s.Format,
		unreadable: !s.Readable,
		held: display.Texture{
			Kind: s.Kind, Format: stored.format, Missing: stored.missing, Multisampled: s.MSAA > 1, Sampled: s.Readable && stored.format.HasDepth(),
			Slices: [...]int{ir.Flat: 1, ir.Array: s.Layers, ir.Cube: cubeFaces, ir.Volume: s.Layers}[s.Kind],
		},
	}}
	canvas.owner = canvas
	if err := ts.initTexture(&canvas.Texture, canvasTexture, s.Mipmaps != MipmapsNone); err != nil {
		return nil, err
	}
	if stored.missing&display.Alpha != 0 {
		ts.makeOpaque(&canvas.Texture)
	}
	return canvas, nil
}

func (s *CanvasSettings) check(held display.Format) error {
	switch multisampled := s.MSAA > 1; {
	case s.Size.X <= 0 || s.Size.Y <= 0:
		return errors.New("a Canvas's dimensions must be greater than 0")
	case held == display.Stencil8 && s.Readable:
		return errors.New("the stencil8 canvas format cannot be readable")
	case !CanvasFormatSupported(s.Format, s.Readable):
		return fmt.Errorf("the %s canvas format is not supported", s.Format)
	case (!s.Readable || multisampled) && s.Mipmaps != MipmapsNone:
		return errors.New("non-readable and MSAA textures cannot have mipmaps")
	case (!s.Readable || multisampled) && s.Kind != ir.Flat:
		return errors.New("non-readable and MSAA textures must have the 2d texture type")
	case held.IsColor():
	case s.Readable && multisampled:
		return errors.New("a readable depth Canvas cannot have MSAA")
	case s.Mipmaps == MipmapsAuto:
		return errors.New("a depth Canvas cannot have automatic mipmaps")
	case s.Kind == ir.Volume:
		return errors.New("a depth Canvas cannot be a volume")
	}
	return nil
}

// makeOpaque gives a texture whose format has no alpha the value that it reads as.
func (ts *Textures) makeOpaque(t *Texture) {
	for level := range t.held.Levels {
		for slice := range t.Slices(level) {
			all := display.State{Target: t.picture(level, slice), Clip: image.Rectangle{Max: t.Pixels(level)}, Channels: display.AllChannels}
			ts.out.add(display.Command{Op: display.Clear, Whole: true, State: all, Color: [4]float32{3: 1}})
		}
	}
}

// MSAA returns the number of samples in a pixel, or 0.
func (t *Texture) MSAA() int {
	if t.held.Multisampled {
		return display.Samples
	}
	return 0
}

// MipmapMode returns the mode that the canvas was made with.
func (canvas *Canvas) MipmapMode() MipmapMode { return canvas.mipmapMode }

// GenerateMipmaps computes the canvas's smaller levels from its full size.
func (ts *Textures) GenerateMipmaps(canvas *Canvas) error {
	if canvas.mipmapMode == MipmapsNone {
		return errors.New("generateMipmaps can only be called on a Canvas which was created with mipmaps enabled")
	}
	if !canvas.held.Format.IsColor() {
		return errors.New("generateMipmaps cannot be called on a depth Canvas")
	}
	ts.shrink(&canvas.Texture)
	return nil
}
