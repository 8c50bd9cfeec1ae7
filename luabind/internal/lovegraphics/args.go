package lovegraphics

import (
	"image"
	"math"
	"slices"

	"github.com/gamehost/gamehost/internal/base/geom"
	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/lovemath"
)

// pointArg returns arguments i and i+1.
func pointArg(c bind.Call, i int) geom.Vec { return geom.Vec{X: c.Float(i), Y: c.Float(i + 1)} }

// placementArg returns a Transform at i, or x, y, r, sx, sy, ox, oy, kx, ky from i on.
func placementArg(c bind.Call, i int) geom.Affine {
	if transform, ok := lovemath.TransformClass.Test(c, i); ok {
		return transform.Affine()
	}
	return lovemath.PlacementArgs(c, i)
}

// colorArg returns a table at i, or red, green, blue and an optional alpha from i on.
func colorArg(c bind.Call, i int) graphics.Color {
	if parts := [4]float32{3: 1}; c.Top() >= i+2 && c.Floats(i, parts[:]) {
		return graphics.Color{R: parts[0], G: parts[1], B: parts[2], A: parts[3]}
	}
	list, ok := vm.AsTable(c.Arg(i))
	if !ok {
		return graphics.Color{R: c.Float(i), G: c.Float(i + 1), B: c.Float(i + 2), A: c.OptFloat(i+3, 1)}
	}
	return graphics.Color{
		R: float32(c.NumberAt(i, list, 1)),
		G: float32(c.NumberAt(i, list, 2)),
		B: float32(c.NumberAt(i, list, 3)),
		A: float32(c.NumberAtOr(i, list, 4, 1)),
	}
}

func pushColor(c bind.Call, color graphics.Color) int {
	return c.PushFloats(color.R, color.G, color.B, color.A)
}

// rectangleArg returns x, y, width and height from i on. It is not made canonical,
// so a negative size can be told.
func rectangleArg(c bind.Call, i int) image.Rectangle {
	// No sum of two such numbers overflows. LÖVE reads NaN and the infinities as 0, and a
	// scaling library passes them when the window has no area.
	bounded := func(i int) int {
		if n := c.Number(i); math.IsNaN(n) || math.IsInf(n, 0) {
			return 0
		}
		return min(max(c.Int(i), math.MinInt32), math.MaxInt32)
	}
	corner := image.Pt(bounded(i), bounded(i+1))
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(bounded(i+2), bounded(i+3)))}
}

// textureSettingsArg pushes the named fields of the optional table at i, so that they read
// as arguments from the returned index on. Any other field is an error.
func textureSettingsArg(c bind.Call, i int, what string, names ...string) (first int) {
	first = c.Top() + 1
	if !c.Has(i) {
		return first
	}
	table := c.Table(i)
	for key := range table.All {
		if name, _ := vm.ToString(key); !slices.Contains(names, name) {
			c.Check(bind.NewTextEnum(what, names...).Invalid(name))
		}
	}
	for _, name := range names {
		c.Push(c.Setting(table, name))
	}
	return first
}

// numberSetting returns a setting that textureSettingsArg has pushed at i. As in LÖVE, one that is
// no number, such as msaa = false, counts as left out.
func numberSetting(c bind.Call, i int, otherwise float64) float64 {
	if c.Has(i) && !c.IsNumber(i) && c.Registry().Includes("settings that are no number") {
		return otherwise
	}
	return c.OptNumber(i, otherwise)
}

// drawRangeArg returns a start, counted from 1, and a count from i on, or the whole for none.
func drawRangeArg(c bind.Call, i int) graphics.DrawRange {
	if !c.Has(i) {
		return graphics.DrawRange{}
	}
	r, err := graphics.NewDrawRange(c.Int(i)-1, c.Int(i+1))
	c.Check(err)
	return r
}

func pushDrawRange(c bind.Call, r graphics.DrawRange) int {
	start, count, ok := r.Get()
	if !ok {
		return 0
	}
	return c.PushInts(start+1, count)
}
