package graphics

import (
	"errors"
	"slices"

	"github.com/gamehost/gamehost/internal/gfx/display"
)

// bufferIdleFrames is how long a canvases' shared buffer outlives its last use.
const bufferIdleFrames = 16

// bufferPool holds the depth and stencil buffers that a game did not make itself: the window's, and one for
// each size of canvas. Each is made when first needed, so a game without them pays nothing.
type bufferPool []sharedBuffer

type sharedBuffer struct {
	*Texture
	forCanvas bool
	idle      int
}

// age drops the canvases' buffers that have been idle for too long.
func (p *bufferPool) age() {
	for i := range *p {
		(*p)[i].idle++
	}
	*p = slices.DeleteFunc(*p, func(b sharedBuffer) bool { return b.forCanvas && b.idle > bufferIdleFrames })
}

func (to *RenderTarget) hasStencil() bool {
	return !to.active() || to.SharedStencil || to.Buffer != nil && to.Buffer.held.Format.HasStencil()
}

func (to *RenderTarget) hasDepth() bool {
	return !to.active() || to.SharedDepth || to.Buffer != nil && to.Buffer.held.Format.HasDepth()
}

// buffer returns the depth and stencil buffer of the current target. If there is none yet, it makes one only when asked to.
func (t *Target) buffer(s *surface, create bool) *Texture {
	if own := t.state.target.Buffer; own != nil {
		return &own.Texture
	}
	for i := range t.buffers {
		if b := &t.buffers[i]; b.forCanvas == s.isCanvas && b.pixels == s.pixels && b.held.Multisampled == s.multisampled {
			b.idle = 0
			return b.Texture
		}
	}
	if !create {
		return nil
	}
	buffer := &Texture{size: s.pixels, pixels: s.pixels, held: display.Texture{Format: display.Depth24Stencil8, Multisampled: s.multisampled, Levels: 1, Slices: 1}}
	t.textures.register(buffer, internalTexture)
	t.buffers = slices.DeleteFunc(t.buffers, func(b sharedBuffer) bool { return !b.forCanvas && !s.isCanvas })
	t.buffers = append(t.buffers, sharedBuffer{Texture: buffer, forCanvas: s.isCanvas})
	return buffer
}

// swapped has each comparison with its sides exchanged.
var swapped = [...]display.Compare{
	display.Always: display.Always, display.Never: display.Never, display.Equal: display.Equal, display.NotEqual: display.NotEqual,
	display.Less: display.Greater, display.LessEqual: display.GreaterEqual, display.Greater: display.Less, display.GreaterEqual: display.LessEqual,
}

// useBuffers says how a draw uses the stencil and depth buffers. Without one every test passes, as in OpenGL.
func (t *Target) useBuffers(s *surface, draw *display.State) {
	to, test, writes := &t.state.target, t.state.StencilTest, t.writing.Action != display.Keep
	if to.hasStencil() && (writes || test.Compare != display.Always) {
		buffer := t.buffer(s, true)
		if draw.Stencil = t.writing; !writes {
			draw.Stencil = display.Stencil{Test: test.Compare, Value: stencilValue(test.Value)}
		}
		draw.Stencil.Buffer, buffer.stencilled = buffer.id, buffer.stencilled || writes
	}
	if mode := t.state.DepthMode; to.hasDepth() && mode != (DepthMode{}) {
		buffer := t.buffer(s, true)
		draw.Depth, buffer.deepened = display.Depth{Buffer: buffer.id, Test: swapped[mode.Compare], Write: mode.Write}, buffer.deepened || mode.Write
	}
	draw.BufferSlice = to.BufferSlice
}

func stencilValue(v int) uint8 { return uint8(min(max(v, 0), 255)) }

// ClearStencil sets the stencil buffer, if there is one, within the scissor.
func (t *Target) ClearStencil(value int) {
	if t.state.target.hasStencil() {
		t.clearBuffer(display.ClearStencil, uint8(value), 1)
	}
}

// ClearDepth sets the depth buffer, if there is one, within the scissor.
func (t *Target) ClearDepth(depth float32) {
	if t.state.target.hasDepth() {
		t.clearBuffer(display.ClearDepth, 0, unit(depth))
	}
}

// clearBuffer leaves out a clear that changes nothing, which is every one in most games.
func (t *Target) clearBuffer(op display.Op, stencil uint8, depth float32) {
	var s surface
	asNew := stencil == 0 && depth == 1
	if asNew && len(t.buffers) == 0 && t.state.target.Buffer == nil || !t.findSurface(&s) {
		return
	}
	buffer := t.buffer(&s, !asNew)
	if buffer == nil {
		return
	}
	c := display.Command{Op: op, Whole: s.clip.Size() == s.pixels, State: display.State{Target: s.target, Clip: s.clip, BufferSlice: t.state.target.BufferSlice}}
	marked := &buffer.stencilled
	if op == display.ClearDepth {
		c.State.Depth.Buffer, c.Color[0], marked = buffer.id, depth, &buffer.deepened
	} else {
		c.State.Stencil = display.Stencil{Buffer: buffer.id, Value: stencil}
	}
	if *marked || !asNew {
		*marked = !asNew || !c.Whole || buffer.held.Slices > 1
		t.out.add(c)
	}
}

// BeginStencil sends draws to the stencil buffer until EndStencil.
func (t *Target) BeginStencil(action display.StencilAction, value int) error {
	if !t.state.target.hasStencil() {
		return errors.New("drawing to the stencil buffer with a Canvas active requires either stencil=true or a custom stencil-type Canvas to be used, in setCanvas")
	}
	t.writing = display.Stencil{Action: action, Value: stencilValue(value)}
	return nil
}

// EndStencil lets draws change colours again.
func (t *Target) EndStencil() { t.writing = display.Stencil{} }
