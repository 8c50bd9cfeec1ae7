package graphics

import (
	"image"
	"testing"
)

func TestAFingerprintTellsFramesApartWithoutDrawingThem(t *testing.T) {
	c, screen := newSoftwareContext(true)
	trail := testCanvas(c, 24, 24)
	paintSquare(c, trail, 0)
	start := c.Textures.Save()
	play := func(change func()) uint64 {
		c.Textures.Restore(start)
		for frame := range 3 {
			c.BeginFrame()
			if paintSquare(c, trail, float32(frame)); frame == 1 {
				change()
			}
			noError(trail.Draw(c, inPlace))
			noError(c.Present())
			c.Textures.Save()
		}
		return c.Window.Fingerprint()
	}
	want := play(func() {})
	for name, test := range map[string]struct {
		change func()
		same   bool
	}{
		"nothing":                      {func() {}, true},
		"a draw that is cleared later": {func() { paintSquare(c, nil, 9) }, true},
		"a canvas that is not shown":   {func() { paintSquare(c, testCanvas(c, 2, 2), 0) }, true},
		"a draw that lasts":            {func() { paintSquare(c, trail, 9) }, false},
		"a pixel":                      {func() { c.Textures.WritePixels(&trail.Texture, image.Rect(5, 5, 6, 6), []byte{1, 2, 3, 4}) }, false},
	} {
		if same := play(test.change) == want; same != test.same {
			t.Errorf("after changing %s, the fingerprints are the same: %v", name, same)
		}
	}
	if len(screen.triangles) > 0 {
		t.Errorf("these triangles were drawn: %v", screen.triangles)
	}
}

func TestAFingerprintDoesNotForgetWhatHasBeenDrawn(t *testing.T) {
	c, _ := newSoftwareContext(true)
	play := func(x float32) uint64 {
		c.BeginFrame()
		paintSquare(c, nil, x)
		noError(c.Present())
		c.Window.Read()
		return c.Window.Fingerprint()
	}
	if play(1) == play(2) {
		t.Error("two different frames have one fingerprint")
	}
}
