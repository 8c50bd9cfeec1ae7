package graphics

import (
	"image"

	"github.com/gamehost/gamehost/internal/gfx/display"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
)

// Window is the picture that a Context draws to when no canvas is set.
type Window struct {
	out          *output     `state:"-"`
	backBuffer   *Texture    // nil without a window
	presented    image.Point // the size in pixels of the last frame
	gamma        bool
	multisampled bool
	captures     []func(*pixels.Image) error
}

// EnableGamma has the game draw in linear light. It comes before the window and all textures.
func (w *Window) EnableGamma() { w.gamma = true }

// IsGammaCorrect reports whether the game draws in linear light.
func (w *Window) IsGammaCorrect() bool { return w.gamma }

// usualFormat is that of the window, and of textures that ask for none.
func (w *Window) usualFormat() display.Format {
	if w.gamma {
		return display.SRGBA8
	}
	return display.RGBA8
}

// SetMSAA asks for that many samples in a pixel, from the next Resize on.
func (w *Window) SetMSAA(samples int) { w.multisampled = samples > 1 }

// Resize gives the window's size in units, and the pixels per unit. A
// change of size clears the back buffer. A size of zero closes the window.
func (w *Window) Resize(width, height int, dpiScale float64) {
	if width <= 0 || height <= 0 {
		w.backBuffer = nil
		return
	}
	old := w.backBuffer
	w.backBuffer = &Texture{
		id:     display.BackBuffer,
		size:   image.Pt(width, height),
		pixels: image.Pt(scaled(width, dpiScale), scaled(height, dpiScale)),
		held:   display.Texture{Format: w.usualFormat(), Multisampled: w.multisampled, Levels: 1, Slices: 1},
	}
	if old == nil || old.pixels != w.backBuffer.pixels || old.held != w.backBuffer.held {
		w.out.create(w.backBuffer)
	}
}

// IsOpen reports whether there is a window.
func (w *Window) IsOpen() bool { return w.backBuffer != nil }

// Size returns the window's size in units.
func (w *Window) Size() image.Point {
	if w.backBuffer == nil {
		return image.Point{}
	}
	return w.backBuffer.size
}

// Pixels returns the window's size in pixels.
func (w *Window) Pixels() image.Point {
	if w.backBuffer == nil {
		return image.Point{}
	}
	return w.backBuffer.pixels
}

// DPIScale returns the window's pixels per unit.
func (w *Window) DPIScale() float64 {
	if w.backBuffer == nil {
		return 1
	}
	return w.backBuffer.DPIScale()
}

func (w *Window) show() {
	if w.backBuffer != nil {
		w.out.add(display.Command{Op: display.Show})
		w.presented = w.backBuffer.pixels
		w.out.history.frames++
		w.out.history.frame = w.out.history.frames
	}
}

// Read returns the last presented frame, or nil if there has been none. It is for the
// host, and does not pass through Options.ReadBack.
func (w *Window) Read() *pixels.Image { return w.read(false) }

func (w *Window) read(forGame bool) *pixels.Image {
	// With a size of zero, before any frame, no image can be made.
	m, _ := w.out.readImage(display.Target{Texture: display.Presented}, image.Rectangle{Max: w.presented}, pixels.RGBA8, forGame)
	return m
}

// Capture has the next Present pass its frame to receive.
func (w *Window) Capture(receive func(*pixels.Image) error) {
	w.captures = append(w.captures, receive)
}

func (w *Window) serveCaptures() error {
	if len(w.captures) == 0 {
		return nil
	}
	frame := w.read(true)
	if frame == nil {
		return nil
	}
	// A receiver may ask for the next frame too.
	due := w.captures
	w.captures = nil
	for _, receive := range due {
		if err := receive(frame.Clone()); err != nil {
			return err
		}
	}
	return nil
}
