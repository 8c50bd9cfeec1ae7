package vm

import "math"

// generator is L'Ecuyer's combined Tausworthe generator of period 2^223, seeded as LuaJIT seeds it.
type generator [4]uint64

// The bits of each component.
const width0, width1, width2, width3 = 63, 58, 55, 47

// SeedRandom is math.randomseed.
func (s *State) SeedRandom(seed float64) {
	const warmUp = 10
	for i, width := range [...]int{width0, width1, width2, width3} {
		seed = float64(seed*math.Pi) + math.E
		bits := math.Float64bits(seed)
		if math.IsNaN(seed) {
			bits = math.Float64bits(math.NaN()) // processors disagree on the bits of a NaN
		}
		if least := uint64(1) << (64 - width); bits < least {
			bits += least
		}
		s.random[i] = bits
	}
	for range warmUp {
		s.random.next()
	}
}

// next returns a number in [0, 1).
func (g *generator) next() float64 {
	g[0], g[1] = tausworthe(g[0], width0, 31, 18), tausworthe(g[1], width1, 19, 28)
	g[2], g[3] = tausworthe(g[2], width2, 24, 7), tausworthe(g[3], width3, 21, 8)
	const mantissa = 1<<52 - 1
	return math.Float64frombits((g[0]^g[1]^g[2]^g[3])&mantissa|math.Float64bits(1)) - 1
}

// tausworthe advances one component, of k bits.
func tausworthe(z uint64, k, q, s uint) uint64 { return (z<<q^z)>>(k-s) ^ z>>(64-k)<<(64-k)<<s }

func mathRandom(c Call) int {
	x := c.s.random.next()
	switch c.Top() {
	case 0:
		return c.returnsNumber(x)
	case 1:
		return c.returnsNumber(math.Floor(x*c.Number(1)) + 1)
	}
	low, high := c.Number(1), c.Number(2)
	return c.returnsNumber(math.Floor(x*(high-low+1)) + low)
}

func mathRandomseed(c Call) int {
	c.s.SeedRandom(c.Number(1))
	return 0
}
