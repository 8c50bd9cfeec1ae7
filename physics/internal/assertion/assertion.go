// Package assertion catches the panic with which ByteArena/box2d reports a failed check.
package assertion

// Try runs a function of the port and reports whether all of its assertions held.
func Try(fn func()) (ok bool) {
	defer func() {
		if failure := recover(); failure != nil && failure != "B2Assert" {
			panic(failure)
		}
	}()
	fn()
	return true
}
