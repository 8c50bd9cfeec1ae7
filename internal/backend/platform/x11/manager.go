//go:build unix && !darwin

package x11

import "image"

// The requests in this file do not wait for the window manager, which may refuse them or be absent.

// SetMaximized asks for the window to fill the desktop, or to have its old size again.
func (c *Conn) SetMaximized(on bool) {
	const remove, add, fromApplication = 0, 1, 1
	action := uintptr(remove)
	if on {
		action = add
	}
	c.do(func() {
		c.tellManager("_NET_WM_STATE", action,
			uintptr(c.atom("_NET_WM_STATE_MAXIMIZED_VERT")), uintptr(c.atom("_NET_WM_STATE_MAXIMIZED_HORZ")), fromApplication)
	})
}

// Minimize asks for the window to be put away.
func (c *Conn) Minimize() {
	c.do(func() { c.x.IconifyWindow(c.display, c.window, c.x.DefaultScreen(c.display)) })
}

// Activate asks for the window to be shown and given the focus.
func (c *Conn) Activate() {
	const fromApplication = 1
	c.do(func() {
		c.x.MapRaised(c.display, c.window)
		c.tellManager("_NET_ACTIVE_WINDOW", fromApplication)
	})
}

func (c *Conn) tellManager(name string, data ...uintptr) {
	var e event
	message := as[messageEvent](&e)
	*message = messageEvent{header: header{kind: clientMessage, window: c.window}, name: c.atom(name), format: 32}
	copy(message.data[:], data)
	c.x.SendEvent(c.display, c.root, false, substructureMask|substructureRedirectMask, &e)
}

// Resize asks for a size in pixels. A window of a fixed size stays fixed, at the new one.
func (c *Conn) Resize(size image.Point) {
	const hasMaxSize = 1 << 5
	c.do(func() {
		var (
			hints    sizeHints
			supplied int
		)
		if c.x.GetWMNormalHints(c.display, c.window, &hints, &supplied) != 0 {
			width, height := int32(size.X), int32(size.Y)
			hints.minWidth, hints.minHeight = min(hints.minWidth, width), min(hints.minHeight, height)
			if hints.flags&hasMaxSize != 0 {
				hints.minWidth, hints.minHeight, hints.maxWidth, hints.maxHeight = width, height, width, height
			}
			c.x.SetWMNormalHints(c.display, c.window, &hints)
		}
		c.x.ResizeWindow(c.display, c.window, uint32(size.X), uint32(size.Y))
	})
}

// EndWaitForSize spares Ebitengine a wait of 100 ms. When it has made the window, and again after the first frame,
// it waits for a change of size that seldom comes. Any report of one ends the wait, and it then asks the server for the real size.
func (c *Conn) EndWaitForSize() { c.do(c.endWaitForSize) }

func (c *Conn) endWaitForSize() {
	const toItsMaker = 0
	var e event
	c.waits++ // a report counts only if it differs from the last, and no real window is 0 wide
	report := as[configureEvent](&e)
	*report = configureEvent{header: header{kind: configureNotify, window: c.window}, configured: c.window, height: c.waits}
	c.x.TranslateCoordinates(c.display, c.window, c.root, 0, 0, &report.x, &report.y, new(id))
	c.x.SendEvent(c.display, c.window, false, toItsMaker, &e)
}
