// Package stepper steps a ByteArena/box2d world. The port supplies the geometry: shapes, the tree,
// manifolds, distances and times of impact. Package solver supplies the motion. This package supplies
// the bookkeeping that calls them, in place of B2World.Step, which
//
//   - allocates on every tree node, contact and island, and copies whole structs in its getters;
//   - writes to global counters, so that two worlds could step only under a lock held across
//     their callbacks;
//   - restarts the sleep timer of a body that is already awake;
//   - panics half-way when a number overflows, and stays locked when a callback panics.
//
// It works in meters, and knows neither LÖVE's rules on arguments and lifetimes nor Lua.
package stepper
