package lint

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/syntax"
	"github.com/gamehost/gamehost/internal/tools/catalogue"
)

// globals is what the game's files do to the table of globals, and to Lua's libraries.
type globals struct {
	// set holds the globals that exist, or that some line assigns.
	set map[string]bool
	// computed is true of a game that sets globals whose names only running would tell, or that gives code
	// another environment. Any word that it has in a string, a key or a file's name may be one.
	computed bool
	words    map[string]bool
	// anyName is true if the name of such a global may come from anywhere, a data file included.
	anyName bool
	// patterns match the names that are computed in part, such as _G[name .. "Image"].
	patterns []*regexp.Regexp
	// added holds names such as math.clamp, and the whole of a library that the game replaces.
	added map[string]bool
	// open holds the libraries that may gain fields by other means than an assignment.
	open map[string]bool
}

func newGlobals(api *catalogue.Catalogue) globals {
	return globals{set: maps.Clone(api.Globals), words: map[string]bool{}, added: map[string]bool{}, open: map[string]bool{}}
}

var (
	identifier = regexp.MustCompile(`[A-Za-z_]\w*`)
	// environmentChangers run code that is not in a script, or run a script with other globals.
	environmentChangers = strings.Fields("setfenv getfenv module load loadstring loadfile dofile debug.setfenv love.filesystem.load")
	// readers do not change a table that is passed to them.
	readers = strings.Fields("pairs ipairs next type rawget tostring assert")
)

func (gl *globals) learn(s *script, n syntax.Node) {
	switch n := n.(type) {
	case *syntax.Function:
		if n == s.tree {
			gl.learnWords(strings.TrimSuffix(s.name, path.Ext(s.name)))
		}
	case *syntax.Constant:
		text, _ := n.Value.(string)
		gl.learnWords(text)
	case *syntax.Name:
		gl.learnMention(s.namer.Name(n))
	case *syntax.Index:
		gl.learnMention(s.namer.Name(n))
	case *syntax.Assign:
		for i, target := range n.Targets {
			gl.learnAssignment(s, target, n.Values[min(i, len(n.Values)-1)])
		}
	case *syntax.Call:
		callee := s.namer.Name(n.Callee)
		if callee == "rawset" && len(n.Args) > 1 && s.namer.Name(n.Args[0]) == "_G" {
			gl.learnKey(s.text(n.Args[1]))
		}
		for _, arg := range n.Args {
			if name := s.namer.Name(arg); !slices.Contains(readers, callee) {
				gl.open[name] = true
				gl.anyName = gl.anyName || name == "_G" && callee != "rawset"
			}
		}
	}
}

func (gl *globals) learnMention(name string) {
	changes := slices.Contains(environmentChangers, name)
	gl.computed, gl.anyName = gl.computed || changes || name == "_G", gl.anyName || changes
}

func (gl *globals) learnWords(text string) {
	for _, word := range identifier.FindAllString(text, -1) {
		gl.words[word] = true
	}
}

func (gl *globals) learnAssignment(s *script, target, value syntax.Expr) {
	switch target := target.(type) {
	case *syntax.Name:
		if target.Variable == nil {
			gl.set[target.Name] = true
			gl.added[target.Name] = gl.added[target.Name] || s.namer.Name(value) != target.Name
		}
	case *syntax.Index:
		owner, key := s.namer.Name(target.Object), word(target)
		if owner == "_G" {
			gl.learnKey(s.text(target.Key))
			gl.added[key] = true
		}
		gl.added[owner+"."+key], gl.added[word(target.Object)+"."+key] = true, true
		gl.open[owner] = gl.open[owner] || key == "?"
	}
}

func (gl *globals) learnKey(key string) {
	switch {
	case !strings.Contains(key, unknown):
		gl.set[key] = true
	case strings.Trim(key, unknown) == "":
		gl.anyName = true
	default:
		if pattern, err := regexp.Compile("^" + strings.ReplaceAll(regexp.QuoteMeta(key), unknown, ".*") + "$"); err == nil {
			gl.patterns = append(gl.patterns, pattern)
		}
	}
}

// isUnset reports whether a name is that of a global which nothing seems to set.
func (c *checker) isUnset(name string) bool {
	gl := &c.globals
	if name == "" || gl.set[name] || strings.Contains(name, ".") || gl.computed && gl.words[name] {
		return false
	}
	return !slices.ContainsFunc(gl.patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(name) })
}

// isNotInLibrary reports whether a name is a field that one of Lua's libraries lacks, and that the game does not add.
func (c *checker) isNotInLibrary(name string) bool {
	library, gl := c.API.LibraryOf(name), &c.globals
	if library == "" || c.API.Names[name] || c.API.Libraries[name] || gl.added[name] || gl.added[library] {
		return false
	}
	return !gl.open[library] || !gl.words[name[len(library)+1:]]
}
