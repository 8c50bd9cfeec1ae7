//go:build unix && !darwin

package x11

import "unsafe"

// The types of event.
const (
	keyPress         = 2
	keyRelease       = 3
	buttonPress      = 4
	buttonRelease    = 5
	motionNotify     = 6
	enterNotify      = 7
	leaveNotify      = 8
	focusIn          = 9
	focusOut         = 10
	keymapNotify     = 11
	createNotify     = 16
	unmapNotify      = 18
	mapNotify        = 19
	configureNotify  = 22
	propertyNotify   = 28
	selectionRequest = 30
	selectionNotify  = 31
	clientMessage    = 33
	mappingNotify    = 34
)

// The masks that select them.
const (
	keyMask                  = 1<<0 | 1<<1 | 1<<14              // press, release and the keys that are down
	pointerMask              = 1<<2 | 1<<3 | 1<<4 | 1<<5 | 1<<6 // press, release, enter, leave and motion
	structureMask            = 1 << 17
	substructureMask         = 1 << 19
	substructureRedirectMask = 1 << 20
	focusMask                = 1 << 21
	propertyMask             = 1 << 22
)

// Why the focus or the pointer has crossed a border.
const (
	notifyGrab   = 1
	notifyUngrab = 2
)

// header is what every event starts with.
type header struct {
	kind    int32
	serial  uintptr // of the last request that the server had carried out
	sent    int32
	display display
	window  id
}

// event is XEvent, a union of 24 longs.
type event struct {
	header
	_ [19]uintptr
}

func as[T any](e *event) *T { return (*T)(unsafe.Pointer(e)) }

// inputEvent is a key, a button, a motion or a crossing.
type inputEvent struct {
	header
	_, _, _    uintptr
	x, y, _, _ int32
	state      uint32 // of a crossing, its mode
	detail     uint32 // the keycode or the button
}

type focusEvent struct {
	_            header
	mode, detail int32
}

type keymapEvent struct {
	_    header
	down [32]byte
}

type createEvent struct {
	_       header
	created id
}

type configureEvent struct {
	header
	configured id
	x, y       int32
	_, height  int32
}

type propertyEvent struct {
	header
	name    atom
	_       uintptr
	deleted int32
}

type selectionRequestEvent struct {
	_                           header
	requestor                   id
	selection, target, property atom
	time                        uintptr
}

type selectionEvent struct {
	header
	selection, target, property atom
	time                        uintptr
}

type messageEvent struct {
	header
	name   atom
	format int32
	data   [5]uintptr
}

// sizeHints is XSizeHints.
type sizeHints struct {
	flags                                    int
	_                                        [4]int32
	minWidth, minHeight, maxWidth, maxHeight int32
	_                                        [9]int32
}

// callback is XIMCallback.
type callback struct{ data, function uintptr }
