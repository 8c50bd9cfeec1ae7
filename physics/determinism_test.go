package physics_test

import (
	"encoding/binary"
	"flag"
	"fmt"
	"hash/fnv"
	"testing"

	"github.com/gamehost/gamehost/internal/base/portable"
	"github.com/gamehost/gamehost/physics"
)

var moreScenes = flag.Uint64("scenes", 0, "print the digests of this many random scenes, to compare two commits by")

func needExactArithmetic(t *testing.T) {
	if portable.Fuses() {
		t.Skip("this build fuses multiply and add; build with -gcflags=all=-d=fmahash=qn")
	}
}

// A change to this hash means that recordings of games with physics no longer replay.
func TestStateIsTheSameOnEveryMachine(t *testing.T) {
	needExactArithmetic(t)
	s := heap(62)
	a, b := s.ball(0, -12), s.ball(2, -12)
	must(physics.NewWheelJoint(physics.Link{A: a, B: b, AnchorA: vec{X: 2, Y: -12}, AnchorB: vec{X: 2, Y: -12}}, vec{Y: 1}))
	s.run(t, 240)

	hash := fnv.New64a()
	check(t, binary.Write(hash, binary.LittleEndian, s.state()))
	if got, want := hash.Sum64(), uint64(0x19c44287d3de4aea); got != want {
		t.Errorf("the state hashes to %#x, want %#x", got, want)
	}
}

// So does a change to this one, which covers callbacks, queries, every joint and the signs of zeros too.
func TestRandomScenesPlayAsTheyAlwaysHave(t *testing.T) {
	needExactArithmetic(t)
	for seed := range *moreScenes {
		fmt.Printf("scene %d: %#x\n", seed, playRandomScene(seed))
	}
	var got uint64
	for seed := range uint64(40) {
		got ^= playRandomScene(seed)
	}
	if want := uint64(0x9e504bb6c513e3e4); got != want {
		t.Errorf("the scenes hash to %#x, want %#x; run with -scenes 40 here and on an older commit to see which differ", got, want)
	}
}
