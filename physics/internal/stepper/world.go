package stepper

import (
	"errors"

	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/solver"
)

// ErrUnstable reports that a step overflowed. The bodies involved stay where they were, at rest.
var ErrUnstable = errors.New("the simulation overflowed, and the bodies involved were stopped; " +
	"look for an enormous force, speed, size or time step, or a tiny mass")

// Listener hears about contacts. A method may panic: the step ends there, the world stays sound,
// and the contacts not yet reached are reported by the next step.
type Listener interface {
	// Allows has the last word on two fixtures whose categories let them collide.
	Allows(a, b *box2d.B2Fixture) bool
	Begin(*Contact)
	End(*Contact)
	PreSolve(*Contact)
	// PostSolve may be skipped unless HasPostSolve.
	PostSolve(*Contact, []solver.Impulse)
	HasPostSolve() bool
}

// World is a Box2D world whose contacts this package keeps. End a body's contacts with
// EndContacts before the port destroys or deactivates it, and call CollectMoves after anything
// that creates, moves or refilters a fixture.
type World struct {
	box2d.B2World
	listener Listener

	bodies []*box2d.B2Body // oldest first; the ones that are destroyed leave later

	contacts     []*Contact // oldest first; the ones that are gone leave at the next step
	contactCount int

	moved    []int  // proxies that may have new neighbours
	hasMoved []bool // by proxy

	untidy bool // forces or impacts have left something on the bodies

	scratch `state:"-"`
}

// scratch is memory that a world reuses, so that a step allocates nothing. None of it is state.
type scratch struct {
	solver   solver.Solver
	solved   int // bodies, in the last step
	island   island
	pairs    []pair
	levels   [2][]int // of a search of the tree
	impacts  box2d.B2TOIInput
	polygons [8]*Shape // the latest that were given to fixtures

	swept          []sweptContact // those whose paths are checked, oldest first
	considered     int            // how many of the world's contacts have been considered for that
	bulletsChanged bool           // since then
}

// NewWorld returns an empty world.
func NewWorld(gravity box2d.B2Vec2, listener Listener) *World {
	return &World{B2World: box2d.MakeB2World(gravity), listener: listener}
}

// Step advances the world by dt seconds. If dt is not positive it only updates the contacts.
func (w *World) Step(dt float64, velocityIterations, positionIterations int) error {
	defer w.tidy()
	if w.M_flags&box2d.B2World_Flags.E_newFixture != 0 {
		if err := w.findContacts(); err != nil {
			return err
		}
		w.M_flags &^= box2d.B2World_Flags.E_newFixture
	}
	w.updateContacts()
	if dt <= 0 {
		return nil
	}

	step := box2d.B2TimeStep{
		Dt:                 dt,
		Inv_dt:             1 / dt,
		DtRatio:            w.M_inv_dt0 * dt,
		VelocityIterations: velocityIterations,
		PositionIterations: positionIterations,
		WarmStarting:       true,
	}
	w.M_inv_dt0 = step.Inv_dt
	stable := w.solveIslands(step)
	if err := w.findContacts(); err != nil {
		return err
	}
	if !stable {
		return ErrUnstable
	}
	return w.solveImpacts(step)
}

// NoteForce must follow a force or a torque, so that the end of the step clears it.
func (w *World) NoteForce() { w.untidy = true }

// tidy clears what forces and impacts left on the bodies.
func (w *World) tidy() {
	if !w.untidy {
		return
	}
	w.untidy = false
	for _, b := range w.Bodies() {
		b.M_force, b.M_torque, b.M_sweep.Alpha0 = box2d.B2Vec2{}, 0, 0
		leaveIsland(b)
	}
}
