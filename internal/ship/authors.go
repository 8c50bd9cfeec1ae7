package ship

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/base/outfile"
	"github.com/gamehost/gamehost/internal/lua/syntax"
)

// This file tells the files that serve only a game's author from those that its players need. A name
// cannot, since levels/crash_test.lua may be a level. So it looks at content, and at what the scripts name.

// outputs are the kinds of file that gamehost writes and that are no use to a player.
var outputs = []outfile.Kind{outfile.Recording, outfile.TimingLog, outfile.Profile, outfile.Plot, outfile.Screenshot}

// testWords are the globals by which gamehost and busted declare a test.
var testWords = []string{"test", "describe", "it"}

var definitionsMark = regexp.MustCompile(`(?m)^\x{FEFF}?---\s*@meta\b`)

// doubt is a file that looks like the author's own.
type doubt struct {
	entry
	// reason is said when it is left out. It is empty if nobody would expect the file in a build.
	reason string
	// mayBeListed is true if the game could find the file through its folder, without naming it.
	mayBeListed bool
}

// mentions are the strings in the scripts that are shipped.
type mentions map[string]bool

// dropAuthorsFiles leaves out tests, an editor's definitions and gamehost's outputs, unless the game uses them.
func (c *collector) dropAuthorsFiles() {
	var doubts []doubt
	named := mentions{}
	for _, e := range c.entries {
		if d, doubtful := c.doubtAbout(e); doubtful {
			doubts = append(doubts, d)
		} else {
			named.add(c.game.FS, e)
		}
	}
	for {
		at := slices.IndexFunc(doubts, func(d doubt) bool { return named.file(d.name) || d.mayBeListed && named.folder(path.Dir(d.name)) })
		if at < 0 {
			break
		}
		named.add(c.game.FS, doubts[at].entry)
		doubts = slices.Delete(doubts, at, at+1)
	}
	dropped := map[string]bool{}
	for _, d := range doubts {
		if dropped[d.name] = true; d.reason != "" {
			c.warn(fmt.Sprintf("%s is left out: %s. To ship it, add the line !%s to %s", d.name, d.reason, d.name, ignoreFile))
		}
	}
	c.entries = slices.DeleteFunc(c.entries, func(e entry) bool { return dropped[e.name] })
	for _, name := range c.hidden {
		if named[name] {
			c.warn(fmt.Sprintf("a script names %s, which is left out for its dot. To ship it, add the line !%s to %s", name, name, ignoreFile))
		}
	}
}

func (c *collector) doubtAbout(e entry) (doubt, bool) {
	d := doubt{entry: e}
	if e.isDir || e.wanted || e.name == c.game.Main {
		return d, false
	}
	file, err := c.game.FS.Open(e.name)
	if err != nil {
		return d, false // packing it will fail, and say why
	}
	defer file.Close()
	head, _ := outfile.Head(file) // likewise
	if strings.HasSuffix(e.name, "_test.lua") {
		chunk, err := parseScript(c.game.FS, e)
		if chunk == nil && err == nil || chunk != nil && !declaresTests(chunk) && len(chunk.Body) > 0 {
			d.reason, d.mayBeListed = "it is named like a test, and no script names it", true
			return d, chunk != nil && !returnsValue(chunk)
		}
		return d, true
	}
	if path.Ext(e.name) == ".lua" {
		return d, definitionsMark.Match(head) && !bytes.Contains(head, []byte("\nreturn "))
	}
	for _, kind := range outputs {
		if kind.Matches(head) {
			if d.mayBeListed = kind.Name == outfile.Screenshot.Name; d.mayBeListed {
				d.reason = "it is " + kind.Name
			}
			return d, true
		}
	}
	return d, false
}

func declaresTests(chunk *syntax.Function) (declares bool) {
	syntax.Walk(chunk, func(node syntax.Node) {
		if call, ok := node.(*syntax.Call); ok && call.Method == "" {
			callee, ok := call.Callee.(*syntax.Name)
			declares = declares || ok && slices.Contains(testWords, callee.Name)
		}
	})
	return declares
}

func returnsValue(chunk *syntax.Function) bool {
	last, ok := chunk.Body[len(chunk.Body)-1].(*syntax.Return)
	return ok && len(last.Values) > 0
}

func (m mentions) add(game fs.FS, e entry) {
	if chunk, _ := parseScript(game, e); chunk != nil { // an error is reported later
		syntax.Walk(chunk, func(node syntax.Node) {
			if text, ok := syntax.ConstantOf[string](node); ok {
				m[text] = true
			}
		})
	}
}

// file reports whether a string is the file's path or module name, or the end of one.
func (m mentions) file(name string) bool {
	module := strings.TrimSuffix(name, path.Ext(name))
	spellings := []string{name}
	if ext := path.Ext(name); ext == ".lua" || ext == ".png" {
		spellings = append(spellings, module, strings.ReplaceAll(module, "/", "."))
	}
	return slices.ContainsFunc(spellings, func(text string) bool {
		base := path.Base(text)
		return m[text] || m["/"+text] || m[base] || m["/"+base] || m["."+base]
	})
}

// folder reports whether a string could list the folder, or start the name of a file in it.
func (m mentions) folder(dir string) bool {
	return dir != "." && (m[dir] || m[dir+"/"] || m[strings.ReplaceAll(dir, "/", ".")+"."])
}
