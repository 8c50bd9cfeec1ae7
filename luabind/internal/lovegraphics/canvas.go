package lovegraphics

import (
	"image"

	"github.com/gamehost/gamehost/internal/base/portable"
	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/internal/gfx/shader/ir"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/loveimage"
)

var (
	canvasClass = bind.NewClass[*graphics.Canvas]("Canvas", textureClass.Kind).
			KeptIn(func(canvas *graphics.Canvas) *any { return &canvas.Handle })
	mipmapModes = bind.NewEnum("Canvas mipmap mode", map[string]graphics.MipmapMode{
		"none": graphics.MipmapsNone, "manual": graphics.MipmapsManual, "auto": graphics.MipmapsAuto,
	})
	canvasFormats = bind.NewTextEnum("pixel format", graphics.CanvasFormatNames()...)
)

func (m *Module) openCanvases(r *bind.Registry) {
	m.add(bind.Functions{"newCanvas": m.graphicsNewCanvas})
	canvasClass.Define(r, bind.Functions{
		"getMSAA":         bind.GetNumber(canvasClass, (*graphics.Canvas).MSAA),
		"getMipmapMode":   bind.GetEnum(canvasClass, mipmapModes, (*graphics.Canvas).MipmapMode),
		"generateMipmaps": m.canvasGenerateMipmaps,
		"newImageData":    m.canvasNewImageData,
		"renderTo":        m.canvasRenderTo,
	})
}

func (m *Module) graphicsNewCanvas(c bind.Call) int { return m.newCanvas(c, m.canvasSettingsArg(c)) }

func (m *Module) newCanvas(c bind.Call, s graphics.CanvasSettings) int {
	canvas, err := m.Graphics.Textures.NewCanvas(s)
	c.Check(err)
	return canvasClass.Push(c, canvas)
}

func (m *Module) canvasSettingsArg(c bind.Call) graphics.CanvasSettings {
	m.needWindow(c)
	screen, kind, layers, i := m.Graphics.Window.Size(), ir.Flat, 1, 3
	size := image.Pt(c.OptInt(1, screen.X), c.OptInt(2, screen.Y))
	if c.IsNumber(i) {
		kind, layers, i = ir.Array, c.Int(i), i+1
	}
	setting := textureSettingsArg(c, i, "canvas setting name", "type", "format", "readable", "dpiscale", "mipmaps", "msaa")
	format := canvasFormats.Opt(c, setting+1, "normal")
	return graphics.CanvasSettings{
		Size:     size,
		Kind:     textureTypes.Opt(c, setting, kind),
		Layers:   layers,
		Format:   format,
		Readable: c.OptBool(setting+2, !graphics.IsDepthStencil(format)),
		DPIScale: numberSetting(c, setting+3, m.Graphics.Window.DPIScale()),
		Mipmaps:  mipmapModes.Opt(c, setting+4, graphics.MipmapsNone),
		MSAA:     portable.Int(numberSetting(c, setting+5, 0)),
	}
}

func (m *Module) canvasGenerateMipmaps(c bind.Call) int {
	c.Check(m.Graphics.Textures.GenerateMipmaps(canvasClass.Self(c)))
	return 0
}

func (m *Module) canvasNewImageData(c bind.Call) int {
	canvas, level := canvasClass.Self(c), c.OptInt(3, 1)-1
	area := image.Rectangle{Max: canvas.Pixels(max(level, 0))}
	if c.Has(4) {
		area = rectangleArg(c, 4)
	}
	slice, _ := sliceArg(c, 2, &canvas.Texture)
	data, err := m.Graphics.Textures.ReadCanvas(canvas, level, slice, area)
	c.Check(err)
	return loveimage.ImageDataClass.Push(c, data)
}

func (m *Module) canvasRenderTo(c bind.Call) int {
	canvas, before := canvasClass.Self(c), m.Graphics.Target.Current()
	slice, next := sliceArg(c, 2, &canvas.Texture)
	draw := c.Function(next)
	c.Check(m.Graphics.Target.Set(graphics.RenderTarget{Canvas: canvas, Slice: slice}))
	defer m.Graphics.Target.Restore(before)
	c.Push(draw)
	c.Invoke(0, 0)
	return 0
}
