package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gamehost/gamehost/physics"
)

// randomScene is a world that is built and meddled with by dice, and a digest of all that a game could see of it.
// It ignores errors from what it tries, since those change nothing.
type randomScene struct {
	*scene
	dice   *rand.Rand
	size   float64 // of the area that bodies start in
	tidy   bool    // numbers are multiples of a half, so that ties and both zeros occur
	digest uint64
}

// playRandomScene returns the digest of one scene.
func playRandomScene(seed uint64) uint64 {
	r := &randomScene{dice: rand.New(rand.NewPCG(seed, 0))}
	r.scene, r.size, r.tidy = newScene(oneOf(r, 10.0, 10, 0)), oneOf(r, 3.0, 8, 20), r.oneIn(3)
	r.SetSleepingAllowed(!r.oneIn(4))
	r.add(physics.Static, 0, r.size, bin(2*r.size+2))
	for range oneOf(r, 2, 10, 30, 30, 90) {
		r.addBody()
	}
	for range oneOf(r, 0, 3, 20) {
		r.addJoint()
	}
	r.listen()

	step, calm := physics.NewStep(1.0/60, 0), r.oneIn(3)
	for ; step.Tick < 150; step.Tick++ {
		if !calm && r.oneIn(3) {
			r.meddle()
		}
		if !calm && r.oneIn(30) {
			step.Seconds = oneOf(r, 1.0/60, 1.0/60, 1.0/144, 0.1, 0)
			step.VelocityIterations, step.PositionIterations = oneOf(r, 8, 8, 1, 0), oneOf(r, 3, 3, 10, 0)
		}
		r.update(step)
		r.look(step.Tick)
	}
	return r.digest
}

func oneOf[T any](r *randomScene, choices ...T) T { return choices[r.dice.IntN(len(choices))] }

func (r *randomScene) oneIn(n int) bool { return r.dice.IntN(n) == 0 }

func (r *randomScene) within(limit float64) float64 {
	v := (2*r.dice.Float64() - 1) * limit
	if r.tidy {
		return math.Round(2*v) / 2
	}
	return v
}

func (r *randomScene) point(limit float64) vec { return vec{X: r.within(limit), Y: r.within(limit)} }

func (r *randomScene) near(b *physics.Body) vec { return b.WorldPoint(r.point(1)) }

func (r *randomScene) body() *physics.Body { return oneOf(r, slices.Collect(r.Bodies())...) }

func (r *randomScene) note(values ...float64) {
	for _, v := range values {
		if math.IsNaN(v) {
			v = math.Pi // a NaN's bits differ between processors
		}
		r.digest = (r.digest ^ math.Float64bits(v)) * 0x9e3779b97f4a7c15
		r.digest ^= r.digest >> 29
	}
}

func (r *randomScene) noteVecs(values ...vec) {
	for _, v := range values {
		r.note(v.X, v.Y)
	}
}

func (r *randomScene) shape() (*physics.Shape, error) {
	switch extent := 0.6 + r.within(0.5); r.dice.IntN(10) {
	case 0, 1, 2:
		return physics.NewCircle(vec{}, extent/2)
	case 3:
		return physics.NewCircle(r.point(1), extent/2)
	case 4, 5, 6:
		return physics.NewRectangle(physics.Pose{}, extent*oneOf(r, 1.0, 1, 5), extent)
	case 7:
		return physics.NewPolygon([]vec{r.point(1), r.point(1), r.point(1), r.point(1), r.point(1), r.point(1)})
	case 8:
		return physics.NewEdge(r.point(2), r.point(2))
	default:
		return physics.NewChain([]vec{r.point(2), r.point(2), r.point(2)}, r.oneIn(2))
	}
}

func (r *randomScene) kind() physics.BodyType {
	if r.oneIn(5) {
		return oneOf(r, physics.Static, physics.Kinematic)
	}
	return physics.Dynamic
}

