package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"
)

// MaxFileSize is the most that is held in memory for one file, whether read whole, unpacked from an
// archive or waiting to be saved.
const MaxFileSize = 1 << 30

// message is an error in LÖVE's words.
type message string

func (m message) Error() string { return string(m) }

// ErrBadName refuses a name that could mean a place outside the tree.
const ErrBadName = message("filename is illegal or insecure")

const (
	errNotFile    = message("not a file")
	errNotEmpty   = message("directory isn't empty")
	errTooLarge   = message("larger than the limit of 1 GiB")
	errNoIdentity = message("Could not set write directory.")
	errNotReading = message("File is not opened for reading.")
	errNotWriting = message("File is not opened for writing.")
	errReadSize   = message("Invalid read size.")
)

// missingError reports a file that does not exist, and the one that may have been meant.
type missingError struct{ name, similar string }

func (e missingError) Error() string {
	if e.similar == "" {
		return fmt.Sprintf("Could not open file %s. Does not exist.", e.name)
	}
	return fmt.Sprintf("Could not open file %s. Does not exist (%s)", e.name, CaseHint(e.similar))
}

func (missingError) Unwrap() error { return fs.ErrNotExist }

// CaseHint words the advice for a name that differs from an existing one only in case.
func CaseHint(existing string) string {
	return "there is a " + existing + "; names are case-sensitive"
}

// fileError reports a failure on a file by the name that the game used.
type fileError struct {
	verb, name string
	err        error
}

func (e fileError) Error() string {
	return fmt.Sprintf("Could not %s file %s (%s)", e.verb, e.name, cause(e.err))
}

func (e fileError) Unwrap() error { return e.err }

// cause words err without the system call and the real path that package os adds.
func cause(err error) string {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return "not found"
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err.Error()
}
