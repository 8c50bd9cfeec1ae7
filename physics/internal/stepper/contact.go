package stepper

import (
	"iter"
	"slices"

	"github.com/ByteArena/box2d"
)

// sensorReach is how near a sensor counts as touched: ten times float32's epsilon, as in LÖVE.
const sensorReach = 10 * 0x1p-23

// Contact is two children of fixtures whose padded boxes overlap. It holds in one allocation what
// the port spreads over four.
type Contact struct {
	// What a walk over many contacts looks at comes first, to share cache lines.
	edgeA, edgeB   box2d.B2ContactEdge
	bodyA, bodyB   *box2d.B2Body
	proxyA, proxyB int32
	gone           bool
	ending         bool  // the listener is being told of its end
	sensor         bool  // one of the fixtures is
	inIsland       bool  // of an impact
	impactKnown    bool  // for the bodies' present paths
	sweptAt        int32 // if so, where the world's list has it

	box2d.B2Contact
	manifold       box2d.B2Manifold
	shapeA, shapeB *Shape `state:"ref"` // reached through the fixtures too

	// Owner is for the listener's use.
	Owner any
}

// Gone reports whether the contact has left its world.
func (c *Contact) Gone() bool { return c.gone }

// GetManifold replaces the port's getter, which copies the contact.
func (c *Contact) GetManifold() *box2d.B2Manifold { return &c.manifold }

// Locate replaces the port's GetWorldManifold, which copies the contact, its fixtures, shapes and bodies.
func (c *Contact) Locate(m *box2d.B2WorldManifold) {
	m.Initialize(&c.manifold, c.bodyA.M_xf, c.shapeA.Common.M_radius, c.bodyB.M_xf, c.shapeB.Common.M_radius)
}

func (c *Contact) has(flag uint32) bool { return c.M_flags&flag != 0 }
func (c *Contact) touching() bool       { return c.has(box2d.B2Contact_Flag.E_touchingFlag) }
func (c *Contact) enabled() bool        { return c.has(box2d.B2Contact_Flag.E_enabledFlag) }

// pushes reports whether the solver must keep the two bodies apart.
func (c *Contact) pushes() bool {
	return c.touching() && c.enabled() && !c.sensor && c.manifold.PointCount > 0
}

// SetSensor says whether a fixture only notices what overlaps it.
func SetSensor(f *box2d.B2Fixture, sensor bool) {
	f.M_isSensor = sensor
	for edge := f.M_body.M_contactList; edge != nil; edge = edge.Next {
		edge.Contact.(*Contact).noteSensors()
	}
}

func (c *Contact) noteSensors() { c.sensor = c.M_fixtureA.M_isSensor || c.M_fixtureB.M_isSensor }

// ContactCount is the number of contacts, touching or not.
func (w *World) ContactCount() int { return w.contactCount }

// Contacts visits the contacts, newest first.
func (w *World) Contacts() iter.Seq[*Contact] {
	return func(yield func(*Contact) bool) {
		for _, c := range slices.Backward(w.contacts) {
			if !c.gone && !yield(c) {
				return
			}
		}
	}
}

// rank orders the shapes as the port's collision functions take them, higher first.
func rank(p *box2d.B2FixtureProxy) int {
	const circle, polygon, line = 0, 1, 2
	switch ShapeOf(p.Fixture).B2ShapeInterface.(type) {
	case *box2d.B2CircleShape:
		return circle
	case *box2d.B2PolygonShape:
		return polygon
	default:
		return line
	}
}

func (w *World) addContact(a, b *box2d.B2FixtureProxy) {
	if rank(a) < rank(b) {
		a, b = b, a
	}
	if kind := ShapeOf(b.Fixture).Common.M_type; kind == box2d.B2Shape_Type.E_edge || kind == box2d.B2Shape_Type.E_chain {
		return // two lines never collide
	}

	c := &Contact{proxyA: int32(a.ProxyId), proxyB: int32(b.ProxyId), bodyA: a.Fixture.M_body, bodyB: b.Fixture.M_body, shapeA: ShapeOf(a.Fixture), shapeB: ShapeOf(b.Fixture)}
	c.M_fixtureA, c.M_indexA = a.Fixture, a.ChildIndex
	c.M_fixtureB, c.M_indexB = b.Fixture, b.ChildIndex
	c.M_manifold = &c.manifold
	c.noteSensors()
	c.SetEnabled(true)
	c.ResetFriction()
	c.ResetRestitution()
	c.link(&c.edgeA, c.bodyA, c.bodyB)
	c.link(&c.edgeB, c.bodyB, c.bodyA)
	w.contacts = append(w.contacts, c)
	w.contactCount++
	if !c.sensor {
		c.wakeBodies()
	}
}

func (c *Contact) link(edge *box2d.B2ContactEdge, body, other *box2d.B2Body) {
	*edge = box2d.B2ContactEdge{Contact: c, Other: other, Next: body.M_contactList}
	if edge.Next != nil {
		edge.Next.Prev = edge
	}
	body.M_contactList = edge
}

func unlink(edge *box2d.B2ContactEdge, body *box2d.B2Body) {
	if edge.Next != nil {
		edge.Next.Prev = edge.Prev
	}
	if edge.Prev != nil {
		edge.Prev.Next = edge.Next
	} else {
		body.M_contactList = edge.Next
	}
	*edge = box2d.B2ContactEdge{}
}

func (c *Contact) wakeBodies() {
	Wake(c.bodyA)
	Wake(c.bodyB)
}

// EndContacts removes the contacts of a body, or if only is not nil, of that one of its fixtures.
// The listener may call it again meanwhile.
func (w *World) EndContacts(b *box2d.B2Body, only *box2d.B2Fixture) {
	var ending []*Contact
	for edge := b.M_contactList; edge != nil; edge = edge.Next {
		if c := edge.Contact.(*Contact); only == nil || only == c.M_fixtureA || only == c.M_fixtureB {
			ending = append(ending, c)
		}
	}
	for _, c := range ending {
		w.endContact(c)
	}
}

func (w *World) endContact(c *Contact) {
	defer w.removeContact(c)
	if !c.gone && !c.ending && c.touching() {
		c.ending = true
		w.listener.End(c)
	}
}

func (w *World) removeContact(c *Contact) {
	if c.gone {
		return
	}
	c.gone = true
	w.contactCount--
	unlink(&c.edgeA, c.bodyA)
	unlink(&c.edgeB, c.bodyB)
	if c.manifold.PointCount > 0 && !c.sensor {
		c.wakeBodies()
	}
}
