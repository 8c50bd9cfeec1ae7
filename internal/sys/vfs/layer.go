package vfs

import (
	"io"
	"path"
	"slices"
	"strings"
)

type role int

const (
	mountedLayer role = iota
	gameLayer
	saveLayer
)

// layer is one entry of the search path: the directory root of source, seen at point.
type layer struct {
	source      Source
	root, point string
	role        role
	origin      string // what getRealDirectory reports
	mountedAs   string // what unmount is called with
	keys        string // starts the keys of its files on a tape, if they may differ between runs
	archive     io.Closer
}

func (l *layer) close() {
	if l.archive != nil {
		l.archive.Close()
	}
}

func (s *state) add(l *layer, last bool) {
	if last {
		s.layers = append(s.layers, l)
	} else {
		s.layers = slices.Insert(s.layers, 0, l)
	}
}

// view is a state as one script sees it.
type view struct {
	*state
	tape *tape
}

func (f *FS) view() view { return view{f.state(), f.tape} }

func (s view) sourceOf(l *layer) Source {
	if s.tape == nil || l.keys == "" {
		return l.source
	}
	return taped{s.tape, l.source, l.keys}
}

// place is where a name of the tree was found.
type place struct {
	*layer
	name string // in the layer's source; empty for a directory that only leads to its mount point
	info Info
}

// locate looks for a clean name in one layer.
func (s view) locate(l *layer, name string) (place, bool) {
	rest, inside := within(l.point, name)
	if !inside {
		_, above := within(name, l.point)
		return place{layer: l, info: Info{Kind: Directory}}, above
	}
	name = path.Join(l.root, rest)
	info, err := s.sourceOf(l).Stat(name)
	if err != nil || s.noSymlinks && crossesLink(s.sourceOf(l), name) {
		return place{}, false
	}
	return place{l, name, info}, true
}

func crossesLink(source Source, name string) bool {
	for ; name != top; name = path.Dir(name) {
		if info, err := source.Stat(name); err == nil && info.Kind == Symlink {
			return true
		}
	}
	return false
}

// find returns the first place in the search path that has name.
func (s view) find(name string) (place, bool) {
	name, err := clean(name)
	if err != nil {
		return place{}, false
	}
	for _, l := range s.layers {
		if p, ok := s.locate(l, name); ok {
			return p, true
		}
	}
	return place{}, false
}

// list returns what one layer has in a clean directory.
func (s view) list(l *layer, dir string) []string {
	p, ok := s.locate(l, dir)
	switch {
	case !ok || p.info.Kind == Regular || p.info.Kind == Other:
		return nil
	case p.name == "":
		rest, _ := within(dir, l.point)
		next, _, _ := strings.Cut(rest, "/")
		return []string{next}
	}
	names, _ := s.sourceOf(l).List(p.name) // LÖVE lists an unreadable directory as empty
	if s.noSymlinks {
		names = slices.DeleteFunc(names, func(name string) bool { return crossesLink(s.sourceOf(l), path.Join(p.name, name)) })
	}
	return names
}
