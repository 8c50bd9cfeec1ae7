//go:build unix && !darwin

package x11

import (
	"encoding/binary"
	"errors"
	"os"
	"sync"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"

	"github.com/gamehost/gamehost/internal/device/input"
)

// Conn is the connection. It handles events on a goroutine of its own, and is safe for concurrent use.
type Conn struct {
	feed *input.Feed
	stop *os.File // closing it ends that goroutine

	mu      sync.Mutex
	x       *xlib
	display display // 0 once closed
	root    id
	window  id // the game's, once it exists
	focused bool
	atoms   map[string]atom
	event   event
	waits   int32 // see EndWaitForSize

	keyboard  keyboard
	method    inputMethod
	pointer   pointer
	clipboard clipboard
	randr     *randr
}

// Open connects, and waits for this process to make a window, whose input then goes to the feed.
// Xlib must have been made ready for threads, and the locale set.
func Open(feed *input.Feed) (*Conn, error) {
	x, err := loadXlib()
	if err != nil {
		return nil, err
	}
	stopped, stop, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &Conn{feed: feed, stop: stop, x: x, display: x.OpenDisplay(nil), atoms: map[string]atom{}, randr: loadRandR()}
	if c.display == 0 {
		return nil, errors.Join(errors.New("the X server refuses a second connection"), stop.Close(), stopped.Close())
	}
	c.root = x.DefaultRootWindow(c.display)
	c.ignoreErrors()
	c.do(func() {
		x.SelectInput(c.display, c.root, substructureMask)
		x.setDetectableAutoRepeat(c.display, true, nil)
		c.readLayout()
		c.clipboard.window = c.inputWindow(c.root, 1, propertyMask)
		x.Sync(c.display, false)
	})
	go c.listen(x.ConnectionNumber(c.display), stopped)
	return c, nil
}

// ignoreErrors keeps Xlib from ending the process over this connection, whose requests name windows
// that others own and may destroy at any moment.
func (c *Conn) ignoreErrors() {
	var previous uintptr
	ours := c.display
	previous = c.x.SetErrorHandler(purego.NewCallback(func(d display, failure uintptr) uintptr {
		if d != ours && previous != 0 {
			purego.SyscallN(previous, uintptr(d), failure)
		}
		return 0
	}))
}

// Close disconnects, which also gives up the pointer and the clipboard.
func (c *Conn) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stop.Close()
	c.closeInputMethod()
	c.x.CloseDisplay(c.display)
	c.display = 0
}

// do makes requests, sends them, and handles the events that have come in meanwhile.
func (c *Conn) do(requests func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.display == 0 {
		return
	}
	requests()
	for c.x.Pending(c.display) > 0 {
		c.x.NextEvent(c.display, &c.event)
		c.handle(&c.event)
	}
}

func (c *Conn) listen(socket int32, stopped *os.File) {
	defer stopped.Close()
	ready := []unix.PollFd{{Fd: socket, Events: unix.POLLIN}, {Fd: int32(stopped.Fd()), Events: unix.POLLIN}}
	for ready[1].Revents == 0 {
		c.do(func() {})
		_, _ = unix.Poll(ready, -1) // if interrupted, it goes round again
	}
}

func (c *Conn) handle(e *event) {
	if e.kind == keyPress || e.kind == keyRelease {
		c.onKey(e)
		return
	}
	if c.x.FilterEvent(e, 0) {
		return
	}
	switch e.kind {
	case buttonPress, buttonRelease, motionNotify, enterNotify, leaveNotify:
		c.onPointer(as[inputEvent](e))
	case focusIn, focusOut:
		const notifyPointer = 5 // and those above it say nothing of this window
		if f := as[focusEvent](e); e.window == c.window && f.mode != notifyGrab && f.mode != notifyUngrab && f.detail < notifyPointer {
			c.setFocus(e.kind == focusIn)
		}
	case keymapNotify:
		c.releaseMissedKeys(as[keymapEvent](e))
	case mappingNotify:
		c.x.RefreshKeyboardMapping(e)
		c.readLayout()
	case mapNotify, unmapNotify:
		if e.window == c.window {
			c.feed.Set(input.Visible, e.kind == mapNotify)
		}
	case createNotify:
		c.consider(as[createEvent](e).created)
	case propertyNotify:
		if p := as[propertyEvent](e); e.window == c.clipboard.window {
			c.onClipboardPart(p)
		} else if p.name == c.atom("_NET_WM_PID") {
			c.consider(e.window)
		}
	case selectionRequest:
		c.answerPaste(as[selectionRequestEvent](e))
	case selectionNotify:
		c.onClipboard(as[selectionEvent](e))
	}
}

// consider takes a new window for the game's if this process has made it. Ebitengine does not tell which
// it is, and keys may come as soon as it shows, which is before the first frame.
func (c *Conn) consider(w id) {
	if c.window != 0 || w == c.clipboard.window {
		return
	}
	c.x.SelectInput(c.display, w, propertyMask)
	if _, pid := c.property(w, c.atom("_NET_WM_PID"), false); len(pid) < 4 || int(binary.NativeEndian.Uint32(pid)) != os.Getpid() {
		return
	}
	c.window = w
	c.x.SelectInput(c.display, c.root, 0)
	c.x.SelectInput(c.display, w, keyMask|focusMask|structureMask)
	c.endWaitForSize()
	c.coverWindow()
	c.openInputMethod()
	var (
		focus  id
		revert int32
	)
	c.x.GetInputFocus(c.display, &focus, &revert)
	c.setFocus(focus == w)
}

func (c *Conn) setFocus(focused bool) {
	c.focused = focused
	c.feed.Set(input.Focus, focused)
	c.focusInputMethod()
	c.holdPointer()
	if focused {
		c.readLayout()
		c.warpIfPending()
	}
}
