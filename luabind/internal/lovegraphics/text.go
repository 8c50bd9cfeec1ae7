package lovegraphics

import (
	"github.com/gamehost/gamehost/internal/base/geom"
	"github.com/gamehost/gamehost/internal/gfx/font"
	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/lovemath"
)

var (
	textClass  = bind.NewClass[*graphics.Text]("Text", drawableClass.Kind)
	alignments = bind.NewEnum("alignment", map[string]font.Align{
		"left": font.Left, "right": font.Right, "center": font.Center, "justify": font.Justify,
	})
)

func (m *Module) openText(r *bind.Registry) {
	m.openFonts(r)
	m.add(bind.Functions{"print": m.graphicsPrint, "printf": m.graphicsPrintf, "newText": m.graphicsNewText})
	textClass.Define(r, bind.Functions{
		"set":           func(c bind.Call) int { return m.setText(c, font.Format{}) },
		"setf":          func(c bind.Call) int { return m.setText(c, wrapFormatArg(c, 3)) },
		"add":           func(c bind.Call) int { return m.addText(c, font.Format{}, placementArg(c, 3)) },
		"addf":          func(c bind.Call) int { return m.addText(c, wrapFormatArg(c, 3), placementArg(c, 5)) },
		"clear":         bind.Action(textClass, (*graphics.Text).Clear),
		"getFont":       func(c bind.Call) int { return fontClass.Push(c, textClass.Self(c).Font()) },
		"setFont":       m.textSetFont,
		"getWidth":      func(c bind.Call) int { return c.PushFloats(textSizeArg(c).X) },
		"getHeight":     func(c bind.Call) int { return c.PushFloats(textSizeArg(c).Y) },
		"getDimensions": textGetDimensions,
	})
}

// coloredText returns argument i: a string, or a table in which each colour holds for the strings
// after it. The result is good until the next call.
func (m *Module) coloredText(c bind.Call, i int) []font.Span {
	m.spans = m.spans[:0]
	list, ok := vm.AsTable(c.Arg(i))
	if !ok {
		m.spans = append(m.spans, font.Span{Text: untilZero(c, c.Text(i)), Color: font.White})
		return m.spans
	}
	color := font.White
	for index := range list.Len() {
		item := list.At(index + 1)
		if parts, ok := vm.AsTable(item); ok {
			for part := range 3 {
				color[part] = float32(c.NumberAt(i, parts, part+1))
			}
			color[3] = float32(c.NumberAtOr(i, parts, 4, 1))
		} else if text, ok := vm.ToString(item); ok {
			m.spans = append(m.spans, font.Span{Text: untilZero(c, text), Color: color})
		} else {
			c.ArgError(i, "string expected, got "+vm.TypeName(item))
		}
	}
	return m.spans
}

func untilZero(c bind.Call, text string) string { return c.UntilZero(text, "text that ends at a zero") }

// wrapFormatArg returns a wrap limit and an alignment from i on.
func wrapFormatArg(c bind.Call, i int) font.Format {
	return font.Format{Wrap: true, Limit: c.Float(i), Align: alignments.Opt(c, i+1, font.Left)}
}

// printFont returns the font that may follow the text, or the current one, and the next argument.
func (m *Module) printFont(c bind.Call) (f *graphics.Font, next int) {
	if f, ok := fontClass.Test(c, 2); ok {
		return f, 3
	}
	return m.currentFont(c), 2
}

func (m *Module) graphicsPrint(c bind.Call) int {
	text := m.coloredText(c, 1)
	f, i := m.printFont(c)
	c.Check(m.Graphics.Text.PrintSpans(f, text, font.Format{}, placementArg(c, i)))
	return 0
}

func (m *Module) graphicsPrintf(c bind.Call) int {
	text := m.coloredText(c, 1)
	f, i := m.printFont(c)
	if transform, ok := lovemath.TransformClass.Test(c, i); ok {
		c.Check(m.Graphics.Text.PrintSpans(f, text, wrapFormatArg(c, i+1), transform.Affine()))
		return 0
	}
	at, format, sx := pointArg(c, i), wrapFormatArg(c, i+2), c.OptFloat(i+5, 1)
	placement := geom.Placement(at.X, at.Y, c.OptFloat(i+4, 0), sx, c.OptFloat(i+6, sx),
		c.OptFloat(i+7, 0), c.OptFloat(i+8, 0), c.OptFloat(i+9, 0), c.OptFloat(i+10, 0))
	c.Check(m.Graphics.Text.PrintSpans(f, text, format, placement))
	return 0
}

func (m *Module) graphicsNewText(c bind.Call) int {
	m.needWindow(c)
	text := graphics.NewText(fontClass.Check(c, 1))
	if c.Has(2) {
		c.Check(text.Set(m.Graphics, m.coloredText(c, 2), font.Format{}))
	}
	return textClass.Push(c, text)
}

func (m *Module) setText(c bind.Call, format font.Format) int {
	c.Check(textClass.Self(c).Set(m.Graphics, m.coloredText(c, 2), format))
	return 0
}

func (m *Module) addText(c bind.Call, format font.Format, placement geom.Affine) int {
	index, err := textClass.Self(c).Add(m.Graphics, m.coloredText(c, 2), format, placement)
	c.Check(err)
	return c.PushInts(index + 1)
}

func (m *Module) textSetFont(c bind.Call) int {
	c.Check(textClass.Self(c).SetFont(m.Graphics, fontClass.Check(c, 2)))
	return 0
}

// textSizeArg returns the size of the piece that argument 2 numbers, or of the last.
func textSizeArg(c bind.Call) geom.Vec {
	width, height := textClass.Self(c).Size(c.OptInt(2, 0) - 1)
	return geom.Vec{X: width, Y: height}
}

func textGetDimensions(c bind.Call) int {
	size := textSizeArg(c)
	return c.PushFloats(size.X, size.Y)
}
