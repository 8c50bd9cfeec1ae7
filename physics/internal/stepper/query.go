package stepper

import (
	"math"

	"github.com/ByteArena/box2d"
)

// ProxiesIn appends the children of fixtures whose padded boxes overlap box, in the order that
// Box2D finds them. The list is the caller's own, so it may change the world while going through it.
func (w *World) ProxiesIn(found []*box2d.B2FixtureProxy, box box2d.B2AABB) []*box2d.B2FixtureProxy {
	return w.appendProxies(found, w.search(box, nil))
}

// ProxiesAlong is ProxiesIn for a line segment.
func (w *World) ProxiesAlong(found []*box2d.B2FixtureProxy, from, to box2d.B2Vec2) []*box2d.B2FixtureProxy {
	across := box2d.B2Vec2Sub(to, from).Skew()
	box := union(box2d.B2AABB{LowerBound: from, UpperBound: from}, box2d.B2AABB{LowerBound: to, UpperBound: to})
	return w.appendProxies(found, w.search(box, &line{from, across, box2d.B2Vec2Abs(across)}))
}

// line has no ends. Across is at a right angle to it, and reach is that without its signs.
type line struct{ from, across, reach box2d.B2Vec2 }

// crossCount is 1 if the line crosses a box, or else 0.
func (l *line) crossCount(box *box2d.B2AABB) int {
	low, high := box.LowerBound, box.UpperBound
	return count(math.Abs(l.across.X*(l.from.X-0.5*(low.X+high.X))+l.across.Y*(l.from.Y-0.5*(low.Y+high.Y))) <=
		l.reach.X*(0.5*(high.X-low.X))+l.reach.Y*(0.5*(high.Y-low.Y)))
}

func (w *World) appendProxies(to []*box2d.B2FixtureProxy, ids []int) []*box2d.B2FixtureProxy {
	for _, id := range ids {
		to = append(to, w.proxy(id))
	}
	return to
}

// search lists the proxies that overlap a box and, unless that is nil, a line. The list holds until the next search.
// It goes through the tree by levels, so that no test waits for the one before, and yet keeps Box2D's order.
func (w *World) search(box box2d.B2AABB, along *line) []int {
	nodes, root := w.tree().M_nodes, w.tree().M_root
	if root == noNode || !overlap(&nodes[root].Aabb, &box) || along != nil && along.crossCount(&nodes[root].Aabb) == 0 {
		return nil
	}
	if len(w.levels[0]) < len(nodes) {
		w.levels = [2][]int{make([]int, len(nodes)), make([]int, len(nodes))}
	}
	level, below := w.levels[0][:1], w.levels[1]
	level[0] = root
	for range nodes[root].Height {
		found := 0
		for _, id := range level {
			node := &nodes[id]
			if node.Child1 == noNode {
				below[found] = id
				found++
				continue
			}
			first, second := &nodes[node.Child2].Aabb, &nodes[node.Child1].Aabb
			takeFirst, takeSecond := overlapCount(first, &box), overlapCount(second, &box)
			if along != nil {
				takeFirst, takeSecond = takeFirst&along.crossCount(first), takeSecond&along.crossCount(second)
			}
			below[found] = node.Child2
			below[found+takeFirst] = node.Child1
			found += takeFirst + takeSecond
		}
		level, below = below[:found], level[:cap(level)]
	}
	return level
}
