// Package storefile writes files into the archives that stores and download pages take. Their modes are given and
// not read, so that a program keeps its run bits whatever system packs it.
package storefile

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"
)

// packed is the date of every file, so that an archive can be made again byte for byte.
var packed = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// File is an entry of an archive.
type File struct {
	Name string // with slashes
	Path string // of its content
	Runs bool
}

func (f File) mode() fs.FileMode {
	if f.Runs {
		return 0o755
	}
	return 0o644
}

func (f File) copyTo(w io.Writer) error {
	file, err := os.Open(f.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

// Format writes an archive.
type Format func(w io.Writer, files []File, comment string) error

// ByName returns the format that a file's name asks for, or nil.
func ByName(name string) Format {
	switch name = strings.ToLower(name); {
	case strings.HasSuffix(name, ".zip"):
		return writeZip
	case strings.HasSuffix(name, ".tar.gz"), strings.HasSuffix(name, ".tgz"):
		return writeTarGz
	}
	return nil
}

// writeTarGz is a Format. The comment is in gzip's header.
func writeTarGz(w io.Writer, files []File, comment string) error {
	compressor := gzip.NewWriter(w)
	compressor.Comment = comment
	archive := tar.NewWriter(compressor)
	for _, f := range files {
		info, err := os.Stat(f.Path)
		if err != nil {
			return err
		}
		if err := archive.WriteHeader(&tar.Header{Name: f.Name, Mode: int64(f.mode()), Size: info.Size(), ModTime: packed}); err != nil {
			return err
		}
		if err := f.copyTo(archive); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressor.Close())
}

// writeZip is a Format.
func writeZip(w io.Writer, files []File, comment string) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: packed}
		header.SetMode(f.mode())
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if err := f.copyTo(entry); err != nil {
			return err
		}
	}
	return errors.Join(archive.SetComment(comment), archive.Close())
}
