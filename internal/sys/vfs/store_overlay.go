package vfs

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"
)

// Overlay is a Store that keeps changes in memory, over saves that it only reads. Checkpoints cover it at no
// cost, and Commit makes the changes that will not be taken back in another Store.
type Overlay struct {
	base func(identity string) Source

	mu        sync.Mutex
	now       *overlayState
	committed int
}

// overlayState is never changed once published.
type overlayState struct {
	identity string
	entries  map[overlayKey]*Entry // nil for what has been removed
	size     int64
	changes  []func(Store) error // the latest
	count    int                 // of all so far
}

type overlayKey struct{ identity, name string }

// NewOverlay returns an Overlay with no changes. Base is only asked about names that the game has used, and may block.
func NewOverlay(base func(identity string) Source) *Overlay {
	return &Overlay{base: base, now: &overlayState{entries: map[overlayKey]*Entry{}}}
}

func (o *Overlay) state() *overlayState {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.now
}

func (o *Overlay) setState(s *overlayState) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.now = s
}

// Use makes the Overlay the save directory of an identity.
func (o *Overlay) Use(identity string) {
	next := *o.state()
	next.identity = identity
	o.setState(&next)
}

// Mark counts the changes so far.
func (o *Overlay) Mark() int { return o.state().count }

// Commit makes the changes up to a Mark in a Store, or with nil only lets go of them.
func (o *Overlay) Commit(mark int, to Store) (err error) {
	o.mu.Lock()
	first := o.now.count - len(o.now.changes)
	due := o.now.changes[o.committed-first : max(mark, o.committed)-first]
	o.committed += len(due)
	o.mu.Unlock()
	if to == nil || len(due) == 0 {
		return nil
	}
	err = to.Mkdir(top)
	for _, change := range due {
		err = errors.Join(err, change(to))
	}
	return err
}

func (o *Overlay) put(name string, entry *Entry, change func(Store) error) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	next, key := *o.now, overlayKey{o.now.identity, name}
	if old := next.entries[key]; old != nil {
		next.size -= int64(len(old.Data))
	}
	if entry != nil {
		if next.size += int64(len(entry.Data)); next.size > MaxFileSize {
			return errTooLarge
		}
	}
	next.entries = maps.Clone(next.entries)
	next.entries[key] = entry
	uncommitted := next.changes[len(next.changes)-(next.count-o.committed):]
	next.changes, next.count = append(slices.Clip(uncommitted), change), next.count+1
	o.now = &next
	return nil
}

// Stat implements Source.
func (o *Overlay) Stat(name string) (Info, error) {
	s := o.state()
	switch entry, changed := s.entries[overlayKey{s.identity, name}]; {
	case name == top:
		return Info{Kind: Directory}, nil
	case !changed:
		return o.base(s.identity).Stat(name)
	case entry == nil:
		return Info{}, fs.ErrNotExist
	default:
		return entry.info(), nil
	}
}

// Open implements Source.
func (o *Overlay) Open(name string) (Content, error) {
	s := o.state()
	switch entry, changed := s.entries[overlayKey{s.identity, name}]; {
	case !changed:
		return o.base(s.identity).Open(name)
	case entry == nil:
		return nil, fs.ErrNotExist
	case entry.IsDir:
		return nil, errNotFile
	default:
		return load(bytes.Clone(entry.Data)), nil
	}
}

// List implements Source.
func (o *Overlay) List(dir string) ([]string, error) {
	s := o.state()
	names, _ := o.base(s.identity).List(dir) // the directory may be a new one
	for key, entry := range s.entries {
		if key.identity == s.identity && path.Dir(key.name) == dir {
			if names = slices.DeleteFunc(names, func(name string) bool { return name == path.Base(key.name) }); entry != nil {
				names = append(names, path.Base(key.name))
			}
		}
	}
	return names, nil
}

// Replace implements Store.
func (o *Overlay) Replace(name string, data []byte) error {
	data = bytes.Clone(data)
	return o.put(name, &Entry{Name: name, Data: data}, func(to Store) error { return to.Replace(name, data) })
}

// WriteAt implements Store.
func (o *Overlay) WriteAt(name string, data []byte, offset int64) error {
	content, err := readContent(o.Open(name))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if content, err = overwrite(content, data, offset, MaxFileSize); err != nil {
		return err
	}
	data = bytes.Clone(data)
	return o.put(name, &Entry{Name: name, Data: content}, func(to Store) error { return to.WriteAt(name, data, offset) })
}

// Mkdir implements Store.
func (o *Overlay) Mkdir(name string) error {
	if info, err := o.Stat(name); err == nil && info.Kind == Regular {
		return fs.ErrExist
	} else if err == nil {
		return nil
	}
	if err := o.Mkdir(path.Dir(name)); err != nil {
		return err
	}
	return o.put(name, &Entry{Name: name, IsDir: true}, func(to Store) error { return to.Mkdir(name) })
}

// Remove implements Store.
func (o *Overlay) Remove(name string) error {
	info, err := o.Stat(name)
	switch {
	case err != nil:
		return err
	case name == top:
		return ErrBadName
	case info.Kind == Directory:
		if names, _ := o.List(name); len(names) > 0 {
			return errNotEmpty
		}
	}
	return o.put(name, nil, func(to Store) error { return to.Remove(name) })
}
