package graphics

import (
	"github.com/gamehost/gamehost/internal/base/geom"
	"github.com/gamehost/gamehost/internal/gfx/display"
)

// figureKind says what a figure is, and so which of its fields count.
type figureKind uint8

const (
	spriteFigure figureKind = iota // quad
	fanFigure                      // points
	lineFigure                     // points, width, fringe and join
	pointsFigure                   // vertices and width
	quadsFigure                    // vertices
	meshFigure                     // stored, and width for its points
)

// figure is one draw call as plain data: all that its triangles follow from.
type figure struct {
	kind      figureKind
	wireframe bool
	gamma     bool // its vertices' colours are to be made linear
	covers    bool // it replaces every pixel of the target
	onCard    bool // the renderer runs its stage
	join      LineJoin
	transform geom.Affine // to the target's units
	scale     geom.Vec    // from those to its pixels
	color     Color
	width     float32 // of a line or a point
	fringe    float32 // the width of a smooth line's fading edge
	quad      quadArea
	layer     float32    // of a sprite's texture
	slope     [3]float32 // how z follows from x, y and 1, if it is not stored

	points   []geom.Vec
	vertices []display.Vertex
	stored   *storedFigure // nil for a draw that reaches a shader transformed
	stage    *vertexStage  // nil for the default one
}

// storedFigure is the rest of a figure whose data a drawable holds.
type storedFigure struct {
	loan       *loan    // of the figure's vertices; nil if they change at every draw
	white      bool     // the vertices' own colours are not used
	layered    bool     // each vertex has its layer in Outputs
	boxes      runBoxes // of a SpriteBatch's vertices, if those out of view may be left out
	attributes []attributeReader
	used       display.Span // of the drawable's vertices

	// Of a Mesh:
	mode      display.Primitive
	order     *display.Buffer[uint32] // its vertex map, or nil
	drawn     display.Span
	cull      display.Cull
	instances int
	solid     bool // its positions have a z
	newBytes  int  // of order, at its first draw
}

// connections returns a mesh that says only how the figure's vertices are connected.
func (f *figure) connections() display.Mesh {
	m := display.Mesh{Instances: 1, PointSize: f.pointSize()}
	if s := f.stored; f.kind == meshFigure {
		m.Primitive, m.Indices, m.Drawn, m.Used, m.Cull, m.Instances = s.mode, s.order, s.drawn, s.used, s.cull, s.instances
	} else if f.kind == pointsFigure {
		m.Primitive = display.Points
	}
	return m
}

func (f *figure) pointSize() float32 { return min(max(f.width*f.scale.Y, 1), MaxPointSize) }

func (f *figure) isPoints() bool {
	return f.kind == pointsFigure || f.kind == meshFigure && f.stored.mode == display.Points
}

func (f *figure) isWireframe() bool { return f.wireframe && !f.isPoints() }

// attribute returns the enabled one of that name, or nil.
func (s *storedFigure) attribute(name string) *attributeReader {
	for i := 0; s != nil && i < len(s.attributes); i++ {
		if s.attributes[i].name == name {
			return &s.attributes[i]
		}
	}
	return nil
}

// loan lets a backlog keep one copy of a drawable's vertices for all the draws until they change.
// The drawable then resets it.
type loan struct {
	drawn bool
	first int              // the number of kept's first vertex
	kept  []display.Vertex `state:"ref"`
}
