package graphics

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/gamehost/gamehost/internal/base/geom"
	"github.com/gamehost/gamehost/internal/gfx/display"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
)

// checkingScreen fails a test for a list that a renderer could not run, and
// keeps the last one.
type checkingScreen struct {
	t        testing.TB
	sizes    map[display.TextureID]image.Point
	last     *display.List
	submits  int
	maxAlive int
}

func (s *checkingScreen) Submit(l *display.List) {
	s.submits++
	s.Present(l)
}

func (s *checkingScreen) Present(l *display.List) {
	s.last = l
	for i := range l.Commands {
		switch c := &l.Commands[i]; c.Op {
		case display.Create:
			s.sizes[c.State.Target.Texture] = c.Rect.Size()
			s.maxAlive = max(s.maxAlive, len(s.sizes))
		case display.Free:
			delete(s.sizes, c.State.Target.Texture)
		case display.Draw:
			s.checkDraw(l, c)
		}
	}
}

func (s *checkingScreen) checkDraw(l *display.List, c *display.Command) {
	for _, id := range []display.TextureID{c.State.Target.Texture, c.State.Source.Texture, c.State.Stencil.Buffer} {
		if _, exists := s.sizes[id]; id != 0 && !exists {
			s.t.Fatalf("a draw uses texture %d, which does not exist", id)
		}
	}
	if clip := c.State.Clip; clip.Empty() || !clip.In(image.Rectangle{Max: s.sizes[c.State.Target.Texture]}) {
		s.t.Fatalf("a draw is clipped to %v", clip)
	}
	indices := l.Indices[c.Indices.Start:c.Indices.End]
	if len(indices)%3 != 0 || len(indices) > 0 && int(slices.Max(indices)) >= c.Vertices.Len() {
		s.t.Fatalf("a draw of %d vertices has the indices %v", c.Vertices.Len(), indices)
	}
}

// commands returns those of the last list that do op.
func (s *checkingScreen) commands(op display.Op) []display.Command {
	return slices.DeleteFunc(slices.Clone(s.last.Commands), func(c display.Command) bool { return c.Op != op })
}

func newTestContext(t testing.TB) (*Context, *checkingScreen) {
	screen := &checkingScreen{t: t, sizes: map[display.TextureID]image.Point{}}
	c := New(screen, Options{})
	c.Window.Resize(320, 200, 1)
	return c, screen
}

// noError stops a test whose setup failed.
func noError(err error) {
	if err != nil {
		panic(err)
	}
}

func made[T any](value T, err error) T {
	noError(err)
	return value
}

func testImage(c *Context) *Image {
	return made(c.Textures.NewImage([][]*pixels.Image{{made(pixels.New(2, 2, pixels.RGBA8))}}, ImageSettings{DPIScale: 1}))
}

func testCanvas(c *Context, w, h int) *Canvas {
	return made(c.Textures.NewCanvas(CanvasSettings{Size: image.Pt(w, h), DPIScale: 1, Format: "rgba8", Readable: true}))
}

var inPlace = geom.Translation(0, 0)

