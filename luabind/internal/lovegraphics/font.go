package lovegraphics

import (
	"github.com/gamehost/gamehost/internal/gfx/font"
	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/lovefont"
)

var fontClass = bind.NewClass[*graphics.Font]("Font").KeptIn(func(f *graphics.Font) *any { return &f.Handle })

func (m *Module) openFonts(r *bind.Registry) {
	m.add(bind.Functions{
		"newFont":      func(c bind.Call) int { return fontClass.Push(c, m.newFont(c, m.Fonts.AnyRasterizer)) },
		"newImageFont": func(c bind.Call) int { return fontClass.Push(c, m.newFont(c, m.Fonts.ImageRasterizer)) },
		"setNewFont":   m.graphicsSetNewFont,
		"setFont":      m.graphicsSetFont,
		"getFont":      func(c bind.Call) int { return fontClass.Push(c, m.currentFont(c)) },
	})
	fontClass.Define(r, bind.Functions{
		"getAscent":     bind.GetNumber(fontClass, (*graphics.Font).Ascent),
		"getBaseline":   bind.GetNumber(fontClass, (*graphics.Font).Baseline),
		"getDescent":    bind.GetNumber(fontClass, (*graphics.Font).Descent),
		"getDPIScale":   bind.GetNumber(fontClass, (*graphics.Font).DPIScale),
		"getHeight":     bind.GetNumber(fontClass, (*graphics.Font).Height),
		"getLineHeight": bind.GetNumber(fontClass, func(f *graphics.Font) float32 { return f.LineHeight }),
		"setLineHeight": bind.SetNumber(fontClass, func(f *graphics.Font, height float32) { f.LineHeight = height }),
		"getFilter":     func(c bind.Call) int { return pushFiltering(c, fontClass.Self(c).Filter()) },
		"setFilter":     fontSetFilter,
		"getKerning": func(c bind.Call) int {
			return c.PushFloats(fontClass.Self(c).Kerning(lovefont.CharacterArg(c, 2), lovefont.CharacterArg(c, 3)))
		},
		"getWidth":     fontGetWidth,
		"getWrap":      m.fontGetWrap,
		"hasGlyphs":    func(c bind.Call) int { return lovefont.PushHasGlyphs(c, fontClass.Self(c).Has) },
		"setFallbacks": fontSetFallbacks,
	})
}

// newFont makes a font of a Rasterizer, or of the arguments that load makes one from.
func (m *Module) newFont(c bind.Call, load func(bind.Call) font.Rasterizer) *graphics.Font {
	m.needWindow(c)
	rasterizer, ok := lovefont.RasterizerClass.Test(c, 1)
	if !ok {
		rasterizer = load(c)
	}
	return m.Graphics.Text.NewFont(rasterizer)
}

func (m *Module) currentFont(c bind.Call) *graphics.Font {
	f, err := m.Graphics.Text.Font()
	c.Check(err)
	return f
}

func (m *Module) graphicsSetNewFont(c bind.Call) int {
	f := m.newFont(c, m.Fonts.AnyRasterizer)
	m.Graphics.Text.SetFont(f)
	return fontClass.Push(c, f)
}

func (m *Module) graphicsSetFont(c bind.Call) int {
	m.Graphics.Text.SetFont(fontClass.Check(c, 1))
	return 0
}

func fontSetFilter(c bind.Call) int {
	fontClass.Self(c).SetFilter(filteringArg(c, 2))
	return 0
}

func fontGetWidth(c bind.Call) int {
	width, err := fontClass.Self(c).Width(untilZero(c, c.Text(2)))
	c.Check(err)
	return c.PushFloats(width)
}

func (m *Module) fontGetWrap(c bind.Call) int {
	width, lines, err := fontClass.Self(c).Wrap(m.coloredText(c, 2), c.Float(3))
	c.Check(err)
	return c.PushFloats(width) + bind.PushList(c, lines, vm.String)
}

func fontSetFallbacks(c bind.Call) int {
	f := fontClass.Self(c)
	var fallbacks []*font.Font
	for i := 2; i <= c.Top(); i++ {
		fallbacks = append(fallbacks, fontClass.Check(c, i).Font)
	}
	c.Check(f.SetFallbacks(fallbacks))
	return 0
}
