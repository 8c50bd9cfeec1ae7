//go:build unix && !darwin

package platform

import (
	"context"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/gamehost/gamehost/internal/backend/platform/x11"
	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/device/window"
)

const (
	// LÖVE takes no notice of an X11 desktop's scale.
	sizesInPixels, placesInPixels = true, true
	relativeCursorMode            = ebiten.CursorModeHidden
)

type x11System struct {
	basicSystem
	conn       *x11.Conn
	feed       *input.Feed
	allowSleep context.CancelFunc // nil while the display may sleep
}

func openSystem(d *desktop) (system, error) {
	var monitors []*ebiten.MonitorType
	x11.WithoutInputMethod(func() { monitors = ebiten.AppendMonitors(nil) }) // the first call connects
	if len(monitors) == 0 {
		return basicSystem{}, nil
	}
	conn, err := x11.Open(d.feed)
	return &x11System{conn: conn, feed: d.feed}, err
}

func (s *x11System) ClipboardText() (string, error)     { return s.conn.ClipboardText() }
func (s *x11System) SetClipboardText(text string) error { return s.conn.SetClipboardText(text) }
func (s *x11System) Layout() map[string]string          { return s.conn.Layout() }
func (s *x11System) takeText(t window.TextInput)        { s.conn.SetTextInput(t) }
func (s *x11System) warpPointer(x, y float64)           { s.conn.MovePointer(x, y) }
func (s *x11System) holdPointer(p window.Pointer)       { s.conn.SetPointer(p) }
func (s *x11System) firstUpdateEnded()                  { s.conn.EndWaitForSize() }
func (s *x11System) resize(size image.Point)            { s.conn.Resize(size) }

func (s *x11System) measure(m *ebiten.MonitorType) window.Monitor {
	monitor := s.basicSystem.measure(m)
	size, found := s.conn.MonitorSize(m.Name())
	if !found { // this can be a pixel short, since Ebitengine has rounded
		size = image.Pt(scaled(monitor.Width, monitor.Scale), scaled(monitor.Height, monitor.Scale))
	}
	monitor.Width, monitor.Height, monitor.Scale = size.X, size.Y, 1
	return monitor
}

func (s *x11System) poll() {
	s.conn.RetryGrab()
	// Only the clicks that another program sends straight to the window still reach Ebitengine.
	for i, button := range [...]ebiten.MouseButton{ebiten.MouseButtonLeft, ebiten.MouseButtonRight, ebiten.MouseButtonMiddle} {
		if inpututil.IsMouseButtonJustPressed(button) {
			s.feed.Button(i+1, true)
		}
		if inpututil.IsMouseButtonJustReleased(button) {
			s.feed.Button(i+1, false)
		}
	}
	left, up := ebiten.Wheel()
	s.feed.Wheel(-left, up)
}

// request goes round Ebitengine, which waits for ever for a window manager that refuses or is absent.
func (s *x11System) request(request window.Request) {
	switch {
	case request == window.Minimize:
		s.conn.Minimize()
	case request == window.Restore && ebiten.IsWindowMinimized():
		s.conn.Activate()
	case request == window.Maximize || request == window.Restore:
		s.conn.SetMaximized(request == window.Maximize)
	default:
		s.basicSystem.request(request)
	}
}

func (s *x11System) keepAwake(awake bool) {
	if awake {
		s.conn.ResetIdleTime()
	}
	if awake && s.allowSleep == nil {
		var ctx context.Context
		ctx, s.allowSleep = context.WithCancel(context.Background())
		x11.InhibitScreenSaver(ctx)
	} else if !awake && s.allowSleep != nil {
		s.allowSleep()
		s.allowSleep = nil
	}
}

func (s *x11System) close() {
	s.keepAwake(false)
	s.conn.Close()
}
