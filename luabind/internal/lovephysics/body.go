package lovephysics

import (
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/physics"
)

var bodyTypes = bind.NewEnum("Body type", map[string]physics.BodyType{
	"static": physics.Static, "dynamic": physics.Dynamic, "kinematic": physics.Kinematic,
})

func (m *Module) openBody(r *bind.Registry) {
	type body = physics.Body
	k := bodyClass
	fixtures := getObjects(k, (*body).Fixtures, fixtureClass.Value)
	joints := getObjects(k, (*body).Joints, jointValue)
	contacts := getObjects(k, (*body).Contacts, contactClass.Value)

	r.Module("physics", bind.Functions{"newBody": m.physicsNewBody})
	k.Define(r, bind.Functions{
		"destroy":        m.callingBack(bind.Action(k, (*body).Destroy)),
		"isDestroyed":    k.isDestroyed,
		"getUserData":    k.getUserData,
		"setUserData":    k.setUserData,
		"getWorld":       bodyGetWorld,
		"getFixtures":    fixtures,
		"getFixtureList": fixtures,
		"getJoints":      joints,
		"getJointList":   joints,
		"getContacts":    contacts,
		"getContactList": contacts,
		"isTouching":     bodyIsTouching,

		"getType":            bind.GetEnum(k, bodyTypes, (*body).Type),
		"setType":            m.callingBack(bodySetType),
		"isActive":           bind.GetBool(k, (*body).Active),
		"setActive":          m.callingBack(bodySetActive),
		"isAwake":            bind.GetBool(k, (*body).Awake),
		"setAwake":           bind.SetBool(k, (*body).SetAwake),
		"isBullet":           bind.GetBool(k, (*body).Bullet),
		"setBullet":          bind.SetBool(k, (*body).SetBullet),
		"isFixedRotation":    bind.GetBool(k, (*body).FixedRotation),
		"setFixedRotation":   bind.SetBool(k, (*body).SetFixedRotation),
		"isSleepingAllowed":  bind.GetBool(k, (*body).SleepingAllowed),
		"setSleepingAllowed": bind.SetBool(k, (*body).SetSleepingAllowed),

		"getX":                     getScaled(m, k, perMeter, func(b *body) float64 { return b.Pose().Position.X }),
		"getY":                     getScaled(m, k, perMeter, func(b *body) float64 { return b.Pose().Position.Y }),
		"getAngle":                 bind.GetNumber(k, func(b *body) float64 { return b.Pose().Angle }),
		"getPosition":              getPixels(m, k, func(b *body) physics.Vec { return b.Pose().Position }),
		"getTransform":             m.bodyGetTransform,
		"getInterpolatedTransform": m.bodyGetInterpolatedTransform,
		"setX":                     changePose(func(c bind.Call, p *physics.Pose) { p.Position.X = m.scaled(c, perMeter, 2) }),
		"setY":                     changePose(func(c bind.Call, p *physics.Pose) { p.Position.Y = m.scaled(c, perMeter, 2) }),
		"setAngle":                 changePose(func(c bind.Call, p *physics.Pose) { p.Angle = c.Number(2) }),
		"setPosition":              changePose(func(c bind.Call, p *physics.Pose) { p.Position = m.meters(c, 2) }),
		"setTransform":             changePose(func(c bind.Call, p *physics.Pose) { *p = m.pose(c, 2) }),

		"getWorldPoint":                   m.convertPoint((*body).WorldPoint),
		"getLocalPoint":                   m.convertPoint((*body).LocalPoint),
		"getWorldVector":                  m.convertPoint((*body).WorldVector),
		"getLocalVector":                  m.convertPoint((*body).LocalVector),
		"getWorldPoints":                  m.convertPoints((*body).WorldPoint),
		"getLocalPoints":                  m.convertPoints((*body).LocalPoint),
		"getLinearVelocityFromWorldPoint": m.convertPoint((*body).VelocityAt),
		"getLinearVelocityFromLocalPoint": m.convertPoint(func(b *body, p physics.Vec) physics.Vec { return b.VelocityAt(b.WorldPoint(p)) }),

		"getLinearVelocity":   getPixels(m, k, (*body).LinearVelocity),
		"setLinearVelocity":   setPixels(m, k, (*body).SetLinearVelocity),
		"getAngularVelocity":  bind.GetNumber(k, (*body).AngularVelocity),
		"setAngularVelocity":  bind.TrySetNumber(k, (*body).SetAngularVelocity),
		"getLinearDamping":    bind.GetNumber(k, (*body).LinearDamping),
		"setLinearDamping":    bind.TrySetNumber(k, (*body).SetLinearDamping),
		"getAngularDamping":   bind.GetNumber(k, (*body).AngularDamping),
		"setAngularDamping":   bind.TrySetNumber(k, (*body).SetAngularDamping),
		"getGravityScale":     bind.GetNumber(k, (*body).GravityScale),
		"setGravityScale":     bind.TrySetNumber(k, (*body).SetGravityScale),
		"applyForce":          m.applyPush((*body).ApplyForce),
		"applyLinearImpulse":  m.applyPush((*body).ApplyLinearImpulse),
		"applyTorque":         m.applyTwist((*body).ApplyTorque),
		"applyAngularImpulse": m.applyTwist((*body).ApplyAngularImpulse),

		"getMass":        bind.GetNumber(k, func(b *body) float64 { return b.Mass().Mass }),
		"getInertia":     getScaled(m, k, perSquareMeter, func(b *body) float64 { return b.Mass().Inertia }),
		"getLocalCenter": getPixels(m, k, func(b *body) physics.Vec { return b.Mass().Center }),
		"getWorldCenter": getPixels(m, k, (*body).WorldCenter),
		"getMassData":    m.bodyGetMassData,
		"setMass":        changeMass(func(c bind.Call, mass *physics.Mass) { mass.Mass = c.Number(2) }),
		"setInertia":     changeMass(func(c bind.Call, mass *physics.Mass) { mass.Inertia = m.scaled(c, perSquareMeter, 2) }),
		"setMassData":    changeMass(m.readMassData),
		"resetMassData":  bind.Action(k, (*body).ResetMass),
	})
}

