package timeline

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gamehost/gamehost/internal/base/outfile"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/run/replay"
)

// recorder writes the tape to files. It notes which of the game's files the run has opened,
// and keeps Options.Record up to date.
type recorder struct {
	tape       *replay.Tape
	opened     *replay.OpenedFiles // nil in a recording
	reloaded   bool
	handEdited bool

	path  string
	file  *os.File
	copy  *replay.Copy
	stale bool // whether the file holds what the tape no longer does
}

func (r *recorder) follow(setup *game.Setup, path string) error {
	r.opened, r.path = replay.NewOpenedFiles(setup.Files.Game.FS), path
	if setup.Files.Game.FS = r.opened; path == "" {
		return nil
	}
	return r.start()
}

func (r *recorder) start() (err error) {
	if err = r.close(); err == nil {
		r.file, err = outfile.Recording.Create(r.path)
	}
	if r.stale = false; err == nil {
		r.copy, err = r.tape.NewCopy(r.file, r.tape.Header)
	}
	return err
}

func (r *recorder) close() error {
	file := r.file
	if r.file, r.copy = nil, nil; file == nil {
		return nil
	}
	return file.Close()
}

func (r *recorder) noteOpened() {
	if r.opened != nil {
		r.tape.SetFiles(append(r.tape.Files(), r.opened.TakeNew()...))
	}
}

func (r *recorder) frame(tick int64) (err error) {
	if r.noteOpened(); r.path == "" || r.tape.Playing() {
		return nil
	}
	if r.stale {
		err = r.start()
	}
	if err == nil {
		err = r.copy.Advance(r.tape.FrameNumber(), tick)
	}
	if err != nil {
		return fmt.Errorf("cannot record: %w", err)
	}
	return nil
}

// renew is for a run that starts from the game's files as they are now.
func (r *recorder) renew() {
	if r.stale, r.reloaded, r.handEdited = true, false, false; r.opened != nil {
		r.opened.Forget()
		r.tape.SetFiles(nil)
	}
}

func (r *recorder) reread(name string) {
	if r.reloaded = true; r.opened != nil {
		r.opened.Again(name)
	}
}

// ending is how a recording of the tape ends.
type ending struct {
	frames            int64
	state             replay.Checkpoint
	crash, unfinished bool
}

// encode returns the whole tape as a recording.
func (r *recorder) encode(end ending) ([]byte, error) {
	r.noteOpened()
	header := r.tape.Header
	header.Crash, header.Unfinished = header.Crash || end.crash, header.Unfinished || end.unfinished
	var file bytes.Buffer
	copied, err := r.tape.NewCopy(&file, header)
	if err == nil {
		err = copied.End(end.frames-1, end.state)
	}
	return file.Bytes(), err
}

// finish completes the file that has been kept up to date, for a game that has ended.
func (r *recorder) finish(g *game.Game, end func() ending) error {
	if r.path == "" {
		return nil
	}
	if !r.tape.IsWhole() && !r.stale && !r.tape.Playing() { // the file has had the start for some time
		r.noteOpened()
		return r.copy.End(r.tape.FrameNumber(), stateOf(g))
	}
	file, err := r.encode(end())
	if err = errors.Join(err, r.close()); err != nil {
		return err
	}
	return outfile.Recording.Write(r.path, file)
}

// saveIn writes a new file whose name starts with kind, and returns a line for the user.
func (r *recorder) saveIn(folder, kind string, end ending) (message string) {
	path := filepath.Join(folder, kind+time.Now().Format("-2006-01-02-150405.000")+".rec")
	file, err := r.encode(end)
	if err == nil {
		err = os.MkdirAll(folder, 0o755)
	}
	if err == nil {
		err = outfile.Recording.Write(path, file)
	}
	switch message = "the run is recorded in " + path; {
	case err != nil:
		message = "cannot save the recording: " + err.Error()
	case r.reloaded || r.handEdited:
		message += "; the game was changed as it ran, so a replay may differ (F10 first plays it all again under the present files)"
	}
	return message
}

func stateOf(g *game.Game) replay.Checkpoint {
	return replay.Checkpoint{Tick: g.Time.Tick(), Hash: g.State().Hash()}
}
