// Package solver moves islands: groups of bodies that push or pull on each other. It takes Box2D's
// sequential impulses, and gives the same bits as the port's solvers, down to the signs of zeros,
// because recordings depend on them. So no sum here may be regrouped.
//
// It solves contacts, hinges and rods itself, and calls the port for other joints. What makes it faster:
//
//   - Constraints that share no body commute, so it puts those side by side, from several islands
//     at once, and the processor overlaps them.
//   - A body's sine and cosine are worked out once for each angle, and not for each use.
//   - The port's minimum and maximum are calls that cannot be inlined.
//
// It knows nothing of shapes, of how islands are found, or of callbacks.
package solver
