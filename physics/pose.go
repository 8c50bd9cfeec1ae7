package physics

import (
	"cmp"
	"math"

	"github.com/ByteArena/box2d"
)

// standstill is the largest move that is no teleport: what is left of reading a position,
// converting it to pixels and back, and setting it again.
const standstill = 1e-9

// Pose returns where the body's origin is, and its angle, which is not wrapped.
func (b *Body) Pose() Pose { return poseOf(b.raw) }

func poseOf(raw *box2d.B2Body) Pose { return Pose{Position: Vec(raw.M_xf.P), Angle: raw.M_sweep.A} }

// SetPose teleports the body. It wakes nothing.
func (b *Body) SetPose(pose Pose) error {
	if err := cmp.Or(b.world.allows("move a body", b.destroyed), pose.check()); err != nil {
		return err
	}
	switch {
	case box2d.B2Vec2Distance(pose.Position.raw(), b.raw.M_xf.P) > standstill:
		b.previous = pose
	case math.Abs(pose.Angle-b.raw.M_sweep.A) > standstill:
		b.previous.Angle = pose.Angle // a body that is aimed every tick still travels smoothly
	}
	b.world.sim.Teleport(b.raw, pose.Position.raw(), pose.Angle)
	return nil
}

// InterpolatedPose returns the pose a share alpha of the way through the given tick, which is the
// latest: 0 is the pose before the tick's first step, and 1 the present one. If the world took no
// step in that tick, or the body was created or teleported since, it is the present pose.
func (b *Body) InterpolatedPose(tick int64, alpha float64) (Pose, error) {
	if err := finite("alpha", alpha); err != nil {
		return Pose{}, err
	}
	from, to := b.previous, b.Pose()
	if !b.world.stepped || b.world.tick != tick || alpha == 1 {
		return to, nil
	}
	blend := func(from, to float64) float64 { return from + (to-from)*alpha }
	return Pose{
		Position: Vec{blend(from.Position.X, to.Position.X), blend(from.Position.Y, to.Position.Y)},
		Angle:    blend(from.Angle, to.Angle),
	}, nil
}

// beginTick remembers every pose before the first step of a tick.
func (w *World) beginTick(tick int64) {
	if w.stepped && w.tick == tick {
		return
	}
	w.stepped, w.tick = true, tick
	for _, raw := range w.sim.Bodies()[1:] { // the first is the ground
		bodyOf(raw).previous = poseOf(raw)
	}
}

// WorldPoint converts a point from the body's frame to the world's.
func (b *Body) WorldPoint(local Vec) Vec {
	return Vec(box2d.B2TransformVec2Mul(b.raw.M_xf, local.raw()))
}

// LocalPoint converts a point from the world's frame to the body's.
func (b *Body) LocalPoint(world Vec) Vec {
	return Vec(box2d.B2TransformVec2MulT(b.raw.M_xf, world.raw()))
}

// WorldVector converts a direction from the body's frame to the world's.
func (b *Body) WorldVector(local Vec) Vec { return Vec(b.raw.GetWorldVector(local.raw())) }

// LocalVector converts a direction from the world's frame to the body's.
func (b *Body) LocalVector(world Vec) Vec { return Vec(b.raw.GetLocalVector(world.raw())) }
