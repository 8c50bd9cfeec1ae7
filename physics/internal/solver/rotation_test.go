package solver

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ByteArena/box2d"

	"github.com/gamehost/gamehost/internal/base/portable"
)

// The port turns a body with its own function, in joints and in times of impact.
func TestRotationMatchesThePort(t *testing.T) {
	if portable.Fuses() {
		t.Skip("this build fuses multiply and add; build with -gcflags=all=-d=fmahash=qn")
	}
	dice := rand.New(rand.NewPCG(1, 2))
	angles := []float64{0, 0x1p-27, 0.785, 1 << 29}
	for eighths := range 100 {
		angles = append(angles, float64(eighths)*math.Pi/4)
	}
	for range 100_000 {
		angles = append(angles, math.Ldexp(1+dice.Float64(), dice.IntN(70)-35))
	}
	for _, near := range angles {
		for _, angle := range []float64{near, -near, math.Nextafter(near, -1), math.Nextafter(near, math.Inf(1))} {
			got, want := Rotation(angle), box2d.MakeB2RotFromAngle(angle)
			if got != want || math.Signbit(got.S) != math.Signbit(want.S) {
				t.Fatalf("Rotation(%v) = %v, want %v", angle, got, want)
			}
		}
	}
}
