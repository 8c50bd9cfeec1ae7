package netplay

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/game/recording"
	"github.com/gamehost/gamehost/internal/run/replay"
	"github.com/gamehost/gamehost/internal/sys/vfs"
)

// effects holds back what steps do outside the game until they are confirmed: their text, saves, hashes and recording.
type effects struct {
	side    *Side
	failure error // the first in writing the recording

	mu       sync.Mutex // threads print too
	lines    []line
	printed  int
	hashes   []uint32
	compared int

	saves *vfs.Overlay
	real  vfs.Store // the host's own saves, and nil for a guest

	tape   *replay.Tape
	opened *replay.OpenedFiles
	copy   *replay.Copy // nil unless the match is recorded
}

type line struct {
	to   io.Writer
	text []byte
}

// mark is how far each effect had got at some moment.
type mark struct {
	lines, hashes, saves int
	tape                 replay.Mark
	tick                 int64
}

func (e *effects) attach(setup *game.Setup, s *Side) (err error) {
	e.side, e.saves = s, vfs.NewOverlay(func(identity string) vfs.Source { return hostSaves{s, identity} })
	setup.Stdout, setup.Stderr = held{e, setup.Stdout}, held{e, setup.Console}
	own := setup.Files
	setup.Files.Store, setup.Files.OnIdentity = e.saves, func(files *vfs.FS) { e.useIdentity(files, own) }

	header := recording.Describe(setup)
	header.Match = true
	e.tape, e.opened = replay.NewTape(header), replay.NewOpenedFiles(setup.Files.Game.FS)
	if setup.Files.Game.FS = e.opened; s.Record != nil {
		e.copy, err = e.tape.NewCopy(s.Record, header)
	}
	return err
}

func (e *effects) useIdentity(files *vfs.FS, own vfs.Options) {
	if e.side.certain() {
		e.commit(e.saves.Mark())
		if e.side.player == 1 && own.OnIdentity != nil {
			own.OnIdentity(files)
		}
		if e.side.player == 1 {
			e.real = cmp.Or(own.Store, vfs.NewDiskStore(files.RealSaveDirectory()))
		}
	}
	e.saves.Use(files.Identity())
}

// held is one of the game's streams.
type held struct {
	*effects
	to io.Writer
}

func (h held) Write(text []byte) (int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.side.guessing.Load() {
		return h.to.Write(text)
	}
	h.lines = append(h.lines, line{h.to, slices.Clone(text)})
	return len(text), nil
}

func (e *effects) mark(g *game.Game) mark {
	e.mu.Lock()
	defer e.mu.Unlock()
	return mark{e.printed + len(e.lines), e.compared + len(e.hashes), e.saves.Mark(), e.tape.Mark(), g.Time.Tick()}
}

// takeBack drops what has come since a mark. A checkpoint does that for the saves.
func (e *effects) takeBack(to mark) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.lines, e.hashes = e.lines[:to.lines-e.printed], e.hashes[:to.hashes-e.compared]
	e.tape.Seek(to.tape)
	e.tape.Branch(to.tick)
}

// release lets out what came before a mark.
func (e *effects) release(to mark) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for ; e.printed < to.lines; e.printed, e.lines = e.printed+1, e.lines[1:] {
		_, _ = e.lines[0].to.Write(e.lines[0].text) // print has long returned
	}
	if count := to.hashes - e.compared; count > 0 {
		e.side.match.Confirm(e.hashes[:count])
		e.hashes, e.compared = e.hashes[count:], to.hashes
	}
	if e.commit(to.saves); e.copy != nil && e.failure == nil {
		e.noteFiles()
		if err := e.copy.Advance(to.tape.Frame, to.tick); err != nil {
			e.failure = fmt.Errorf("cannot record: %w", err)
		}
	}
}

func (e *effects) commit(mark int) {
	if err := e.saves.Commit(mark, e.real); err != nil {
		e.side.console.Warn(fmt.Sprint("the match's saves could not be kept: ", err))
	}
}

func (e *effects) noteFiles() { e.tape.SetFiles(append(e.tape.Files(), e.opened.TakeNew()...)) }

func (e *effects) endRecording(recording *replay.Copy, last replay.Checkpoint) error {
	if recording == nil {
		return nil
	}
	e.noteFiles()
	return recording.End(e.tape.FrameNumber(), last)
}

func (e *effects) wholeRecording(header replay.Header, last replay.Checkpoint) ([]byte, error) {
	var file bytes.Buffer
	whole, err := e.tape.NewCopy(&file, header)
	if err = cmp.Or(err, e.endRecording(whole, last)); err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}
