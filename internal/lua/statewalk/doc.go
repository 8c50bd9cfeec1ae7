// Package statewalk hashes a Lua state, and finds where two states differ. Recordings store its hashes, so
// they never change. It only reads the state, and knows the host's objects only as Stateful.
package statewalk
