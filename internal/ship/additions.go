package ship

import (
	"slices"

	"github.com/gamehost/gamehost/internal/lua/syntax"
)

// additionFinder finds where a script uses what gamehost adds to LÖVE without having tested for it.
// A test for any one addition shows that the author has thought of LÖVE, and guards them all.
type additionFinder struct {
	file  string
	found func(at syntax.Node, what string)
	flags map[string]bool // the variables that hold an addition, or the result of a test for one

	draw  *syntax.Assign // that of love.draw, while its body is visited
	alpha string         // its parameter
}

// addition says what LÖVE lacks, if a node names it.
func (f additionFinder) addition(node syntax.Node) string {
	switch n := node.(type) {
	case *syntax.Index:
		switch {
		case isLove(n, "loop") || isLove(n, "net"):
			return "LÖVE has no love." + key(n)
		case f.file == "conf.lua" && (key(n) == "loop" || key(n) == "ship" || key(n) == "net"):
			return "LÖVE has no t." + key(n)
		case key(n) == "getInterpolatedTransform":
			return "LÖVE has no Body:getInterpolatedTransform"
		}
	case *syntax.Name:
		if n.Name == f.alpha {
			return "LÖVE passes no alpha to love.draw"
		}
	}
	return ""
}

func (f additionFinder) visit(node syntax.Node) {
	switch n := node.(type) {
	case *syntax.Function:
		f.block(n.Body)
		return
	case *syntax.If:
		for _, branch := range n.Branches {
			if f.tests(branch.Condition) {
				return
			}
			f.visit(branch.Condition)
			f.block(branch.Body)
		}
		f.block(n.Else)
		return
	case *syntax.Binary:
		if f.tests(n) {
			return
		}
	case *syntax.Call:
		if n.Method == "getInterpolatedTransform" {
			f.found(n, "LÖVE has no Body:getInterpolatedTransform")
		} else if callee, ok := n.Callee.(*syntax.Name); ok && callee.Name == "pcall" {
			return
		}
	case *syntax.Local:
		for i, value := range n.Values[:min(len(n.Values), len(n.Variables))] {
			f.flags[n.Variables[i].Name] = f.addition(value) == "" && f.tests(value)
		}
	case *syntax.Assign:
		if draw, ok := n.Values[0].(*syntax.Function); ok && isLove(n.Targets[0], "draw") && len(draw.Params) > 0 && !draw.Method {
			f.draw, f.alpha = n, draw.Params[0].Name
		} else if name, ok := n.Targets[0].(*syntax.Name); ok && f.addition(n.Values[0]) == "" && f.tests(n.Values[0]) {
			f.flags[name.Name] = true
		}
	case *syntax.Name:
		if what := f.addition(n); what != "" {
			f.found(f.draw, what)
		}
	case *syntax.Index:
		if what := f.addition(n); what != "" {
			f.found(n, what)
		}
	}
	syntax.Children(node, func(child *syntax.Node) { f.visit(*child) })
}

// block stops at a statement that makes the rest safe.
func (f additionFinder) block(body syntax.Block) {
	for _, statement := range body {
		if f.supplies(statement) {
			return
		}
		f.visit(statement)
	}
}

// supplies is true of "alpha = alpha or 1", and of a test for an addition that supplies it or returns.
func (f additionFinder) supplies(statement syntax.Node) bool {
	switch n := statement.(type) {
	case *syntax.Assign:
		return f.addition(n.Targets[0]) != ""
	case *syntax.Local:
		return n.Variables[0].Name == f.alpha
	case *syntax.If:
		first := n.Branches[0]
		return f.tests(first.Condition) && slices.ContainsFunc(first.Body, func(inner syntax.Node) bool {
			_, returns := inner.(*syntax.Return)
			return returns || f.supplies(inner)
		})
	}
	return false
}

// tests reports whether the truth of an expression depends on whether an addition is there.
func (f additionFinder) tests(e syntax.Expr) bool {
	switch n := e.(type) {
	case *syntax.Paren:
		return f.tests(n.Inner)
	case *syntax.Unary:
		return n.Op == "not" && f.tests(n.Operand)
	case *syntax.Binary:
		if n.Op == "and" || n.Op == "or" {
			return f.tests(n.Left) || f.tests(n.Right)
		}
		return (n.Op == "==" || n.Op == "~=") && f.tests(n.Left)
	case *syntax.Call:
		callee, ok := n.Callee.(*syntax.Name)
		return ok && callee.Name == "type" && len(n.Args) > 0 && f.tests(n.Args[0])
	case *syntax.Name:
		if f.flags[n.Name] {
			return true
		}
	}
	return f.addition(e) != ""
}

func isLove(node syntax.Node, field string) bool {
	index, ok := node.(*syntax.Index)
	if !ok {
		return false
	}
	object, ok := index.Object.(*syntax.Name)
	return ok && object.Name == "love" && key(index) == field
}

func key(index *syntax.Index) string {
	name, _ := syntax.ConstantOf[string](index.Key)
	return name
}
