package portable

import "math"

const (
	quarterSteps = 128 // table entries for a right angle
	turnSteps    = 4 * quarterSteps
	largeAngle   = 1 << 20
)

// piParts add up to π, to 48 digits.
var piParts = [3]float64{0x1.921fb54442d18p1, 0x1.1a62633145c07p-53, -0x1.f1976b7ed8fbcp-109}

var (
	pi        = wide{piParts[0], piParts[1]}
	angleStep = pi.mul(wide{hi: 2.0 / turnSteps})

	// sines[i] is the sine of i steps.
	sines = func() (table [turnSteps]wide) {
		const half = turnSteps / 2
		for i := 1; i <= quarterSteps; i++ {
			sine := slowSin(angleStep.mul(wide{hi: float64(i)}))
			table[i], table[half-i] = sine, sine
			table[half+i], table[turnSteps-i] = sine.neg(), sine.neg()
		}
		return table
	}()
)

func slowSin(x wide) wide {
	var sum wide
	for n := terms / 2; n > 0; n-- {
		sum = wide{hi: 1}.sub(sum.mul(x).mul(x).div(wide{hi: float64(2 * n * (2*n + 1))}))
	}
	return sum.mul(x)
}

// Sin returns the sine of x. Like Cos and Tan, it loses accuracy beyond about 1e25.
func Sin(x float64) float64 {
	if x == 0 || !finite(x) {
		return math.Sin(x)
	}
	if y, sure := quickSine(x, 0); sure {
		return y
	}
	return sine(reduce(x)).hi
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	if y, sure := quickSine(x, quarterSteps); sure {
		return y
	}
	i, r := reduce(x)
	return sine(i+quarterSteps, r).hi
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if x == 0 || !finite(x) {
		return math.Tan(x)
	}
	i, r := reduce(x)
	return sine(i, r).div(sine(i+quarterSteps, r)).hi
}

// reduce splits an angle into whole steps and a remainder of at most half a step.
func reduce(x float64) (steps int, r wide) {
	for r = (wide{hi: x}); math.Abs(r.hi) > largeAngle; {
		r = r.lessPi(2 * math.Trunc(r.hi/(2*math.Pi)))
	}
	n := math.Floor(math.FMA(r.hi, turnSteps/(2*math.Pi), 0.5))
	return int(n), r.lessPi(float64(n * (2.0 / turnSteps)))
}

func (a wide) lessPi(times float64) wide {
	for _, part := range piParts {
		product := float64(times * part)
		a = a.sub(wide{hi: product}).sub(wide{hi: math.FMA(times, part, -product)})
	}
	return a
}

func sineAndCosine(steps int) (sine, cosine wide) {
	return sines[steps&(turnSteps-1)], sines[(steps+quarterSteps)&(turnSteps-1)]
}

func sine(steps int, r wide) wide {
	s, c := sineAndCosine(steps)
	square := float64(r.hi * r.hi)
	cosineTail := float64(square * polynomial(square, -1.0/720, 1.0/24, -1.0/2))
	sineTail := float64(square * r.hi * polynomial(square, -1.0/5040, 1.0/120, -1.0/6))
	return s.add(c.mul(r)).add(wide{hi: math.FMA(s.hi, cosineTail, float64(c.hi*sineTail))})
}

// quickSine is the sine of x plus some steps, with fewer digits than sine keeps. It is sure if any value within the
// error of the two would round alike, as for 99 angles in 100.
func quickSine(x float64, steps int) (y float64, sure bool) {
	// These add up to a step. The first two have 26 bits, so that their products with n are exact.
	const step1, step2, step3 = 0x1.921fb5p-7, 0x1.110b46p-33, 0x1.1a62633145c07p-61
	const toWhole = 1<<52 + 1<<51
	if math.Abs(x) > largeAngle {
		return 0, false
	}
	n := float64(x*(turnSteps/(2*math.Pi))) + toWhole - toWhole
	r := wide{hi: x - float64(n*step1)}.add(wide{float64(n * -step2), float64(n * -step3)})
	s, c := sineAndCosine(int(n) + steps)
	square, product := float64(r.hi*r.hi), float64(c.hi*r.hi)
	cosineTail := -1.0/2 + float64(square*(1.0/24-float64(square*(1.0/720))))
	sineTail := -1.0/6 + float64(square*(1.0/120-float64(square*(1.0/5040))))
	small := math.FMA(c.hi, r.hi, -product) + s.lo + float64(c.hi*r.lo) + float64(c.lo*r.hi)
	sum := normal(s.hi, product)
	rest := sum.lo + small + float64(square*(float64(s.hi*cosineTail)+float64(product*sineTail)))
	margin := float64(math.Abs(sum.hi)*0x1p-62) + 0x1p-80
	y = sum.hi + (rest + margin)
	return y, y == sum.hi+(rest-margin)
}

// Atan returns the arctangent of x.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Atan2 returns the angle of the point (x, y), with the special cases of math.Atan2.
func Atan2(y, x float64) float64 {
	if x == 0 || y == 0 || !finite(x) || !finite(y) {
		return math.Atan2(y, x)
	}
	if ordinary(x) && ordinary(y) {
		return math.Copysign(angle(wide{hi: math.Abs(y)}, wide{hi: x}), y)
	}
	_, scale := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return math.Copysign(angle(wide{hi: math.Ldexp(math.Abs(y), -scale)}, wide{hi: math.Ldexp(x, -scale)}), y)
}

// ordinary numbers need no scaling: no part of a product of two of them overflows or underflows.
func ordinary(x float64) bool { return math.Abs(x) > 0x1p-100 && math.Abs(x) < 0x1p100 }

// Asin returns the arcsine of x.
func Asin(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return math.Copysign(angle(wide{hi: math.Abs(x)}, otherSide(x)), x)
}

// Acos returns the arccosine of x.
func Acos(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return angle(otherSide(x), wide{hi: x})
}

// otherSide is the square root of 1-x².
func otherSide(x float64) wide {
	square := wide{hi: 1}.sub(wide{hi: x}).mul(wide{hi: 1}.add(wide{hi: x}))
	root := wide{hi: math.Sqrt(square.hi)}
	if root.hi == 0 {
		return root
	}
	return normal(root.hi, float64(square.sub(root.mul(root)).hi/(2*root.hi)))
}

// angle requires y >= 0. It turns the point back by a rough angle, and sums a series for the rest.
func angle(y, x wide) float64 {
	width := math.Abs(x.hi)
	slope := min(y.hi, width) / max(y.hi, width)
	steps := int(math.FMA(slope, math.FMA(1-slope, 0.273, math.Pi/4)*(turnSteps/(2*math.Pi)), 0.5))
	if y.hi > width {
		steps = quarterSteps - steps
	}
	if x.hi < 0 {
		steps = 2*quarterSteps - steps
	}
	s, c := sineAndCosine(steps)
	t := y.mul(c).sub(x.mul(s)).div(x.mul(c).add(y.mul(s)))
	square := float64(t.hi * t.hi)
	tail := float64(square * t.hi * polynomial(square, 1.0/9, -1.0/7, 1.0/5, -1.0/3))
	return angleStep.mul(wide{hi: float64(steps)}).add(t).add(wide{hi: tail}).hi
}
