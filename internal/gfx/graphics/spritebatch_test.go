package graphics

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gamehost/gamehost/internal/base/geom"
	"github.com/gamehost/gamehost/internal/gfx/display"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
	"github.com/gamehost/gamehost/internal/gfx/software"
)

// drawMap draws a batch of tiles through random cameras, and returns the pictures and how many vertices they took.
func drawMap(whole bool) (pictures [][]byte, vertices int) {
	random := rand.New(rand.NewPCG(1, 2))
	between := func(low, high float32) float32 { return low + random.Float32()*(high-low) }
	c := New(software.New(software.Options{}), Options{KeepsUnseen: func() bool { return whole }})
	c.Window.Resize(64, 48, 2)
	white := made(pixels.New(4, 4, pixels.RGBA8))
	copy(white.Pix, bytes.Repeat([]byte{255}, len(white.Pix)))
	batch := made(NewSpriteBatch(&made(c.Textures.NewImage([][]*pixels.Image{{white}}, ImageSettings{DPIScale: 1})).Texture, 10))
	for frame := range 60 {
		if frame%20 == 0 {
			batch.Clear()
			for i := range 100 * 100 {
				batch.SetColor(Color{between(0, 1), between(0, 1), 1, 1})
				made(batch.Add(nil, geom.Translation(float32(i%100*4+frame), float32(i/100*4))))
			}
			noError(batch.Set(77, nil, geom.Translation(float32(math.NaN()), 0)))
		}
		x, y, zoom := between(0, 400), between(0, 400), between(-3, 3)
		noError(batch.Set(random.IntN(batch.Count()), nil, geom.Translation(x, y)))
		batch.Range = made(NewDrawRange(random.IntN(200), 9000+random.IntN(2000)))
		c.BeginFrame()
		noError(batch.Draw(c, geom.Placement(32, 24, between(0, 7), zoom, between(1, 3), x, y, 0, 0)))
		vertices += c.VertexCount()
		picture := made(c.out.readImage(display.Target{Texture: display.BackBuffer}, image.Rectangle{Max: c.Window.Pixels()}, pixels.RGBA8, false))
		pictures = append(pictures, picture.Pix)
	}
	return pictures, vertices
}

func TestSpritesOutOfViewAreLeftOutAndNoOthers(t *testing.T) {
	want, all := drawMap(true)
	got, kept := drawMap(false)
	for frame := range want {
		if !bytes.Equal(got[frame], want[frame]) {
			t.Errorf("frame %d differs", frame)
		}
	}
	if kept > all/3 || bytes.Equal(want[0], want[1]) {
		t.Errorf("%d of %d vertices were kept, or nothing was drawn", kept, all)
	}
}
