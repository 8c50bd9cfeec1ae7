package lovephysics

import (
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/physics"
)

// jointKind is the class of one type of joint.
type jointKind struct{ *physicsClass[*physics.Joint] }

var (
	jointTypes = bind.NewEnum("joint type", map[string]physics.JointType{
		"distance": physics.DistanceJoint, "friction": physics.FrictionJoint, "gear": physics.GearJoint,
		"motor": physics.MotorJoint, "mouse": physics.MouseJoint, "prismatic": physics.PrismaticJoint,
		"pulley": physics.PulleyJoint, "revolute": physics.RevoluteJoint, "rope": physics.RopeJoint,
		"weld": physics.WeldJoint, "wheel": physics.WheelJoint,
	})
	jointKinds = [...]jointKind{
		physics.DistanceJoint:  {jointClass.subclass("DistanceJoint")},
		physics.FrictionJoint:  {jointClass.subclass("FrictionJoint")},
		physics.GearJoint:      {jointClass.subclass("GearJoint")},
		physics.MotorJoint:     {jointClass.subclass("MotorJoint")},
		physics.MouseJoint:     {jointClass.subclass("MouseJoint")},
		physics.PrismaticJoint: {jointClass.subclass("PrismaticJoint")},
		physics.PulleyJoint:    {jointClass.subclass("PulleyJoint")},
		physics.RevoluteJoint:  {jointClass.subclass("RevoluteJoint")},
		physics.RopeJoint:      {jointClass.subclass("RopeJoint")},
		physics.WeldJoint:      {jointClass.subclass("WeldJoint")},
		physics.WheelJoint:     {jointClass.subclass("WheelJoint")},
	}
)

func jointValue(c bind.Call, joint *physics.Joint) vm.Value {
	return jointKinds[joint.Type()].Value(c, joint)
}

func (m *Module) openJoints(r *bind.Registry) {
	type joint = physics.Joint
	jointClass.Define(r, bind.Functions{
		"destroy":             m.callingBack(bind.Action(jointClass, (*joint).Destroy)),
		"isDestroyed":         jointClass.isDestroyed,
		"getUserData":         jointClass.getUserData,
		"setUserData":         jointClass.setUserData,
		"getType":             bind.GetEnum(jointClass, jointTypes, (*joint).Type),
		"getBodies":           jointGetBodies,
		"getAnchors":          getPixelPair(m, jointClass, (*joint).Anchors),
		"getCollideConnected": bind.GetBool(jointClass, (*joint).CollideConnected),
		"getReactionForce":    m.jointGetReactionForce,
		"getReactionTorque":   m.jointGetReactionTorque,
	})
	m.openPassiveJoints(r)
	m.openDrivenJoints(r)
}

func (m *Module) openPassiveJoints(r *bind.Registry) {
	type joint = physics.Joint
	k := jointKinds[physics.DistanceJoint]
	k.Define(r, bind.Functions{
		"getLength":       k.get(m, physics.Length, perMeter),
		"setLength":       k.set(m, physics.Length, perMeter),
		"getFrequency":    k.get(m, physics.Frequency, unscaled),
		"setFrequency":    k.set(m, physics.Frequency, unscaled),
		"getDampingRatio": k.get(m, physics.DampingRatio, unscaled),
		"setDampingRatio": k.set(m, physics.DampingRatio, unscaled),
	})

	k = jointKinds[physics.RopeJoint]
	k.Define(r, bind.Functions{
		"getMaxLength": k.get(m, physics.Length, perMeter),
		"setMaxLength": k.set(m, physics.Length, perMeter),
	})

	k = jointKinds[physics.WeldJoint]
	k.Define(r, bind.Functions{
		"getReferenceAngle": bind.GetNumber(k, (*joint).ReferenceAngle),
		"getFrequency":      k.get(m, physics.Frequency, unscaled),
		"setFrequency":      k.set(m, physics.Frequency, unscaled),
		"getDampingRatio":   k.get(m, physics.DampingRatio, unscaled),
		"setDampingRatio":   k.set(m, physics.DampingRatio, unscaled),
	})

	k = jointKinds[physics.FrictionJoint]
	k.Define(r, bind.Functions{
		"getMaxForce":  k.get(m, physics.MaxForce, perMeter),
		"setMaxForce":  k.set(m, physics.MaxForce, perMeter),
		"getMaxTorque": k.get(m, physics.MaxTorque, perSquareMeter),
		"setMaxTorque": k.set(m, physics.MaxTorque, perSquareMeter),
	})

	k = jointKinds[physics.PulleyJoint]
	k.Define(r, bind.Functions{
		"getGroundAnchors": getPixelPair(m, k, (*joint).GroundAnchors),
		"getLengthA":       getScaled(m, k, perMeter, firstOf((*joint).RopeLengths)),
		"getLengthB":       getScaled(m, k, perMeter, secondOf((*joint).RopeLengths)),
		"getRatio":         k.get(m, physics.Ratio, unscaled),
	})

	k = jointKinds[physics.GearJoint]
	k.Define(r, bind.Functions{
		"getJoints": gearJointGetJoints,
		"getRatio":  k.get(m, physics.Ratio, unscaled),
		"setRatio":  k.set(m, physics.Ratio, unscaled),
	})
}

