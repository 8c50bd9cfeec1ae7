package explore

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/gamehost/gamehost/internal/device/input"
)

// awkwardTexts are what players type and programs do not expect.
var awkwardTexts = []string{"é", "日本", "%", "%s", "[", "\\", "\"", " ", "0", "-1", "1e999", "a/b", strings.Repeat("w", maxPhrase)}

// mover makes up input that real devices could give. Each move lets go of all that it has pressed.
type mover struct {
	*rand.Rand
	words *vocabulary
	kinds []func() // each as often as it is to be chosen
	keys  *keyChooser
	// lists are those of keys that the game held once it had loaded.
	lists [][]string
	// longWait is the most ticks that are worth spending on doing nothing.
	longWait int

	// Of the move under way.
	scene  scene
	tick   int64
	events input.Script
}

func newMover(random *rand.Rand, words *vocabulary) *mover {
	m := &mover{Rand: random, words: words, keys: newKeyChooser(random, words)}
	for _, kind := range []struct {
		weight int
		move   func()
		needs  string // one of these names in the source, unless it is empty
	}{
		{30, m.tap, ""},
		{14, m.hold, ""},
		{10, m.chord, ""},
		{6, m.pause, ""},
		{4, m.phrase, ""},
		{1, m.click, ""},
		{24, m.click, "mousepressed mousereleased mouse"},
		{5, m.drag, "mousemoved mousereleased mouse"},
		{2, m.wheel, "wheelmoved"},
		{6, m.typing, "textinput"},
		{8, m.gamepadButton, "gamepadpressed gamepadreleased isGamepadDown"},
		{4, m.gamepadAxis, "gamepadaxis getGamepadAxis"},
		{3, m.joystick, "joystickpressed joystickreleased joystickaxis joystickhat getJoysticks"},
		{3, m.touch, "touchpressed touchreleased touchmoved touch"},
		{1, m.refocus, "focus"},
	} {
		if kind.needs == "" || words.mentionsAny(kind.needs) {
			m.kinds = append(m.kinds, slices.Repeat([]func(){kind.move}, kind.weight)...)
		}
	}
	return m
}

// next returns a move that starts after a tick, and its own last tick.
func (m *mover) next(after int64, s scene) (input.Script, int64) {
	m.scene, m.tick, m.events = s, after+1, nil
	m.keys.beginMove()
	if pick(m.Rand, m.kinds)(); m.IntN(3) == 0 {
		m.wait(20)
	}
	return m.events, m.tick
}

// tapAfter is next for a tap of that key.
func (m *mover) tapAfter(tick int64, key string) (input.Script, int64) {
	m.tick, m.events = tick+1, nil
	m.keys.beginMove()
	m.tapKey(key)
	return m.events, m.tick
}

// send goes by way of an input file's line, so that the file that is written gives the very same event.
func (m *mover) send(format string, args ...any) {
	event, err := input.ParseEvent(fmt.Sprintf(format, args...))
	if err != nil {
		panic(err)
	}
	m.events = append(m.events, input.Scripted{Tick: m.tick, Event: event})
}

// wait lets from one to that many ticks pass, more often few.
func (m *mover) wait(most int) { m.tick += int64(1 + m.IntN(1+m.IntN(most))) }

func (m *mover) press(key string) {
	m.send("keypressed %s", key)
	m.keys.pressed(key)
	if key == "space" {
		key = " "
	}
	if len(key) == 1 && m.words.mentions["textinput"] {
		m.send("textinput %q", key)
	}
}

func (m *mover) tapKey(key string) {
	m.press(key)
	m.tick++
	m.send("keyreleased %s", key)
}

func (m *mover) tap() {
	key := m.keys.choose(m.scene.polled)
	for m.tapKey(key); m.IntN(8) == 0; m.tapKey(key) {
		m.wait(8)
	}
}

func (m *mover) hold() {
	key := m.keys.chooseHeld(m.scene.polled)
	m.press(key)
	m.wait(150)
	m.send("keyreleased %s", key)
}

// chord holds one key while it works others, as in a running jump.
func (m *mover) chord() {
	held := m.keys.chooseHeld(m.scene.polled)
	m.press(held)
	for range 1 + m.IntN(3) {
		if other := m.keys.choose(m.scene.polled); other != held {
			m.wait(20)
			m.press(other)
			m.wait(40)
			m.send("keyreleased %s", other)
		}
	}
	m.wait(20)
	m.send("keyreleased %s", held)
}

func (m *mover) pause() {
	if m.IntN(10) == 0 {
		m.wait(max(m.longWait, 600))
	}
	m.wait(240)
}

func (m *mover) phrase() {
	phrases := m.words.phrases
	if len(m.lists) > 0 && (len(phrases) == 0 || m.IntN(2) == 0) {
		phrases = m.lists
	} else if len(phrases) == 0 {
		m.tap()
		return
	}
	for _, key := range pick(m.Rand, phrases) {
		m.tapKey(key)
		m.tick++
	}
}

func (m *mover) typing() {
	text := pick(m.Rand, awkwardTexts)
	if len(m.words.texts) > 0 && m.IntN(3) > 0 {
		text = pick(m.Rand, m.words.texts)
	}
	for _, letter := range text {
		m.send("textinput %s", strconv.Quote(string(letter)))
		m.tick++
	}
	if m.IntN(2) == 0 {
		m.tapKey("return")
	}
}

func (m *mover) refocus() {
	m.send("focus false")
	m.wait(10)
	m.send("focus true")
}
