package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
)

// ErrArchive marks a mount that failed because the file is not a usable archive.
var ErrArchive = errors.New("cannot mount")

// Mount shows an archive or a directory at point, ahead of the other layers unless last is set. It
// may be in the save directory, dropped on the window, or a fused game's SourceBaseDirectory.
func (f *FS) Mount(name, point string, last bool) error {
	s := f.view()
	if slices.Contains(s.dropped, name) || f.IsFused() && name == f.SourceBaseDirectory() {
		return f.MountPath(name, point, last)
	}
	l, err := s.innerLayer(name)
	if err != nil {
		return err
	}
	return f.mount(l, name, point, last)
}

// MountPath is Mount for any path on the machine.
func (f *FS) MountPath(name, point string, last bool) error {
	l, err := f.diskLayer(name)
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

// MountPoint returns where name is mounted, if it is. The top is "".
func (f *FS) MountPoint(name string) (point string, found bool) {
	s := f.state()
	i := s.mounted(name)
	if i < 0 || s.layers[i].point == top {
		return "", i >= 0
	}
	return s.layers[i].point, true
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
		return &layer{source: f.newPathSource(name), root: top, origin: name, keys: l.key + "/"}, nil
	}
	content, err := l.open()
	if err != nil {
		return nil, err
	}
	return archiveLayer(content, name)
}

// pathSource is the Source for a directory of the machine. It routes each name when it is asked, since the saves
// may lie within it, and since a game that mounted it in a replay may go on live.
type pathSource struct {
	files *FS // with no tape: the layer has its own
	dir   string
}

func (f *FS) newPathSource(dir string) pathSource {
	if absolute, err := filepath.Abs(dir); err == nil && !f.outside.Shared {
		dir = absolute
	}
	return pathSource{f.ForThread(), dir}
}

func (s pathSource) route(name string, follow bool) location {
	return s.files.route(filepath.Join(s.dir, name), follow || name == top)
}

func (s pathSource) Stat(name string) (Info, error)    { return s.route(name, false).stat() }
func (s pathSource) Open(name string) (Content, error) { return s.route(name, true).open() }

func (s pathSource) List(dir string) ([]string, error) {
	l := s.route(dir, true)
	return l.folder.List(l.name)
}

func archiveLayer(content Content, origin string) (*layer, error) {
	fsys, err := openArchive(content, content.Size())
	if err != nil {
		content.Close()
		return nil, fmt.Errorf("%w %s: %w", ErrArchive, filepath.Base(origin), err)
	}
	return &layer{source: fsSource{fsys}, root: top, origin: origin, archive: content}, nil
}
