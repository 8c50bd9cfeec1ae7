// Package debugger lets an editor stop a game, look at it and step it either way, over the Debug Adapter
// Protocol. It goes back by having the timeline play the past again. It knows no window, and opens no socket.
//
//	connection.go   messages in and out
//	server.go       the requests that need no game, and the way of the others to its goroutine
//	debugger.go     following the game, and stopping it
//	position.go     naming a place in a run so that a replay finds it
//	stopped.go      the requests that a stopped game answers
//	reverse.go      stepping and continuing backwards
//	variables.go    scopes, values and setting them
//	edits.go        changes made between two rests, which each replay makes again
//	breakpoints.go  those on lines
//	traps.go        where those lie in the code that is running
//	watches.go      breakpoints on fields
package debugger
