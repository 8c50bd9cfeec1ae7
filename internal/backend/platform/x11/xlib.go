//go:build unix && !darwin

package x11

import (
	"unsafe"

	"github.com/ebitengine/purego"
)

// Xlib's types. Every resource is named by a long.
type (
	display uintptr
	id      uintptr
	atom    uintptr
)

// xlib is the functions of libX11 in use, less their prefix. A variadic one has the arguments of its one call.
type xlib struct {
	OpenDisplay       func(name *byte) display
	CloseDisplay      func(display)
	ConnectionNumber  func(display) int32
	DefaultScreen     func(display) int32
	DefaultRootWindow func(display) id
	SetErrorHandler   func(handler uintptr) uintptr
	Pending           func(display) int32
	NextEvent         func(display, *event)
	NextRequest       func(display) uintptr
	Sync              func(d display, discard bool)
	Free              func(unsafe.Pointer)
	SelectInput       func(d display, w id, mask int)
	SendEvent         func(d display, to id, propagate bool, mask int, e *event)
	InternAtom        func(d display, name string, onlyIfExists bool) atom

	CreateWindow func(d display, parent id, x, y int32, width, height, border uint32,
		depth int32, class uint32, visual, mask, attributes uintptr) id
	MapRaised        func(display, id)
	IconifyWindow    func(d display, w id, screen int32)
	ResizeWindow     func(d display, w id, width, height uint32)
	GetWMNormalHints func(d display, w id, hints *sizeHints, supplied *int) int32
	SetWMNormalHints func(display, id, *sizeHints)
	ResetScreenSaver func(display)

	TranslateCoordinates func(d display, from, to id, x, y int32, toX, toY *int32, child *id)

	GetWindowProperty func(d display, w id, name atom, offset, length int, remove bool, wanted atom,
		kind *atom, format *int32, count, left *uintptr, data *unsafe.Pointer) int32
	ChangeProperty    func(d display, w id, name, kind atom, format, mode int32, data unsafe.Pointer, count int32)
	SetSelectionOwner func(d display, selection atom, owner id, time uintptr)
	ConvertSelection  func(d display, selection, target, property atom, requestor id, time uintptr)

	GetInputFocus func(d display, w *id, revert *int32)
	WarpPointer   func(d display, from, to id, fromX, fromY int32, width, height uint32, x, y int32)
	GrabPointer   func(d display, w id, ownerEvents bool, mask uint32, pointerMode, keyboardMode int32, confine, cursor id, time uintptr) int32
	UngrabPointer func(d display, time uintptr)

	RefreshKeyboardMapping  func(*event)
	LookupString            func(e *event, text *byte, size int32, symbol *uintptr, status uintptr) int32
	setDetectableAutoRepeat func(d display, detectable bool, supported *int32)
	lookupKeySym            func(d display, keycode uint8, state uint32, modifiers *uint32, symbol *uintptr) bool
	keyboardState           func(d display, device uint32, state *[32]byte)

	SetLocaleModifiers func(string) uintptr
	OpenIM             func(d display, database, name, class uintptr) uintptr
	CloseIM            func(im uintptr)
	SetIMValues        func(im uintptr, name string, value *callback, end uintptr)
	VaCreateNestedList func(unused int32, name1 *byte, value1 unsafe.Pointer, name2 *byte, value2 unsafe.Pointer,
		name3 *byte, value3 unsafe.Pointer, name4 *byte, value4 unsafe.Pointer, end uintptr) unsafe.Pointer
	CreateIC func(im uintptr, styleName string, style int, clientName string, client id, focusName string, focus id,
		listName *byte, list unsafe.Pointer, end uintptr) uintptr
	DestroyIC        func(ic uintptr)
	SetICValues      func(ic uintptr, name string, list unsafe.Pointer, end uintptr)
	SetICFocus       func(ic uintptr)
	UnsetICFocus     func(ic uintptr)
	FilterEvent      func(*event, id) bool
	utf8ResetIC      func(ic uintptr) unsafe.Pointer
	utf8LookupString func(ic uintptr, e *event, text *byte, size int32, symbol *uintptr, status *int32) int32
}

func loadXlib() (*xlib, error) {
	library, err := purego.Dlopen("libX11.so.6", purego.RTLD_LAZY)
	if err != nil {
		return nil, err
	}
	x := new(xlib)
	for name, function := range map[string]any{
		"XOpenDisplay": &x.OpenDisplay, "XCloseDisplay": &x.CloseDisplay, "XConnectionNumber": &x.ConnectionNumber,
		"XDefaultScreen": &x.DefaultScreen, "XDefaultRootWindow": &x.DefaultRootWindow, "XSetErrorHandler": &x.SetErrorHandler,
		"XPending": &x.Pending, "XNextEvent": &x.NextEvent, "XNextRequest": &x.NextRequest, "XSync": &x.Sync, "XFree": &x.Free,
		"XSelectInput": &x.SelectInput, "XSendEvent": &x.SendEvent, "XInternAtom": &x.InternAtom,
		"XCreateWindow": &x.CreateWindow, "XMapRaised": &x.MapRaised, "XIconifyWindow": &x.IconifyWindow,
		"XResizeWindow": &x.ResizeWindow, "XGetWMNormalHints": &x.GetWMNormalHints, "XSetWMNormalHints": &x.SetWMNormalHints,
		"XResetScreenSaver": &x.ResetScreenSaver, "XGetWindowProperty": &x.GetWindowProperty, "XChangeProperty": &x.ChangeProperty,
		"XSetSelectionOwner": &x.SetSelectionOwner, "XConvertSelection": &x.ConvertSelection,
		"XTranslateCoordinates": &x.TranslateCoordinates,
		"XGetInputFocus":        &x.GetInputFocus, "XWarpPointer": &x.WarpPointer, "XGrabPointer": &x.GrabPointer, "XUngrabPointer": &x.UngrabPointer,
		"XRefreshKeyboardMapping": &x.RefreshKeyboardMapping, "XLookupString": &x.LookupString,
		"XkbSetDetectableAutoRepeat": &x.setDetectableAutoRepeat, "XkbLookupKeySym": &x.lookupKeySym, "XkbGetState": &x.keyboardState,
		"XSetLocaleModifiers": &x.SetLocaleModifiers, "XOpenIM": &x.OpenIM, "XCloseIM": &x.CloseIM, "XSetIMValues": &x.SetIMValues,
		"XVaCreateNestedList": &x.VaCreateNestedList, "XCreateIC": &x.CreateIC, "XDestroyIC": &x.DestroyIC, "XSetICValues": &x.SetICValues,
		"XSetICFocus": &x.SetICFocus, "XUnsetICFocus": &x.UnsetICFocus, "XFilterEvent": &x.FilterEvent,
		"Xutf8ResetIC": &x.utf8ResetIC, "Xutf8LookupString": &x.utf8LookupString,
	} {
		purego.RegisterLibFunc(function, library, name)
	}
	return x, nil
}

// static is the address of a constant that ends in a zero byte, for a name that Xlib keeps beyond the call.
func static(name string) *byte { return unsafe.StringData(name) }
