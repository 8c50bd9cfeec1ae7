package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/syntax"
	"github.com/gamehost/gamehost/internal/tools/catalogue"
)

// use is what is done with the value of an expression.
type use int

const (
	passed  use = iota // on, which nil survives for now
	needed             // by an operation that fails on nil
	tested             // for whether it is there
	written            // and not read
)

// minGuessed is the length below which a name is one slip away from too many others.
const minGuessed = 4

func (in *inspector) learnLocals(n syntax.Node) {
	var variables []*syntax.Variable
	switch n := n.(type) {
	case *syntax.Local:
		variables = n.Variables
		for _, v := range variables {
			in.declared[v.Name] = cmp.Or(in.declared[v.Name], n.Line)
		}
	case *syntax.Function:
		variables = n.Params
	case *syntax.GenericFor:
		variables = n.Variables
	case *syntax.NumericFor:
		variables = n.Variables
	}
	for _, v := range variables {
		in.locals[v.Name] = true
	}
}

// checkName looks for a global that nothing sets, or a field that a library lacks. It must see a node before those inside it.
func (in *inspector) checkName(n syntax.Node, g guards) {
	how := in.uses[n]
	delete(in.uses, n)
	in.noteUses(n, how)
	if name, ok := n.(*syntax.Name); ok && catalogue.PastedCharacter(name.Name) != "" {
		in.report(n, true, "%s", catalogue.PastedCharacter(name.Name))
	}
	if how == written || g.shielded {
		return
	}
	switch n := n.(type) {
	case *syntax.Name:
		if n.Variable == nil && in.isUnset(n.Name) && !slices.Contains(g.tested, n.Name) {
			in.reportUnset(n, how, g)
		}
	case *syntax.Index:
	default:
		return
	}
	if name := in.namer.Name(n); how == needed && in.isNotInLibrary(name) && !slices.Contains(g.tested, name) {
		in.reportName(n, g, name+" does not exist", in.API.Advice(name))
	}
}

// noteUses tells the expressions in a node what it does with them.
func (in *inspector) noteUses(n syntax.Node, own use) {
	note := func(how use, expressions ...syntax.Expr) {
		for _, e := range expressions {
			in.uses[e] = how
		}
	}
	switch n := n.(type) {
	case *syntax.Assign:
		note(written, n.Targets...)
	case *syntax.Index:
		note(needed, n.Object)
	case *syntax.Call:
		if note(needed, n.Callee); in.namer.Name(n.Callee) == "type" {
			note(tested, n.Args...)
		}
	case *syntax.Paren:
		note(own, n.Inner)
	case *syntax.Unary:
		if note(needed, n.Operand); n.Op == "not" {
			note(tested, n.Operand)
		}
	case *syntax.Binary:
		if note(needed, n.Left, n.Right); slices.Contains([]string{"and", "or", "==", "~="}, n.Op) {
			note(tested, n.Left, n.Right)
		}
	case *syntax.If:
		for _, branch := range n.Branches {
			note(tested, branch.Condition)
		}
	case *syntax.While:
		note(tested, n.Condition)
	case *syntax.Repeat:
		note(tested, n.Condition)
	case *syntax.NumericFor:
		note(needed, n.Values...)
	}
}

// meant returns the variable that an unset name is a slip for, or "".
func (in *inspector) meant(name string) string {
	guess, known := in.guesses[name]
	if !known && len(name) >= minGuessed && !in.locals[name] {
		guess = cmp.Or(catalogue.Nearest(name, in.locals), catalogue.Nearest(name, in.globals.set))
		if in.API.Globals[guess] && name == strings.ToUpper(name) {
			guess = "" // DEBUG is a switch
		}
		in.guesses[name] = guess
	}
	return guess
}

func (in *inspector) reportUnset(n *syntax.Name, how use, g guards) {
	advice := ""
	switch meant := in.meant(n.Name); {
	case in.API.Libraries[n.Name]:
		advice = fmt.Sprintf("write local %s = require(%q)", n.Name, n.Name)
	case in.declared[n.Name] > 0:
		advice = fmt.Sprintf("the local on line %d is not in scope here", in.declared[n.Name])
	case meant != "":
		advice = "did you mean " + meant + "?"
	}
	if how != needed && (g.doubtful || in.library || strings.HasPrefix(n.Name, "_") || how == tested && advice == "") {
		return
	}
	if how != needed || advice == "" && in.globals.anyName {
		g.doubtful, g.via = true, ""
	}
	g.doubtful = g.doubtful || advice == "" && g.conditional && in.name != in.Source.Main
	if g.doubtful && g.via == "" && in.told[n.Name] {
		return
	}
	in.told[n.Name] = true
	in.reportName(n, g, "nothing sets the global "+n.Name, advice)
}

func (in *inspector) reportName(at syntax.Node, g guards, message, advice string) {
	if advice != "" {
		message += "; " + advice
	}
	in.fault(at, g, "%s", message)
	in.findings[len(in.findings)-1].ofName = true
}
