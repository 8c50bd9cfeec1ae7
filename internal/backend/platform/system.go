package platform

import (
	"errors"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/gamehost/gamehost/internal/device/window"
)

// system is what each window system does beside Ebitengine. It reports input to the desktop's feed.
type system interface {
	// These are called from the game's goroutine.
	ClipboardText() (string, error)
	SetClipboardText(string) error
	Layout() map[string]string
	takeText(window.TextInput)
	HasScreenKeyboard() bool
	warpPointer(x, y float64)
	holdPointer(window.Pointer)
	modeRequested(window.Mode)

	// This is called from both.
	Withheld() window.Withheld

	// These are called from the render thread.
	measure(*ebiten.MonitorType) window.Monitor
	windowOpened()
	firstUpdateEnded()
	poll()
	request(window.Request)
	// resize is needed only where sizes are in pixels.
	resize(image.Point)
	// keepAwake is called several times a second.
	keepAwake(bool)
	close()
}

// basicSystem does what Ebitengine can do alone. The others embed it.
type basicSystem struct{}

var errNoClipboard = errors.New("there is no display")

func (basicSystem) ClipboardText() (string, error) { return "", errNoClipboard }
func (basicSystem) SetClipboardText(string) error  { return errNoClipboard }
func (basicSystem) Layout() map[string]string      { return nil }
func (basicSystem) takeText(window.TextInput)      {}
func (basicSystem) HasScreenKeyboard() bool        { return false }
func (basicSystem) warpPointer(_, _ float64)       {}
func (basicSystem) Withheld() window.Withheld      { return window.Withheld{} }
func (basicSystem) holdPointer(window.Pointer)     {}
func (basicSystem) modeRequested(window.Mode)      {}
func (basicSystem) windowOpened()                  {}
func (basicSystem) firstUpdateEnded()              {}
func (basicSystem) poll()                          {}
func (basicSystem) resize(image.Point)             {}
func (basicSystem) keepAwake(bool)                 {}
func (basicSystem) close()                         {}

func (basicSystem) measure(m *ebiten.MonitorType) window.Monitor {
	width, height := m.Size()
	return window.Monitor{Name: m.Name(), Width: width, Height: height, Scale: m.DeviceScaleFactor(), RefreshRate: refreshRate(m)}
}

func (basicSystem) request(request window.Request) {
	switch request {
	case window.Maximize:
		ebiten.MaximizeWindow()
	case window.Minimize:
		ebiten.MinimizeWindow()
	case window.Restore:
		if ebiten.IsWindowMaximized() || ebiten.IsWindowMinimized() { // or RestoreWindow panics
			ebiten.RestoreWindow()
		}
	case window.DrawAttention:
		ebiten.RequestAttention()
	}
}
