package portable

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"
)

var angles = flag.Int("angles", 200_000, "how many random angles to try")

// Recordings hold what the long way gives.
func TestShortCutsGiveTheBitsOfTheLongWay(t *testing.T) {
	random, unsure := rand.New(rand.NewPCG(1, 2)), 0
	for n := range *angles {
		x := math.Ldexp(random.Float64()-0.5, random.IntN(30)-8)
		if n%4 == 0 { // at and beside the table's entries, and halfway between
			x = float64(random.IntN(1<<random.IntN(27)))*math.Pi/turnSteps + math.Ldexp(x, -random.IntN(60))
		} else if _, sure := quickSine(x, 0); !sure {
			unsure++
		}
		i, r := reduce(x)
		if Sin(x) != sine(i, r).hi || Cos(x) != sine(i+quarterSteps, r).hi {
			t.Fatalf("the sine or cosine of %x differs", x)
		}
		const beyondOrdinary = 300
		if y := random.NormFloat64(); Atan2(y, x) != Atan2(math.Ldexp(y, beyondOrdinary), math.Ldexp(x, beyondOrdinary)) {
			t.Fatalf("the angle of %x, %x depends on its scale", x, y)
		}
	}
	if unsure > *angles/100 {
		t.Errorf("%d angles went the long way", unsure)
	}
}
