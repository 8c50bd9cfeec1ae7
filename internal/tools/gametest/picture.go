package gametest

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gamehost/gamehost/internal/base/outfile"
	"github.com/gamehost/gamehost/internal/base/plural"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/sys/vfs"
)

// failedFolder is where failed pictures are left in a game's folder. A build leaves out names that start with a dot.
const failedFolder = ".failed"

// goldenPictures compares frames with a game's golden pictures, for all of its tests.
type goldenPictures struct {
	game    vfs.Game
	update  bool
	mu      sync.Mutex      // since tests run side by side
	settled map[string]bool // the pictures that a test of this run has matched or written
}

// screenshot returns the host's side of t.screenshot, whose result is what is wrong, if anything.
func (g *goldenPictures) screenshot(played *game.Game, testFile string, out io.Writer) vm.Func {
	return func(c vm.Call) int {
		err := errors.New("the game has shown no frame yet; call t.tick first")
		if frame := played.Graphics.Window.Read(); frame != nil {
			err = g.check(testFile, c.Text(1), frame, out)
		}
		if err == nil {
			return 0
		}
		c.Push(vm.String(err.Error()))
		return 1
	}
}

// check compares a frame with the picture of that name beside a test file.
func (g *goldenPictures) check(testFile, name string, frame *pixels.Image, out io.Writer) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	file := path.Join(path.Dir(testFile), strings.TrimSuffix(name, ".png")+".png")
	if name == "" || path.IsAbs(name) || !fs.ValidPath(file) || strings.ContainsAny(name, "\\:\x00") {
		return fmt.Errorf("%q cannot name a picture; expected a name within the game, such as \"title\"", name)
	}
	golden, err := g.read(file)
	var difference *pixels.Image
	if err == nil {
		difference, err = compare(file, golden, frame)
	}
	switch {
	case err == nil:
	case g.update && !g.settled[file]:
		if err := g.write(file, frame, out); err != nil {
			return err
		}
	case g.update:
		return fmt.Errorf("%w\n\tan earlier t.screenshot has the same name; give each picture its own", err)
	default:
		return fmt.Errorf("%w%s\n\tif this frame is right, run \"gamehost test --update\"", err, g.keep(file, frame, difference))
	}
	g.settled[file] = true
	g.forget(file)
	return nil
}

func (g *goldenPictures) read(file string) (*pixels.Image, error) {
	content, err := fs.ReadFile(g.game.FS, file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no %s to compare the frame with", file)
	}
	var golden *pixels.Image
	if err == nil {
		golden, err = pixels.Decode(content)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", file, err)
	}
	return golden.ToRGBA8(), nil
}

// compare returns an error if the pictures differ at all, with the frame in pale grey and its wrong pixels in red.
func compare(file string, golden, frame *pixels.Image) (*pixels.Image, error) {
	const pixelBytes, pale = 4, 160
	marked, wrong, area := frame.Clone(), 0, image.Rectangle{}
	for i := range frame.Width * frame.Height {
		x, y, p := i%frame.Width, i/frame.Width, marked.Pix[i*pixelBytes:][:3]
		if golden.Contains(x, y) && [3]byte(p) == [3]byte(golden.Pix[(y*golden.Width+x)*pixelBytes:]) {
			grey := byte(pale + (int(p[0])+int(p[1])+int(p[2]))/9)
			p[0], p[1], p[2] = grey, grey, grey
			continue
		}
		p[0], p[1], p[2] = 255, 0, 0
		wrong, area = wrong+1, area.Union(image.Rect(x, y, x+1, y+1))
	}
	switch {
	case golden.Width != frame.Width || golden.Height != frame.Height:
		return marked, fmt.Errorf("the frame is %d×%d, and %s is %d×%d", frame.Width, frame.Height, file, golden.Width, golden.Height)
	case wrong > 0:
		return marked, fmt.Errorf("the frame differs from %s in %s, from (%d, %d) to (%d, %d)",
			file, plural.Count(wrong, "pixel"), area.Min.X, area.Min.Y, area.Max.X-1, area.Max.Y-1)
	}
	return nil, nil
}

func (g *goldenPictures) write(file string, frame *pixels.Image, out io.Writer) error {
	if !g.game.IsFolder() {
		return fmt.Errorf("cannot write %s into an archive; test the game's folder", file)
	}
	if err := savePicture(filepath.Join(g.game.Path, filepath.FromSlash(file)), frame); err != nil {
		return err
	}
	fmt.Fprintln(out, "wrote", file)
	return nil
}

// savePicture replaces nothing but an earlier screenshot: a test's name may well be that of some art.
func savePicture(path string, picture *pixels.Image) error {
	encoded, err := pixels.EncodeScreenshot(picture)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err != nil {
		return err
	}
	return outfile.Screenshot.Write(path, encoded)
}

// failedPaths returns where a failed picture and its difference are left.
func (g *goldenPictures) failedPaths(file string) (frame, difference string) {
	beside := g.game.Path
	if !g.game.IsFolder() {
		beside = filepath.Dir(beside)
	}
	stem := filepath.Join(beside, failedFolder, filepath.FromSlash(strings.TrimSuffix(file, ".png")))
	return stem + ".png", stem + ".diff.png"
}

// keep saves a failed frame and its difference, which may be nil. It returns the lines that say where.
func (g *goldenPictures) keep(file string, frame, difference *pixels.Image) (lines string) {
	save := func(what, path string, picture *pixels.Image) {
		if err := savePicture(path, picture); err != nil {
			path = "not saved: " + err.Error()
		}
		lines += fmt.Sprintf("\n\t%s %s", what, path)
	}
	g.forget(file)
	framePath, differencePath := g.failedPaths(file)
	if save("the frame:     ", framePath, frame); difference != nil {
		save("the difference:", differencePath, difference)
	}
	return lines
}

// forget removes what an earlier failure left.
func (g *goldenPictures) forget(file string) {
	frame, difference := g.failedPaths(file)
	for _, path := range []string{frame, difference} {
		if outfile.Screenshot.Check(path) == nil {
			_ = os.Remove(path) // there is usually none
		}
	}
}
