package vfs

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// VisibleFiles lists, in order, the files of a game that have no name with a leading dot in their path. It follows
// links as a running game does, and passes over those that lead nowhere or to a folder that they are in.
func VisibleFiles(game fs.FS) ([]string, error) {
	top, err := fs.Stat(game, ".")
	if err != nil {
		return nil, err
	}
	return appendVisible(nil, game, ".", []fs.FileInfo{top})
}

func appendVisible(names []string, game fs.FS, dir string, above []fs.FileInfo) ([]string, error) {
	entries, err := fs.ReadDir(game, dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		name := path.Join(dir, entry.Name())
		switch info, err := fs.Stat(game, name); {
		case errors.Is(err, fs.ErrPermission):
			return nil, err
		case err != nil:
		case info.Mode().IsRegular():
			names = append(names, name)
		case info.IsDir() && !slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return os.SameFile(folder, info) }):
			if names, err = appendVisible(names, game, name, append(above, info)); err != nil {
				return nil, err
			}
		}
	}
	return names, nil
}
