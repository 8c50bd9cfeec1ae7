package copier

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

type node struct {
	mu     sync.Mutex
	id     int
	name   string
	next   *node
	inner  *int // into another node
	list   []*node
	bytes  []byte
	byName map[string]*node
	held   any
	pair   [2]struct{ to *node }
}

type wrapper struct{ to *node }

func ours(t reflect.Type) bool { return t.PkgPath() == reflect.TypeFor[node]().PkgPath() }

// describe writes out all that root leads to, and lists the nodes.
func describe(root *node) (string, []*node) {
	var text strings.Builder
	all := []*node{root}
	number := func(n *node) int {
		if n != nil && !slices.Contains(all, n) {
			all = append(all, n)
		}
		return slices.Index(all, n)
	}
	for i := 0; i < len(all); i++ {
		n := all[i]
		fmt.Fprint(&text, n.id, n.name, number(n.next), number(n.pair[1].to), string(n.bytes), len(n.byName), number(n.byName["a"]), number(n.byName["b"]))
		if n.inner != nil {
			fmt.Fprint(&text, "inner", *n.inner)
		}
		for _, item := range n.list {
			fmt.Fprint(&text, " ", number(item))
		}
		switch held := n.held.(type) {
		case *node:
			fmt.Fprint(&text, "node", number(held))
		case wrapper:
			fmt.Fprint(&text, "wrapper", number(held.to))
		case []*node:
			fmt.Fprint(&text, "slice", number(held[0]))
		}
		text.WriteByte('\n')
	}
	return text.String(), all
}

// change is a binding: it touches its arguments, and then does anything to them.
func change(c *Copier, r *rand.Rand, root *node) {
	_, all := describe(root)
	n, other := all[r.IntN(len(all))], all[r.IntN(len(all))]
	c.Touch(n)
	if c.Touch(other); r.IntN(2) == 0 {
		other = &node{id: r.IntN(100)}
	}
	switch r.IntN(11) {
	case 0:
		n.id, n.name = r.IntN(3), fmt.Sprint(r.Int())
	case 1:
		n.next = other
	case 2:
		n.list = append(n.list, other)
	case 3:
		n.list = n.list[min(r.IntN(2), len(n.list)):]
		n.list = n.list[:len(n.list)*2/3]
	case 4:
		n.bytes = append(other.bytes[:len(other.bytes)/2], byte(r.Int()), 1, 2) //nolint:gocritic // two slices are to share an array
	case 5:
		if n.byName == nil {
			n.byName = map[string]*node{}
		}
		n.byName[string(rune('a'+r.IntN(2)))] = other
	case 6:
		delete(n.byName, "a")
	case 7:
		n.held = []any{other, wrapper{other}, []*node{other}, nil}[r.IntN(4)]
	case 8:
		n.inner = &other.id
	case 9:
		if n.inner != nil {
			*n.inner = r.IntN(3)
		}
	default:
		n.pair[1].to = other
	}
}

func TestRandomChangesAreUndoneRedoneAndJoined(t *testing.T) {
	for seed := range uint64(60) {
		c, r, root := New(ours), rand.New(rand.NewPCG(seed, 1)), &node{}
		var (
			states []string
			epochs []*Changes
		)
		for range 12 {
			state, _ := describe(root)
			for range 12 {
				change(c, r, root)
			}
			states, epochs = append(states, state), append(epochs, c.Cut())
		}
		last, _ := describe(root)
		states = append(states, last)
		epochs[4].Absorb(epochs[5])
		states, epochs = slices.Delete(states, 5, 6), slices.Delete(epochs, 5, 6)
		expect := func(i int) {
			t.Helper()
			if got, _ := describe(root); got != states[i] {
				t.Fatalf("seed %d, state %d:\n%s\nwant\n%s", seed, i, got, states[i])
			}
		}
		for i, epoch := range slices.Backward(epochs) {
			epoch.Swap()
			expect(i)
		}
		if seed%20 == 0 {
			runtime.GC()
		}
		for i, epoch := range epochs {
			for range 5 { // a side branch must leave the way forward as it was
				change(c, r, root)
			}
			c.Cut().Swap()
			epoch.Swap()
			expect(i + 1)
		}
	}
}

func TestTagsLocksAndForeignTypesAreLeftAlone(t *testing.T) {
	type subject struct {
		node
		cache   int   `state:"-"`
		fixed   *node `state:"ref"`
		foreign *bytes.Buffer
	}
	fixed, foreign := &node{}, &bytes.Buffer{}
	s, c := &subject{fixed: fixed, foreign: foreign}, New(ours)
	c.Touch(s)
	s.id, s.cache, s.fixed.id = 1, 2, 3
	s.foreign.WriteString("kept")
	s.fixed, s.foreign = nil, nil
	s.mu.Lock()
	c.Cut().Swap()
	if s.id != 0 || s.cache != 2 || s.fixed != fixed || fixed.id != 3 || s.foreign.String() != "kept" || s.mu.TryLock() {
		t.Errorf("got %+v", s)
	}
}

func TestOnlyTheChangedPageOfALongSliceIsKept(t *testing.T) {
	n, c := &node{bytes: make([]byte, 1<<20)}, New(ours)
	c.Touch(n)
	n.bytes[500_000] = 1
	changes := c.Cut()
	if size := changes.Bytes(); size < pageSize || size > 2*pageSize {
		t.Errorf("the change takes %d bytes", size)
	}
	if changes.Swap(); n.bytes[500_000] != 0 {
		t.Error("it was not undone")
	}
}

func TestABlockThatChangedBackStillOverrulesALaterCopyOfItsPart(t *testing.T) {
	n, c := &node{id: 1}, New(ours)
	c.Touch(n)
	n.id = 2
	c.Touch(&node{inner: &n.id})
	n.id = 1
	if c.Cut().Swap(); n.id != 1 {
		t.Errorf("id is %d", n.id)
	}
}

func TestBulkDataIsSavedOnlyWhereItIsWritten(t *testing.T) {
	type picture struct {
		pix []byte `state:"ref"`
	}
	c, p := New(ours), &picture{make([]byte, 100*pageSize+1)}
	if c.Touch(p); len(c.before.bytes) > 100 {
		t.Errorf("a touch copied %d bytes", len(c.before.bytes))
	}
	for _, at := range []int{pageSize - 1, len(p.pix) - 2} {
		c.TouchBytes(p.pix, at, at+2)
		p.pix[at], p.pix[at+1] = 1, 2
	}
	if len(c.before.bytes) > 4*pageSize {
		t.Errorf("two writes copied %d bytes", len(c.before.bytes))
	}
	if c.Cut().Swap(); slices.Max(p.pix) != 0 {
		t.Error("a write was not undone")
	}
}
