package catalogue

import (
	"strings"

	"github.com/gamehost/gamehost/internal/lua/syntax"
)

// Namer spells expressions as dotted names, seeing through aliases such as local lg = love.graphics.
type Namer struct {
	// Globals maps the globals that are aliases to what they stand for.
	Globals map[string]string
	// Libraries are the modules, beside love's, for which require "name" is spelt as the name.
	Libraries map[string]bool
	values    map[*syntax.Variable]syntax.Expr // of the locals that are given one value and no other
}

// NewNamer reads the locals of a resolved tree.
func NewNamer(tree *syntax.Function, globals map[string]string) *Namer {
	n := &Namer{Globals: globals, values: map[*syntax.Variable]syntax.Expr{}}
	syntax.Walk(tree, func(node syntax.Node) {
		switch node := node.(type) {
		case *syntax.Local:
			for i := range min(len(node.Variables), len(node.Values)) {
				n.values[node.Variables[i]] = node.Values[i]
			}
		case *syntax.Assign:
			for _, target := range node.Targets {
				if name, ok := target.(*syntax.Name); ok {
					delete(n.values, name.Variable)
				}
			}
		}
	})
	return n
}

// Value returns the one value that a local is ever given, or nil.
func (n *Namer) Value(v *syntax.Variable) syntax.Expr { return n.values[v] }

// Name returns the global, or the chain of fields from one, that e stands for, or "".
func (n *Namer) Name(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		if e.Variable != nil {
			return n.Name(n.values[e.Variable])
		}
		if alias := n.Globals[e.Name]; alias != "" {
			return alias
		}
		return e.Name
	case *syntax.Paren:
		return n.Name(e.Inner)
	case *syntax.Index:
		if key, ok := syntax.ConstantOf[string](e.Key); ok {
			if object := n.Name(e.Object); object != "" {
				return strings.TrimPrefix(object+"."+key, "_G.")
			}
		}
	case *syntax.Call:
		if len(e.Args) == 1 {
			if module, _ := syntax.ConstantOf[string](e.Args[0]); (InLove(module) || n.Libraries[module]) && n.Name(e.Callee) == "require" {
				return module
			}
		}
	}
	return ""
}

// InLove reports whether a dotted name starts at the love table.
func InLove(name string) bool { return name == "love" || strings.HasPrefix(name, "love.") }

// AdviceAt is Advice for the missing name that a line of a script spells with the given last word.
func (c *Catalogue) AdviceAt(source []byte, line int, word string, globals map[string]string) (advice string) {
	tree, err := syntax.Parse(string(source))
	if err != nil || syntax.Resolve(tree) != nil {
		return ""
	}
	namer := NewNamer(tree, globals)
	consider := func(used syntax.Expr) {
		if name := namer.Name(used); InLove(name) && lastWord(used) == word && c.Missing(name) == name && advice == "" {
			advice = c.Advice(name)
		}
	}
	syntax.Walk(tree, func(n syntax.Node) {
		switch n := n.(type) {
		case *syntax.Call:
			if n.Line == line {
				consider(n.Callee)
			}
		case *syntax.Index:
			if n.Line == line {
				consider(n.Object)
			}
		}
	})
	return advice
}

func lastWord(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.Name
	case *syntax.Index:
		word, _ := syntax.ConstantOf[string](e.Key)
		return word
	}
	return ""
}
