package stepper

import (
	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/prefetch"
)

// A large world does not fit in the processor's cache, and a walk over it would wait at every pointer.
// So each walk, which goes from the end of its list, asks for what it will need some places on,
// and follows one more pointer at each stage.

const (
	// stage is how many places lie between those requests.
	stage = 6
	// cached is about how many moving bodies fit in the cache anyway.
	cached = 1000
)

// outgrown reports whether asking ahead is worth its time.
func (w *World) outgrown() bool { return w.solved > cached }

// prefetchForUpdate runs ahead of updating the contact at i.
func (w *World) prefetchForUpdate(i int) {
	if i < 2*stage {
		return
	}
	prefetch.Object(w.contacts[i-2*stage])
	if c, nodes := w.contacts[i-stage], w.tree().M_nodes; !c.gone {
		prefetch.Object(&c.bodyA.M_xf)
		prefetch.Object(&c.bodyB.M_xf)
		prefetch.Object(&nodes[c.proxyA].Aabb)
		prefetch.Object(&nodes[c.proxyB].Aabb)
	}
}

// prefetchForGather runs ahead of gathering the island of the body at i.
func (w *World) prefetchForGather(i int) {
	if i < 5*stage {
		return
	}
	prefetch.Object(w.bodies[i-5*stage])
	if b := w.bodies[i-3*stage]; isMoving(b) && !inIsland(b) {
		prefetch.Object(b.M_contactList)
	}
	if b := w.bodies[i-2*stage]; isMoving(b) && !inIsland(b) && b.M_contactList != nil {
		prefetch.Object(b.M_contactList.Contact.(*Contact))
		prefetch.Object(b.M_contactList.Next)
	}
}

// prefetchForSweep runs ahead of moving the proxies of the body at i.
func (w *World) prefetchForSweep(i int) {
	if i < 4*stage {
		return
	}
	prefetch.Object(w.bodies[i-4*stage])
	if f := sweptFixture(w.bodies[i-3*stage]); f != nil {
		prefetch.Object(f)
	}
	if f := sweptFixture(w.bodies[i-2*stage]); f != nil && f.M_proxyCount > 0 {
		prefetch.Object(&f.M_proxies[0])
	}
	if f := sweptFixture(w.bodies[i-stage]); f != nil && f.M_proxyCount > 0 {
		prefetch.Object(&w.tree().M_nodes[f.M_proxies[0].ProxyId].Aabb)
	}
}

func sweptFixture(b *box2d.B2Body) *box2d.B2Fixture {
	if inIsland(b) {
		return b.M_fixtureList
	}
	return nil
}
