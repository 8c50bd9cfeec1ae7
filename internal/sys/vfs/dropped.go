package vfs

import (
	"errors"
	"io/fs"
	"slices"
)

// Drop lets the game mount a file or directory that the player dropped on its window.
func (f *FS) Drop(path string) {
	f.update(func(s *state) {
		if !slices.Contains(s.dropped, path) {
			s.dropped = append(s.dropped, path)
		}
	})
}

// DroppedFile calls Drop, and returns a closed File for the path on the disk.
func (f *FS) DroppedFile(path string) *File {
	f.Drop(path)
	return &File{f, &fileState{name: path, dropped: true}}
}

func (f *FS) openDropped(path string) (Content, error) {
	content, err := f.route(path, true).open()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, missingError{name: path}
	case err != nil:
		return nil, fileError{"open", path, err}
	}
	return content, nil
}

// droppedTarget refuses a game that is only being tried, with saves that will be thrown away.
func (f *FS) droppedTarget(path string) (l location, err error) {
	if l, err = f.route(path, true), fs.ErrPermission; f.options.Store == nil || !f.outside.MayChange() {
		err = l.prepare()
	}
	if err != nil {
		return l, fileError{"open", path, err}
	}
	return l, nil
}