func TestDrawsWithEqualStateShareACommand(t *testing.T) {
	c, screen := newTestContext(t)
	m := testImage(c)
	for i := range 100 {
		c.State.SetColor(Color{R: float32(i) / 100, A: 1})
		c.Transform.Rotate(1)
		noError(m.Draw(c, inPlace))
	}
	m.Filter.Mag = display.Nearest
	noError(m.Draw(c, inPlace))
	noError(c.Present())
	draws := screen.commands(display.Draw)
	if len(draws) != 2 || draws[0].Vertices.Len() != 400 || draws[0].State.Source.Mag != display.Linear {
		t.Errorf("got %+v, want 100 linear quads and then another command", draws)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	c := New(display.Discard, Options{})
	c.Window.Resize(320, 200, 2)
	m, canvas := testImage(c), testCanvas(c, 64, 64)
	sprites, mesh := made(NewSpriteBatch(&m.Texture, 1)), made(NewMesh(StandardFormat(), 5, display.TriangleFan))
	points := []geom.Vec{{X: 1}, {Y: 5}, {X: 9, Y: 9}}
	frame := func() {
		c.BeginFrame()
		noError(c.Push(true))
		noError(c.Target.Set(RenderTarget{Canvas: canvas, SharedStencil: true}))
		c.Target.ClearStencil(0)
		noError(c.Target.BeginStencil(display.Replace, 1))
		c.Shapes.Ellipse(Line, points[2], points[2], 20)
		c.Target.EndStencil()
		c.Shapes.Points(points, nil)
		noError(c.Pop())
		c.Shapes.Polygon(Fill, points)
		sprites.Clear()
		made(sprites.Add(nil, inPlace))
		for _, d := range [...]Drawable{m, canvas, sprites, mesh} {
			noError(d.Draw(c, inPlace))
		}
		noError(c.Present())
	}
	frame()
	frame()
	if allocations := testing.AllocsPerRun(100, frame); allocations != 0 {
		t.Errorf("a frame makes %v allocations", allocations)
	}
}

func TestReplacedPixelsDoNotReachEarlierDraws(t *testing.T) {
	c, screen := newTestContext(t)
	m, data := testImage(c), made(pixels.New(1, 1, pixels.RGBA8))
	noError(m.Draw(c, inPlace))
	copy(data.Pix, []byte{1, 2, 3, 4})
	noError(c.Textures.ReplacePixels(m, data, 0, 0, image.Point{}, true))
	clear(data.Pix)
	noError(m.Draw(c, inPlace))
	noError(c.Present())

	l := screen.last
	tail := l.Commands[len(l.Commands)-4:]
	if tail[0].Op != display.Draw || tail[1].Op != display.Write || tail[2].Op != display.Draw {
		t.Fatalf("got %+v, want a write between two draws", tail)
	}
	if got := tail[1].Pixels; !bytes.Equal(got, []byte{1, 2, 3, 4}) {
		t.Errorf("the list holds %v, not the pixels at the time of the call", got)
	}
}

func TestDroppedTexturesAreFreedAndHeldOnesAreNot(t *testing.T) {
	c, screen := newTestContext(t)
	held := made(NewSpriteBatch(&testImage(c).Texture, 1))
	made(held.Add(nil, inPlace))
	for range 1000 {
		noError(testCanvas(c, 800, 600).Draw(c, inPlace))
		noError(held.Draw(c, inPlace))
		noError(c.Present())
	}
	if limit := 2 * minCollectGrowth / (800 * 600 * bytesPerPixel); screen.maxAlive > limit {
		t.Errorf("%d textures existed at once, want at most %d", screen.maxAlive, limit)
	}
}

func TestTextureMemoryIsLimited(t *testing.T) {
	c, _ := newTestContext(t)
	huge := CanvasSettings{Size: image.Pt(MaxTextureSize/2+1, MaxTextureSize/2+1), DPIScale: 1, Format: "rgba8"} // rounded up
	held := []*Canvas{made(c.Textures.NewCanvas(huge)), made(c.Textures.NewCanvas(huge)), made(c.Textures.NewCanvas(huge))}
	if _, err := c.Textures.NewCanvas(huge); err == nil {
		t.Error("a fourth gigabyte was granted")
	}
	runtime.KeepAlive(held)
	if _, err := c.Textures.NewCanvas(huge); err != nil {
		t.Errorf("after dropping the others: %v", err)
	}
}

func TestDrawingWithoutPresentingKeepsTheListBounded(t *testing.T) {
	c, screen := newTestContext(t)
	for range 3 * maxListVertices / MaxSegments {
		c.Shapes.Ellipse(Fill, geom.Vec{}, geom.Vec{X: 5, Y: 5}, math.MaxInt)
	}
	if screen.submits < 2 || len(c.out.lists.current.Vertices) > maxListVertices+2*MaxSegments {
		t.Errorf("%d vertices wait after %d submits", len(c.out.lists.current.Vertices), screen.submits)
	}
}

func TestDenseScreensScaleVerticesAndScissor(t *testing.T) {
	c, screen := newTestContext(t)
	c.Window.Resize(100, 50, 2)
	c.State.SetScissor(image.Rect(10, 10, 500, 20))
	c.Shapes.Rectangle(Fill, geom.Vec{X: 3, Y: 4}, geom.Vec{X: 1, Y: 1})
	noError(c.Present())
	clip, v := screen.commands(display.Draw)[0].State.Clip, screen.last.Vertices[0]
	if clip != image.Rect(20, 20, 200, 40) || v.X != 6 || v.Y != 8 {
		t.Errorf("got the clip %v and a corner at (%v, %v)", clip, v.X, v.Y)
	}
}

func TestAnyArgumentsGiveAListThatCanRun(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	odd := []float32{0, 0, 1, -1, 7.5, 300, 1e30, -1e30, float32(math.Inf(1)), float32(math.NaN())}
	number := func() float32 { return odd[r.IntN(len(odd))] }
	vec := func() geom.Vec { return geom.Vec{X: number(), Y: number()} }
	c, _ := newTestContext(t)
	mesh := made(NewMesh(StandardFormat(), 6, display.TriangleFan))
	steps := []func(){
		func() { c.Shapes.Ellipse(DrawMode(r.IntN(2)), vec(), vec(), r.IntN(6)-1) },
		func() { c.Shapes.RoundedRectangle(DrawMode(r.IntN(2)), vec(), vec(), vec(), r.IntN(12)-1) },
		func() {
			c.Shapes.Arc(DrawMode(r.IntN(2)), ArcType(r.IntN(3)), vec(), number(), number(), number(), r.IntN(4)-1)
		},
		func() { c.Shapes.Polyline([]geom.Vec{vec(), vec(), vec()}[:2+r.IntN(2)]) },
		func() { c.Shapes.Points([]geom.Vec{vec()}, nil) },
		func() { c.State.LineJoin, c.State.LineStyle = LineJoin(r.IntN(3)), LineStyle(r.IntN(2)) },
		func() { c.State.Wireframe, c.State.CullMode = r.IntN(2) == 0, display.Cull(r.IntN(3)) },
		func() { c.State.StencilTest.Compare = display.Compare(r.IntN(3)) },
		func() { c.State.SetScissor(image.Rect(r.IntN(900)-300, -5, r.IntN(400), r.IntN(400))) },
		func() { c.Transform.Scale(number(), number()) },
		func() { mesh.Mode, mesh.Range = display.Primitive(r.IntN(4)), DrawRange{r.IntN(8), r.IntN(8)} },
		func() { noError(mesh.SetVertexMap([]int{5, 2, 3, 2, 4}[:r.IntN(6)])) },
		func() { noError(mesh.Draw(c, inPlace)) },
		func() { noError(c.Present()) },
		c.Transform.Origin,
	}
	for range 20000 {
		steps[r.IntN(len(steps))]()
	}
}

func TestDPIScaleComesFromTheFileName(t *testing.T) {
	for name, want := range map[string]float64{
		"a@2x.png": 2, "art/b@3X.jpg": 3, "2x.png": 1, "a@x.png": 1, "a@0x.png": 1, "me@2x/a.png": 1, "": 1,
	} {
		if got := DPIScaleOf(name); got != want {
			t.Errorf("%q: got %v, want %v", name, got, want)
		}
	}
}

func BenchmarkSprites(b *testing.B) {
	c := New(display.Discard, Options{})
	c.Window.Resize(800, 600, 1)
	m := testImage(c)
	for b.Loop() {
		for i := range 10000 {
			noError(m.Draw(c, geom.Placement(float32(i), 5, float32(i), 1, 1, 4, 4, 0, 0)))
		}
		noError(c.Present())
	}
}

func BenchmarkOutlines(b *testing.B) {
	c := New(display.Discard, Options{})
	c.Window.Resize(800, 600, 1)
	for b.Loop() {
		for i := range 1000 {
			c.Shapes.Ellipse(Line, geom.Vec{X: float32(i)}, geom.Vec{X: 7, Y: 7}, 12)
		}
		noError(c.Present())
	}
}
