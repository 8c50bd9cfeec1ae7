package stepper

import (
	"math"

	"github.com/ByteArena/box2d"
)

// usualDepth is room on the stack for walking a tree; a deeper one only costs an allocation.
const usualDepth = 64

// neighbours lists the proxies whose padded boxes overlap box, in any order, until the next search.
// It goes through the tree by levels, so that no test waits for the one before.
func (w *World) neighbours(box box2d.B2AABB) []int {
	nodes, queue, found := w.tree().M_nodes, w.nodes[:0], 0
	queue = append(queue, w.tree().M_root)
	for next := 0; next < len(queue); next++ {
		id := queue[next]
		node := &nodes[id]
		if node.Child1 == noNode {
			queue[found] = id
			found++
			continue
		}
		end := len(queue)
		queue = append(queue, node.Child1, 0)
		end += overlapCount(&nodes[node.Child1].Aabb, &box)
		queue[end] = node.Child2
		queue = queue[:end+overlapCount(&nodes[node.Child2].Aabb, &box)]
	}
	w.nodes = queue
	return queue[:found]
}

// ProxiesIn appends the children of fixtures whose padded boxes overlap box, in the order that
// Box2D finds them. The list is the caller's own, so it may change the world while going through it.
func (w *World) ProxiesIn(found []*box2d.B2FixtureProxy, box box2d.B2AABB) []*box2d.B2FixtureProxy {
	return w.search(found, box, nil)
}

// ProxiesAlong is ProxiesIn for a line segment.
func (w *World) ProxiesAlong(found []*box2d.B2FixtureProxy, from, to box2d.B2Vec2) []*box2d.B2FixtureProxy {
	across := box2d.B2Vec2Sub(to, from).Skew()
	box := union(box2d.B2AABB{LowerBound: from, UpperBound: from}, box2d.B2AABB{LowerBound: to, UpperBound: to})
	return w.search(found, box, &line{from, across, box2d.B2Vec2Abs(across)})
}

// line has no ends. Across is at a right angle to it, and reach is that without its signs.
type line struct{ from, across, reach box2d.B2Vec2 }

// crossCount is 1 if the line crosses a box, or else 0.
func (l *line) crossCount(box *box2d.B2AABB) int {
	low, high := box.LowerBound, box.UpperBound
	return count(math.Abs(l.across.X*(l.from.X-0.5*(low.X+high.X))+l.across.Y*(l.from.Y-0.5*(low.Y+high.Y))) <=
		l.reach.X*(0.5*(high.X-low.X))+l.reach.Y*(0.5*(high.Y-low.Y)))
}

// search finds what overlaps a box and, unless that is nil, a line.
func (w *World) search(found []*box2d.B2FixtureProxy, box box2d.B2AABB, along *line) []*box2d.B2FixtureProxy {
	nodes, root := w.tree().M_nodes, w.tree().M_root
	if root == noNode || !overlap(&nodes[root].Aabb, &box) || along != nil && along.crossCount(&nodes[root].Aabb) == 0 {
		return found
	}
	pending := append(make([]int, 0, usualDepth), root)
	for len(pending) > 0 {
		end := len(pending) - 1
		node := &nodes[pending[end]]
		if node.Child1 == noNode {
			found, pending = append(found, node.UserData.(*box2d.B2FixtureProxy)), pending[:end]
			continue
		}
		first, second := &nodes[node.Child1].Aabb, &nodes[node.Child2].Aabb
		takeFirst, takeSecond := overlapCount(first, &box), overlapCount(second, &box)
		if along != nil {
			takeFirst, takeSecond = takeFirst&along.crossCount(first), takeSecond&along.crossCount(second)
		}
		pending = append(pending[:end], node.Child1, 0)
		pending[end+takeFirst] = node.Child2
		pending = pending[:end+takeFirst+takeSecond]
	}
	return found
}
