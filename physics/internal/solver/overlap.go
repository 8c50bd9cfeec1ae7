package solver

import "github.com/ByteArena/box2d"

// overlap is a contact's geometry, in the frames of its bodies.
type overlap struct {
	pair
	island           int32
	kind, count      uint8
	radiusA, radiusB float64
	// Of two circles, anchor and points[0] are the centres. Otherwise normal and anchor are a face of
	// the body that kind names, and points belong to the other.
	normal, anchor vec
	points         [box2d.B2_maxManifoldPoints]vec
}

// locate gives a contact its normal, and the arms to its points, which lie midway between the two surfaces.
func (s *Solver) locate(o *overlap, c *contact) {
	bodyA, bodyB, a, b := &s.bodies[o.a], &s.bodies[o.b], s.position(o.a), s.position(o.b)
	if o.kind == box2d.B2Manifold_Type.E_circles {
		centerA, centerB := bodyA.point(a, o.anchor), bodyB.point(b, o.points[0])
		normal, distance := centerB.sub(centerA).unit()
		if !(distance > 0) {
			normal = vec{X: 1}
		}
		middle := centerA.add(normal.times(o.radiusA)).add(centerB.sub(normal.times(o.radiusB))).times(0.5)
		c.normal, c.points[0].armA, c.points[0].armB = normal, middle.sub(a.linear), middle.sub(b.linear)
		return
	}

	flipped := o.kind == box2d.B2Manifold_Type.E_faceB
	owner, ownerAt, ownerRadius, other, otherAt, otherRadius := bodyA, a, o.radiusA, bodyB, b, o.radiusB
	if flipped {
		owner, ownerAt, ownerRadius, other, otherAt, otherRadius = bodyB, b, o.radiusB, bodyA, a, o.radiusA
	}
	face := owner.frame(ownerAt)
	normal, anchor := o.normal.turned(face.rotation), face.point(o.anchor)
	for i := range o.count {
		corner := other.point(otherAt, o.points[i])
		onFace := corner.add(normal.times(ownerRadius - corner.sub(anchor).dot(normal)))
		middle := onFace.add(corner.sub(normal.times(otherRadius))).times(0.5)
		c.points[i].armA, c.points[i].armB = middle.sub(a.linear), middle.sub(b.linear)
	}
	if c.normal = normal; flipped {
		c.normal = normal.neg()
	}
}

// separateContacts is one iteration on positions. It removes a share of each overlap, and counts an
// island as strained if it has a gap below the least.
func (s *Solver) separateContacts(share, least float64) {
	for _, i := range s.contactOrder.order {
		o := &s.overlaps[i]
		is := &s.islands[o.island]
		if is.settled {
			continue
		}
		bodyA, bodyB := &s.bodies[o.a], &s.bodies[o.b]
		for j := range o.count {
			a, b := s.position(o.a), s.position(o.b)
			var normal, where vec
			var gap float64
			switch o.kind {
			case box2d.B2Manifold_Type.E_circles:
				centerA, centerB := bodyA.point(a, o.anchor), bodyB.point(b, o.points[0])
				normal, _ = centerB.sub(centerA).unit()
				where, gap = centerA.add(centerB).times(0.5), centerB.sub(centerA).dot(normal)
			case box2d.B2Manifold_Type.E_faceA:
				where = bodyB.point(b, o.points[j])
				face := bodyA.frame(a)
				normal = o.normal.turned(face.rotation)
				gap = where.sub(face.point(o.anchor)).dot(normal)
			default:
				where = bodyA.point(a, o.points[j])
				face := bodyB.frame(b)
				normal = o.normal.turned(face.rotation)
				gap, normal = where.sub(face.point(o.anchor)).dot(normal), normal.neg()
			}
			gap = gap - o.radiusA - o.radiusB
			if gap >= -box2d.B2_linearSlop && bodyA.plain && bodyB.plain {
				continue
			}
			if !(gap >= least) {
				is.strained = true
			}

			armA, armB, size := where.sub(a.linear), where.sub(b.linear), 0.0
			if yield := o.yield(armA, armB, normal); yield > 0 {
				size = -clamp(share*(gap+box2d.B2_linearSlop), -box2d.B2_maxLinearCorrection, 0) / yield
			}
			push := normal.times(size)
			s.setPosition(o.a, a.pulled(o.mA, o.iA, armA, push))
			s.setPosition(o.b, b.pushed(o.mB, o.iB, armB, push))
		}
	}
}
