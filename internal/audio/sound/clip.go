package sound

import (
	"errors"
	"fmt"
)

// maxFrames bounds the length that a header may claim: over 50 hours at 48 kHz.
const maxFrames = 1 << 33

var errTruncated = errors.New("the file is cut short")

// Clip is a sound whose format and length are known, but which is decoded only when read.
// It never changes, so any number of goroutines may share it.
type Clip struct {
	Format
	Name   string // of the file, if there was one
	Frames int64
	// Warning, unless empty, says what is wrong with a file that plays all the same.
	Warning string

	vorbis   bool
	cutShort error                  // says that the end is missing; nil if not
	pcm      []byte                 // the samples, when they need no decoding
	open     func() (stream, error) // otherwise
}

// stream is a decoder for one kind of file.
type stream interface {
	// next decodes some more frames, which are valid until the next call, or returns io.EOF.
	next() ([]byte, error)
	// seek moves to that frame or an earlier one, and says which.
	seek(frame int64) (int64, error)
}

// Open checks a file's structure and returns its Clip, which keeps data. The error names the file.
func Open(name string, data []byte) (*Clip, error) {
	clip, err := parse(name, data)
	if err != nil {
		return nil, decodeError(name, err)
	}
	clip.Name = name
	if clip.cutShort != nil {
		clip.Warning = fmt.Sprintf("%s plays only in part, because %v", name, clip.cutShort)
	}
	return clip, nil
}

// Seconds is the clip's length.
func (c *Clip) Seconds() float64 { return float64(c.Frames) / float64(c.Rate) }

func decodeError(name string, cause error) error {
	return fmt.Errorf("Could not decode %s: %w", name, cause)
}

// catchPanic is deferred around the decoding libraries, which index out of range on some damaged files.
func catchPanic(err *error) {
	if recover() != nil {
		*err = errors.New("the file is damaged")
	}
}
