package lint

import (
	"strings"

	"github.com/gamehost/gamehost/internal/lua/syntax"
)

// facts is what any one file tells about all the others.
type facts struct {
	aliases   map[string]string // globals that stand for a part of love
	defined   map[string]bool   // the dotted names that the game assigns
	members   map[string]bool   // the field names that the game assigns, in any table
	tested    map[string]bool   // the paths that the game writes, or asks about before it reads them
	protected map[string]bool   // the names of functions passed to pcall
	probes    map[string]bool   // globals and fields that hold an answer about the platform
	mentions  map[string]int    // how often each word is read as a name, field, method or string
	switches  map[string]bool   // for each global or field that is assigned, whether always to false
	// findsMore is true of a game that mounts archives or has its own module loader.
	findsMore bool
}

func newFacts() facts {
	return facts{
		aliases: map[string]string{}, defined: map[string]bool{}, members: map[string]bool{},
		tested: map[string]bool{}, protected: map[string]bool{}, probes: map[string]bool{},
		mentions: map[string]int{}, switches: map[string]bool{},
	}
}

func (c *checker) learn() {
	for _, pass := range []func(*script, syntax.Node){c.learnAliases, c.learnFrom, c.globals.learn} {
		for _, s := range c.scripts {
			if s.tree != nil {
				syntax.Walk(s.tree, func(n syntax.Node) { pass(s, n) })
			}
		}
	}
}

func (c *checker) learnAliases(s *script, n syntax.Node) {
	assign, ok := n.(*syntax.Assign)
	for i := 0; ok && i < min(len(assign.Targets), len(assign.Values)); i++ {
		global, isName := assign.Targets[i].(*syntax.Name)
		if value := s.namer.Name(assign.Values[i]); isName && global.Variable == nil && strings.Count(value, ".") == 1 && c.API.Names[value] {
			c.aliases[global.Name] = value
		}
	}
}

func (c *checker) learnFrom(s *script, n syntax.Node) {
	switch n := n.(type) {
	case *syntax.Assign:
		for i, target := range n.Targets {
			if _, isField := target.(*syntax.Index); isField {
				c.defined[s.namer.Name(target)], c.members[word(target)] = true, true
			}
			c.mentions[word(target)]-- // the walk is about to count it
			c.calls.learn(word(target), n.Values[min(i, len(n.Values)-1)])
			c.learnValue(s, word(target), n.Values[min(i, len(n.Values)-1)])
		}
	case *syntax.Local:
		for i, v := range n.Variables {
			if len(n.Values) > 0 {
				c.calls.learn(v.Name, n.Values[min(i, len(n.Values)-1)])
				c.learnValue(s, v.Name, n.Values[min(i, len(n.Values)-1)])
			}
		}
	case *syntax.Table:
		for _, field := range n.Fields {
			key, _ := syntax.ConstantOf[string](field.Key)
			c.members[key] = true
			c.mentions[key]--
			c.calls.learn(key, field.Value)
			c.learnValue(s, key, field.Value)
		}
	case *syntax.Name:
		c.mentions[n.Name]++
	case *syntax.Index:
		name := s.namer.Name(n)
		c.findsMore = c.findsMore || name == "love.filesystem.mount" || name == "package.loaders" || name == "package.searchers"
	case *syntax.Constant:
		text, _ := n.Value.(string)
		if c.mentions[text]++; strings.Contains(text, "?.lua") || strings.Contains(text, "?/init.lua") {
			c.Files.SetRequirePath(c.Files.RequirePath() + ";" + strings.Trim(strings.ReplaceAll(text, "./", ""), ";"))
		}
	case *syntax.Call:
		c.learnFromCall(s, n)
	}
}

func (c *checker) learnValue(s *script, name string, value syntax.Expr) {
	on, isConstant := syntax.ConstantOf[bool](value)
	offSoFar, seen := c.switches[name]
	c.switches[name] = isConstant && !on && (offSoFar || !seen)
	c.probes[name] = c.probes[name] || c.asksPlatform(s, value)
}

func (c *checker) learnFromCall(s *script, call *syntax.Call) {
	if c.mentions[call.Method]++; len(call.Args) == 0 {
		return
	}
	switch strings.TrimPrefix(s.namer.Name(call.Callee), "love.filesystem.") {
	case "pcall", "xpcall":
		c.protected[word(call.Args[0])] = true
	case "getInfo", "exists", "isFile", "write", "append", "newFile", "love.graphics.captureScreenshot":
		c.tested[s.text(call.Args[0])] = true
	}
	if call.Method == "encode" && len(call.Args) > 1 {
		c.tested[s.text(call.Args[1])] = true
	}
}

// word is the last name in a variable or field, or "?".
func word(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.Name
	case *syntax.Index:
		if key, ok := syntax.ConstantOf[string](e.Key); ok {
			return key
		}
	}
	return "?"
}

// unknown stands in a text for each part that only running would tell.
const unknown = "\x00"

// maxText bounds the work on a string that is doubled line after line.
const maxText = 1000

// text works out a string as far as constants allow.
func (s *script) text(e syntax.Expr) string {
	var text strings.Builder
	pending := []syntax.Expr{e}
	for steps := 0; len(pending) > 0; steps++ {
		if steps > maxText {
			return unknown
		}
		e, pending = pending[len(pending)-1], pending[:len(pending)-1]
		part, known := syntax.ConstantOf[string](e)
		if name, ok := e.(*syntax.Name); ok && s.namer.Value(name.Variable) != nil {
			pending = append(pending, s.namer.Value(name.Variable))
		} else if join, ok := e.(*syntax.Binary); ok && join.Op == ".." {
			pending = append(pending, join.Right, join.Left)
		} else if known {
			text.WriteString(part)
		} else {
			text.WriteString(unknown)
		}
	}
	return text.String()
}
