package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

var checkout = os.DirFS("../..")

// manual returns the README and the pages of docs, by path.
func manual(t *testing.T) map[string]string {
	names, _ := fs.Glob(checkout, "docs/*.md") // the pattern is sound
	pages := map[string]string{}
	for _, name := range append(names, "README.md") {
		text, err := fs.ReadFile(checkout, name)
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = string(text)
	}
	return pages
}

var (
	link        = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*?)\r?$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors are those that GitHub gives to a page's headings.
func anchors(page string) (all []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		all = append(all, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return all
}

func TestTheManualsLinksResolve(t *testing.T) {
	pages := manual(t)
	for name, page := range pages {
		for _, match := range link.FindAllStringSubmatch(page, -1) {
			target := name
			if match[1] != "" {
				target = path.Join(path.Dir(name), match[1])
			}
			if _, err := fs.Stat(checkout, target); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if anchor := match[2]; anchor != "" && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s: %s has no heading for #%s", name, target, anchor)
			}
		}
		if name != "README.md" && !strings.Contains(pages["README.md"], "]("+name+")") {
			t.Errorf("the README does not list %s", name)
		}
	}
}

func TestTheManualNamesEveryCommandAndFlag(t *testing.T) {
	pages, all := manual(t), ""
	for _, page := range pages {
		all += page
	}
	for _, cmd := range rootCommand().Commands() {
		if !strings.Contains(pages["docs/commands.md"], "`"+cmd.CommandPath()) {
			t.Errorf("docs/commands.md does not list %s", cmd.CommandPath())
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if flag.Shorthand == "" && !regexp.MustCompile("--"+flag.Name+"[ `]").MatchString(all) {
				t.Errorf("no page has --%s, of %s", flag.Name, cmd.CommandPath())
			}
		})
	}
}
