package vfs

import (
	"io/fs"
	"strings"
)

// top names the root of a tree, as in io/fs.
const top = "."

// clean turns a script's file name into an io/fs path. Spare slashes are dropped; anything that could
// mean another place on some system is refused on all of them.
func clean(name string) (string, error) {
	if strings.ContainsAny(name, "\\:\x00") {
		return "", ErrBadName
	}
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '/' })
	if len(parts) == 0 {
		return top, nil
	}
	name = strings.Join(parts, "/")
	if name == top || !fs.ValidPath(name) {
		return "", ErrBadName
	}
	return name, nil
}

// within returns name relative to dir, if it is dir or lies below it.
func within(dir, name string) (string, bool) {
	switch dir {
	case top:
		return name, true
	case name:
		return top, true
	}
	return strings.CutPrefix(name, dir+"/")
}

// Extension returns what follows the last dot of name, or "" if there is no dot.
func Extension(name string) string {
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 {
		return ""
	}
	return name[dot+1:]
}
