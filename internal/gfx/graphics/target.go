package graphics

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/gamehost/gamehost/internal/gfx/display"
)

// Attachment is one picture of a canvas. Levels and slices count from 0.
type Attachment struct {
	Canvas       *Canvas
	Level, Slice int
}

// RenderTarget says where draws go. The zero value is the window.
type RenderTarget struct {
	Canvas       *Canvas
	Level, Slice int
	Others       []Attachment // further colour targets; never changed
	// Buffer is a canvas in a depth or stencil format.
	Buffer      *Canvas
	BufferSlice int
	// These ask for a buffer from the context instead.
	SharedStencil, SharedDepth bool
}

// active reports whether to is anything but the window.
func (to *RenderTarget) active() bool { return to.Canvas != nil || to.Buffer != nil }

// Add appends a colour target.
func (to *RenderTarget) Add(a Attachment) {
	if to.Canvas == nil {
		to.Canvas, to.Level, to.Slice = a.Canvas, a.Level, a.Slice
	} else {
		to.Others = append(to.Others, a)
	}
}

// Colors yields the colour targets.
func (to *RenderTarget) Colors(yield func(Attachment) bool) {
	more := to.Canvas != nil && yield(Attachment{to.Canvas, to.Level, to.Slice})
	for i := 0; more && i < len(to.Others); i++ {
		more = yield(to.Others[i])
	}
}

func (to *RenderTarget) equal(other *RenderTarget) bool {
	return to.Canvas == other.Canvas && to.Level == other.Level && to.Slice == other.Slice && slices.Equal(to.Others, other.Others) &&
		to.Buffer == other.Buffer && to.BufferSlice == other.BufferSlice && to.SharedStencil == other.SharedStencil && to.SharedDepth == other.SharedDepth
}

// Target keeps track of where a Context's draws go, and of the depth and stencil buffer there.
type Target struct {
	out      *output `state:"-"`
	state    *State
	window   *Window
	textures *Textures
	others   *display.Targets `state:"ref"`
	buffers  bufferPool
	writing  display.Stencil // what draws do between BeginStencil and EndStencil
}

// Current returns where draws go.
func (t *Target) Current() RenderTarget { return t.state.target }

// Set says where draws go, and ends any drawing to the stencil buffer.
func (t *Target) Set(to RenderTarget) error {
	t.EndStencil()
	if err := to.check(); err != nil {
		return err
	}
	if !to.active() {
		to = RenderTarget{}
	}
	t.Restore(to)
	return nil
}

func (to *RenderTarget) check() error {
	if len(to.Others) >= display.MaxTargets {
		return fmt.Errorf("at most %d canvases can be drawn to at once", display.MaxTargets)
	}
	for a := range to.Colors {
		if !a.Canvas.held.Format.IsColor() {
			return errors.New("depth/stencil format Canvases must be used with the 'depthstencil' field of the table passed into setCanvas")
		}
		if err := to.checkAlike(a); err != nil {
			return err
		}
	}
	switch {
	case to.Buffer == nil:
		return nil
	case to.Buffer.held.Format.IsColor():
		return errors.New("only depth/stencil format Canvases can be used with the 'depthstencil' field of the table passed into setCanvas")
	}
	return to.checkAlike(Attachment{Canvas: to.Buffer, Slice: to.BufferSlice})
}

func (to *RenderTarget) checkAlike(a Attachment) error {
	switch err := a.Canvas.checkPicture(a.Level, a.Slice); {
	case err != nil || to.Canvas == nil:
		return err
	case a.Canvas.Pixels(a.Level) != to.Canvas.Pixels(to.Level):
		return errors.New("all canvases must have the same pixel dimensions")
	case a.Canvas.MSAA() != to.Canvas.MSAA():
		return errors.New("all canvases must have the same MSAA value")
	}
	return nil
}

