// Package assemble makes the triangles of a display list, as a graphics card does between vertex arrays
// and pixels: it runs vertex stages, connects vertices and culls. It knows neither drawables nor renderers.
package assemble

import (
	"image"
	"math"
	"slices"

	"github.com/gamehost/gamehost/internal/base/geom"
	"github.com/gamehost/gamehost/internal/gfx/display"
)

// Builder appends one figure at a time to the last command of a list.
type Builder struct {
	list        *display.List
	firstVertex int // of the figure, in the list
	firstIndex  int
	base        uint32 // the index of its first vertex within the command
	machines    machines

	// Kept to reuse their memory:
	corners []display.Vertex
	ends    []uint32
}

// Begin starts a figure.
func (b *Builder) Begin(l *display.List) {
	b.list, b.firstVertex, b.firstIndex = l, len(l.Vertices), len(l.Indices)
	b.base = uint32(l.Commands[len(l.Commands)-1].Vertices.Len())
}

// End makes the figure part of its command.
func (b *Builder) End() {
	l := b.list
	command := &l.Commands[len(l.Commands)-1]
	command.Vertices.End, command.Indices.End = len(l.Vertices), len(l.Indices)
}

// Clip returns that of the figure's command.
func (b *Builder) Clip() image.Rectangle { return b.list.Commands[len(b.list.Commands)-1].State.Clip }

// Figure returns the figure's vertices so far.
func (b *Builder) Figure() []display.Vertex { return b.list.Vertices[b.firstVertex:] }

// Vertices appends n vertices for the caller to set in full.
func (b *Builder) Vertices(n int) []display.Vertex {
	l := b.list
	start := len(l.Vertices)
	l.Vertices = slices.Grow(l.Vertices, n)[:start+n]
	return l.Vertices[start:]
}

// indices appends n indices for the caller to set, counting from base.
func (b *Builder) indices(n int) []uint32 {
	l := b.list
	start := len(l.Indices)
	l.Indices = slices.Grow(l.Indices, n)[:start+n]
	return l.Indices[start:]
}

// Quads makes triangles of n vertices of the figure, four at a time.
func (b *Builder) Quads(n int) {
	v := b.base
	for out := b.indices(n / 4 * 6); len(out) >= 6; out, v = out[6:], v+4 {
		out[0], out[1], out[2] = v, v+1, v+2
		out[3], out[4], out[5] = v+2, v+1, v+3
	}
}

// Fan makes triangles that all share the first of n vertices.
func (b *Builder) Fan(n int) {
	hub := b.base
	v := hub + 1
	for out := b.indices(max(n-2, 0) * 3); len(out) >= 3; out, v = out[3:], v+1 {
		out[0], out[1], out[2] = hub, v, v+1
	}
}

// Strip makes a triangle of every three vertices in a row, all wound alike and ending with the latest.
func (b *Builder) Strip(first, n int) {
	v, odd := b.base+uint32(first), uint32(0)
	for out := b.indices(max(n-2, 0) * 3); len(out) >= 3; out, v, odd = out[3:], v+1, odd^1 {
		out[0], out[1], out[2] = v+odd, v+1-odd, v+2
	}
}

// inOrder takes n vertices as they come.
func (b *Builder) inOrder(n int) {
	out := b.indices(n)
	for i := range out {
		out[i] = b.base + uint32(i)
	}
}

// take removes the figure from the list. It returns its vertices, and its indices among those.
func (b *Builder) take() ([]display.Vertex, []uint32) {
	l := b.list
	b.corners, b.ends = append(b.corners[:0], b.Figure()...), b.ends[:0]
	for _, index := range l.Indices[b.firstIndex:] {
		b.ends = append(b.ends, index-b.base)
	}
	l.Vertices, l.Indices = l.Vertices[:b.firstVertex], l.Indices[:b.firstIndex]
	return b.corners, b.ends
}

// Squares turns each of the figure's vertices into a point of that many pixels each way.
func (b *Builder) Squares(size float32) {
	b.inOrder(len(b.Figure()))
	b.squares(size)
}

func (b *Builder) squares(size float32) {
	centres, order := b.take()
	out, half := b.Vertices(4*len(order)), size/2
	for i, index := range order {
		spread(out[4*i:], centres[index], geom.Vec{X: -half}, geom.Vec{Y: half})
		spread(out[4*i+2:], centres[index], geom.Vec{X: half}, geom.Vec{Y: half})
	}
	b.Quads(len(out))
}

// spread sets a pair of vertices to v, moved by shift and then by ∓side.
func spread(pair []display.Vertex, v display.Vertex, shift, side geom.Vec) {
	pair[0], pair[1] = v, v
	pair[0].X, pair[0].Y = v.X+shift.X-side.X, v.Y+shift.Y-side.Y
	pair[1].X, pair[1].Y = v.X+shift.X+side.X, v.Y+shift.Y+side.Y
}

// Wireframe turns the figure's triangles into their edges.
func (b *Builder) Wireframe() {
	l := b.list
	b.ends = AppendEdges(b.ends[:0], l.Indices[b.firstIndex:])
	l.Indices = append(l.Indices[:b.firstIndex], b.ends...)
	b.lines()
}

// AppendEdges appends the ends of each triangle's three edges.
func AppendEdges(ends, triangles []uint32) []uint32 {
	for t := triangles; len(t) >= 3; t = t[3:] {
		ends = append(ends, t[0], t[1], t[1], t[2], t[2], t[0])
	}
	return ends
}

// lines turns each two of the figure's indices into a line one pixel wide.
func (b *Builder) lines() {
	corners, ends := b.take()
	for ; len(ends) >= 2; ends = ends[2:] {
		from, to := corners[ends[0]], corners[ends[1]]
		// Thickening along the minor axis lights one pixel per column or row.
		side := geom.Vec{X: 0.5}
		if math.Abs(float64(to.X-from.X)) >= math.Abs(float64(to.Y-from.Y)) {
			side = geom.Vec{Y: 0.5}
		}
		out := b.Vertices(4)
		spread(out, from, geom.Vec{}, side)
		spread(out[2:], to, geom.Vec{}, side)
	}
	b.Quads(len(b.Figure()))
}
