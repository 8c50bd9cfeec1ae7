package explore

import "image"

func (m *mover) point() image.Point {
	if len(m.scene.places) > 0 && m.IntN(4) > 0 {
		return pick(m.Rand, m.scene.places)
	}
	return image.Pt(m.IntN(max(m.scene.size.X, 1)), m.IntN(max(m.scene.size.Y, 1)))
}

// pointAt gives the game a tick to see where the mouse is, as many need before a click.
func (m *mover) pointAt() image.Point {
	at := m.point()
	m.send("mousemoved %d %d", at.X, at.Y)
	m.tick++
	return at
}

func (m *mover) mouseButton() int { return pick(m.Rand, []int{1, 1, 1, 1, 1, 1, 1, 2, 2, 3}) }

func (m *mover) click() {
	at, button := m.pointAt(), m.mouseButton()
	for presses := 1; presses == 1 || presses == 2 && m.IntN(8) == 0; presses++ {
		m.send("mousepressed %d %d %d false %d", at.X, at.Y, button, presses)
		m.tick++
		m.send("mousereleased %d %d %d false %d", at.X, at.Y, button, presses)
		m.tick++
	}
}

func (m *mover) drag() {
	at, button := m.pointAt(), m.mouseButton()
	m.send("mousepressed %d %d %d", at.X, at.Y, button)
	m.wait(10)
	at = m.pointAt()
	m.wait(30)
	m.send("mousereleased %d %d %d", at.X, at.Y, button)
}

func (m *mover) wheel() {
	m.pointAt()
	m.send("wheelmoved 0 %d", pick(m.Rand, []int{-5, -1, 1, 5}))
}

func (m *mover) touch() {
	at := m.point()
	m.send("touchpressed 1 %d %d", at.X, at.Y)
	if m.wait(10); m.IntN(3) == 0 {
		at = m.point()
		m.send("touchmoved 1 %d %d", at.X, at.Y)
		m.wait(10)
	}
	m.send("touchreleased 1 %d %d", at.X, at.Y)
}
