package loveimage

import (
	"slices"

	"github.com/gamehost/gamehost/internal/gfx/compressed"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/lovedata"
	"github.com/gamehost/gamehost/luabind/internal/lovefs"
)

var compressedClass = bind.NewClass[*compressed.Data]("CompressedImageData", lovedata.DataClass.Kind)

func (m *Module) openCompressed(r *bind.Registry) {
	r.Module("image", bind.Functions{"newCompressedData": m.imageNewCompressedData})
	compressedClass.Define(r, bind.Functions{
		"clone":          func(c bind.Call) int { return compressedClass.Push(c, compressedClass.Self(c).Clone()) },
		"getFormat":      bind.GetText(compressedClass, func(d *compressed.Data) string { return d.Format.String() }),
		"getMipmapCount": bind.GetNumber(compressedClass, func(d *compressed.Data) int { return d.Levels }),
		"getWidth":       func(c bind.Call) int { return c.PushInts(compressedSize(c)[0]) },
		"getHeight":      func(c bind.Call) int { return c.PushInts(compressedSize(c)[1]) },
		"getDimensions":  func(c bind.Call) int { return c.PushInts(compressedSize(c)...) },
	})
}

func (m *Module) imageNewCompressedData(c bind.Call) int {
	if data, ok := lovedata.DataClass.Test(c, 1); ok {
		return compressedClass.Push(c, parse(c, "the Data", data.Bytes()))
	}
	name, content := m.Filesystem.FileData(c, 1)
	return compressedClass.Push(c, parse(c, name, content))
}

func parse(c bind.Call, name string, content []byte) *compressed.Data {
	data, err := compressed.Parse(content)
	if err != nil {
		c.Errorf("Could not parse compressed data in %s: %s", name, err)
	}
	return data
}

func compressedSize(c bind.Call) []int {
	data, level := compressedClass.Self(c), c.OptInt(2, 1)
	if level < 1 || level > data.Levels {
		c.Errorf("Mipmap level %d does not exist", level)
	}
	width, height := data.Size(level - 1)
	return []int{width, height}
}

// Source is what an Image is made of.
type Source struct {
	Name       string // of its file, if it has one
	Levels     []*pixels.Image
	Compressed string // the format that they were decoded from, if any
	Shared     bool   // the game has them, and may change them
}

// encodedArg returns the name and content of argument i: a file, or any Data that holds one.
func (m *Module) encodedArg(c bind.Call, i int) (name string, content []byte) {
	if data, ok := lovedata.DataClass.Test(c, i); ok && !lovefs.IsFileData(c, i) && c.Registry().Includes("images from any Data") {
		return "data", slices.Clone(data.Bytes()) // the game may change its own
	}
	return m.Filesystem.FileData(c, i)
}

// Source returns argument i: an ImageData, a CompressedImageData, or a file of either.
// With mipmaps it has all the levels that those hold.
func (m *Module) Source(c bind.Call, i int, mipmaps bool) (s Source) {
	if img, ok := ImageDataClass.Test(c, i); ok {
		return Source{Levels: []*pixels.Image{img}, Shared: true}
	}
	data, ok := compressedClass.Test(c, i)
	if !ok {
		name, content := m.encodedArg(c, i)
		if !compressed.Is(content) {
			return Source{Name: name, Levels: []*pixels.Image{m.decodeFile(c, name, content)}}
		}
		s.Name, data = name, parse(c, name, content)
	}
	s.Compressed = data.Format.String()
	for level := 0; level == 0 || mipmaps && level < data.Levels; level++ {
		img, err := data.Decode(level)
		c.Check(err)
		s.Levels = append(s.Levels, img)
	}
	return s
}
