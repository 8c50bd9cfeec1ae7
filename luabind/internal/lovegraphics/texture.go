package lovegraphics

import (
	"image"

	"github.com/gamehost/gamehost/internal/gfx/display"
	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/internal/gfx/shader/ir"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

var (
	textureClass = bind.NewClass[graphics.Textured]("Texture", drawableClass.Kind)
	filterModes  = bind.NewEnum("filter mode", map[string]display.Filter{"linear": display.Linear, "nearest": display.Nearest})
	wrapModes    = bind.NewEnum("wrap mode", map[string]display.Wrap{
		"clamp": display.Clamp, "clampzero": display.ClampZero,
		"repeat": display.Repeat, "mirroredrepeat": display.MirroredRepeat,
	})
	textureTypes = bind.NewEnum("texture type", map[string]ir.TextureKind{"2d": ir.Flat, "array": ir.Array, "cube": ir.Cube, "volume": ir.Volume})
)

func openTextures(r *bind.Registry) {
	textureClass.Define(r, bind.Functions{
		"getWidth":           func(c bind.Call) int { return c.PushInts(textureSize(c).X) },
		"getHeight":          func(c bind.Call) int { return c.PushInts(textureSize(c).Y) },
		"getDimensions":      func(c bind.Call) int { return pushSize(c, textureSize(c)) },
		"getPixelWidth":      func(c bind.Call) int { return c.PushInts(texturePixels(c).X) },
		"getPixelHeight":     func(c bind.Call) int { return c.PushInts(texturePixels(c).Y) },
		"getPixelDimensions": func(c bind.Call) int { return pushSize(c, texturePixels(c)) },
		"getDPIScale":        func(c bind.Call) int { return c.PushFloats(float32(textureArg(c, 1).DPIScale())) },
		"getMipmapCount":     func(c bind.Call) int { return c.PushInts(textureArg(c, 1).Levels()) },
		"getFormat":          func(c bind.Call) int { return c.PushText(textureArg(c, 1).Format()) },
		"isReadable":         func(c bind.Call) int { return c.PushBool(textureArg(c, 1).Readable()) },
		"getTextureType":     func(c bind.Call) int { return textureTypes.Push(c, textureArg(c, 1).Kind()) },
		"getDepth":           func(c bind.Call) int { return pushSlices(c, ir.Volume) },
		"getLayerCount":      func(c bind.Call) int { return pushSlices(c, ir.Array) },
		"getFilter":          func(c bind.Call) int { return pushFiltering(c, textureArg(c, 1).Filter) },
		"setFilter":          textureSetFilter,
		"getMipmapFilter":    func(c bind.Call) int { return pushMipmapFiltering(c, textureArg(c, 1).MipmapFilter()) },
		"setMipmapFilter":    textureSetMipmapFilter,
		"getWrap":            textureGetWrap,
		"setWrap":            textureSetWrap,
		"getDepthSampleMode": textureGetDepthSampleMode,
		"setDepthSampleMode": textureSetDepthSampleMode,
	})
}

// textureArg returns argument i, an Image or a Canvas.
func textureArg(c bind.Call, i int) *graphics.Texture {
	if img, ok := imageClass.Test(c, i); ok { // which is quicker than asking for an interface
		return &img.Texture
	}
	return textureClass.Check(c, i).Base()
}

// pushTexture pushes the Image or Canvas that t is part of, or nothing for nil.
func pushTexture(c bind.Call, t *graphics.Texture) int {
	if t == nil {
		return 0
	}
	if canvas, ok := t.Owner().(*graphics.Canvas); ok {
		return canvasClass.Push(c, canvas)
	}
	return imageClass.Push(c, t.Owner().(*graphics.Image))
}

// textureLevel returns the receiver and the optional mipmap level after it.
func textureLevel(c bind.Call) (*graphics.Texture, int) {
	texture, level := textureArg(c, 1), c.OptInt(2, 1)
	if level < 1 || level > texture.Levels() {
		c.Errorf("Invalid mipmap index: %d", level)
	}
	return texture, level - 1
}

// pushSlices pushes how many the receiver has if it is of that kind, and otherwise 1.
func pushSlices(c bind.Call, kind ir.TextureKind) int {
	if texture, level := textureLevel(c); texture.Kind() == kind {
		return c.PushInts(texture.Slices(level))
	}
	return c.PushInts(1)
}

// sliceArg returns argument i, counted from 0, and the next argument. A flat texture takes none.
func sliceArg(c bind.Call, i int, of *graphics.Texture) (slice, next int) {
	if of.Kind() == ir.Flat {
		return 0, i
	}
	return c.Int(i) - 1, i + 1
}

func textureSize(c bind.Call) image.Point {
	texture, level := textureLevel(c)
	return texture.Size(level)
}

func texturePixels(c bind.Call) image.Point {
	texture, level := textureLevel(c)
	return texture.Pixels(level)
}

// filteringArg returns min, mag and anisotropy from i on.
func filteringArg(c bind.Call, i int) graphics.Filtering {
	minify := filterModes.Check(c, i)
	return graphics.Filtering{Min: minify, Mag: filterModes.Opt(c, i+1, minify), Anisotropy: c.OptFloat(i+2, 1)}
}

func pushFiltering(c bind.Call, f graphics.Filtering) int {
	return filterModes.Push(c, f.Min) + filterModes.Push(c, f.Mag) + c.PushFloats(f.Anisotropy)
}

func mipmapFilteringArg(c bind.Call, i int) graphics.MipmapFiltering {
	return graphics.MipmapFiltering{Filter: filterModes.Opt(c, i, display.NoFilter), Sharpness: c.OptFloat(i+1, 0)}
}

func pushMipmapFiltering(c bind.Call, f graphics.MipmapFiltering) int {
	if f.Filter == display.NoFilter {
		return c.PushText("none") + c.PushFloats(f.Sharpness)
	}
	return filterModes.Push(c, f.Filter) + c.PushFloats(f.Sharpness)
}

func textureSetFilter(c bind.Call) int {
	texture := textureArg(c, 1)
	texture.Filter = filteringArg(c, 2)
	return 0
}

func textureSetMipmapFilter(c bind.Call) int {
	c.Check(textureArg(c, 1).SetMipmapFilter(mipmapFilteringArg(c, 2)))
	return 0
}

func textureGetWrap(c bind.Call) int {
	wrap := textureArg(c, 1).Wrap
	return wrapModes.Push(c, wrap.X) + wrapModes.Push(c, wrap.Y) + wrapModes.Push(c, wrap.Z)
}

func textureSetWrap(c bind.Call) int {
	texture, x := textureArg(c, 1), wrapModes.Check(c, 2)
	wrap := graphics.Wrapping{X: x, Y: wrapModes.Opt(c, 3, x), Z: wrapModes.Opt(c, 4, x)}
	if texture.Kind() != ir.Cube {
		texture.Wrap = wrap
	}
	return c.PushBool(texture.Wrap == wrap)
}

func textureGetDepthSampleMode(c bind.Call) int {
	if mode, compares := textureArg(c, 1).DepthSampleMode(); compares {
		return compareModes.Push(c, mode)
	}
	return c.PushValues(vm.Nil)
}

func textureSetDepthSampleMode(c bind.Call) int {
	c.Check(textureArg(c, 1).SetDepthSampleMode(compareModes.Opt(c, 2, display.Always), c.Has(2)))
	return 0
}
