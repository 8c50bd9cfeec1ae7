package stepper

import (
	"fmt"
	"slices"

	"github.com/ByteArena/box2d"
)

// MaxContacts bounds a world's memory: n bodies made on one spot have n²/2 contacts.
const MaxContacts = 500_000

// ErrCrowded reports a world that would pass MaxContacts.
var ErrCrowded = fmt.Errorf("more than %d pairs of fixtures overlap; spread the bodies out or destroy some", MaxContacts)

// pair is two proxies, the lower in the high half, so that pairs sort as Box2D's do.
type pair uint64

func makePair(a, b int) pair       { return pair(min(a, b))<<32 | pair(max(a, b)) }
func (p pair) proxies() (a, b int) { return int(p >> 32), int(uint32(p)) }

func (w *World) tree() *box2d.B2DynamicTree { return &w.M_contactManager.M_broadPhase.M_tree }

func (w *World) proxy(id int) *box2d.B2FixtureProxy {
	return w.tree().M_nodes[id].UserData.(*box2d.B2FixtureProxy)
}

// CollectMoves empties the port's list of moved proxies into a set. That list grows until the
// next step, and is searched from end to end whenever a fixture is destroyed.
func (w *World) CollectMoves() {
	phase := &w.M_contactManager.M_broadPhase
	for _, id := range phase.M_moveBuffer[:phase.M_moveCount] {
		if id != box2d.E_nullProxy {
			w.markMoved(id)
		}
	}
	phase.M_moveCount = 0
}

func (w *World) markMoved(id int) {
	if id >= len(w.hasMoved) {
		w.hasMoved = append(w.hasMoved, make([]bool, w.tree().M_nodeCapacity-len(w.hasMoved))...)
	}
	if !w.hasMoved[id] {
		w.hasMoved[id] = true
		w.moved = append(w.moved, id)
	}
}

// findContacts makes a contact for every new overlap of a moved proxy.
func (w *World) findContacts() error {
	w.pairs = w.pairs[:0]
	for _, id := range w.moved {
		// A destroyed proxy's node is now free or a branch, unless a new proxy has taken it.
		if w.tree().M_nodes[id].Height == 0 {
			w.pairUp(id)
		}
		if len(w.pairs)+w.contactCount > MaxContacts {
			return ErrCrowded
		}
	}
	slices.Sort(w.pairs)

	// The moves are forgotten last, so that no pair is lost if the listener panics. It may also
	// mark further proxies, which are kept.
	searched := len(w.moved)
	for _, p := range w.pairs {
		idA, idB := p.proxies()
		if a, b := w.proxy(idA), w.proxy(idB); w.shouldCollide(a.Fixture, b.Fixture) {
			w.addContact(a, b)
		}
	}
	for _, id := range w.moved[:searched] {
		w.hasMoved[id] = false
	}
	w.moved = slices.Delete(w.moved, 0, searched)
	return nil
}

// pairUp lists the neighbours of a proxy that it could collide with and has no contact with yet.
func (w *World) pairUp(id int) {
	self := w.proxy(id)
	for _, otherID := range w.search(w.tree().M_nodes[id].Aabb, nil) {
		if otherID <= id && w.hasMoved[otherID] {
			continue // itself, or a pair that the other proxy lists
		}
		other := w.proxy(otherID)
		if canCollide(self.Fixture, other.Fixture) && !inContact(self, other) {
			w.pairs = append(w.pairs, makePair(id, otherID))
		}
	}
}

// canCollide applies the rules that need no search: body types, groups and categories.
func canCollide(a, b *box2d.B2Fixture) bool {
	if a.M_body == b.M_body || !isDynamic(a.M_body) && !isDynamic(b.M_body) {
		return false
	}
	if sameGroup(a, b) {
		return a.M_filter.GroupIndex > 0
	}
	return a.M_filter.MaskBits&b.M_filter.CategoryBits != 0 && b.M_filter.MaskBits&a.M_filter.CategoryBits != 0
}

func sameGroup(a, b *box2d.B2Fixture) bool {
	return a.M_filter.GroupIndex != 0 && a.M_filter.GroupIndex == b.M_filter.GroupIndex
}

// shouldCollide adds to canCollide the joints between the bodies, and the listener.
func (w *World) shouldCollide(a, b *box2d.B2Fixture) bool {
	return canCollide(a, b) && b.M_body.ShouldCollide(a.M_body) && (sameGroup(a, b) || w.listener.Allows(a, b))
}

func inContact(a, b *box2d.B2FixtureProxy) bool {
	if !isDynamic(a.Fixture.M_body) {
		a, b = b, a // a floor's list of contacts is long
	}
	for edge := a.Fixture.M_body.M_contactList; edge != nil; edge = edge.Next {
		if edge.Other != b.Fixture.M_body {
			continue
		}
		if c := edge.Contact.(*Contact); makePair(int(c.proxyA), int(c.proxyB)) == makePair(a.ProxyId, b.ProxyId) {
			return true
		}
	}
	return false
}
