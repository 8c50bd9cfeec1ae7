package vfs

import (
	"bytes"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gamehost/gamehost/internal/base/memory"
)

// MemoryStore is a Store that never touches the disk. Its files may total MaxFileSize.
type MemoryStore struct {
	mu       sync.Mutex
	entries  map[string]*Entry
	size     int64
	onChange func(entry Entry, removed bool)
}

// NewMemoryStore returns an empty save directory.
func NewMemoryStore() *MemoryStore {
	s := new(MemoryStore)
	s.Fill(nil)
	return s
}

// OnChange has hook called after each change, in order, with the entry as it then is. The hook must
// not call the store, nor keep the entry's Data.
func (s *MemoryStore) OnChange(hook func(entry Entry, removed bool)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onChange = hook
}

// Fill replaces the store's content, without calling the hook. Missing parent directories are added.
func (s *MemoryStore) Fill(entries []Entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.entries, s.size = map[string]*Entry{top: {Name: top, IsDir: true}}, 0
	for _, entry := range entries {
		for dir := path.Dir(entry.Name); s.entries[dir] == nil; dir = path.Dir(dir) {
			s.entries[dir] = &Entry{Name: dir, IsDir: true, ModTime: entry.ModTime}
		}
		entry.Data = bytes.Clone(entry.Data)
		s.entries[entry.Name] = &entry
		s.size += int64(len(entry.Data))
	}
}

// Entries returns a copy of every file and directory, sorted by name.
func (s *MemoryStore) Entries() []Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all []Entry
	for _, name := range slices.Sorted(maps.Keys(s.entries)) {
		if entry := *s.entries[name]; name != top {
			entry.Data = bytes.Clone(entry.Data)
			all = append(all, entry)
		}
	}
	return all
}

// Stat implements Source.
func (s *MemoryStore) Stat(name string) (Info, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	entry := s.entries[name]
	if entry == nil {
		return Info{}, fs.ErrNotExist
	}
	return entry.info(), nil
}

// List implements Source.
func (s *MemoryStore) List(dir string) ([]string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isDir(dir) {
		return nil, fs.ErrNotExist
	}
	return children(s.entries, dir), nil
}

// children returns the last elements of those keys that lie directly in dir.
func children[V any](byName map[string]V, dir string) []string {
	var names []string
	for name := range byName {
		if rest, ok := within(dir, name); ok && rest != top && !strings.Contains(rest, "/") {
			names = append(names, rest)
		}
	}
	return names
}

// Open implements Source.
func (s *MemoryStore) Open(name string) (Content, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch entry := s.entries[name]; {
	case entry == nil:
		return nil, fs.ErrNotExist
	case entry.IsDir:
		return nil, errNotFile
	default:
		return load(bytes.Clone(entry.Data)), nil
	}
}

// Replace implements Store.
func (s *MemoryStore) Replace(name string, data []byte) error {
	return s.write(name, data, 0, false)
}

// stage only sees that there is room.
func (s *MemoryStore) stage(entry Entry) (staged, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	others := s.size
	if old := s.entries[entry.Name]; old != nil {
		others -= int64(len(old.Data))
	}
	if others+int64(len(entry.Data)) > MaxFileSize {
		return nil, errTooLarge
	}
	return nil, nil
}

// WriteAt implements Store.
func (s *MemoryStore) WriteAt(name string, data []byte, offset int64) error {
	return s.write(name, data, offset, true)
}

func (s *MemoryStore) write(name string, data []byte, offset int64, keep bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isDir(path.Dir(name)) {
		return fs.ErrNotExist
	}
	if s.isDir(name) {
		return errNotFile
	}
	var kept []byte
	others := s.size
	if old := s.entries[name]; old != nil {
		others -= int64(len(old.Data))
		if keep {
			kept = old.Data
		}
	}
	content, err := overwrite(kept, data, offset, MaxFileSize-others)
	if err != nil {
		return err
	}
	s.size = others + int64(len(content))
	s.put(Entry{Name: name, Data: content})
	return nil
}

// overwrite copies data into content at offset or AtEnd, and lets content grow up to limit.
func overwrite(content, data []byte, offset, limit int64) ([]byte, error) {
	if offset == AtEnd {
		offset = int64(len(content))
	}
	if offset > limit-int64(len(data)) {
		return content, errTooLarge
	}
	if missing := offset + int64(len(data)-len(content)); missing > 0 {
		if int64(cap(content)-len(content)) < missing {
			if err := memory.Reserve(len(content) + int(missing)); err != nil {
				return content, err
			}
		}
		content = append(content, make([]byte, missing)...)
	}
	copy(content[offset:], data)
	return content, nil
}

// Mkdir implements Store.
func (s *MemoryStore) Mkdir(name string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	dir := top
	for part := range strings.SplitSeq(name, "/") {
		dir = path.Join(dir, part)
		if entry := s.entries[dir]; entry == nil {
			s.put(Entry{Name: dir, IsDir: true})
		} else if !entry.IsDir {
			return fs.ErrExist
		}
	}
	return nil
}

// Remove implements Store.
func (s *MemoryStore) Remove(name string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	entry := s.entries[name]
	switch {
	case entry == nil:
		return fs.ErrNotExist
	case name == top:
		return ErrBadName
	case entry.IsDir && len(children(s.entries, name)) > 0:
		return errNotEmpty
	}
	delete(s.entries, name)
	s.size -= int64(len(entry.Data))
	if s.onChange != nil {
		s.onChange(*entry, true)
	}
	return nil
}

func (s *MemoryStore) isDir(name string) bool {
	entry := s.entries[name]
	return entry != nil && entry.IsDir
}

func (s *MemoryStore) put(entry Entry) {
	entry.ModTime = time.Now()
	s.entries[entry.Name] = &entry
	if s.onChange != nil {
		s.onChange(entry, false)
	}
}
