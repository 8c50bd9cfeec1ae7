package lovegraphics

import (
	"fmt"
	"path"
	"strings"

	"github.com/gamehost/gamehost/internal/gfx/pixels"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/loveimage"
	"github.com/gamehost/gamehost/luabind/internal/lovethread"
)

var screenshotFormats = bind.NewEnum("encoded image format", map[string]pixels.Encoding{"png": pixels.PNG, "tga": pixels.TGA})

func (m *Module) graphicsCaptureScreenshot(c bind.Call) int {
	receiver := c.Arg(1)
	_, isChannel := lovethread.ChannelClass.Test(c, 1)
	switch {
	case vm.IsFunction(receiver):
		m.Graphics.Window.Capture(m.screenshotToFunction(receiver))
	case isChannel:
		m.Graphics.Window.Capture(m.screenshotToFunction(m.registry.Metatable(lovethread.ChannelClass.Kind).Field("push"), receiver))
	case c.IsText(1):
		name := c.Name(1)
		format := screenshotFormats.Parse(c, strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")))
		m.Graphics.Window.Capture(m.screenshotToFile(name, format))
	default:
		c.TypeError(1, "function, string, or Channel")
	}
	return 0
}

// screenshotToFunction calls fn with args and then the picture.
func (m *Module) screenshotToFunction(fn vm.Value, args ...vm.Value) func(*pixels.Image) error {
	return func(picture *pixels.Image) error {
		_, err := m.registry.Lua.Call(fn, append(args, loveimage.ImageDataClass.Value(m.registry, picture))...)
		return err
	}
}

// screenshotToFile saves the picture. As in LÖVE, a failure does not stop the game.
func (m *Module) screenshotToFile(name string, format pixels.Encoding) func(*pixels.Image) error {
	return func(picture *pixels.Image) error {
		content, err := pixels.Encode(picture, format)
		if err == nil {
			err = m.Filesystem.Files.Write(name, content)
		}
		if err != nil {
			m.registry.Warn(fmt.Sprintf("the screenshot %s was not saved: %v", name, err))
		}
		return nil
	}
}
