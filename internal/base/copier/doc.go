// Package copier saves Go objects and puts them back in place, so that every pointer to them stays
// good. It knows no particular type: reflection gives it a plan for each.
//
// Time is cut into epochs. Touch saves an object, and all that it leads to, before its first change in
// an epoch. Cut ends the epoch and keeps what has changed. Code can reach only what it was handed or
// what it made, so touching the services at the start of an epoch and each argument of a binding is enough.
//
// A field's tag says how it differs from plain state:
//
//	state:"-"    is neither saved nor followed: a cache, scratch space, or what another goroutine writes
//	state:"ref"  is saved, but what it points to is not: data that never changes, or only after TouchBytes
//
// Locks and atomics are never saved. Functions and channels are saved as references.
package copier