func (r *randomScene) addBody() {
	b := must(r.NewBody(r.point(r.size), r.kind()))
	_ = b.SetPose(physics.Pose{Position: b.Pose().Position, Angle: r.within(oneOf(r, 0.0, 4, 100))})
	for range oneOf(r, 1, 1, 1, 2, 0) {
		if shape, err := r.shape(); err == nil {
			r.addFixture(b, shape)
		}
	}
	b.SetBullet(r.oneIn(10))
	b.SetFixedRotation(r.oneIn(8))
	_ = b.SetLinearVelocity(r.point(oneOf(r, 0.0, 0, 5, 150)))
	_ = b.SetAngularVelocity(r.within(oneOf(r, 0.0, 0, 3, 100)))
	_ = b.SetLinearDamping(oneOf(r, 0.0, 0, 3))
	_ = b.SetAngularDamping(oneOf(r, 0.0, 3))
}

func (r *randomScene) addFixture(b *physics.Body, shape *physics.Shape) {
	if f, err := b.NewFixture(shape, oneOf(r, 1.0, 1, 20, 0)); err == nil {
		f.SetSensor(r.oneIn(10))
		_ = f.SetFriction(oneOf(r, 0.2, 0.9, 0))
		_ = f.SetRestitution(oneOf(r, 0.0, 0, 0.6))
	}
}

func (r *randomScene) addJoint() {
	a, b := r.body(), r.body()
	l := physics.Link{A: a, B: b, AnchorA: r.near(a), AnchorB: r.near(b), Collide: r.oneIn(2)}
	if r.oneIn(2) {
		l.AnchorA = l.AnchorB
	}
	j, err := r.join(l)
	if err != nil {
		return
	}
	switch j.Type() {
	case physics.RevoluteJoint, physics.PrismaticJoint:
		j.SetLimitsEnabled(r.oneIn(2))
		_ = j.SetLimits(r.within(0.5)-0.25, oneOf(r, 0.0, 0.3))
		fallthrough
	case physics.WheelJoint:
		j.SetMotorEnabled(r.oneIn(2))
		_ = j.Set(physics.MotorSpeed, r.within(5))
		_ = j.Set(physics.MaxMotorEffort, oneOf(r, 0, 10, 1000, math.Inf(1)))
	case physics.DistanceJoint, physics.WeldJoint:
		_ = j.Set(physics.Frequency, oneOf(r, 0.0, 3))
	case physics.FrictionJoint, physics.MotorJoint:
		_ = j.Set(physics.MaxForce, 20)
	case physics.MouseJoint:
		_ = j.SetTarget(r.point(r.size))
	}
}

func (r *randomScene) join(l physics.Link) (*physics.Joint, error) {
	switch joints := slices.Collect(r.Joints()); r.dice.IntN(18) {
	case 0:
		return physics.NewDistanceJoint(l)
	case 1:
		return physics.NewRopeJoint(l, r.size)
	case 2:
		return physics.NewWeldJoint(l)
	case 3:
		return physics.NewFrictionJoint(l)
	case 4:
		return physics.NewPrismaticJoint(l, r.point(1))
	case 5:
		return physics.NewWheelJoint(l, r.point(1))
	case 6:
		return physics.NewPulleyJoint(l, r.point(r.size), r.point(r.size), 1.5)
	case 7:
		return physics.NewMotorJoint(l, physics.DefaultCorrection)
	case 8:
		return physics.NewMouseJoint(l.B, l.AnchorB)
	case 9, 10, 11:
		if len(joints) > 0 {
			return physics.NewGearJoint(oneOf(r, joints...), oneOf(r, joints...), r.within(2), l.Collide)
		}
	}
	return physics.NewRevoluteJoint(l)
}

// errGame stands for an error in a game's callback.
type errGame struct{}

func (r *randomScene) listen() {
	meddles := r.oneIn(2)
	hear := func(c *physics.Contact) {
		a, b := c.Fixtures()
		r.noteVecs(append(c.Points(), c.Normal(), a.Body().Pose().Position, b.Body().LinearVelocity())...)
		if !meddles || !r.oneIn(200) {
			return
		}
		c.SetEnabled(r.oneIn(2))
		_ = c.SetTangentSpeed(r.within(2))
		if r.Locked() {
			r.meddle()
			if r.oneIn(20) {
				panic(errGame{})
			}
		}
	}
	if r.oneIn(2) {
		r.Callbacks.BeginContact, r.Callbacks.EndContact, r.Callbacks.PreSolve = hear, hear, hear
		r.Callbacks.Filter = func(_, _ *physics.Fixture) bool { return !r.oneIn(20) }
	}
	if r.oneIn(3) {
		r.Callbacks.PostSolve = func(c *physics.Contact, impulses []physics.Impulse) {
			for _, impulse := range impulses {
				r.note(impulse.Normal, impulse.Tangent)
			}
			hear(c)
		}
	}
}

