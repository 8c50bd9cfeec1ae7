package lovemath

import (
	"github.com/gamehost/gamehost/internal/base/geom"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

// PlacementArgs reads x, y, angle, scale, origin and shear, as love.graphics.draw takes them.
func PlacementArgs(c bind.Call, i int) geom.Affine {
	const sx, sy = 3, 4
	a := [9]float32{sx: 1}
	if !c.Floats(i, a[:]) {
		for n := range a {
			a[n] = c.OptFloat(i+n, a[n])
		}
	}
	if c.Top() <= i+1 {
		return geom.Translation(a[0], a[1])
	}
	if !c.Has(i + sy) {
		a[sy] = a[sx]
	}
	return geom.Placement(a[0], a[1], a[2], a[sx], a[sy], a[5], a[6], a[7], a[8])
}

var (
	// TransformClass is Transform.
	TransformClass = bind.NewClass[*geom.Matrix]("Transform").WithState(transformState)
	// MatrixLayouts tells whether elements are given column after column.
	MatrixLayouts = bind.NewEnum("matrix layout", map[string]bool{"row": false, "column": true})
)

func openTransform(r *bind.Registry) {
	r.Module("math", bind.Functions{"newTransform": func(c bind.Call) int { return pushTransform(c, PlacementArgs(c, 1).Matrix()) }})
	TransformClass.Define(r, bind.Functions{
		"clone":                 func(c bind.Call) int { return pushTransform(c, *TransformClass.Self(c)) },
		"inverse":               func(c bind.Call) int { return pushTransform(c, TransformClass.Self(c).Inverse()) },
		"__mul":                 func(c bind.Call) int { return pushTransform(c, transformProduct(c)) },
		"isAffine2DTransform":   bind.GetBool(TransformClass, (*geom.Matrix).IsAffine),
		"getMatrix":             transformGetMatrix,
		"transformPoint":        func(c bind.Call) int { return PushTransformed(c, *TransformClass.Self(c), 2) },
		"inverseTransformPoint": func(c bind.Call) int { return PushTransformed(c, TransformClass.Self(c).Inverse(), 2) },
		"apply":                 replacingTransform(transformProduct),
		"reset":                 replacingTransform(func(bind.Call) geom.Matrix { return geom.Identity() }),
		"setTransformation":     replacingTransform(func(c bind.Call) geom.Matrix { return PlacementArgs(c, 2).Matrix() }),
		"setMatrix":             replacingTransform(transformElements),
		"translate":             extendingTransform(func(c bind.Call) geom.Affine { return geom.Translation(c.Float(2), c.Float(3)) }),
		"rotate":                extendingTransform(func(c bind.Call) geom.Affine { return geom.Rotation(c.Float(2)) }),
		"shear":                 extendingTransform(func(c bind.Call) geom.Affine { return geom.Shearing(c.Float(2), c.Float(3)) }),
		"scale":                 extendingTransform(func(c bind.Call) geom.Affine { return geom.Scaling(c.Float(2), c.OptFloat(3, c.Float(2))) }),
	})
}

func pushTransform(c bind.Call, matrix geom.Matrix) int { return TransformClass.Push(c, &matrix) }

// PushTransformed pushes the image under m of the point at i.
func PushTransformed(c bind.Call, matrix geom.Matrix, i int) int {
	t := matrix.Affine()
	return c.PushFloats(t.Apply(c.Float(i), c.Float(i+1)))
}

// replacingTransform binds a method that gives a Transform a new value and returns it.
func replacingTransform(value func(bind.Call) geom.Matrix) bind.Func {
	return func(c bind.Call) int {
		transform := TransformClass.Self(c)
		*transform = value(c)
		return c.PushValues(c.Arg(1))
	}
}

// extendingTransform binds a method that adds a step to a Transform and returns it.
func extendingTransform(step func(bind.Call) geom.Affine) bind.Func {
	return func(c bind.Call) int {
		TransformClass.Self(c).Append(step(c))
		return c.PushValues(c.Arg(1))
	}
}

func transformProduct(c bind.Call) geom.Matrix {
	return TransformClass.Self(c).Mul(TransformClass.Check(c, 2))
}

func transformGetMatrix(c bind.Call) int {
	rows := TransformClass.Self(c).Transpose()
	return c.PushFloats(rows[:]...)
}

// transformElements reads an optional layout, then 16 numbers, a table of them, or 4 tables of 4.
func transformElements(c bind.Call) geom.Matrix {
	i, byColumn := 2, false
	if c.IsText(i) {
		i, byColumn = 3, MatrixLayouts.Check(c, i)
	}
	list, inTable := vm.AsTable(c.Arg(i))
	nested := false
	if inTable {
		_, nested = vm.AsTable(list.At(1))
	}
	var matrix geom.Matrix
	for k := range matrix {
		switch {
		case nested:
			matrix[k] = float32(c.NumberAt(i, c.TableAt(i, list, k/4+1), k%4+1))
		case inTable:
			matrix[k] = float32(c.NumberAt(i, list, k+1))
		default:
			matrix[k] = c.Float(i + k)
		}
	}
	if byColumn {
		return matrix
	}
	return matrix.Transpose()
}

func transformState(matrix *geom.Matrix, part func(string, vm.Value)) {
	for _, element := range matrix {
		part("matrix", vm.Number(element))
	}
}
