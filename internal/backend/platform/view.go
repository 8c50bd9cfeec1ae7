package platform

import (
	"fmt"
	"image"
	"image/color"
	"runtime/debug"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/gamehost/gamehost/internal/backend/renderer"
	"github.com/gamehost/gamehost/internal/base/fault"
	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/device/window"
)

// settleTime is how long the desktop gets to follow a request before what it reports is believed.
const settleTime = 400 * time.Millisecond

// view is the render thread's side of the window. It is Ebitengine's Game.
type view struct {
	*desktop
	renderer *renderer.Renderer
	budget   *time.Timer
	opened   bool
	asking   bool // whether the game owes a frame
	stale    bool // whether the window does not show the last frame yet

	firstFrame sync.Once

	mode         window.Mode
	scale        float64     // the picture's pixels to a unit of the mode
	desktopScale float64     // the monitor's pixels to one of Ebitengine's units
	outside      image.Point // the window's size as the desktop has it, in the mode's units
	windowed     image.Point // the last size that the game has had outside fullscreen, if any
	corrections  int
	settled      time.Time // when the last change of mode should be over

	requests []window.Request
	answered time.Time // when the last of them should have been carried out

	nextStatus, nextMonitors time.Time
	wasVisible               bool
	maySleep, mustGiveWay    bool

	pointer  window.Pointer
	cursor   image.Image
	captured capturedPointer
	gamepads gamepads
}

func newView(d *desktop, drawer *renderer.Renderer) *view {
	return &view{desktop: d, renderer: drawer, budget: time.NewTimer(frameBudget), scale: 1, desktopScale: 1}
}

func (v *view) applyChanges() {
	v.mu.Lock()
	changes := v.changes
	v.changes = nil
	v.mu.Unlock()
	for _, change := range changes {
		change(v)
	}
}

// Update implements ebiten.Game.
func (v *view) Update() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			message := fault.Message(fmt.Sprint("in the renderer: ", cause))
			err = fmt.Errorf("%s\n%s", message, fault.Save(message, string(debug.Stack())))
		}
	}()
	v.applyChanges()
	if v.opened {
		v.sendRequests()
	} else {
		v.opened = true
		v.windowOpened()
		defer v.firstUpdateEnded()
		v.feed.SetIfUnknown(input.Visible, true)
		v.feed.SetIfUnknown(input.MouseFocus, false)
	}
	v.poll()
	v.pollCapturedPointer()
	v.gamepads.poll(v)
	if ebiten.IsWindowBeingClosed() {
		v.post(input.Event{Kind: input.Quit})
	}
	now := time.Now()
	v.pollSize(now)
	v.pollStatus(now)
	v.pollDrops()
	if !v.serve() {
		return ebiten.Termination
	}
	return v.renderer.Err()
}

func (v *view) post(e input.Event) { v.inbox.Post(e) }

// Draw implements ebiten.Game. The picture goes straight to the window in DrawFinalScreen, which
// Ebitengine calls only if this image has changed.
func (v *view) Draw(offscreen *ebiten.Image) {
	if v.renderer.Size() != (image.Point{}) && (v.stale || v.cursor != nil) {
		offscreen.SubImage(image.Rect(0, 0, 1, 1)).(*ebiten.Image).Fill(color.Black)
		v.stale = false
	}
}

// DrawFinalScreen implements ebiten.FinalScreenDrawer.
func (v *view) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, toWindow ebiten.GeoM) {
	if v.renderer.Size() == (image.Point{}) {
		return
	}
	cursor, at := v.drawnCursor(toWindow)
	v.renderer.Present(screen, toWindow, cursor, at)
	v.firstFrame.Do(announceFirstFrame)
}
