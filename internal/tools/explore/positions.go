package explore

import (
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gamehost/gamehost/internal/device/input"
)

// position is a moment that some input leads to. Positions form a tree.
type position struct {
	parent *position
	events input.Script // since the parent
	tick   int64
	scene  scene

	// probed is how many keys have been tapped from here in turn.
	probed atomic.Int32

	// tries is how often it has been chosen since it last led to new code.
	tries atomic.Int32

	// changed is the variable that had a new value here. The more it goes on to have, the less that means.
	changed *variable
	// ordinal is how many values it had had by then.
	ordinal int
}

// since returns the events that lead from an ancestor to here. With nil they are all of them.
func (p *position) since(ancestor *position) input.Script {
	var parts []input.Script
	for ; p != ancestor; p = p.parent {
		parts = append(parts, p.events)
	}
	slices.Reverse(parts)
	return slices.Concat(parts...)
}

// cost ranks it for another try: the lower, the more that promises.
func (p *position) cost() int { return int(p.tries.Load()+1) * p.commonness() }

// commonness is least for the latest value of a variable that has had few.
func (p *position) commonness() int {
	if p.changed == nil {
		return 1
	}
	return p.changed.values * (1 + p.changed.values - p.ordinal)
}

// pool is positions to branch from, oldest first.
type pool []*position

// choose returns the one of least cost and then the newest, or nil.
func (p pool) choose() (best *position) {
	for _, candidate := range p {
		if best == nil || candidate.cost() <= best.cost() {
			best = candidate
		}
	}
	if best != nil {
		best.tries.Add(1)
	}
	return best
}

// unprobed returns the least common and then the newest that has had fewer than that many keys, or nil.
func (p pool) unprobed(keys int) (best *position) {
	for _, candidate := range p {
		if int(candidate.probed.Load()) < keys && (best == nil || candidate.commonness() <= best.commonness()) {
			best = candidate
		}
	}
	return best
}

// dropWorst removes the one of most cost and then the oldest.
func (p *pool) dropWorst() *position {
	worst := 0
	for i, candidate := range *p {
		if candidate.cost() > (*p)[worst].cost() {
			worst = i
		}
	}
	dropped := (*p)[worst]
	*p = slices.Delete(*p, worst, worst+1)
	return dropped
}

// codePositions are those that reached new code. All workers share them.
type codePositions struct {
	mu   sync.Mutex
	pool pool
}

func (c *codePositions) add(p *position) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pool = append(c.pool, p)
}

// choose now and then takes any, and rather an early one, since a game's first menus lead to most of it.
func (c *codePositions) choose(random *rand.Rand) *position {
	c.mu.Lock()
	defer c.mu.Unlock()
	if random.IntN(3) == 0 {
		return c.pool[random.IntN(1+random.IntN(len(c.pool)))]
	}
	return c.pool.choose()
}
