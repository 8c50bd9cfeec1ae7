package stepper

import (
	"slices"

	"github.com/ByteArena/box2d"
)

// solveIslands moves every group of bodies that has one awake, and reports whether none overflowed.
func (w *World) solveIslands(step box2d.B2TimeStep) (stable bool) {
	// Deferred, so that bodies which moved before the listener panicked are still found by queries.
	defer w.sweepSolved()

	stable = true
	w.solver.Reset(step)
	for i, seed := range slices.Backward(w.Bodies()) {
		if w.outgrown() {
			w.prefetchForGather(i)
		}
		if inIsland(seed) || !isMoving(seed) || !isActive(seed) {
			continue
		}
		w.island.gather(seed, &w.solver)
		w.solver.EndIsland(w.M_gravity)
		// PostSolve may change the islands that come later, so then each is solved alone.
		if w.solver.Full() || w.listener.HasPostSolve() {
			stable = w.solveBatch(step) && stable
		}
	}
	return w.solveBatch(step) && stable
}

func (w *World) solveBatch(step box2d.B2TimeStep) (stable bool) {
	s := &w.solver
	s.Solve()
	stable = true
	for i := range s.Islands() {
		if i > 0 {
			wakeAll(s.Bodies(i)) // an earlier island may have put a static body that they share to sleep
		}
		if !s.Store(i) {
			stable = false
		} else if w.listener.HasPostSolve() {
			w.island.report(s, w.listener)
		}
		if w.M_allowSleep {
			rest(s.Bodies(i), step.Dt, s.Settled(i))
		}
	}
	s.Reset(step)
	return stable
}

// sweepSolved updates the broad phase newest body first, since the tree's shape depends on the order.
func (w *World) sweepSolved() {
	solved := 0
	for i, b := range slices.Backward(w.Bodies()) {
		if w.outgrown() {
			w.prefetchForSweep(i)
		}
		if inIsland(b) {
			leaveIsland(b)
			w.sweepProxies(b)
			solved++
		}
	}
	w.solved = solved
}

func wakeAll(bodies []*box2d.B2Body) {
	for _, b := range bodies {
		Wake(b)
	}
}

// rest puts an island to sleep once all of it has been still for long enough.
func rest(bodies []*box2d.B2Body, dt float64, settled bool) {
	const linear, angular = box2d.B2_linearSleepTolerance, box2d.B2_angularSleepTolerance
	for _, b := range bodies {
		if isStatic(b) {
			continue
		}
		still := b.M_linearVelocity.LengthSquared() <= linear*linear && b.M_angularVelocity*b.M_angularVelocity <= angular*angular
		if still && b.M_flags&box2d.B2Body_Flags.E_autoSleepFlag != 0 {
			// In float64, thirty sixtieths fall short of half a second, and sleep would come a step after LÖVE's.
			b.M_sleepTime = float64(float32(b.M_sleepTime) + float32(dt))
		} else {
			b.M_sleepTime = 0
		}
		settled = settled && b.M_sleepTime >= box2d.B2_timeToSleep
	}
	if settled {
		for _, b := range bodies {
			b.SetAwake(false)
		}
	}
}
