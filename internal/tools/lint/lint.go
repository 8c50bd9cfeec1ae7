// Package lint finds what will stop a game, by reading its Lua without running it. A fault is an
// error only where the game seems bound to meet it, and a warning where it may never do so.
package lint

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/syntax"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/internal/tools/catalogue"
)

// Finding is one fault.
type Finding struct {
	File    string
	Line    int
	Message string
	Warning bool

	via    string // the function that makes it an error by being called
	ofName bool   // whether it is about a name that only the file's user would have set
}

func (f Finding) String() string {
	if f.Warning {
		return fmt.Sprintf("%s:%d: warning: %s", f.File, f.Line, f.Message)
	}
	return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message)
}

type checker struct {
	Source  vfs.Game
	Files   *vfs.FS // over Source, with no saves
	API     *catalogue.Catalogue
	BuiltIn func(module string) bool

	main []byte // the main script
	facts
	globals       globals
	calls         callGraph
	scripts       []*script
	faultyMethods map[string]string
}

// script is one Lua file.
type script struct {
	name     string
	tree     *syntax.Function // nil if it does not compile
	library  bool
	namer    *catalogue.Namer
	loads    []load
	findings []Finding
}

// The signs of a file that somebody else wrote.
var (
	libraryFolder = regexp.MustCompile(`(?i)(^|/)(libs?|librar(y|ies)|vendor|external|third.?party|3rd.?party)/`)
	licence       = regexp.MustCompile(`Permission is (hereby )?granted|_LICENSE|Copyright`)
)

// load is a file that a script may run.
type load struct {
	file    string
	guarded bool
}

// Run returns the findings by file and line, and how many files it read.
func Run(setup game.Setup) (findings []Finding, files int, err error) {
	setup = setup.Sandboxed()
	err = game.Inspect(setup, func(blank *game.Game) error {
		api, err := catalogue.OfBlank(blank)
		if err != nil {
			return err
		}
		c := &checker{
			Source: setup.Files.Game, Files: blank.Files, API: api, BuiltIn: blank.BuiltIn,
			facts: newFacts(), globals: newGlobals(api), calls: newCallGraph(),
		}
		if err := c.readAll(); err != nil {
			return err
		}
		findings, files = c.check(), len(c.scripts)
		return nil
	})
	return findings, files, err
}

func (c *checker) readAll() error {
	names, err := Scripts(c.Source.FS)
	if err != nil {
		return err
	}
	if !slices.Contains(names, c.Source.Main) {
		names = append(names, c.Source.Main)
	}
	if c.main, err = c.Files.Read(c.Source.Main); err != nil {
		return err
	}
	for _, name := range names {
		if err := c.read(name); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) check() (findings []Finding) {
	c.learn()
	for _, s := range c.scripts {
		if s.tree != nil {
			newInspector(c, s).block(s.tree.Body, guards{})
		}
	}
	sure, possible := c.reached(false), c.reached(true)
	called := c.calls.reached(sure, c.API)
	for _, s := range c.scripts {
		for _, f := range s.findings {
			f.Warning, f.via = f.Warning && !called[f.via] || !sure[s.name], ""
			if possible[s.name] {
				findings = append(findings, f)
			} else if !f.ofName {
				f.Message += " (nothing seems to load this file)"
				findings = append(findings, f)
				break // one line is enough for a library that is not in use
			}
		}
	}
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.String(), b.String()))
	})
	return slices.Compact(findings)
}

// Scripts lists the Lua files of a game that are not hidden, in order.
func Scripts(files fs.FS) ([]string, error) {
	names, err := vfs.VisibleFiles(files)
	return slices.DeleteFunc(names, func(name string) bool { return path.Ext(name) != ".lua" }), err
}

func (c *checker) read(name string) error {
	source, err := c.Files.Read(name)
	if err != nil {
		return err
	}
	sign := licence.Find(source) // one that the main script has too is the author's own
	s := &script{name: name, library: libraryFolder.MatchString(name) || sign != nil && !bytes.Contains(c.main, sign)}
	c.scripts = append(c.scripts, s)
	if fault, ok := errors.AsType[*vm.Error](vm.Check(source, "@"+name)); ok {
		s.findings = append(s.findings, Finding{File: name, Line: max(fault.Line, 1), Message: fault.Cause.Error()})
	} else if tree, err := syntax.Parse(string(source)); err == nil && syntax.Resolve(tree) == nil {
		s.tree, s.namer = tree, catalogue.NewNamer(tree, c.aliases)
		s.namer.Libraries = c.API.Libraries
	}
	return nil
}

// reached returns the files that the game's start leads to.
func (c *checker) reached(throughGuards bool) map[string]bool {
	byName, reached := map[string]*script{}, map[string]bool{}
	for _, s := range c.scripts {
		byName[s.name] = s
	}
	for queue := []string{c.Source.Main, "conf.lua"}; len(queue) > 0; queue = queue[1:] {
		if s := byName[queue[0]]; s != nil && !reached[s.name] {
			reached[s.name] = true
			for _, l := range s.loads {
				if throughGuards || !l.guarded {
					queue = append(queue, l.file)
				}
			}
		}
	}
	return reached
}
