// Package prefetch asks the processor to bring memory into its cache, and does not wait for it.
// It changes nothing that a program can see, and does nothing on processors other than amd64 and arm64.
package prefetch

import "unsafe"

// Object fetches all that p points to. It may be nil.
func Object[T any](p *T) { fetch(unsafe.Pointer(p), unsafe.Sizeof(*p)) }
