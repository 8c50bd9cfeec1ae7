package graphics

import (
	"image"
	"math"

	"github.com/gamehost/gamehost/internal/base/geom"
	"github.com/gamehost/gamehost/internal/gfx/display"
)

// runVertices are those of the sprites that share one box. Games keep a whole map in a SpriteBatch, of which
// little is in view, and here each vertex that is drawn has to be moved by the processor.
const runVertices = 4 * 32

// box holds some points. If one is NaN so is the box, which then counts as in view.
type box struct{ least, most geom.Vec }

// runBoxes has a box for each run of a SpriteBatch's vertices.
type runBoxes []box

// include makes a box hold the corners of a sprite, which start at that vertex. With alone, it holds nothing else.
func (r *runBoxes) include(first int, corners []display.Vertex, alone bool) {
	run, corner := first/runVertices, geom.Vec{X: corners[0].X, Y: corners[0].Y}
	for len(*r) <= run {
		*r = append(*r, box{})
	}
	b := (*r)[run]
	if alone {
		b = box{corner, corner}
	}
	for i := range corners {
		x, y := corners[i].X, corners[i].Y
		b = box{geom.Vec{X: min(b.least.X, x), Y: min(b.least.Y, y)}, geom.Vec{X: max(b.most.X, x), Y: max(b.most.Y, y)}}
	}
	(*r)[run] = b
}

// outside reports whether the box, placed as the figure is, is sure to miss the pixels of clip.
func (b box) outside(f *figure, clip image.Rectangle) bool {
	t := &f.transform
	return b.misses(t.A, t.C, t.X, f.scale.X, clip.Min.X, clip.Max.X) || b.misses(t.B, t.D, t.Y, f.scale.Y, clip.Min.Y, clip.Max.Y)
}

// misses is outside along one axis, on which a point comes to lie at (x*byX + y*byY + shift) * scale.
func (b box) misses(byX, byY, shift, scale float32, from, to int) bool {
	const pixels, rounding = 2, 1e-6 // for the lines of a wireframe, and for single precision
	x0, x1, y0, y1 := float64(b.least.X*byX), float64(b.most.X*byX), float64(b.least.Y*byY), float64(b.most.Y*byY)
	slack := rounding * (math.Abs(x0) + math.Abs(x1) + math.Abs(y0) + math.Abs(y1) + math.Abs(float64(shift)))
	return (max(x0, x1)+max(y0, y1)+float64(shift)+slack)*float64(scale) < float64(from-pixels) ||
		(min(x0, x1)+min(y0, y1)+float64(shift)-slack)*float64(scale) > float64(to+pixels)
}

// copyRunsInView appends the vertices of a SpriteBatch, less the runs that cannot show.
func (t *tessellator) copyRunsInView(f *figure, clip image.Rectangle) {
	used := f.stored.used
	for start := used.Start; start < used.End; {
		end := min((start/runVertices+1)*runVertices, used.End)
		if !f.stored.boxes[start/runVertices].outside(f, clip) {
			copy(t.Vertices(end-start), f.vertices[start-used.Start:])
		}
		start = end
	}
}
