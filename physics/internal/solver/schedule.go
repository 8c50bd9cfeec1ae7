package solver

import "slices"

// schedule reorders constraints without changing the result. A constraint's level is one above
// that of the last one on any of its bodies, so those on one level share no body, and each body
// meets its constraints in the order in which they were added.
type schedule struct {
	order []int32 // the constraints, by level
	ranks []int32 // by constraint
	ends  []int32 // in order, of each variant of each level
}

// variants is how many kinds of constraint are kept apart within a level, so that branches are predictable.
const variants = 2

func (s *schedule) reset(bodies []body) {
	s.ranks = s.ranks[:0]
	for i := range bodies {
		bodies[i].level = 0
	}
}

// add places the next constraint.
func (s *schedule) add(a, b *body, variant int32) {
	level := max(a.level, b.level)
	a.level, b.level = level+1, level+1
	s.ranks = append(s.ranks, level*variants+variant)
}

func resize(list []int32, n int) []int32 { return slices.Grow(list[:0], n)[:n] }

// sort fills order and ends, by counting.
func (s *schedule) sort() {
	top := int32(-1)
	for _, rank := range s.ranks {
		top = max(top, rank)
	}
	ends := resize(s.ends, int(top+variants)/variants*variants)
	clear(ends)
	for _, rank := range s.ranks {
		ends[rank]++
	}
	before := int32(0)
	for rank, count := range ends {
		ends[rank], before = before, before+count
	}
	order := resize(s.order, len(s.ranks))
	for i, rank := range s.ranks {
		order[ends[rank]] = int32(i)
		ends[rank]++
	}
	s.order, s.ends = order, ends
}
