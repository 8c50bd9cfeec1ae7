package lovegraphics

import (
	"image"

	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
	"github.com/gamehost/gamehost/internal/gfx/shader/ir"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/loveimage"
)

var imageClass = bind.NewClass[*graphics.Image]("Image", textureClass.Kind).
	KeptIn(func(img *graphics.Image) *any { return &img.Handle })

func (m *Module) openImages(r *bind.Registry) {
	m.add(bind.Functions{
		"newImage":       func(c bind.Call) int { return m.newImage(c, ir.Flat, (*imageArgs).readLevels) },
		"newArrayImage":  func(c bind.Call) int { return m.newImage(c, ir.Array, (*imageArgs).readSlices) },
		"newCubeImage":   func(c bind.Call) int { return m.newImage(c, ir.Cube, (*imageArgs).readFaces) },
		"newVolumeImage": func(c bind.Call) int { return m.newImage(c, ir.Volume, (*imageArgs).readVolume) },
	})
	imageClass.Define(r, bind.Functions{
		"isCompressed":   bind.GetBool(imageClass, (*graphics.Image).IsCompressed),
		"isFormatLinear": bind.GetBool(imageClass, (*graphics.Image).IsLinear),
		"replacePixels":  m.imageReplacePixels,
	})
}

func (m *Module) newImage(c bind.Call, kind ir.TextureKind, read func(*imageArgs, [][]*pixels.Image)) int {
	m.needWindow(c)
	setting := textureSettingsArg(c, 2, "image setting name", "mipmaps", "dpiscale", "linear")
	args := imageArgs{Call: c, images: m.Images, ImageSettings: graphics.ImageSettings{
		Kind: kind, Given: true, Mipmaps: c.Truthy(setting), DPIScale: numberSetting(c, setting+1, 0), Linear: c.Truthy(setting + 2),
	}}
	read(&args, args.entries())
	img, err := m.Graphics.Textures.NewImage(args.levels, args.ImageSettings)
	c.Check(err)
	return imageClass.Push(c, img)
}

// imageArgs sorts the pictures in argument 1 into mipmap levels.
type imageArgs struct {
	bind.Call
	graphics.ImageSettings
	images *loveimage.Module
	listed bool // the argument is a table
	nested bool // of tables
	levels [][]*pixels.Image
}

// entries returns the pictures of each item of the argument: those of a table, or the levels of compressed data.
func (a *imageArgs) entries() (all [][]*pixels.Image) {
	list, listed := vm.AsTable(a.Arg(1))
	if a.listed = listed; !listed {
		return [][]*pixels.Image{a.source(1, a.Mipmaps)}
	}
	if list.Len() == 0 {
		a.ArgError(1, "the table of images is empty")
	}
	item := func(value vm.Value, mipmaps bool) []*pixels.Image {
		a.Push(value)
		defer a.Pop()
		return a.source(a.Top(), mipmaps)
	}
	_, a.nested = vm.AsTable(list.At(1))
	for i := range list.Len() {
		if !a.nested {
			all = append(all, item(list.At(i+1), a.Mipmaps && (a.Kind == ir.Array || a.Kind == ir.Cube)))
			continue
		}
		inner := a.TableAt(1, list, i+1)
		all = append(all, nil)
		for k := range inner.Len() {
			all[i] = append(all[i], item(inner.At(k+1), false)...)
		}
	}
	return all
}

func (a *imageArgs) source(i int, mipmaps bool) []*pixels.Image {
	s := a.images.Source(a.Call, i, mipmaps)
	a.Given = a.Given && !s.Shared
	if a.Compressed = s.Compressed; a.DPIScale == 0 {
		a.DPIScale = graphics.DPIScaleOf(s.Name)
	}
	return s.Levels
}

func (a *imageArgs) readLevels(entries [][]*pixels.Image) {
	if a.listed {
		a.levels = entries
	} else {
		a.readSlices(entries)
	}
}

func (a *imageArgs) readSlices(entries [][]*pixels.Image) {
	for _, entry := range entries {
		for level, picture := range entry {
			if level == len(a.levels) {
				a.levels = append(a.levels, nil)
			}
			a.levels[level] = append(a.levels[level], picture)
		}
	}
}

// readFaces takes six faces, or an unfolded cube for each level.
func (a *imageArgs) readFaces(entries [][]*pixels.Image) {
	if a.nested || a.listed && entries[0][0].Width == entries[0][0].Height {
		a.readSlices(entries)
		return
	}
	for _, entry := range entries {
		faces, err := entry[0].CubeFaces()
		a.Check(err)
		a.levels = append(a.levels, faces)
	}
}

// readVolume takes the layers, a table of them for each level, or a strip of them.
func (a *imageArgs) readVolume(entries [][]*pixels.Image) {
	switch {
	case a.nested:
		a.levels = entries
	case a.listed:
		a.readSlices(entries)
	default:
		layers, err := entries[0][0].VolumeLayers()
		a.Check(err)
		a.levels = [][]*pixels.Image{layers}
	}
}

func (m *Module) imageReplacePixels(c bind.Call) int {
	img, data, level := imageClass.Self(c), loveimage.ImageDataClass.Check(c, 2), c.OptInt(4, 1)-1
	var at image.Point
	if c.Has(5) {
		at = image.Pt(c.Int(5), c.Int(6))
	}
	slice, _ := sliceArg(c, 3, &img.Texture)
	c.Check(m.Graphics.Textures.ReplacePixels(img, data, level, slice, at, c.OptBool(7, true)))
	return 0
}