func (m *Module) openDrivenJoints(r *bind.Registry) {
	type joint = physics.Joint
	k := jointKinds[physics.MouseJoint]
	k.Define(r, bind.Functions{
		"getTarget":       getPixels(m, k, (*joint).Target),
		"setTarget":       setPixels(m, k, (*joint).SetTarget),
		"getMaxForce":     k.get(m, physics.MaxForce, perMeter),
		"setMaxForce":     k.set(m, physics.MaxForce, perMeter),
		"getFrequency":    k.get(m, physics.Frequency, unscaled),
		"setFrequency":    k.set(m, physics.Frequency, unscaled),
		"getDampingRatio": k.get(m, physics.DampingRatio, unscaled),
		"setDampingRatio": k.set(m, physics.DampingRatio, unscaled),
	})

	k = jointKinds[physics.MotorJoint]
	k.Define(r, bind.Functions{
		"getLinearOffset":     getPixels(m, k, (*joint).Target),
		"setLinearOffset":     setPixels(m, k, (*joint).SetTarget),
		"getAngularOffset":    k.get(m, physics.AngularOffset, unscaled),
		"setAngularOffset":    k.set(m, physics.AngularOffset, unscaled),
		"getMaxForce":         k.get(m, physics.MaxForce, perMeter),
		"setMaxForce":         k.set(m, physics.MaxForce, perMeter),
		"getMaxTorque":        k.get(m, physics.MaxTorque, perSquareMeter),
		"setMaxTorque":        k.set(m, physics.MaxTorque, perSquareMeter),
		"getCorrectionFactor": k.get(m, physics.CorrectionFactor, unscaled),
		"setCorrectionFactor": k.set(m, physics.CorrectionFactor, unscaled),
	})

	k = jointKinds[physics.RevoluteJoint]
	k.Define(r, k.limits(m, unscaled))
	k.Define(r, k.turningMotor(m))
	k.Define(r, bind.Functions{
		"getJointAngle":     bind.GetNumber(k, (*joint).Travel),
		"getJointSpeed":     bind.GetNumber(k, (*joint).Speed),
		"getReferenceAngle": bind.GetNumber(k, (*joint).ReferenceAngle),
	})

	k = jointKinds[physics.PrismaticJoint]
	k.Define(r, k.limits(m, perMeter))
	k.Define(r, bind.Functions{
		"getAxis":             k.getAxis,
		"getJointTranslation": getScaled(m, k, perMeter, (*joint).Travel),
		"getJointSpeed":       getScaled(m, k, perMeter, (*joint).Speed),
		"getReferenceAngle":   bind.GetNumber(k, (*joint).ReferenceAngle),
		"isMotorEnabled":      bind.GetBool(k, (*joint).MotorEnabled),
		"setMotorEnabled":     bind.SetBool(k, (*joint).SetMotorEnabled),
		"getMotorSpeed":       k.get(m, physics.MotorSpeed, perMeter),
		"setMotorSpeed":       k.set(m, physics.MotorSpeed, perMeter),
		"getMaxMotorForce":    k.get(m, physics.MaxMotorEffort, perMeter),
		"setMaxMotorForce":    k.set(m, physics.MaxMotorEffort, perMeter),
		"getMotorForce":       k.getMotorEffort(m, perMeter),
	})

	k = jointKinds[physics.WheelJoint]
	k.Define(r, k.turningMotor(m))
	k.Define(r, bind.Functions{
		"getAxis":               k.getAxis,
		"getJointTranslation":   getScaled(m, k, perMeter, (*joint).Travel),
		"getJointSpeed":         getScaled(m, k, perMeter, (*joint).Speed), // LÖVE scales it, though it is angular
		"getSpringFrequency":    k.get(m, physics.Frequency, unscaled),
		"setSpringFrequency":    k.set(m, physics.Frequency, unscaled),
		"getSpringDampingRatio": k.get(m, physics.DampingRatio, unscaled),
		"setSpringDampingRatio": k.set(m, physics.DampingRatio, unscaled),
	})
}

