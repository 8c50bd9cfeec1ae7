package vfs

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Stat describes name; a link is described as a link.
func (f *FS) Stat(name string) (Info, bool) {
	p, ok := f.view().find(name)
	return p.info, ok
}

// Exists reports whether there is a file or directory called name.
func (f *FS) Exists(name string) bool {
	_, ok := f.Stat(name)
	return ok
}

// List returns the sorted names in dir, from all layers.
func (f *FS) List(dir string) []string {
	dir, err := clean(dir)
	if err != nil {
		return nil
	}
	s := f.view()
	var names []string
	for _, l := range s.layers {
		names = append(names, s.list(l, dir)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Open opens name for reading.
func (f *FS) Open(name string) (Content, error) {
	p, ok := f.view().find(name)
	if !ok {
		return nil, missingError{name, f.Similar(name)}
	}
	if p.info.Kind == Directory {
		return nil, fileError{"open", name, errNotFile}
	}
	content, err := f.view().sourceOf(p.layer).Open(p.name)
	if err != nil {
		return nil, fileError{"open", name, err}
	}
	return content, nil
}

// Read returns the content of name, which is the caller's to keep.
func (f *FS) Read(name string) ([]byte, error) {
	content, err := f.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := readContent(content, nil)
	if err != nil {
		return nil, fileError{"read", name, err}
	}
	return data, nil
}

// InGame reports whether name is one of the game's own files, which a replay has too.
func (f *FS) InGame(name string) bool {
	p, ok := f.view().find(name)
	return ok && p.role == gameLayer
}

// RealDirectory returns the folder or archive in which name is found.
func (f *FS) RealDirectory(name string) (string, bool) {
	p, ok := f.view().find(name)
	if !ok {
		return "", false
	}
	return filepath.ToSlash(p.origin), true
}

// Similar returns an existing name that differs from name only in case, or "".
func (f *FS) Similar(name string) string {
	if f.tape != nil { // so that the names which it passes over stay out of the recording
		return f.tape.ask(askSimilar+name, "", func() string { return f.ForThread().Similar(name) })
	}
	name, err := clean(name)
	if err != nil {
		return ""
	}
	found := ""
	for part := range strings.SplitSeq(name, "/") {
		names := f.List(found)
		i := slices.Index(names, part)
		if i < 0 {
			i = slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, part) })
		}
		if i < 0 {
			return ""
		}
		found = path.Join(found, names[i])
	}
	if found == name {
		return ""
	}
	return found
}