// Restore goes back to a target that Current returned.
func (t *Target) Restore(to RenderTarget) {
	if to.equal(&t.state.target) {
		return
	}
	for old := range t.state.target.Colors {
		old.Canvas.renderingTo = false
		if old.Canvas.mipmapMode == MipmapsAuto && old.Level == 0 {
			t.textures.shrink(&old.Canvas.Texture)
		}
	}
	for a := range to.Colors {
		a.Canvas.renderingTo = true
	}
	if t.others = nil; len(to.Others) > 0 {
		t.others = new(display.Targets)
		for _, a := range to.Others {
			*t.others = append(*t.others, a.Canvas.picture(a.Level, a.Slice))
		}
	}
	t.state.target = to
	t.out.counts.canvasSwitches++
}

// surface is the current target, worked out for a command.
type surface struct {
	target       display.Target
	others       *display.Targets
	size, pixels image.Point
	clip         image.Rectangle
	channels     display.Channels
	isCanvas     bool
	multisampled bool
}

// findSurface describes the current target, and reports whether any of it lies
// within the scissor.
func (t *Target) findSurface(s *surface) bool {
	to, texture := &t.state.target, t.window.backBuffer
	level, slice, channels := to.Level, to.Slice, display.AllChannels
	if to.Canvas != nil {
		texture = &to.Canvas.Texture
	} else if to.Buffer != nil {
		texture, slice, channels = &to.Buffer.Texture, to.BufferSlice, 0
	}
	if texture == nil {
		return false
	}
	if t.others == nil {
		channels &^= texture.held.Missing
	}
	s.target, s.others, s.multisampled = texture.picture(level, slice), t.others, texture.held.Multisampled
	s.size, s.pixels, s.channels = texture.Size(level), texture.Pixels(level), channels
	s.clip, s.isCanvas = image.Rectangle{Max: s.pixels}, to.active()
	if !t.state.scissored {
		return true
	}
	s.clip = s.clip.Intersect(scaleRect(t.state.scissor, texture.DPIScale()))
	return !s.clip.Empty()
}

// scaleRect rounds position and size down apart, as LÖVE does with a scissor.
func scaleRect(r image.Rectangle, scale float64) image.Rectangle {
	times := func(p image.Point) image.Point {
		return image.Pt(int(float64(p.X)*scale), int(float64(p.Y)*scale))
	}
	corner := times(r.Min)
	return image.Rectangle{Min: corner, Max: corner.Add(times(r.Size()))}
}

// Clear sets every colour target to a colour, within the scissor and the colour mask.
func (t *Target) Clear(color Color) {
	for i := range 1 + len(t.state.target.Others) {
		t.ClearOne(i, color)
	}
}

// ClearOne is Clear for the colour target of that number, if there is one.
func (t *Target) ClearOne(i int, color Color) {
	var s surface
	to := &t.state.target
	if !t.findSurface(&s) || t.writing.Action != display.Keep || i > len(to.Others) || s.channels == 0 {
		return
	}
	var held display.Texture
	if i > 0 {
		s.target, held = (*s.others)[i-1], to.Others[i-1].Canvas.held
	} else if to.Canvas != nil {
		held = to.Canvas.held
	}
	state := display.State{Target: s.target, Clip: s.clip, Channels: t.state.ColorMask &^ held.Missing}
	if state.Channels == 0 {
		return
	}
	if !held.Format.IsFloat() {
		color = color.Clamped()
	}
	parts := t.window.light(color).parts()
	if state.Channels|held.Missing == display.AllChannels {
		// A channel that the format lacks is set to what it already holds, so that the clear is a whole one.
		for i, value := range [4]float32{3: 1} {
			if held.Missing>>i&1 != 0 {
				parts[i] = value
			}
		}
		state.Channels = display.AllChannels
	}
	whole := state.Channels == display.AllChannels && s.clip.Size() == s.pixels
	t.out.add(display.Command{Op: display.Clear, Whole: whole, State: state, Color: parts})
}
