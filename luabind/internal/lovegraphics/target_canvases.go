package lovegraphics

import (
	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/internal/gfx/shader/ir"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

// sliceFields name the slice of each kind of canvas in a table of setCanvas.
var sliceFields = [...]string{ir.Array: "layer", ir.Volume: "layer", ir.Cube: "face"}

func (m *Module) graphicsSetCanvas(c bind.Call) int {
	var target graphics.RenderTarget
	if c.IsTable(1) {
		target = targetSetupArg(c, c.Table(1))
	}
	for i := 1; !c.IsTable(1) && c.Has(i); {
		a := graphics.Attachment{Canvas: canvasClass.Check(c, i)}
		if a.Slice, i = sliceArg(c, i+1, &a.Canvas.Texture); c.IsNumber(i) {
			a.Level, i = c.Int(i)-1, i+1
		}
		target.Add(a)
	}
	c.Check(m.Graphics.Target.Set(target))
	return 0
}

// targetSetupArg reads the table form of setCanvas.
func targetSetupArg(c bind.Call, setup vm.Table) (target graphics.RenderTarget) {
	for i := range setup.Len() {
		target.Add(attachmentArg(c, setup.At(i+1)))
	}
	both := c.Setting(setup, "depthstencil")
	if _, isFlag := vm.AsBool(both); isFlag || vm.IsNil(both) {
		target.SharedStencil = vm.Truthy(both) || vm.Truthy(c.Setting(setup, "stencil"))
		target.SharedDepth = vm.Truthy(both) || vm.Truthy(c.Setting(setup, "depth"))
		return target
	}
	buffer := attachmentArg(c, both)
	if target.Buffer, target.BufferSlice = buffer.Canvas, buffer.Slice; buffer.Level != 0 {
		c.Refuse("drawing to a smaller mipmap level of a depth Canvas")
	}
	return target
}

// attachmentArg reads a Canvas, or {Canvas, mipmap = level, layer or face = slice}, found in argument 1.
func attachmentArg(c bind.Call, value vm.Value) (a graphics.Attachment) {
	entry, detailed := vm.AsTable(value)
	if detailed {
		value = entry.At(1)
	}
	var ok bool
	if a.Canvas, ok = canvasClass.From(value); !ok {
		c.ArgError(1, "Canvas expected, got "+vm.TypeName(value))
	}
	if detailed {
		c.Push(c.Setting(entry, "mipmap"))
		a.Level = c.OptInt(c.Top(), 1) - 1
		c.Pop()
	}
	if field := sliceFields[a.Canvas.Kind()]; field != "" {
		if !detailed || vm.IsNil(c.Setting(entry, field)) {
			c.ArgError(1, "a Canvas that is not 2d must be given as {canvas, "+field+" = number}")
		}
		c.Push(c.Setting(entry, field))
		a.Slice = c.Int(c.Top()) - 1
		c.Pop()
	}
	return a
}

func (m *Module) graphicsGetCanvas(c bind.Call) int {
	target := m.Graphics.Target.Current()
	if target.Canvas == nil {
		return c.PushValues(vm.Nil)
	}
	plain := target.Buffer == nil
	for a := range target.Colors {
		plain = plain && a.Level == 0 && a.Canvas.Kind() == ir.Flat
	}
	if plain {
		for a := range target.Colors {
			canvasClass.Push(c, a.Canvas)
		}
		return 1 + len(target.Others)
	}
	setup := c.Lua().NewTable(1, 1)
	for a := range target.Colors {
		setup.Append(attachmentValue(c, a))
	}
	if target.Buffer != nil {
		setup.SetField("depthstencil", attachmentValue(c, graphics.Attachment{Canvas: target.Buffer, Slice: target.BufferSlice}))
	}
	return c.PushValues(setup.Value())
}

func attachmentValue(c bind.Call, a graphics.Attachment) vm.Value {
	table := c.Lua().NewTable(1, 1)
	table.SetAt(1, canvasClass.Value(c.Registry(), a.Canvas))
	table.SetField("mipmap", vm.Number(a.Level+1))
	if field := sliceFields[a.Canvas.Kind()]; field != "" {
		table.SetField(field, vm.Number(a.Slice+1))
	}
	return table.Value()
}