func (m *Module) physicsNewBody(c bind.Call) int {
	body, err := worldClass.Check(c, 1).NewBody(m.optMeters(c, 2), bodyTypes.Loose(c, 4, physics.Static))
	c.Check(err)
	return bodyClass.Push(c, body)
}

func bodyGetWorld(c bind.Call) int { return worldClass.Push(c, bodyClass.Self(c).World()) }

func bodyIsTouching(c bind.Call) int {
	return c.PushBool(bodyClass.Self(c).Touching(bodyClass.Check(c, 2)))
}

func bodySetType(c bind.Call) int {
	body, name := bodyClass.Self(c), c.Name(2)
	if _, known := bodyTypes.Lookup(name); !known && c.Lenient() { // LÖVE overlooks it, so games ship with one
		c.Warn("Body:setType did nothing: " + bodyTypes.Invalid(name).Error())
		return 0
	}
	c.Check(body.SetType(bodyTypes.Parse(c, name)))
	return 0
}

func bodySetActive(c bind.Call) int {
	c.Check(bodyClass.Self(c).SetActive(c.Boolean(2)))
	return 0
}

func (m *Module) bodyGetTransform(c bind.Call) int { return m.pushPose(c, bodyClass.Self(c).Pose()) }

func (m *Module) bodyGetInterpolatedTransform(c bind.Call) int {
	body := bodyClass.Self(c)
	m.Time.UseAlpha()
	pose, err := body.InterpolatedPose(m.Time.Tick(), c.OptNumber(2, m.Time.Alpha()))
	c.Check(err)
	return m.pushPose(c, pose)
}

func changePose(change func(bind.Call, *physics.Pose)) bind.Func {
	return func(c bind.Call) int {
		body := bodyClass.Self(c)
		pose := body.Pose()
		change(c, &pose)
		c.Check(body.SetPose(pose))
		return 0
	}
}

func (m *Module) convertPoint(convert func(*physics.Body, physics.Vec) physics.Vec) bind.Func {
	return func(c bind.Call) int { return m.pushPixels(c, convert(bodyClass.Self(c), m.meters(c, 2))) }
}

func (m *Module) convertPoints(convert func(*physics.Body, physics.Vec) physics.Vec) bind.Func {
	return func(c bind.Call) int {
		body, last := bodyClass.Self(c), c.Top()
		results := m.pushPixels(c, convert(body, m.meters(c, 2)))
		for i := 4; i < last; i += 2 {
			// After the first point, LÖVE takes what is not a number for 0.
			x, _ := vm.ToNumber(c.Arg(i))
			y, _ := vm.ToNumber(c.Arg(i + 1))
			results += m.pushPixels(c, convert(body, physics.Vec{X: x / m.Meter.Pixels(), Y: y / m.Meter.Pixels()}))
		}
		return results
	}
}

// applyPush binds (x, y [, wake]) and (x, y, atX, atY [, wake]).
func (m *Module) applyPush(apply func(b *physics.Body, push, at physics.Vec, wake bool) error) bind.Func {
	return func(c bind.Call) int {
		body, push := bodyClass.Self(c), m.meters(c, 2)
		if c.Top() <= 3 || c.Top() == 4 && c.IsBool(4) {
			c.Check(apply(body, push, body.WorldCenter(), c.OptBool(4, true)))
		} else {
			c.Check(apply(body, push, m.meters(c, 4), c.OptBool(6, true)))
		}
		return 0
	}
}

func (m *Module) applyTwist(apply func(b *physics.Body, twist float64, wake bool) error) bind.Func {
	return func(c bind.Call) int {
		c.Check(apply(bodyClass.Self(c), m.scaled(c, perSquareMeter, 2), c.OptBool(3, true)))
		return 0
	}
}

func (m *Module) bodyGetMassData(c bind.Call) int {
	return m.pushMass(c, bodyClass.Self(c).Mass(), perSquareMeter)
}

func (m *Module) readMassData(c bind.Call, mass *physics.Mass) {
	*mass = physics.Mass{Center: m.meters(c, 2), Mass: c.Number(4), Inertia: m.scaled(c, perSquareMeter, 5)}
}

func changeMass(change func(bind.Call, *physics.Mass)) bind.Func {
	return func(c bind.Call) int {
		body := bodyClass.Self(c)
		mass := body.Mass()
		change(c, &mass)
		c.Check(body.SetMass(mass))
		return 0
	}
}
