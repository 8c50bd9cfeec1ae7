package lovephysics

import (
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/physics"
)

var (
	shapeTypes = bind.NewEnum("shape type", map[string]physics.ShapeType{
		"circle": physics.Circle, "polygon": physics.Polygon, "edge": physics.Edge, "chain": physics.Chain,
	})
	shapeClasses = [...]*physicsClass[*physics.Shape]{
		physics.Circle:  shapeClass.subclass("CircleShape"),
		physics.Polygon: shapeClass.subclass("PolygonShape"),
		physics.Edge:    shapeClass.subclass("EdgeShape"),
		physics.Chain:   shapeClass.subclass("ChainShape"),
	}
)

func (m *Module) openShapes(r *bind.Registry) {
	type shape = physics.Shape
	r.Module("physics", bind.Functions{
		"newCircleShape":    m.physicsNewCircleShape,
		"newRectangleShape": m.physicsNewRectangleShape,
		"newPolygonShape":   m.physicsNewPolygonShape,
		"newEdgeShape":      m.physicsNewEdgeShape,
		"newChainShape":     m.physicsNewChainShape,
	})
	shapeClass.Define(r, bind.Functions{
		"getType":       bind.GetEnum(shapeClass, shapeTypes, (*shape).Type),
		"getRadius":     getScaled(m, shapeClass, perMeter, (*shape).Radius),
		"getChildCount": bind.GetNumber(shapeClass, (*shape).ChildCount),
		"testPoint":     m.shapeTestPoint,
		"rayCast":       m.shapeRayCast,
		"computeAABB":   m.shapeComputeAABB,
		"computeMass":   m.shapeComputeMass,
	})

	circle, polygon := shapeClasses[physics.Circle], shapeClasses[physics.Polygon]
	edge, chain := shapeClasses[physics.Edge], shapeClasses[physics.Chain]
	circle.Define(r, bind.Functions{
		"getPoint":  getPixels(m, circle, (*shape).Center),
		"setPoint":  setPixels(m, circle, (*shape).SetCenter),
		"setRadius": m.circleShapeSetRadius,
	})
	polygon.Define(r, bind.Functions{
		"getPoints": m.getVertices(polygon),
		"validate":  bind.GetBool(polygon, (*shape).Convex),
	})
	for _, line := range [...]*physicsClass[*shape]{edge, chain} {
		line.Define(r, bind.Functions{
			"getPoints":         m.getVertices(line),
			"getPreviousVertex": m.getGhost(line, physics.Previous),
			"setPreviousVertex": m.setGhost(line, physics.Previous),
			"getNextVertex":     m.getGhost(line, physics.Next),
			"setNextVertex":     m.setGhost(line, physics.Next),
		})
	}
	chain.Define(r, bind.Functions{
		"getVertexCount": bind.GetNumber(chain, (*shape).VertexCount),
		"getPoint":       m.chainShapeGetPoint,
		"getChildEdge":   chainShapeGetChildEdge,
	})
}

func pushShape(c bind.Call, shape *physics.Shape, err error) int {
	c.Check(err)
	return shapeClasses[shape.Type()].Push(c, shape)
}

// vertices returns the points in the arguments from i on, or in a table at i.
func (m *Module) vertices(c bind.Call, i int) []physics.Vec {
	count, number := max(c.Top()-i+1, 0), func(n int) float64 { return c.Number(i + n) }
	if c.IsTable(i) {
		list := c.Table(i)
		count, number = list.Len(), func(n int) float64 { return c.NumberAt(i, list, n+1) }
	}
	if count%2 != 0 {
		c.Errorf("Number of vertex components must be a multiple of two.")
	}
	points := make([]physics.Vec, count/2)
	for n := range points {
		points[n] = physics.Vec{X: number(2*n) / m.Meter.Pixels(), Y: number(2*n+1) / m.Meter.Pixels()}
	}
	return points
}

// childArg returns argument i, which counts a shape's children from 1, counted from 0.
func childArg(c bind.Call, i int) int { return c.OptInt(i, 1) - 1 }

func (m *Module) ray(c bind.Call, i int) physics.Ray {
	return physics.Ray{From: m.meters(c, i), To: m.meters(c, i+2), MaxFraction: c.Number(i + 4)}
}

func pushHit(c bind.Call, hit physics.Hit, ok bool) int {
	if !ok {
		return 0
	}
	return c.PushNumbers(hit.Normal.X, hit.Normal.Y, hit.Fraction)
}

