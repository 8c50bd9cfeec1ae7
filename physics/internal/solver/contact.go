package solver

import "github.com/ByteArena/box2d"

// maxCondition is the condition number beyond which a contact's two points count as one.
const maxCondition = 1000

// contact keeps two bodies from moving into each other, and from sliding.
type contact struct {
	pair
	normal                 vec
	friction, tangentSpeed float64
	count                  int
	points                 [box2d.B2_maxManifoldPoints]point
	// With two points: how an impulse at each changes the speed at each, and the inverse of that.
	yields, masses struct{ first, across, second float64 }
	restitution    float64
}

type point struct {
	armA, armB              vec // from the centres of mass
	normalMass, tangentMass float64
	bounce                  float64 // the speed to part at
	Impulse
}

// Impulse is what kept two bodies from passing through and sliding over each other at one point.
type Impulse struct{ Normal, Tangent float64 }

// AddContact adds a contact between two bodies of the open island, whose shapes have these radii.
func (s *Solver) AddContact(raw *box2d.B2Contact, a, b *box2d.B2Body, radiusA, radiusB float64) {
	m, c, o := raw.M_manifold, extend(&s.contacts), extend(&s.overlaps)
	s.manifolds = append(s.manifolds, m)

	c.a, c.mA, c.iA = s.placeFor(a), a.M_invMass, a.M_invI
	c.b, c.mB, c.iB = s.placeFor(b), b.M_invMass, b.M_invI
	c.friction, c.restitution, c.tangentSpeed, c.count = raw.M_friction, raw.M_restitution, raw.M_tangentSpeed, m.PointCount

	o.pair, o.island, o.kind, o.count = c.pair, int32(len(s.islands)), m.Type, uint8(m.PointCount)
	o.normal, o.anchor, o.radiusA, o.radiusB = vec(m.LocalNormal), vec(m.LocalPoint), radiusA, radiusB

	carried := s.data.Step.DtRatio
	for i := range m.PointCount {
		from := &m.Points[i]
		o.points[i] = vec(from.LocalPoint)
		c.points[i].Impulse = Impulse{carried * from.NormalImpulse, carried * from.TangentImpulse}
	}
}

// AppendImpulses appends what was applied at each point of a contact, counted from the batch's first.
func (s *Solver) AppendImpulses(to []Impulse, contact int) []Impulse {
	c := &s.contacts[contact]
	for i := range c.count {
		to = append(to, c.points[i].Impulse)
	}
	return to
}

// aimContacts works out, from one contact on, where the impulses act and what they do.
func (s *Solver) aimContacts(from int) {
	for i := from; i < len(s.contacts); i++ {
		c := &s.contacts[i]
		s.locate(&s.overlaps[i], c)
		a, b := s.velocity(c.a), s.velocity(c.b)
		for j := range c.count {
			p := &c.points[j]
			p.normalMass = reciprocal(c.yield(p.armA, p.armB, c.normal))
			p.tangentMass = reciprocal(c.yield(p.armA, p.armB, c.normal.tangent()))
			p.bounce = 0
			if speed := c.normal.dot(parting(a, b, p.armA, p.armB)); speed < -box2d.B2_velocityThreshold {
				p.bounce = -c.restitution * speed
			}
		}
		if c.count == 2 {
			c.couple()
		}
	}
}

// couple prepares to solve both points at once, or drops the second if they act alike.
func (c *contact) couple() {
	p, q, n := &c.points[0], &c.points[1], c.normal
	first, second := c.yield(p.armA, p.armB, n), c.yield(q.armA, q.armB, n)
	across := c.mA + c.mB + c.iA*p.armA.cross(n)*q.armA.cross(n) + c.iB*p.armB.cross(n)*q.armB.cross(n)
	c.count = 1
	if determinant := first*second - across*across; first*first < maxCondition*determinant {
		scale := 1 / determinant
		c.count = 2
		c.yields.first, c.yields.across, c.yields.second = first, across, second
		c.masses.first, c.masses.across, c.masses.second = scale*second, -scale*across, scale*first
	}
}

// slip is parting, summed in the order that the port uses while it iterates on contacts.
func (p *point) slip(a, b state) vec {
	return vec{
		b.linear.X + (-b.angular*p.armB.Y - a.linear.X + a.angular*p.armA.Y),
		b.linear.Y + (b.angular*p.armB.X - a.linear.Y - a.angular*p.armA.X),
	}
}

func (s *Solver) warmContact(c *contact) {
	a, b := s.velocity(c.a), s.velocity(c.b)
	for i := range c.count {
		p := &c.points[i]
		impulse := c.normal.times(p.Normal).add(c.normal.tangent().times(p.Tangent))
		a, b = a.pulled(c.mA, c.iA, p.armA, impulse), b.pushed(c.mB, c.iB, p.armB, impulse)
	}
	s.setVelocity(c.a, a)
	s.setVelocity(c.b, b)
}

