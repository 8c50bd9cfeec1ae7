package physics

import (
	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/solver"
	"github.com/gamehost/gamehost/physics/internal/stepper"
)

// Callbacks tell of a world's contacts. Any may be nil. One that panics ends the step there and
// leaves the world usable.
type Callbacks struct {
	// BeginContact is called when two fixtures start to touch.
	BeginContact func(*Contact)
	// EndContact is called when they part, or one of them is destroyed, deactivated or retyped.
	EndContact func(*Contact)
	// PreSolve is called in each step before a touching contact is solved, and may disable it.
	PreSolve func(*Contact)
	// PostSolve gets what the solver applied at each point. The slice is valid during the call.
	PostSolve func(*Contact, []Impulse)
	// Filter decides whether two fixtures collide, if they share no group and their categories allow it.
	Filter func(a, b *Fixture) bool
}

// Impulse is what kept two fixtures from passing through and sliding over each other at one point.
type Impulse struct{ Normal, Tangent float64 }

// listener keeps the stepper's calls out of World's methods.
type listener World

func (l *listener) Allows(a, b *box2d.B2Fixture) bool {
	return l.Callbacks.Filter == nil || l.Callbacks.Filter(fixtureOf(a), fixtureOf(b))
}

func (l *listener) Begin(c *stepper.Contact) {
	if l.Callbacks.BeginContact != nil {
		l.Callbacks.BeginContact(contactOf(c))
	}
}

func (l *listener) End(c *stepper.Contact) {
	defer forget(c)
	if l.Callbacks.EndContact != nil {
		l.Callbacks.EndContact(contactOf(c))
	}
}

func (l *listener) PreSolve(c *stepper.Contact) {
	if l.Callbacks.PreSolve != nil {
		l.Callbacks.PreSolve(contactOf(c))
	}
}

func (l *listener) HasPostSolve() bool { return l.Callbacks.PostSolve != nil }

func (l *listener) PostSolve(c *stepper.Contact, points []solver.Impulse) {
	if l.Callbacks.PostSolve == nil {
		return
	}
	for i, point := range points {
		l.impulses[i] = Impulse(point)
	}
	l.Callbacks.PostSolve(contactOf(c), l.impulses[:len(points)])
}
