package stepper

import (
	"math"
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/solver"
)

// CreateBody is the port's, and lists the body.
func (w *World) CreateBody(def *box2d.B2BodyDef) *box2d.B2Body {
	if len(w.bodies) > 2*w.M_bodyCount {
		w.Bodies() // or a world that is never stepped would keep all that it ever had
	}
	b := w.B2World.CreateBody(def)
	w.bodies = append(w.bodies, b)
	return b
}

// DestroyBody is the port's, and takes the body off the list.
func (w *World) DestroyBody(b *box2d.B2Body) {
	w.B2World.DestroyBody(b)
	b.M_islandIndex = destroyed
	b.M_prev, b.M_next = nil, nil // or one kept body would keep all its old neighbours
}

// Bodies lists the bodies, oldest first. A slice is faster to go through than the port's linked list.
func (w *World) Bodies() []*box2d.B2Body {
	if len(w.bodies) != w.M_bodyCount {
		w.bodies = slices.DeleteFunc(w.bodies, func(b *box2d.B2Body) bool { return b.M_islandIndex == destroyed })
	}
	return w.bodies
}

// Wake wakes a sleeping body. The port's SetAwake also restarts the sleep timer of one that is
// awake, which keeps a body up for as long as anything keeps asking.
func Wake(b *box2d.B2Body) {
	if !isAwake(b) {
		b.SetAwake(true)
	}
}

// These read fields because the port's getters copy the whole body.

func isAwake(b *box2d.B2Body) bool   { return b.M_flags&box2d.B2Body_Flags.E_awakeFlag != 0 }
func isActive(b *box2d.B2Body) bool  { return b.M_flags&box2d.B2Body_Flags.E_activeFlag != 0 }
func isBullet(b *box2d.B2Body) bool  { return b.M_flags&box2d.B2Body_Flags.E_bulletFlag != 0 }
func isStatic(b *box2d.B2Body) bool  { return b.M_type == box2d.B2BodyType.B2_staticBody }
func isDynamic(b *box2d.B2Body) bool { return b.M_type == box2d.B2BodyType.B2_dynamicBody }
func isMoving(b *box2d.B2Body) bool  { return isAwake(b) && !isStatic(b) }
func inIsland(b *box2d.B2Body) bool  { return b.M_flags&box2d.B2Body_Flags.E_islandFlag != 0 }
func joinIsland(b *box2d.B2Body)     { b.M_flags |= box2d.B2Body_Flags.E_islandFlag }
func leaveIsland(b *box2d.B2Body)    { b.M_flags &^= box2d.B2Body_Flags.E_islandFlag }

// sweepProxies makes the broad phase cover the ground that b crossed in this step.
func (w *World) sweepProxies(b *box2d.B2Body) {
	path, from := &b.M_sweep, b.M_xf
	if math.Float64bits(path.A0) != math.Float64bits(path.A) {
		from.Q = solver.Rotation(path.A0)
	}
	from.P = box2d.B2Vec2Sub(path.C0, box2d.B2RotVec2Mul(from.Q, path.LocalCenter))
	w.moveProxies(b, from)
}

// Teleport is the port's SetTransform.
func (w *World) Teleport(b *box2d.B2Body, position box2d.B2Vec2, angle float64) {
	b.M_xf = box2d.B2Transform{P: position, Q: solver.Rotation(angle)}
	center := box2d.B2TransformVec2Mul(b.M_xf, b.M_sweep.LocalCenter)
	b.M_sweep.C0, b.M_sweep.C, b.M_sweep.A0, b.M_sweep.A = center, center, angle, angle
	w.CollectMoves()
	w.moveProxies(b, b.M_xf)
}

func (w *World) moveProxies(b *box2d.B2Body, from box2d.B2Transform) {
	displacement := box2d.B2Vec2Sub(b.M_xf.P, from.P)
	for f := b.M_fixtureList; f != nil; f = f.M_next {
		shape := ShapeOf(f)
		for i := range f.M_proxyCount {
			proxy := &f.M_proxies[i]
			proxy.Aabb = union(shape.Bounds(from, i), shape.Bounds(b.M_xf, i))
			w.moveProxy(proxy.ProxyId, proxy.Aabb, displacement)
		}
	}
}
