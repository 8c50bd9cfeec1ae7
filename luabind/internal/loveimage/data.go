package loveimage

import (
	"image"
	"math"

	"github.com/gamehost/gamehost/internal/base/portable"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/sys/data"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/lovedata"
	"github.com/gamehost/gamehost/luabind/internal/lovefs"
)

var (
	// ImageDataClass is for the modules that take or make an ImageData.
	ImageDataClass   = bind.NewClass[*pixels.Image]("ImageData", lovedata.DataClass.Kind)
	imageDataFormats = bind.NewEnum("pixel format", pixels.Formats())
	imageEncodings   = bind.NewEnum("encoded image format", map[string]pixels.Encoding{"png": pixels.PNG, "tga": pixels.TGA})
)

func (m *Module) defineImageData(r *bind.Registry) {
	ImageDataClass.Define(r, bind.Functions{
		"clone":         func(c bind.Call) int { return ImageDataClass.Push(c, ImageDataClass.Self(c).Clone()) },
		"getFormat":     bind.GetText(ImageDataClass, func(img *pixels.Image) string { return img.Format.String() }),
		"getWidth":      bind.GetNumber(ImageDataClass, func(img *pixels.Image) int { return img.Width }),
		"getHeight":     bind.GetNumber(ImageDataClass, func(img *pixels.Image) int { return img.Height }),
		"getDimensions": bind.GetPair(ImageDataClass, func(img *pixels.Image) (int, int) { return img.Width, img.Height }),
		"getPixel":      imageDataGetPixel,
		"setPixel":      imageDataSetPixel,
		"mapPixel":      imageDataMapPixel,
		"paste":         imageDataPaste,
		"encode":        m.imageDataEncode,
	})
}

// pixelIndexArg returns argument i rounded down, so that -0.5 is outside an image.
func pixelIndexArg(c bind.Call, i int) int { return portable.Int(math.Floor(c.Number(i))) }

func optPixelIndex(c bind.Call, i, otherwise int) int {
	if !c.Has(i) || !c.Truthy(i) && c.Lenient() {
		return otherwise
	}
	return pixelIndexArg(c, i)
}

// pixelColorArg converts as many of the values as the format has channels. Alpha may be nil.
func pixelColorArg(c bind.Call, format pixels.Format, values [4]vm.Value, source string) pixels.Color {
	color := pixels.Color{3: 1}
	for i, value := range values[:format.Channels()] {
		if number, ok := vm.ToNumber(value); ok {
			color[i] = number
		} else if i < 3 || !vm.IsNil(value) {
			channel := [...]string{"red", "green", "blue", "alpha"}[i]
			c.Errorf("bad %s color component %s (expected number, got %s)", channel, source, vm.TypeName(value))
		}
	}
	return color
}

// touchRow comes before a write to the pixels of a row, from left up to right.
func touchRow(c bind.Call, img *pixels.Image, y, left, right int) {
	c.Registry().TouchBytes(img.Pix, img.Offset(left, y), img.Offset(right, y))
}

func imageDataGetPixel(c bind.Call) int {
	img, x, y := ImageDataClass.Self(c), pixelIndexArg(c, 2), pixelIndexArg(c, 3)
	if !img.Contains(x, y) {
		return c.Errorf("Attempt to get out-of-range pixel!")
	}
	color := img.At(x, y)
	return c.PushNumbers(color[:]...)
}

func imageDataSetPixel(c bind.Call) int {
	img, x, y := ImageDataClass.Self(c), pixelIndexArg(c, 2), pixelIndexArg(c, 3)
	values := [4]vm.Value{c.Arg(4), c.Arg(5), c.Arg(6), c.Arg(7)}
	if list, ok := vm.AsTable(values[0]); ok {
		values = [4]vm.Value{list.At(1), list.At(2), list.At(3), list.At(4)}
	}
	color := pixelColorArg(c, img.Format, values, "argument to ImageData:setPixel")
	if !img.Contains(x, y) {
		return c.Errorf("Attempt to set out-of-range pixel!")
	}
	touchRow(c, img, y, x, x+1)
	img.Set(x, y, color)
	return 0
}

func imageDataMapPixel(c bind.Call) int {
	img, mapper := ImageDataClass.Self(c), c.Function(2)
	left, top := optPixelIndex(c, 3, 0), optPixelIndex(c, 4, 0)
	right, bottom := left+optPixelIndex(c, 5, img.Width), top+optPixelIndex(c, 6, img.Height)
	if !img.Contains(left, top) || !img.Contains(right-1, bottom-1) {
		return c.Errorf("Invalid rectangle dimensions")
	}
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			color := img.At(x, y)
			c.Push(mapper)
			c.Invoke(c.PushInts(x, y)+c.PushNumbers(color[:]...), len(color))
			a, b, g, r := c.Pop(), c.Pop(), c.Pop(), c.Pop()
			touchRow(c, img, y, x, x+1)
			img.Set(x, y, pixelColorArg(c, img.Format, [4]vm.Value{r, g, b, a}, "returned to ImageData:mapPixel"))
		}
	}
	return 0
}

func imageDataPaste(c bind.Call) int {
	img, source := ImageDataClass.Self(c), ImageDataClass.Check(c, 2)
	// As in LÖVE these have 32 bits, and so no sum of them overflows.
	point := func(x, y int) image.Point { return image.Pt(int(int32(x)), int(int32(y))) }
	to, corner := point(c.Int(3), c.Int(4)), point(c.OptInt(5, 0), c.OptInt(6, 0))
	size := point(c.OptInt(7, source.Width), c.OptInt(8, source.Height))
	area := image.Rectangle{Min: to, Max: to.Add(size)}.Intersect(img.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		touchRow(c, img, y, area.Min.X, area.Max.X)
	}
	img.Paste(source, to, image.Rectangle{Min: corner, Max: corner.Add(size)})
	return 0
}

func (m *Module) imageDataEncode(c bind.Call) int {
	encoded, err := pixels.Encode(ImageDataClass.Self(c), imageEncodings.Check(c, 2))
	c.Check(err)
	name := c.AsName(c.OptText(3, "Image."+c.Name(2)))
	if c.Has(3) {
		c.Check(m.Filesystem.Files.Write(name, encoded))
	}
	return lovefs.FileDataClass.Push(c, data.NewFile(name, encoded))
}
