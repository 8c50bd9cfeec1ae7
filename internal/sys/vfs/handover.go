package vfs

import "fmt"

// A replay runs no thread, so the tape must tell it what threads have made of a File before the game next uses that.

// threadUse is what threads have done to a File since the game last used it.
type threadUse struct{ used, opened bool }

// handoverForm has a File's mode, position, buffering, buffer size and written size, and whether a thread opened it.
const handoverForm = "%d %d %d %d %d %t"

// lock comes before each use of the File by its script.
func (f *File) lock() {
	f.mu.Lock()
	if f.tree.thread {
		f.byThreads.used = true
	} else if f.tree.tape != nil {
		f.takeOver()
	}
}

func (f *File) takeOver() {
	tape := f.tree.tape
	answer := tape.ask(askHandover, "", f.describeHandover)
	if answer == "" {
		return
	}
	f.byThreads = threadUse{}
	tape.ask(askHandover, "", f.describeHandover) // an answer stands until the next, and this one is for no other File

	var (
		mode   Mode
		size   int64
		opened bool
	)
	if _, err := fmt.Sscanf(answer, handoverForm, &mode, &f.position, &f.buffering, &f.bufferSize, &size, &opened); err != nil || mode < Closed || mode > Appending {
		mode = Closed // the recording is damaged
	}
	if !tape.replaying() {
		if opened && mode == Reading {
			_, _ = f.tapeContent() // a replay fails as reading will
		}
		return
	}
	if f.position = max(f.position, 0); opened || mode != f.mode {
		f.standInFor(mode)
	}
	if f.writer != nil {
		f.writer.size = size
	}
}

func (f *File) describeHandover() string {
	if !f.byThreads.used {
		return ""
	}
	var size int64
	if f.writer != nil {
		size = f.writer.size
	}
	return fmt.Sprintf(handoverForm, f.mode, f.position, f.buffering, f.bufferSize, size, f.byThreads.opened)
}

// standInFor makes a replay's File as if it had been opened in that mode. After a failure it is closed.
func (f *File) standInFor(mode Mode) {
	var err error
	switch f.mode, f.content, f.writer = Closed, nil, nil; mode {
	case Reading:
		if f.content, err = f.tapeContent(); err == nil && f.content == nil {
			f.content, err = f.openToRead()
		}
	case Writing, Appending:
		var l location
		if l, err = f.location(); err == nil {
			f.writer = &writer{location: l}
		}
	}
	if err == nil {
		f.mode = mode
	}
}

// tapeContent passes what a thread has opened through the tape. It gives nil for one of the game's files, which a replay has.
func (f *File) tapeContent() (Content, error) {
	if !f.dropped && f.tree.InGame(f.name) {
		return nil, nil
	}
	l, err := f.location()
	if err != nil {
		return nil, err
	}
	return l.tape.open(l.key, func() (Content, error) {
		data, err := readAll(f.content, 0, f.content.Size())
		return load(data), err
	})
}

func (f *File) location() (location, error) {
	if f.dropped {
		return f.tree.route(f.name, true), nil
	}
	return f.tree.target(f.name)
}
