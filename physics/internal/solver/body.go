package solver

import (
	"math"

	"github.com/ByteArena/box2d"
)

// body is what the solver knows of a body, beside its position and velocity.
type body struct {
	angle       float64 // that rotation was worked out for
	rotation    box2d.B2Rot
	localCenter vec
	level       int32 // of the last constraint that was scheduled on it
	// Adding a zero to a number changes nothing, unless that number is a negative zero. So shortcuts
	// that skip such sums are only for bodies that have none; the solver never makes a position one.
	plain bool
	// shared is set on a static body once a contact has taken its place in the arrays.
	shared bool
}

func (s *Solver) position(i int32) state {
	p := &s.data.Positions[i]
	return state{vec(p.C), p.A}
}

func (s *Solver) velocity(i int32) state {
	v := &s.data.Velocities[i]
	return state{vec(v.V), v.W}
}

func (s *Solver) setPosition(i int32, to state) {
	s.data.Positions[i] = box2d.B2Position{C: box2d.B2Vec2(to.linear), A: to.angular}
}

func (s *Solver) setVelocity(i int32, to state) {
	s.data.Velocities[i] = box2d.B2Velocity{V: box2d.B2Vec2(to.linear), W: to.angular}
}

// turn returns the body's rotation at an angle.
func (b *body) turn(angle float64) box2d.B2Rot {
	if angle != b.angle || !b.plain {
		b.setAngle(angle)
	}
	return b.rotation
}

//go:noinline
func (b *body) setAngle(angle float64) { b.angle, b.rotation = angle, Rotation(angle) }

// frame is where a body's own coordinates lie in the world.
type frame struct {
	origin   vec
	rotation box2d.B2Rot
}

func (b *body) frame(at state) frame {
	q := b.turn(at.angular)
	return frame{at.linear.sub(b.localCenter.turned(q)), q}
}

func (f frame) point(local vec) vec { return local.turned(f.rotation).add(f.origin) }

// point is where a point of the body lies. A ball's centre takes no sine or cosine.
func (b *body) point(at state, local vec) vec {
	if b.plain && local == (vec{}) && b.localCenter == (vec{}) {
		return at.linear
	}
	return b.frame(at).point(local)
}

func isNegativeZero(v float64) bool { return math.Float64bits(v) == 1<<63 }

func isStatic(b *box2d.B2Body) bool  { return b.M_type == box2d.B2BodyType.B2_staticBody }
func isDynamic(b *box2d.B2Body) bool { return b.M_type == box2d.B2BodyType.B2_dynamicBody }

// AddBody adds a body to the open island, and sets its M_islandIndex.
func (s *Solver) AddBody(b *box2d.B2Body) {
	b.M_islandIndex = len(s.bodies)
	s.addPlace(b)
}

func (s *Solver) addPlace(b *box2d.B2Body) {
	at := &b.M_sweep
	s.sources = append(s.sources, b)
	s.data.Positions = append(s.data.Positions, box2d.B2Position{C: at.C, A: at.A})
	s.data.Velocities = append(s.data.Velocities, box2d.B2Velocity{V: b.M_linearVelocity, W: b.M_angularVelocity})
	added := extend(&s.bodies)
	added.angle, added.rotation, added.localCenter, added.shared = at.A, b.M_xf.Q, vec(at.LocalCenter), false
	added.plain = !isNegativeZero(at.C.X) && !isNegativeZero(at.C.Y) && !isNegativeZero(at.A)
}

// placeFor returns the index by which a contact refers to a body. Nothing changes a static body, so
// each contact gets a copy, and those on one floor need not wait for each other.
func (s *Solver) placeFor(b *box2d.B2Body) int32 {
	if first := &s.bodies[b.M_islandIndex]; isStatic(b) && first.plain {
		if first.shared {
			s.addPlace(b)
			return int32(len(s.bodies) - 1)
		}
		first.shared = true
	}
	return int32(b.M_islandIndex)
}

// holds reports whether a body is in the open island.
func (s *Solver) holds(b *box2d.B2Body) bool {
	i := b.M_islandIndex
	return i >= s.open.bodies && i < len(s.sources) && s.sources[i] == b
}

// accelerate starts the path of each body of the open island, and applies gravity, forces and damping.
func (s *Solver) accelerate(gravity vec) {
	dt := s.data.Step.Dt
	for i := s.open.bodies; i < len(s.sources); i++ {
		b := s.sources[i]
		b.M_sweep.C0, b.M_sweep.A0 = b.M_sweep.C, b.M_sweep.A
		if !isDynamic(b) {
			continue
		}
		pull := gravity.times(b.M_gravityScale).add(vec(b.M_force).times(b.M_invMass))
		v := s.velocity(int32(i)).plus(pull.times(dt), dt*b.M_invI*b.M_torque)
		s.setVelocity(int32(i), state{v.linear.times(1 / (1 + dt*b.M_linearDamping)), v.angular * (1 / (1 + dt*b.M_angularDamping))})
	}
}

// move advances the positions by the velocities, within Box2D's limits for one step.
func (s *Solver) move() {
	dt := s.data.Step.Dt
	for i := range int32(len(s.bodies)) {
		v := s.velocity(i)
		if travel := v.linear.times(dt); travel.dot(travel) > box2d.B2_maxTranslationSquared {
			v.linear = v.linear.times(box2d.B2_maxTranslation / travel.length())
		}
		if turn := math.Abs(dt * v.angular); turn > box2d.B2_maxRotation {
			v.angular *= box2d.B2_maxRotation / turn
		}
		s.setVelocity(i, v)
		s.setPosition(i, s.position(i).plus(v.linear.times(dt), dt*v.angular))
	}
}

func (s *Solver) inRange(is *island) bool {
	for i := int32(is.from.bodies); i < int32(is.to.bodies); i++ {
		p, v := s.position(i), s.velocity(i)
		size := math.Abs(p.linear.X) + math.Abs(p.linear.Y) + math.Abs(p.angular) + math.Abs(v.linear.X) + math.Abs(v.linear.Y) + math.Abs(v.angular)
		if math.IsNaN(size) || size > 8*math.MaxFloat32 {
			return false
		}
	}
	return true
}

func (s *Solver) storeBodies(is *island) {
	for i := is.from.bodies; i < is.to.bodies; i++ {
		b := s.sources[i]
		if isStatic(b) {
			continue
		}
		p, v := &s.data.Positions[i], &s.data.Velocities[i]
		b.M_sweep.C, b.M_sweep.A = p.C, p.A
		b.M_linearVelocity, b.M_angularVelocity = v.V, v.W
		f := s.bodies[i].frame(s.position(int32(i)))
		b.M_xf.P, b.M_xf.Q = box2d.B2Vec2(f.origin), f.rotation
	}
}
