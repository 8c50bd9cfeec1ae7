package graphics

import (
	"github.com/gamehost/gamehost/internal/base/geom"
	"github.com/gamehost/gamehost/internal/gfx/assemble"
	"github.com/gamehost/gamehost/internal/gfx/display"
)

// MaxPointSize is the side of the largest point, in pixels.
const MaxPointSize = 255

// tessellator turns figures into triangles.
type tessellator struct {
	assemble.Builder
	warn func(string)

	// Kept to reuse their memory:
	outline outline
	staged  stagedFigure
}

// add appends a figure to the list's last command.
func (t *tessellator) add(l *display.List, f *figure) {
	if f.stage != nil {
		t.addStaged(l, f)
		return
	}
	t.Begin(l)
	t.shape(f)
	t.toPixels(f)
	switch f.kind {
	case meshFigure:
		connections := f.connections()
		t.Connect(&connections, l.Commands[len(l.Commands)-1].State.FrontFace)
	case pointsFigure:
		t.Squares(f.pointSize())
	}
	if f.isWireframe() {
		t.Wireframe()
	}
	t.End()
}

// shape appends a figure's vertices as a vertex stage would get them, and connects all but points and meshes.
func (t *tessellator) shape(f *figure) {
	switch f.kind {
	case spriteFigure:
		f.quad.place(t.Vertices(4), f.transform, f.color)
		t.Quads(4)
	case fanFigure:
		setPoints(t.Vertices(len(f.points)), f.points, f)
		t.Fan(len(f.points))
	case lineFigure:
		t.line(f)
	case pointsFigure:
		t.copyVertices(f)
	case quadsFigure:
		t.copyVertices(f)
		t.Quads(len(t.Figure()))
	case meshFigure:
		vertices := t.Vertices(f.stored.used.Len())
		for i := range vertices {
			set(&vertices[i], 0, 0, 0, 0, White)
		}
	}
}

func (t *tessellator) copyVertices(f *figure) {
	if f.stored != nil && f.stored.boxes != nil {
		t.copyRunsInView(f, t.Clip())
	} else {
		copy(t.Vertices(len(f.vertices)), f.vertices)
	}
	vertices := t.Figure()
	if f.stored == nil {
		transformAndTint(vertices, f.transform, f.color)
	}
	for i := 0; f.stored != nil && f.stored.white && i < len(vertices); i++ {
		v := &vertices[i]
		v.R, v.G, v.B, v.A = 1, 1, 1, 1
	}
}

// toPixels does to the figure's vertices what the default vertex stage would.
func (t *tessellator) toPixels(f *figure) {
	vertices := t.Figure()
	if f.stored != nil {
		f.stored.fill(vertices)
	}
	for i := 0; f.gamma && i < len(vertices); i++ {
		v := &vertices[i]
		v.R, v.G, v.B = roughlyLinear(v.R), roughlyLinear(v.G), roughlyLinear(v.B)
	}
	if f.stored != nil {
		transformAndTint(vertices, f.transform, f.color)
	}
	if f.scale != (geom.Vec{X: 1, Y: 1}) {
		for i := range vertices {
			vertices[i].X *= f.scale.X
			vertices[i].Y *= f.scale.Y
		}
	}
}

func transformAndTint(vertices []display.Vertex, t geom.Affine, tint Color) {
	for i := range vertices {
		v := &vertices[i]
		v.X, v.Y = t.Apply(v.X, v.Y)
		v.R, v.G, v.B, v.A = v.R*tint.R, v.G*tint.G, v.B*tint.B, v.A*tint.A
	}
}

// setPoints makes vertices of points, with the figure's transformation and colour.
func setPoints(vertices []display.Vertex, points []geom.Vec, f *figure) {
	for i, p := range points {
		x, y := f.transform.Apply(p.X, p.Y)
		set(&vertices[i], x, y, 0, 0, f.color)
	}
}

// set gives a vertex its position, texture coordinates and colour.
func set(v *display.Vertex, x, y, s, t float32, color Color) {
	v.X, v.Y, v.U, v.V = x, y, s, t
	v.R, v.G, v.B, v.A = color.R, color.G, color.B, color.A
}