func (m *Module) physicsNewCircleShape(c bind.Call) int {
	switch c.Top() {
	case 1:
		shape, err := physics.NewCircle(physics.Vec{}, m.scaled(c, perMeter, 1))
		return pushShape(c, shape, err)
	case 3:
		shape, err := physics.NewCircle(m.meters(c, 1), m.scaled(c, perMeter, 3))
		return pushShape(c, shape, err)
	}
	return c.Errorf("Incorrect number of parameters: expected (radius) or (x, y, radius)")
}

func (m *Module) physicsNewRectangleShape(c bind.Call) int {
	var center physics.Pose
	var size physics.Vec
	switch c.Top() {
	case 2:
		size = m.meters(c, 1)
	case 4, 5:
		center, size = physics.Pose{Position: m.meters(c, 1), Angle: c.OptNumber(5, 0)}, m.meters(c, 3)
	default:
		return c.Errorf("Incorrect number of parameters: expected (width, height) or (x, y, width, height [, angle])")
	}
	shape, err := physics.NewRectangle(center, size.X, size.Y)
	return pushShape(c, shape, err)
}

func (m *Module) physicsNewPolygonShape(c bind.Call) int {
	shape, err := physics.NewPolygon(m.vertices(c, 1))
	return pushShape(c, shape, err)
}

func (m *Module) physicsNewEdgeShape(c bind.Call) int {
	shape, err := physics.NewEdge(m.meters(c, 1), m.meters(c, 3))
	return pushShape(c, shape, err)
}

func (m *Module) physicsNewChainShape(c bind.Call) int {
	loop := c.Boolean(1)
	shape, err := physics.NewChain(m.vertices(c, 2), loop)
	return pushShape(c, shape, err)
}

func (m *Module) shapeTestPoint(c bind.Call) int {
	inside, err := shapeClass.Self(c).Contains(m.pose(c, 2), m.meters(c, 5))
	c.Check(err)
	return c.PushBool(inside)
}

func (m *Module) shapeRayCast(c bind.Call) int {
	hit, ok, err := shapeClass.Self(c).RayCast(m.ray(c, 2), m.pose(c, 7), childArg(c, 10))
	c.Check(err)
	return pushHit(c, hit, ok)
}

func (m *Module) shapeComputeAABB(c bind.Call) int {
	box, err := shapeClass.Self(c).Bounds(m.pose(c, 2), childArg(c, 5))
	c.Check(err)
	return m.pushPixels(c, box.Min, box.Max)
}

func (m *Module) shapeComputeMass(c bind.Call) int {
	mass, err := shapeClass.Self(c).Mass(c.Number(2))
	c.Check(err)
	return m.pushMass(c, mass, perSquareMeter)
}

func (m *Module) circleShapeSetRadius(c bind.Call) int {
	c.Check(shapeClasses[physics.Circle].Self(c).SetRadius(m.scaled(c, perMeter, 2)))
	return 0
}

func (m *Module) getVertices(of bind.Receiver[*physics.Shape]) bind.Func {
	return func(c bind.Call) int { return m.pushVertices(c, of.Self(c)) }
}

// pushVertices is no closure, since there its loop would allocate.
func (m *Module) pushVertices(c bind.Call, shape *physics.Shape) (results int) {
	for vertex := range shape.Vertices() {
		results += m.pushPixels(c, vertex)
	}
	return results
}

func (m *Module) getGhost(of bind.Receiver[*physics.Shape], end physics.End) bind.Func {
	return func(c bind.Call) int {
		if vertex, ok := of.Self(c).Ghost(end); ok {
			return m.pushPixels(c, vertex)
		}
		return 0
	}
}

func (m *Module) setGhost(of bind.Receiver[*physics.Shape], end physics.End) bind.Func {
	return func(c bind.Call) int {
		shape := of.Self(c)
		var vertex *physics.Vec
		if c.Has(2) {
			vertex = new(m.meters(c, 2))
		}
		c.Check(shape.SetGhost(end, vertex))
		return 0
	}
}

func (m *Module) chainShapeGetPoint(c bind.Call) int {
	vertex, err := shapeClasses[physics.Chain].Self(c).Vertex(c.Int(2) - 1)
	c.Check(err)
	return m.pushPixels(c, vertex)
}

func chainShapeGetChildEdge(c bind.Call) int {
	shape, err := shapeClasses[physics.Chain].Self(c).ChildEdge(c.Int(2) - 1)
	return pushShape(c, shape, err)
}
