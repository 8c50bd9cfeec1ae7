package physics_test

import (
	"slices"
	"testing"

	"github.com/gamehost/gamehost/physics"
)

// Islands are solved many at a time, unless PostSolve is set.
func TestListeningToImpulsesChangesNothing(t *testing.T) {
	play := func(postSolve func(*physics.Contact, []physics.Impulse)) []float64 {
		const columns = 400
		s := newScene(10)
		s.Callbacks.PostSolve = postSolve
		s.add(physics.Static, 0, 0, rectangle(6*columns, 1))
		for column := range columns {
			x := float64(3 * column)
			s.add(physics.Dynamic, x, -1, rectangle(1, 1))
			a, b := s.ball(x+float64(column%3)/8, -2), s.ball(x, -3)
			must(physics.NewRevoluteJoint(physics.Link{A: a, B: b, AnchorA: vec{X: x, Y: -2.5}, AnchorB: vec{X: x, Y: -2.5}}))
		}
		s.run(t, 60)
		return s.state()
	}
	if !slices.Equal(play(nil), play(func(*physics.Contact, []physics.Impulse) {})) {
		t.Error("the bodies moved differently with PostSolve set")
	}
}

func TestContactEnabledAfterItsIslandWasSolvedWaitsForTheNextStep(t *testing.T) {
	s := newScene(0)
	lone := s.ball(0, 0)
	s.ball(0.9, 0)
	s.ball(1.8, 0)
	s.ball(2.7, 0)
	var disabled *physics.Contact
	s.Callbacks.PreSolve = func(c *physics.Contact) {
		if a, b := c.Fixtures(); a.Body() == lone || b.Body() == lone {
			disabled = c
			c.SetEnabled(false)
		}
	}
	s.Callbacks.PostSolve = func(*physics.Contact, []physics.Impulse) { disabled.SetEnabled(true) }
	s.run(t, 1)
	if at := lone.Pose().Position; at != (vec{}) {
		t.Errorf("the ball was pushed to %v", at)
	}
}
