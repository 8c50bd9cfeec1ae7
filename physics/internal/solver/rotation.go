package solver

import (
	"math"

	"github.com/ByteArena/box2d"
)

// An eighth of a turn, in three parts whose products with a small whole number are exact.
const (
	eighthHigh   = 0x1.921fb4p-1
	eighthMiddle = 0x1.4442dp-25
	eighthLow    = 0x1.8469898cc517p-49
)

// Rotation gives the same bits as the port's B2Rot.Set, which calls math.Sin and math.Cos: it uses their
// polynomials, from Cephes. It reduces the angle once, and has no branch that depends on the quadrant.
func Rotation(angle float64) box2d.B2Rot {
	x, quadrant := math.Abs(angle), uint64(0)
	switch {
	case x < 0x1p-27:
		return box2d.B2Rot{S: angle, C: 1}
	case x < 0.785:
	case x < 1<<29:
		eighths := (int64(x*(4/math.Pi)) + 1) &^ 1
		n := float64(eighths)
		x, quadrant = x-n*eighthHigh-n*eighthMiddle-n*eighthLow, uint64(eighths>>1)
	default:
		return box2d.MakeB2RotFromAngle(angle)
	}

	xx := x * x
	odd := ((((0x1.5d8fd1fd19ccdp-33*xx-0x1.ae5e5a9291f5dp-26)*xx+0x1.71de3567d48a1p-19)*xx-0x1.a01a019bfdf03p-13)*xx+0x1.111111110f7dp-7)*xx - 0x1.5555555555548p-3
	even := ((((-0x1.8fa49a0861a9bp-37*xx+0x1.1ee9d7b4e3f05p-29)*xx-0x1.27e4f7eac4bc6p-22)*xx+0x1.a01a019c844f5p-16)*xx-0x1.6c16c16c14f91p-10)*xx + 0x1.555555555554bp-5
	sin, cos := math.Float64bits(x+x*xx*odd), math.Float64bits(1-0.5*xx+xx*xx*even)
	if quadrant&1 != 0 {
		sin, cos = cos, sin
	}
	const sign = 1 << 63
	return box2d.B2Rot{
		S: math.Float64frombits(sin ^ (quadrant<<62^math.Float64bits(angle))&sign),
		C: math.Float64frombits(cos ^ (quadrant+1)<<62&sign),
	}
}
