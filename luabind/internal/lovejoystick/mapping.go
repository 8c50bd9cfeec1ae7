package lovejoystick

import (
	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

var (
	joystickInputTypes = bind.NewTextEnum("joystick input type", input.FromAxis, input.FromButton, input.FromHat)
	hatDirections      = bind.NewTextEnum("joystick hat", input.HatDirections...)
	gamepadControls    = bind.NewTextEnum("gamepad axis/button", append(input.GamepadButtons, input.GamepadAxes...)...)
)

func (m *Module) openGamepadMappings(r *bind.Registry) {
	r.Module("joystick", bind.Functions{
		"loadGamepadMappings":     m.joystickLoadGamepadMappings,
		"saveGamepadMappings":     m.joystickSaveGamepadMappings,
		"setGamepadMapping":       m.joystickSetGamepadMapping,
		"getGamepadMappingString": func(c bind.Call) int { return m.pushMapping(c, c.Text(1)) },
	})
	joystickClass.Define(r, bind.Functions{
		"getGamepadMapping":       m.joystickGetGamepadMapping,
		"getGamepadMappingString": func(c bind.Call) int { return m.pushMapping(c, joystickClass.Self(c).GUID) },
	})
}

func (m *Module) pushMapping(c bind.Call, guid string) int {
	if line := m.Input.Mappings.Line(guid); line != "" {
		return c.PushText(line)
	}
	return c.PushValues(vm.Nil)
}

func (m *Module) joystickLoadGamepadMappings(c bind.Call) int {
	var text string
	if c.IsText(1) && (c.Text(1) == "" && c.Lenient() || !m.Filesystem.Files.Exists(c.Text(1))) {
		text = c.Text(1)
	} else {
		_, data := m.Filesystem.FileData(c, 1)
		text = string(data)
	}
	accepted, err := m.Input.Mappings.Load(text)
	c.Check(err)
	m.Window.Device.AddGamepadMappings(accepted)
	return 0
}

func (m *Module) joystickSaveGamepadMappings(c bind.Call) int {
	text := m.Input.Mappings.String()
	if c.Has(1) {
		c.Check(m.Filesystem.Files.Write(c.Name(1), []byte(text)))
	}
	return c.PushText(text)
}

func (m *Module) joystickSetGamepadMapping(c bind.Call) int {
	guid, control := c.Text(1), gamepadControls.Check(c, 2)
	source := input.Source{Type: joystickInputTypes.Check(c, 3), Index: c.Int(4)}
	if source.Type == input.FromHat {
		source.Direction = hatDirections.Check(c, 5)
	}
	c.Check(m.Input.Mappings.Set(guid, control, source))
	m.Window.Device.AddGamepadMappings(m.Input.Mappings.Line(guid))
	return c.PushBool(true)
}

func (m *Module) joystickGetGamepadMapping(c bind.Call) int {
	joystick, control := joystickClass.Self(c), gamepadControls.Check(c, 2)
	source, ok := m.Input.Mappings.Get(joystick.GUID, control)
	if !ok && m.Input.Mappings.Line(joystick.GUID) == "" && !m.Outside.Predates(2) {
		source, ok = joystick.ScriptedSource(control)
	}
	switch {
	case !ok:
		return 0
	case source.Type == input.FromHat:
		return c.PushValues(vm.String(source.Type), vm.Number(source.Index), vm.String(source.Direction))
	}
	return c.PushValues(vm.String(source.Type), vm.Number(source.Index))
}