func (k jointKind) turningMotor(m *Module) bind.Functions {
	return bind.Functions{
		"isMotorEnabled":    bind.GetBool(k, (*physics.Joint).MotorEnabled),
		"setMotorEnabled":   bind.SetBool(k, (*physics.Joint).SetMotorEnabled),
		"getMotorSpeed":     k.get(m, physics.MotorSpeed, unscaled),
		"setMotorSpeed":     k.set(m, physics.MotorSpeed, unscaled),
		"getMaxMotorTorque": k.get(m, physics.MaxMotorEffort, perSquareMeter),
		"setMaxMotorTorque": k.set(m, physics.MaxMotorEffort, perSquareMeter),
		"getMotorTorque":    k.getMotorEffort(m, perSquareMeter),
	}
}

func (k jointKind) limits(m *Module, d dimension) bind.Functions {
	lower, upper := firstOf((*physics.Joint).Limits), secondOf((*physics.Joint).Limits)
	set := func(limits func(bind.Call, *physics.Joint) (lower, upper float64)) bind.Func {
		return func(c bind.Call) int {
			joint := k.Self(c)
			c.Check(joint.SetLimits(limits(c, joint)))
			return 0
		}
	}
	return bind.Functions{
		"areLimitsEnabled": bind.GetBool(k, (*physics.Joint).LimitsEnabled),
		"hasLimitsEnabled": bind.GetBool(k, (*physics.Joint).LimitsEnabled),
		"setLimitsEnabled": bind.SetBool(k, (*physics.Joint).SetLimitsEnabled),
		"getLowerLimit":    getScaled(m, k, d, lower),
		"getUpperLimit":    getScaled(m, k, d, upper),
		"getLimits":        func(c bind.Call) int { return m.pushScaled(c, d, lower(k.Self(c)), upper(k.Self(c))) },
		"setLowerLimit":    set(func(c bind.Call, j *physics.Joint) (_, _ float64) { return m.scaled(c, d, 2), upper(j) }),
		"setUpperLimit":    set(func(c bind.Call, j *physics.Joint) (_, _ float64) { return lower(j), m.scaled(c, d, 2) }),
		"setLimits":        set(func(c bind.Call, _ *physics.Joint) (_, _ float64) { return m.scaled(c, d, 2), m.scaled(c, d, 3) }),
	}
}

func (k jointKind) get(m *Module, setting physics.Setting, d dimension) bind.Func {
	return func(c bind.Call) int { return m.pushScaled(c, d, k.Self(c).Get(setting)) }
}

func (k jointKind) set(m *Module, setting physics.Setting, d dimension) bind.Func {
	return func(c bind.Call) int {
		c.Check(k.Self(c).Set(setting, m.scaled(c, d, 2)))
		return 0
	}
}

func (k jointKind) getMotorEffort(m *Module, d dimension) bind.Func {
	return func(c bind.Call) int { return m.pushScaled(c, d, k.Self(c).MotorEffort(c.Number(2))) }
}

func (k jointKind) getAxis(c bind.Call) int {
	axis := k.Self(c).Axis()
	return c.PushNumbers(axis.X, axis.Y)
}

func firstOf(get func(*physics.Joint) (a, b float64)) func(*physics.Joint) float64 {
	return func(joint *physics.Joint) float64 {
		a, _ := get(joint)
		return a
	}
}

func secondOf(get func(*physics.Joint) (a, b float64)) func(*physics.Joint) float64 {
	return func(joint *physics.Joint) float64 {
		_, b := get(joint)
		return b
	}
}

func jointGetBodies(c bind.Call) int {
	a, b := jointClass.Self(c).Bodies()
	if b == nil {
		return c.PushValues(bodyClass.Value(c, a), vm.Nil)
	}
	return bodyClass.Push(c, a) + bodyClass.Push(c, b)
}

func (m *Module) jointGetReactionForce(c bind.Call) int {
	force, _ := jointClass.Self(c).Reaction(c.Number(2))
	return m.pushPixels(c, force)
}

func (m *Module) jointGetReactionTorque(c bind.Call) int {
	_, torque := jointClass.Self(c).Reaction(c.Number(2))
	return m.pushScaled(c, perSquareMeter, torque)
}

func gearJointGetJoints(c bind.Call) int {
	a, b := jointKinds[physics.GearJoint].Self(c).Geared()
	return c.PushValues(jointValue(c, a), jointValue(c, b))
}
