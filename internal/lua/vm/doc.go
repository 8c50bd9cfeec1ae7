// Package vm is LÖVE's Lua as the rest of the host sees it: opaque values, a State with the standard
// library, and the tools that look into one. It knows nothing of the love.* modules.
//
// Source becomes a running function in four steps (see load.go):
//
//  1. Package syntax reads LuaJIT's dialect into a tree, binds names and folds constants.
//  2. Package codegen turns the tree into bytecode.
//  3. Package gopher has gopher-lua's interpreter run a function while it is cold.
//  4. Package machine compiles a hot one for its executor. It also owns the stacks, so it makes every
//     call, raises every error and switches coroutines for both tiers.
//
// Where to start:
//
//	State.Call, Func, Call   calls between Go and Lua (run.go, call.go)
//	Error, Fault, Exit       how they fail (errors.go)
//	Call.Suspend             parks the outermost call as data (run.go)
//	State.Checkpoint         going back and forth in time (checkpoint.go)
//	Debugger, State.Stack    breakpoints, stepping, watches and variables (debugger.go, stack.go)
//	State.Cover, Profiler    what has run, and for how long (coverage.go, profile.go)
//	CData                    the values of the ffi library (cdata.go)
//	Internals                what packages statewalk and reloader need beyond that (internals.go)
package vm
