package syntax

// Children calls visit with the place of each node directly inside n, in source order, so that a
// pass can read or replace it.
func Children(n Node, visit func(*Node)) {
	each := func(lists ...[]Node) {
		for _, list := range lists {
			for i := range list {
				visit(&list[i])
			}
		}
	}
	switch n := n.(type) {
	case *Index:
		visit(&n.Object)
		visit(&n.Key)
	case *Call:
		visit(&n.Callee)
		each(n.Args)
	case *Paren:
		visit(&n.Inner)
	case *Unary:
		visit(&n.Operand)
	case *Binary:
		visit(&n.Left)
		visit(&n.Right)
	case *Table:
		for i := range n.Fields {
			if n.Fields[i].Key != nil {
				visit(&n.Fields[i].Key)
			}
			visit(&n.Fields[i].Value)
		}
	case *Function:
		each(n.Body)
	case *Local:
		each(n.Values)
	case *Assign:
		each(n.Targets, n.Values)
	case *Do:
		each(n.Body)
	case *If:
		for i := range n.Branches {
			visit(&n.Branches[i].Condition)
			each(n.Branches[i].Body)
		}
		each(n.Else)
	case *While:
		visit(&n.Condition)
		each(n.Body)
	case *Repeat:
		each(n.Body)
		visit(&n.Condition)
	case *NumericFor:
		each(n.Values, n.Body)
	case *GenericFor:
		each(n.Values, n.Body)
	case *Return:
		each(n.Values)
	}
}

// Walk visits a node and all those inside it, in source order.
func Walk(n Node, visit func(Node)) {
	visit(n)
	Children(n, func(child *Node) { Walk(*child, visit) })
}