func (s *Solver) scheduleContacts() {
	s.contactOrder.reset(s.bodies)
	for i := range s.contacts {
		c := &s.contacts[i]
		s.contactOrder.add(&s.bodies[c.a], &s.bodies[c.b], int32(c.count-1))
	}
	s.contactOrder.sort()
}

// solveContacts is one iteration on velocities. Friction comes first, since it matters less. The
// contacts of a level take each stage together, since the processor overlaps only short stretches of code.
func (s *Solver) solveContacts() {
	order, from := s.contactOrder.order, int32(0)
	for ends := s.contactOrder.ends; len(ends) >= variants; ends = ends[variants:] {
		all, singles, doubles := order[from:ends[1]], order[from:ends[0]], order[ends[0]:ends[1]]
		from = ends[1]
		s.rub(all, 0)
		if len(doubles) > 0 {
			s.rub(doubles, 1)
			s.pressDoubles(doubles)
		}
		if len(singles) > 0 {
			s.pressSingles(singles)
		}
	}
}

// rub applies friction at one point of each contact.
func (s *Solver) rub(contacts []int32, point int) {
	for _, i := range contacts {
		c := &s.contacts[i]
		p, tangent := &c.points[point], c.normal.tangent()
		a, b := s.velocity(c.a), s.velocity(c.b)
		total := within(p.Tangent-p.tangentMass*(p.slip(a, b).dot(tangent)-c.tangentSpeed), c.friction*p.Normal)
		impulse := tangent.times(total - p.Tangent)
		p.Tangent = total
		s.setVelocity(c.a, a.pulled(c.mA, c.iA, p.armA, impulse))
		s.setVelocity(c.b, b.pushed(c.mB, c.iB, p.armB, impulse))
	}
}

// pressSingles stops the bodies of contacts with one point from approaching each other.
func (s *Solver) pressSingles(contacts []int32) {
	for _, i := range contacts {
		c := &s.contacts[i]
		p := &c.points[0]
		a, b := s.velocity(c.a), s.velocity(c.b)
		total := p.Normal - p.normalMass*(p.slip(a, b).dot(c.normal)-p.bounce)
		if total <= 0 {
			total = 0
		}
		impulse := c.normal.times(total - p.Normal)
		p.Normal = total
		s.setVelocity(c.a, a.pulled(c.mA, c.iA, p.armA, impulse))
		s.setVelocity(c.b, b.pushed(c.mB, c.iB, p.armB, impulse))
	}
}

// pressDoubles does so at two points at once. Neither impulse may pull, and one that is zero must
// leave its point parting; it tries both, each alone, and neither.
func (s *Solver) pressDoubles(contacts []int32) {
	for _, i := range contacts {
		c := &s.contacts[i]
		p, q := &c.points[0], &c.points[1]
		a, b := s.velocity(c.a), s.velocity(c.b)
		// How fast the points would part with no impulse at all.
		speedP := p.slip(a, b).dot(c.normal) - p.bounce - (c.yields.first*p.Normal + c.yields.across*q.Normal)
		speedQ := q.slip(a, b).dot(c.normal) - q.bounce - (c.yields.across*p.Normal + c.yields.second*q.Normal)

		first := -(c.masses.first*speedP + c.masses.across*speedQ)
		second := -(c.masses.across*speedP + c.masses.second*speedQ)
		if !(first >= 0 && second >= 0) {
			first, second = -p.normalMass*speedP, -q.normalMass*speedQ
			switch {
			case first >= 0 && c.yields.across*first+speedQ >= 0:
				second = 0
			case second >= 0 && c.yields.across*second+speedP >= 0:
				first = 0
			case speedP >= 0 && speedQ >= 0:
				first, second = 0, 0
			default:
				continue
			}
		}

		atP, atQ := c.normal.times(first-p.Normal), c.normal.times(second-q.Normal)
		p.Normal, q.Normal = first, second
		both := atP.add(atQ)
		s.setVelocity(c.a, s.velocity(c.a).minus(both.times(c.mA), c.iA*(p.armA.cross(atP)+q.armA.cross(atQ))))
		s.setVelocity(c.b, s.velocity(c.b).plus(both.times(c.mB), c.iB*(p.armB.cross(atP)+q.armB.cross(atQ))))
	}
}

// storeImpulses leaves the impulses in the manifolds, for the next step to start from.
func (s *Solver) storeImpulses() {
	for i, m := range s.manifolds {
		c := &s.contacts[i]
		for j := range c.count {
			m.Points[j].NormalImpulse, m.Points[j].TangentImpulse = c.points[j].Normal, c.points[j].Tangent
		}
	}
}
