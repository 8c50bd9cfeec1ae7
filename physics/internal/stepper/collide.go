package stepper

import (
	"slices"

	"github.com/ByteArena/box2d"
)

// updateContacts drops the contacts that no longer apply and recomputes the rest.
func (w *World) updateContacts() {
	w.forgetSwept()
	for i, c := range slices.Backward(w.contacts) {
		if w.outgrown() {
			w.prefetchForUpdate(i)
		}
		w.reviewContact(c)
	}
	if len(w.contacts) != w.contactCount {
		w.contacts = slices.DeleteFunc(w.contacts, (*Contact).Gone)
	}
	slices.Reverse(w.swept)
	w.considered = len(w.contacts)
}

func (w *World) reviewContact(c *Contact) {
	if c.gone {
		return
	}
	if c.has(box2d.B2Contact_Flag.E_filterFlag) {
		if !w.shouldCollide(c.M_fixtureA, c.M_fixtureB) {
			w.endContact(c)
			return
		}
		c.M_flags &^= box2d.B2Contact_Flag.E_filterFlag
	}
	if isMoving(c.bodyA) || isMoving(c.bodyB) {
		if nodes := w.tree().M_nodes; !overlap(&nodes[c.proxyA].Aabb, &nodes[c.proxyB].Aabb) {
			w.endContact(c)
			return
		}
		w.updateContact(c)
	}
	w.considerSwept(c)
}

// updateContact finds where the two shapes touch now, and tells the listener.
func (w *World) updateContact(c *Contact) {
	c.SetEnabled(true)
	before, sensor := c.touching(), c.sensor
	var now bool
	if sensor {
		c.manifold.PointCount = 0
		now = !c.apart(c.shapeA.Common.M_radius+c.shapeB.Common.M_radius, false) &&
			Distance(c.M_fixtureA, c.M_indexA, c.M_fixtureB, c.M_indexB).Distance < sensorReach
	} else {
		c.updateManifold()
		now = c.manifold.PointCount > 0
	}

	if now != before {
		c.M_flags ^= box2d.B2Contact_Flag.E_touchingFlag
		if !sensor {
			c.wakeBodies()
		}
		if now {
			w.listener.Begin(c)
		} else {
			w.listener.End(c)
		}
	}
	if now && !sensor {
		w.listener.PreSolve(c)
	}
}

// updateManifold lets a point that persists keep its impulses, from which the solver starts.
func (c *Contact) updateManifold() {
	m := &c.manifold
	old, oldCount := m.Points, m.PointCount
	c.Evaluate(m, c.bodyA.M_xf, c.bodyB.M_xf)
	for i := range m.PointCount {
		point := &m.Points[i]
		point.NormalImpulse, point.TangentImpulse = 0, 0
		for j := range oldCount {
			if old[j].Id == point.Id {
				point.NormalImpulse, point.TangentImpulse = old[j].NormalImpulse, old[j].TangentImpulse
				break
			}
		}
	}
}

// Evaluate runs the port's collision function for the two shapes.
func (c *Contact) Evaluate(m *box2d.B2Manifold, atA, atB box2d.B2Transform) {
	b := c.shapeB.B2ShapeInterface
	switch a := c.shapeA.B2ShapeInterface.(type) {
	case *box2d.B2CircleShape:
		box2d.B2CollideCircles(m, a, atA, b.(*box2d.B2CircleShape), atB)
	case *box2d.B2PolygonShape:
		if circle, ok := b.(*box2d.B2CircleShape); ok {
			box2d.B2CollidePolygonAndCircle(m, a, atA, circle, atB)
		} else {
			box2d.B2CollidePolygons(m, a, atA, b.(*box2d.B2PolygonShape), atB)
		}
	case *box2d.B2EdgeShape:
		collideEdge(m, a, atA, b, atB)
	case *box2d.B2ChainShape:
		var edge box2d.B2EdgeShape
		a.GetChildEdge(&edge, c.M_indexA)
		collideEdge(m, &edge, atA, b, atB)
	}
}

func collideEdge(m *box2d.B2Manifold, a *box2d.B2EdgeShape, atA box2d.B2Transform, b box2d.B2ShapeInterface, atB box2d.B2Transform) {
	if circle, ok := b.(*box2d.B2CircleShape); ok {
		box2d.B2CollideEdgeAndCircle(m, a, atA, circle, atB)
	} else {
		box2d.B2CollideEdgeAndPolygon(m, a, atA, b.(*box2d.B2PolygonShape), atB)
	}
}
