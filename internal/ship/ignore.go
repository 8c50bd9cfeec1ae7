package ship

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/gamehost/gamehost/internal/base/textfile"
)

const ignoreFile = ".gamehostignore"

// alwaysIgnored comes before the game's own lines, which can therefore bring a file back.
var alwaysIgnored = []string{".*", "*~", "Thumbs.db", "desktop.ini"}

// windowsPath finds a backslash after a name and before another, or before a wildcard.
var windowsPath = regexp.MustCompile(`[\pL\pN]\\[\pL\pN_*]`)

// rule is a line of an ignore file, which has the syntax of .gitignore.
type rule struct {
	glob        string
	keeps       bool
	foldersOnly bool
}

type rules []rule

func readRules(game fs.FS) (rules, error) {
	var all rules
	for _, line := range alwaysIgnored {
		all = append(all, parseRule(line))
	}
	text, err := fs.ReadFile(game, ignoreFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	err = textfile.Lines(ignoreFile, bytes.NewReader(text), func(line string) error {
		r := parseRule(line)
		if !doublestar.ValidatePattern(r.glob) {
			return fmt.Errorf("%q is not a pattern; a bracket is left open, or it ends in a backslash", line)
		}
		if windowsPath.MatchString(line) { // git would take it for an escape, and the files would be shipped
			return fmt.Errorf("%s has a backslash where a folder seems to end; write / between folders", line)
		}
		all = append(all, r)
		return nil
	})
	return all, err
}

func parseRule(line string) rule {
	var r rule
	line, r.keeps = strings.CutPrefix(norm.NFC.String(line), "!")
	line, r.foldersOnly = strings.CutSuffix(line, "/")
	if !strings.Contains(line, "/") {
		line = "**/" + line
	}
	if strings.HasSuffix(line, "/**") {
		line += "/*" // what is in the folder, and not the folder itself
	}
	r.glob = strings.TrimPrefix(strings.TrimPrefix(line, "./"), "/")
	return r
}

// verdict reports what the last rule that names a path says, if any does.
func (all rules) verdict(name string, isDir bool) (keep, named bool) {
	name = norm.NFC.String(name) // macOS may store an accent apart from its letter
	for _, r := range slices.Backward(all) {
		if (isDir || !r.foldersOnly) && doublestar.MatchUnvalidated(r.glob, name) {
			return r.keeps, true
		}
	}
	return true, false
}
