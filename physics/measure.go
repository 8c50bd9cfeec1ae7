package physics

import (
	"cmp"
	"errors"

	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/physics/internal/assertion"
	"github.com/gamehost/gamehost/physics/internal/stepper"
)

var errNoArea = errors.New("the polygon has no area, so it cannot have mass; is its width or height zero or negative?")

// Contains reports whether the shape, placed at a pose, covers a point. A line never does.
func (s *Shape) Contains(at Pose, point Vec) (bool, error) {
	if err := cmp.Or(at.check(), finite("the point", point.X, point.Y)); err != nil {
		return false, err
	}
	return s.raw.TestPoint(at.raw(), point.raw()), nil
}

// Bounds returns the box around one child of the shape, placed at a pose.
func (s *Shape) Bounds(at Pose, child int) (Box, error) {
	if err := cmp.Or(at.check(), s.checkChild(child)); err != nil {
		return Box{}, err
	}
	return boxOf(s.raw.Bounds(at.raw(), child)), nil
}

// Ray runs from one point towards another, for MaxFraction times the distance between them.
type Ray struct {
	From, To    Vec
	MaxFraction float64
}

func (r Ray) check() error {
	return cmp.Or(finite("the ray", r.From.X, r.From.Y, r.To.X, r.To.Y), notNaN("the ray's fraction", r.MaxFraction))
}

// Hit is where a ray enters a shape.
type Hit struct {
	Point, Normal Vec
	Fraction      float64
}

// RayCast finds where a ray enters one child of the shape, placed at a pose.
func (s *Shape) RayCast(ray Ray, at Pose, child int) (hit Hit, ok bool, err error) {
	if err := cmp.Or(ray.check(), at.check(), s.checkChild(child)); err != nil {
		return Hit{}, false, err
	}
	hit, ok = cast(s.raw, ray, at.raw(), child)
	return hit, ok, nil
}

func cast(s *stepper.Shape, ray Ray, at box2d.B2Transform, child int) (hit Hit, ok bool) {
	input := box2d.B2RayCastInput{P1: ray.From.raw(), P2: ray.To.raw(), MaxFraction: ray.MaxFraction}
	var output box2d.B2RayCastOutput
	if !assertion.Try(func() { ok = s.Cast(&output, input, at, child) }) || !ok {
		return Hit{}, false
	}
	point := box2d.B2Vec2Add(box2d.B2Vec2MulScalar(1-output.Fraction, input.P1), box2d.B2Vec2MulScalar(output.Fraction, input.P2))
	return Hit{Point: Vec(point), Normal: Vec(output.Normal), Fraction: output.Fraction}, true
}

// Mass returns what the shape weighs at a density, in kilograms a square meter.
func (s *Shape) Mass(density float64) (Mass, error) {
	if err := finite("density", density); err != nil {
		return Mass{}, err
	}
	if s.Type() == Polygon && !s.hasArea() {
		return Mass{}, errNoArea
	}
	var data box2d.B2MassData
	s.raw.ComputeMass(&data, density)
	return Mass{Center: Vec(data.Center), Mass: data.Mass, Inertia: data.I}, nil
}

func (s *Shape) hasArea() bool {
	var data box2d.B2MassData
	return assertion.Try(func() { s.raw.ComputeMass(&data, 1) }) && data.Mass > epsilon
}

// checkSolid refuses a shape that a body of this type would have to weigh, and cannot.
func (s *Shape) checkSolid(kind BodyType, density float64) error {
	if kind == Dynamic && density > 0 && s.Type() == Polygon && !s.hasArea() {
		return errNoArea
	}
	return nil
}