func (r *randomScene) meddle() {
	switch b := r.body(); r.dice.IntN(14) {
	case 0:
		r.addJoint()
	case 1:
		if !r.Locked() {
			r.addBody()
		}
	case 2:
		if r.BodyCount() > 20 {
			b.Destroy()
		}
	case 3:
		_ = b.SetType(r.kind())
	case 4:
		_ = b.SetActive(!r.oneIn(3))
	case 5:
		b.SetAwake(r.oneIn(2))
	case 6:
		_ = b.SetPose(physics.Pose{Position: r.near(b), Angle: r.within(4)})
	case 7:
		_ = b.ApplyForce(r.point(100), r.near(b), r.oneIn(2))
	case 8:
		_ = b.ApplyTorque(r.within(20), true)
	case 9:
		_ = b.ApplyLinearImpulse(r.point(20), r.near(b), true)
	case 10:
		_ = b.SetLinearVelocity(r.point(2))
	case 11:
		b.SetBullet(r.oneIn(2))
		b.SetFixedRotation(r.oneIn(2))
	case 12:
		r.meddleRarely(b)
	default:
		for f := range b.Fixtures() {
			r.meddleWith(f)
			break
		}
	}
}

func (r *randomScene) meddleRarely(b *physics.Body) {
	switch r.dice.IntN(8) {
	case 0:
		_ = r.TranslateOrigin(r.point(oneOf(r, 2.0, 2, 1e7, 1e14)))
	case 1: // overflows
		_ = b.SetMass(physics.Mass{Mass: oneOf(r, 1e-30, 1e-300), Inertia: oneOf(r, 1, 1e-300)})
		_ = b.ApplyForce(r.point(1e30), r.near(b), true)
	case 2:
		_ = b.SetMass(physics.Mass{Center: r.point(1), Mass: 1, Inertia: 3})
	case 3:
		if joints := slices.Collect(b.Joints()); len(joints) > 0 {
			joints[0].Destroy()
		}
	}
}

func (r *randomScene) meddleWith(f *physics.Fixture) {
	switch r.dice.IntN(4) {
	case 0:
		f.SetSensor(!f.Sensor())
	case 1:
		f.SetFilter(physics.Filter{Categories: 1, Mask: oneOf[uint16](r, 1, 2), Group: oneOf[int16](r, -1, 0, 1)})
	case 2:
		if f.Shape().Type() == physics.Circle {
			_ = f.Shape().SetRadius(0.6 + r.within(0.4))
			_ = f.Shape().SetCenter(r.point(0.5))
		}
	default:
		f.Destroy()
	}
}

func (r *randomScene) update(step physics.Step) {
	defer func() {
		if failure := recover(); failure != nil && failure != (errGame{}) {
			panic(failure)
		}
	}()
	if r.Update(step) != nil {
		r.note(-1)
	}
}

func (r *randomScene) look(tick int64) {
	r.VisitState(func(v float64) { r.note(v) })
	r.note(float64(r.ContactCount()))
	for j := range r.Joints() {
		force, torque := j.Reaction(60)
		r.note(force.X, force.Y, torque)
	}
	r.noteVecs(must(r.body().InterpolatedPose(tick, 0.5)).Position)

	center := r.point(r.size)
	_ = r.Query(physics.Box{Min: center, Max: vec{X: center.X + 4, Y: center.Y + 4}}, func(f *physics.Fixture) bool {
		box := must(f.Bounds(0))
		r.noteVecs(box.Min, box.Max)
		return true
	})
	_ = r.RayCast(center, r.point(r.size), func(_ *physics.Fixture, hit physics.Hit) float64 {
		r.noteVecs(hit.Point, hit.Normal)
		if r.oneIn(50) {
			r.meddle()
		}
		return oneOf(r, hit.Fraction, hit.Fraction, 1, -1, 2)
	})
}
