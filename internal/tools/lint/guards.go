package lint

import (
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/syntax"
	"github.com/gamehost/gamehost/internal/tools/catalogue"
)

// guards is what stands between a piece of code and a failure in it.
type guards struct {
	// shielded code runs under pcall, or only after a test of the version or platform.
	shielded bool
	// doubtful code is in a function that may never be called, or behind a setting that is never turned on.
	doubtful bool
	// conditional code runs only if a test passes, or a function other than a callback is called.
	conditional bool
	tested      []string // the globals, and their fields, that the conditions around it look at
	// via names the function around the code, if a call of that is bound to run it.
	via string
}

// platformQuestions are the starts of the names by which code asks what it is running on.
var platformQuestions = strings.Fields(`love._version love._os love.getVersion love.isVersionCompatible love.system.getOS
	love.graphics.getSupported love.graphics.getTextureTypes love.graphics.getCanvasFormats love.graphics.getImageFormats
	love.graphics.getSystemLimits love.audio.isEffectsSupported love.image.isCompressed _VERSION pcall xpcall`)

// asksPlatform reports whether the value of e depends on the version, the platform, or whether a call failed.
func (c *checker) asksPlatform(s *script, e syntax.Expr) (asks bool) {
	switch e := e.(type) {
	case *syntax.Function, *syntax.Table:
		return false
	case *syntax.Name, *syntax.Index:
		name := s.namer.Name(e)
		asks = name == "jit" || catalogue.InLove(name) && catalogue.IsRemoved(name) || c.probes[word(e)] && word(e) != "?" ||
			slices.ContainsFunc(platformQuestions, func(start string) bool { return strings.HasPrefix(name, start) })
	}
	syntax.Children(e, func(child *syntax.Node) { asks = asks || c.asksPlatform(s, *child) })
	return asks
}

// under adds a condition, whichever way it turns out.
func (in *inspector) under(g guards, condition syntax.Expr) guards {
	g.conditional, g.tested, g.via = true, slices.Clip(g.tested), ""
	g.shielded = g.shielded || in.asksPlatform(in.script, condition)
	var look func(e syntax.Expr)
	look = func(e syntax.Expr) {
		switch e := e.(type) {
		case *syntax.Unary:
			look(e.Operand)
		case *syntax.Paren:
			look(e.Inner)
		case *syntax.Binary:
			look(e.Left)
			look(e.Right)
		case *syntax.Call:
			if in.namer.Name(e.Callee) == "type" && len(e.Args) > 0 {
				look(e.Args[0])
			}
		default:
			g.doubtful = g.doubtful || in.switches[word(e)] && word(e) != "?"
			if name := in.namer.Name(e); name != "" {
				g.tested = append(g.tested, name)
				g.shielded = g.shielded || catalogue.InLove(name) && in.API.Missing(name) != ""
				g.doubtful = g.doubtful || in.isUnset(name) && in.meant(name) == "" // a switch, or an optional library
			}
		}
	}
	look(condition)
	return g
}

// testsFunction is true after a test such as "if love.filesystem.getInfo then", whose other branch is for other versions.
func (g guards) testsFunction() bool {
	return slices.ContainsFunc(g.tested, func(name string) bool {
		return catalogue.InLove(name) && strings.Count(name, ".") > 1 || name == "love.data"
	})
}

// inspector walks one script.
type inspector struct {
	*checker
	*script
	uses     map[syntax.Node]use // of the expressions that are about to be visited
	locals   map[string]bool
	declared map[string]int  // the line of the first local of each name that is not a parameter
	told     map[string]bool // the unset names that have been warned of
	guesses  map[string]string
}

func newInspector(c *checker, s *script) *inspector {
	in := &inspector{
		checker: c, script: s, uses: map[syntax.Node]use{},
		locals: map[string]bool{}, declared: map[string]int{}, told: map[string]bool{}, guesses: map[string]string{},
	}
	syntax.Walk(s.tree, in.learnLocals)
	return in
}

func (in *inspector) block(body syntax.Block, g guards) {
	for _, statement := range body {
		in.visit(statement, g)
		if early, ok := statement.(*syntax.If); ok {
			for _, branch := range early.Branches {
				if len(branch.Body) > 0 && leaves(branch.Body[len(branch.Body)-1]) {
					g = in.under(g, branch.Condition)
				}
			}
		}
	}
}

func leaves(statement syntax.Node) bool {
	switch statement.(type) {
	case *syntax.Return, *syntax.Break, *syntax.Goto:
		return true
	}
	return false
}

func (in *inspector) visit(n syntax.Node, g guards) {
	in.checkName(n, g)
	switch n := n.(type) {
	case *syntax.Function:
		in.block(n.Body, g)
		return
	case *syntax.If:
		for _, branch := range n.Branches {
			in.visit(branch.Condition, g)
			g = in.under(g, branch.Condition)
			in.block(branch.Body, g)
		}
		in.block(n.Else, g)
		return
	case *syntax.Binary:
		if n.Op == "and" || n.Op == "or" {
			in.visit(n.Left, g)
			in.visit(n.Right, in.afterLeft(n, g))
			return
		}
	case *syntax.Local:
		if n.Recursive {
			g = in.inside(g, n.Variables[0].Name, "")
		}
	case *syntax.Assign:
		if _, isFunction := n.Values[0].(*syntax.Function); isFunction && word(n.Targets[0]) != "?" {
			in.checkCallback(n)
			g = in.inside(g, word(n.Targets[0]), in.namer.Name(n.Targets[0]))
		}
	case *syntax.Table:
		in.table(n, g)
		return
	case *syntax.Index:
		in.checkUse(n.Object, g)
	case *syntax.Constant:
		if name, ok := n.Value.(string); ok && strings.HasSuffix(name, ".lua") {
			in.loads = append(in.loads, load{strings.TrimPrefix(name, "./"), g.shielded})
		}
	case *syntax.Call:
		in.checkCall(n, g)
		callee := in.namer.Name(n.Callee)
		g.shielded = g.shielded || callee == "pcall" || callee == "xpcall"
	}
	syntax.Children(n, func(child *syntax.Node) { in.visit(*child, g) })
}

func (in *inspector) table(n *syntax.Table, g guards) {
	for _, field := range n.Fields {
		if field.Key != nil {
			in.visit(field.Key, g)
		}
		key, named := syntax.ConstantOf[string](field.Key)
		if _, isFunction := field.Value.(*syntax.Function); isFunction && named {
			in.visit(field.Value, in.inside(g, key, ""))
		} else {
			in.visit(field.Value, g)
		}
	}
}

// inside enters a named function.
func (in *inspector) inside(g guards, word, fullName string) guards {
	if in.API.Callbacks[fullName] {
		return g
	}
	// A library has functions that the game has no use for. The main script's are its author's own.
	uncalled := in.mentions[word] <= 0 && !strings.HasPrefix(word, "__") && !in.API.Callbacks["love."+word]
	if g.via = ""; !g.doubtful {
		g.via = word
	}
	g.doubtful = g.doubtful || in.library || uncalled && (in.name != in.Source.Main || catalogue.InLove(fullName))
	g.shielded, g.conditional = g.shielded || in.protected[word], true
	return g
}

// afterLeft looks only at the nearest operands of a long chain, which keeps the walk linear.
func (in *inspector) afterLeft(chain *syntax.Binary, g guards) guards {
	const nearest = 8
	left := chain.Left
	for range nearest {
		inner, ok := left.(*syntax.Binary)
		if !ok || inner.Op != "and" && inner.Op != "or" {
			return in.under(g, left)
		}
		g, left = in.under(g, inner.Right), inner.Left
	}
	return g
}
