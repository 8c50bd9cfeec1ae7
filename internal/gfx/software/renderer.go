// Package software is the renderer that needs no display: it runs display lists on
// the processor. It follows OpenGL's rules, and is the reference for the others.
//
// Its pixels are the same on every processor and with any number of threads. To that
// end each product is converted explicitly, which stops the Go compiler from fusing it
// with a sum, and no float is converted to an integer that cannot hold it.
//
// It knows nothing of windows, of Lua or of which lists are worth running.
package software

import (
	"image"
	"runtime"

	"github.com/gamehost/gamehost/internal/gfx/assemble"
	"github.com/gamehost/gamehost/internal/gfx/display"
)

// maxThreads bounds the bands of a draw, each of which looks at all its triangles.
const maxThreads = 8

// Options configure a Renderer.
type Options struct {
	// Threads is the most that share a draw. Zero means one for each processor.
	Threads int
	// Warn reports a draw that is left out. It may be nil.
	Warn func(string)
}

// Renderer is a display.Screen that runs each list at once. It belongs to one goroutine.
type Renderer struct {
	textures  map[display.TextureID]*texture
	workers   []*worker
	draw      draw
	meshes    assemble.Builder
	assembled display.List
	warn      func(string)
}

// New returns a renderer without textures.
func New(o Options) *Renderer {
	r := &Renderer{textures: map[display.TextureID]*texture{}, warn: o.Warn}
	if r.warn == nil {
		r.warn = func(string) {}
	}
	if o.Threads <= 0 {
		o.Threads = min(runtime.GOMAXPROCS(0), maxThreads)
	}
	for range o.Threads {
		r.workers = append(r.workers, new(worker))
	}
	return r
}

// Submit implements display.Screen.
func (r *Renderer) Submit(l *display.List) {
	for i := range l.Commands {
		r.run(l, &l.Commands[i])
	}
}

// Present implements display.Screen.
func (r *Renderer) Present(l *display.List) { r.Submit(l) }

func (r *Renderer) run(l *display.List, c *display.Command) {
	s, to := &c.State, c.Written()
	switch t := r.textures[to.Texture]; {
	case c.Op == display.Create:
		r.textures[to.Texture] = newTexture(c.Rect.Size(), c.Texture)
	case c.Op == display.Free:
		delete(r.textures, to.Texture)
	case c.Op == display.Show:
		r.show()
	case c.Op == display.Read:
		r.read(s.Target, c.Rect, c.Pixels)
	case t == nil:
	case c.Op == display.Draw:
		r.drawCommand(l, c, t.sizeAt(to.Level))
	case c.Op == display.Shrink:
		t.shrink(to.Level)
	case c.Op == display.Copy:
		copyTexture(t, r.textures[s.Source.Texture], c.Spent)
	default:
		if !t.Format.IsColor() {
			to.Slice = s.BufferSlice
		}
		pictures := t.toChange(to.Level, to.Slice)
		for i := range pictures {
			overwrite(&pictures[i], c)
		}
	}
}

// overwrite carries out a clear or a Write.
func overwrite(p *picture, c *display.Command) {
	switch s, clip := &c.State, stored(c.State.Clip, c.State.Target, p.size()); c.Op {
	case display.Clear:
		p.clear(clip, c.Color, s.Channels)
	case display.ClearStencil:
		fillArea(p.makePixels(), p.width, clip, uint32(s.Stencil.Value), allBits)
	case display.ClearDepth:
		fillArea(p.makeDepths(), p.width, clip, depthValue(float64(c.Color[0]), p.format), allBits)
	case display.Write:
		p.write(c.Rect, c.Pixels)
	}
}

func copyTexture(to, from *texture, spent bool) {
	switch {
	case from == nil:
	case spent:
		*to, *from = *from, *to
	default:
		to.copyFrom(from)
	}
}

// stored returns where a rectangle of a target lies in the pixels of it or of its buffers.
func stored(r image.Rectangle, of display.Target, size image.Point) image.Rectangle {
	if of.Texture == display.BackBuffer {
		r.Min.Y, r.Max.Y = size.Y-r.Max.Y, size.Y-r.Min.Y
	}
	return r.Intersect(image.Rectangle{Max: size})
}

// show makes the back buffer, upright and opaque, the presented picture.
func (r *Renderer) show() {
	t := r.textures[display.BackBuffer]
	if t == nil {
		return
	}
	if r.PresentedSize() != t.size {
		r.textures[display.Presented] = newTexture(t.size, display.Texture{})
	}
	back, presented := t.toRead(0, 0), r.textures[display.Presented].toRead(0, 0)
	for y := range back.height {
		to := presented.row(back.height - 1 - y)
		for x, c := range back.row(y)[:len(to)] {
			to[x] = c | alphaBits
		}
	}
}

// PresentedSize returns the size of the last picture shown, or zero.
func (r *Renderer) PresentedSize() image.Point {
	if t := r.textures[display.Presented]; t != nil {
		return t.size
	}
	return image.Point{}
}

func (r *Renderer) read(from display.Target, area image.Rectangle, into []byte) {
	if t := r.textures[from.Texture]; t != nil {
		if p := t.toRead(from.Level, from.Slice); area.In(image.Rectangle{Max: p.size()}) {
			p.read(area, into)
		}
	}
}
