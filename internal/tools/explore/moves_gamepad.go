package explore

import (
	"strings"

	"github.com/gamehost/gamehost/internal/device/input"
)

func (m *mover) gamepadButton() {
	button := pick(m.Rand, input.GamepadButtons)
	m.send("gamepadpressed 1 %s", button)
	m.wait(10)
	m.send("gamepadreleased 1 %s", button)
}

func (m *mover) gamepadAxis() {
	axis, value := pick(m.Rand, input.GamepadAxes), pick(m.Rand, []float64{1, 1, 0.4})
	if !strings.HasPrefix(axis, "trigger") && m.IntN(2) == 0 {
		value = -value
	}
	m.send("gamepadaxis 1 %s %v", axis, value)
	m.wait(90)
	m.send("gamepadaxis 1 %s 0", axis)
}

func (m *mover) joystick() {
	switch button, axis := 1+m.IntN(10), 1+m.IntN(2); m.IntN(3) {
	case 0:
		m.send("joystickaxis 1 %d %d", axis, 2*m.IntN(2)-1)
		m.wait(90)
		m.send("joystickaxis 1 %d 0", axis)
	case 1:
		m.send("joystickhat 1 1 %s", pick(m.Rand, input.HatDirections[1:]))
		m.wait(40)
		m.send("joystickhat 1 1 c")
	default:
		m.send("joystickpressed 1 %d", button)
		m.wait(10)
		m.send("joystickreleased 1 %d", button)
	}
}
