package stepper

import "github.com/ByteArena/box2d"

const noNode = box2d.B2_nullNode

// moveProxy leaves the tree as the port's MoveProxy would, since its shape decides the order in which
// queries find things. It is faster, mostly because it does not call math.Min and math.Max.
func (w *World) moveProxy(id int, box box2d.B2AABB, displacement box2d.B2Vec2) {
	tree := w.tree()
	leaf := &tree.M_nodes[id]
	if contains(&leaf.Aabb, &box) {
		return
	}
	w.markMoved(id)
	leaf.Aabb = pad(box, displacement)
	if id == tree.M_root {
		return
	}

	// The leaf's branch is taken out with it, and joins it to its new sibling.
	nodes, branch := tree.M_nodes, leaf.Parent
	sibling, above := nodes[branch].Child1+nodes[branch].Child2-id, nodes[branch].Parent
	replaceChild(tree, above, branch, sibling)
	refit(tree, above)

	sibling = nearestNode(tree, leaf.Aabb)
	replaceChild(tree, nodes[sibling].Parent, sibling, branch)
	nodes[sibling].Parent = branch
	joined := &nodes[branch]
	joined.Child1, joined.Child2, joined.Height = sibling, id, nodes[sibling].Height+1
	joined.Aabb = nodes[sibling].Aabb // what the branches above know of
	refit(tree, branch)
}

// pad leaves room for a proxy to move in, and more of it ahead.
func pad(box box2d.B2AABB, displacement box2d.B2Vec2) box2d.B2AABB {
	stretch := func(lower, upper, by float64) (float64, float64) {
		lower, upper, by = lower-box2d.B2_aabbExtension, upper+box2d.B2_aabbExtension, box2d.B2_aabbMultiplier*by
		if by < 0 {
			return lower + by, upper
		}
		return lower, upper + by
	}
	box.LowerBound.X, box.UpperBound.X = stretch(box.LowerBound.X, box.UpperBound.X, displacement.X)
	box.LowerBound.Y, box.UpperBound.Y = stretch(box.LowerBound.Y, box.UpperBound.Y, displacement.Y)
	return box
}

func replaceChild(tree *box2d.B2DynamicTree, parent, old, child int) {
	tree.M_nodes[child].Parent = parent
	switch {
	case parent == noNode:
		tree.M_root = child
	case tree.M_nodes[parent].Child1 == old:
		tree.M_nodes[parent].Child1 = child
	default:
		tree.M_nodes[parent].Child2 = child
	}
}

// nearestNode finds the sibling for a box that adds least to the perimeters in the tree, by Box2D's estimate.
func nearestNode(tree *box2d.B2DynamicTree, box box2d.B2AABB) int {
	nodes, id := tree.M_nodes, tree.M_root
	own, joined := perimeter(nodes[id].Aabb), perimeter(union(nodes[id].Aabb, box))
	for nodes[id].Child1 != noNode {
		children := [2]int{nodes[id].Child1, nodes[id].Child2}
		var owns, joins, costs [2]float64
		for i := range children {
			child := &nodes[children[i]]
			owns[i], joins[i] = perimeter(child.Aabb), perimeter(union(child.Aabb, box))
			if costs[i] = joins[i]; child.Child1 != noNode {
				costs[i] -= owns[i]
			}
			costs[i] += 2 * (joined - own)
		}
		if here := 2 * joined; here < costs[0] && here < costs[1] {
			break
		}
		best := 1 - count(costs[0] < costs[1])
		id, own, joined = children[best], owns[best], joins[best]
	}
	return id
}

// refit balances a branch and those above it, and updates their boxes and heights.
func refit(tree *box2d.B2DynamicTree, id int) {
	nodes := tree.M_nodes
	for changed := true; id != noNode; id = nodes[id].Parent {
		node := &nodes[id]
		first, second := &nodes[node.Child1], &nodes[node.Child2]
		if lean := first.Height - second.Height; lean > 1 || lean < -1 {
			id, changed = tree.Balance(id), true
			node = &nodes[id]
			node.Aabb = union(nodes[node.Child1].Aabb, nodes[node.Child2].Aabb)
			node.Height = 1 + max(nodes[node.Child1].Height, nodes[node.Child2].Height)
			continue
		}
		node.Height = 1 + max(first.Height, second.Height)
		if changed {
			box := union(first.Aabb, second.Aabb)
			node.Aabb, changed = box, box != node.Aabb
		}
	}
}
