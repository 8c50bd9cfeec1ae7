package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
)

// ErrArchive marks a mount that failed because the file is not a usable archive.
var ErrArchive = errors.New("cannot mount")

// Mount shows an archive or a directory at point, ahead of the other layers unless last is set. It
// may be in the save directory, dropped on the window, or a fused game's SourceBaseDirectory.
func (f *FS) Mount(name, point string, last bool) error {
	var l *layer
	var err error
	if s := f.view(); slices.Contains(s.dropped, name) || f.IsFused() && name == f.SourceBaseDirectory() {
		l, err = f.diskLayer(name)
	} else {
		l, err = s.innerLayer(name)
	}
	if err != nil {
		return err
	}
	return f.mount(l, name, point, last)
}

// MountData is Mount for an archive in memory, which must not change. Unmount knows it by name.
func (f *FS) MountData(data []byte, name, point string, last bool) error {
	l, err := archiveLayer(load(data), name)
	if err != nil {
		return err
	}
	return f.mount(l, name, point, last)
}

func (f *FS) mount(l *layer, name, point string, last bool) (err error) {
	if l.point, err = clean(point); err != nil {
		l.close()
		return err
	}
	l.mountedAs = name
	f.update(func(s *state) {
		if s.mounted(name) < 0 {
			s.add(l, last)
		} else {
			l.close() // as in LÖVE, mounting again succeeds and changes nothing
		}
	})
	return nil
}

// Unmount undoes the Mount or MountData of name, and reports whether there was one.
func (f *FS) Unmount(name string) (found bool) {
	f.update(func(s *state) {
		i := s.mounted(name)
		if found = i >= 0; found {
			f.release(s.layers[i].archive)
			s.layers = slices.Delete(s.layers, i, i+1)
		}
	})
	return found
}

func (s *state) mounted(name string) int {
	return slices.IndexFunc(s.layers, func(l *layer) bool { return l.role == mountedLayer && l.mountedAs == name })
}

// innerLayer returns a layer for something that is in the tree already.
func (s view) innerLayer(name string) (*layer, error) {
	p, ok := s.find(name)
	if !ok {
		return nil, fs.ErrNotExist
	}
	if p.role == gameLayer || p.name == "" || p.name == top {
		return nil, fs.ErrPermission
	}
	origin := filepath.Join(p.origin, name)
	if p.info.Kind == Directory {
		return &layer{source: p.source, root: p.name, origin: origin, keys: p.keys}, nil
	}
	content, err := s.sourceOf(p.layer).Open(p.name)
	if err != nil {
		return nil, err
	}
	return archiveLayer(content, origin)
}

func (f *FS) diskLayer(name string) (*layer, error) {
	l, info, err := f.statPath(name)
	if err != nil {
		return nil, err
	}
	if info.Kind == Directory {
		return &layer{source: subfolder{l.folder, l.name}, root: top, origin: name, keys: l.key + "/"}, nil
	}
	content, err := l.open()
	if err != nil {
		return nil, err
	}
	return archiveLayer(content, name)
}

// subfolder is the Source for one directory of another.
type subfolder struct {
	source Source
	dir    string
}

func (s subfolder) Stat(name string) (Info, error)    { return s.source.Stat(path.Join(s.dir, name)) }
func (s subfolder) List(dir string) ([]string, error) { return s.source.List(path.Join(s.dir, dir)) }
func (s subfolder) Open(name string) (Content, error) { return s.source.Open(path.Join(s.dir, name)) }

func archiveLayer(content Content, origin string) (*layer, error) {
	fsys, err := openArchive(content, content.Size())
	if err != nil {
		content.Close()
		return nil, fmt.Errorf("%w %s: %w", ErrArchive, filepath.Base(origin), err)
	}
	return &layer{source: fsSource{fsys}, root: top, origin: origin, archive: content}, nil
}
