package render

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gamehost/gamehost/internal/audio"
	"github.com/gamehost/gamehost/internal/base/outfile"
	"github.com/gamehost/gamehost/internal/gfx/animation"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
)

// format is a kind of file that a recording can become.
type format struct {
	extension, name    string
	kind               outfile.Kind
	usualRate, maxRate float64
	still              bool // it has only the last frame
	hasSound           bool // and so needs ffmpeg
	open               func(path string, size image.Point, rate float64) (encoder, error)
}

// encoder writes one file.
type encoder interface {
	addFrame(*pixels.Image) error
	addSound([]audio.Frame) error
	finish() error
	// abandon may follow finish, or take its place.
	abandon()
}

const (
	usualVideoRate, maxVideoRate = 60, 240
	// usualGIFRate is the highest that shows the usual ticks evenly.
	usualGIFRate = 30
)

var formats = []*format{
	{".png", "a clip", outfile.Screenshot, usualVideoRate, maxVideoRate, true, false, openPNG},
	{".gif", "a GIF", outfile.GIF, usualGIFRate, animation.MaxRate, false, false, openGIF},
	{".mp4", "a video", outfile.MP4, usualVideoRate, maxVideoRate, false, true, mp4.open},
	{".webm", "a video", outfile.WebM, usualVideoRate, maxVideoRate, false, true, webm.open},
}

func formatOf(path string) (*format, error) {
	for _, f := range formats {
		if strings.EqualFold(filepath.Ext(path), f.extension) {
			return f, nil
		}
	}
	return nil, fmt.Errorf("-o is %q; expected a name that ends in .png, .gif, .mp4 or .webm", path)
}

// check finds what would keep the file from being written, before any time is spent on it.
func (f *format) check(path string) error {
	if _, err := exec.LookPath(ffmpeg); err != nil && f.hasSound {
		return fmt.Errorf("a %s file needs ffmpeg, which is not on the PATH; install it, or make a .gif", f.extension)
	}
	return f.kind.Check(path)
}

// silent is part of each encoder whose format has no sound.
type silent struct{}

func (silent) addSound([]audio.Frame) error { return errors.ErrUnsupported }

type pngEncoder struct {
	silent
	path    string
	picture *pixels.Image
}

func openPNG(path string, _ image.Point, _ float64) (encoder, error) {
	return &pngEncoder{path: path}, nil
}

func (e *pngEncoder) addFrame(picture *pixels.Image) error {
	e.picture = picture
	return nil
}

func (e *pngEncoder) finish() error {
	encoded, err := pixels.EncodeScreenshot(e.picture)
	if err != nil {
		return err
	}
	return os.WriteFile(e.path, encoded, 0o666)
}

func (*pngEncoder) abandon() {}

type gifEncoder struct {
	silent
	file   *os.File
	buffer *bufio.Writer
	writer *animation.Writer
}

func openGIF(path string, size image.Point, rate float64) (encoder, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	e := &gifEncoder{file: file, buffer: bufio.NewWriter(file)}
	e.writer, err = animation.NewWriter(e.buffer, size, rate)
	return e, err
}

func (e *gifEncoder) addFrame(picture *pixels.Image) error { return e.writer.Add(picture.Pix) }

func (e *gifEncoder) finish() error {
	return errors.Join(e.writer.Close(), e.buffer.Flush(), e.file.Close())
}

func (e *gifEncoder) abandon() { e.file.Close() }
