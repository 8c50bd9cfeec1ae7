package vfs

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gamehost/gamehost/internal/base/funnel"
)

// The questions that files put to the funnel. Each is followed by a file's key.
const (
	askStat    = "stat "
	askList    = "list "
	askOpen    = "open "
	askChange  = "change "
	askSimilar = "similar "
)

// askHandover is asked before each use of a File, and answered with what threads have done to it.
const askHandover = "handed-over File"

// FileAskedAbout returns the key of the file that a question is about, and whether the question changes it.
func FileAskedAbout(question string) (key string, changes bool) {
	_, key, _ = strings.Cut(question, " ")
	return key, strings.HasPrefix(question, askChange)
}

// An answer starts with one of these.
const (
	answerMissing = "-"
	answerFailed  = "!"
	answerFound   = "+"
)

// maxOwn is how much a tape remembers of what the game wrote. Beyond it, what is read back is recorded.
const maxOwn = 64 << 20

// tape passes what a game learns of saves, and of the machine's files, through the funnel. A replay
// touches neither. Only what the game could not have known is written down: not that a file is missing,
// that a change succeeded, or that a file holds what the game wrote to it. A nil tape passes everything by.
type tape struct {
	known
	outside funnel.Funnel
	// rewinds says that checkpoints share the bytes of own, which may then only be added to.
	rewinds bool
}

// known is the content of files, by key.
type known struct {
	own     map[string][]byte // what the game has written
	ownSize int
	read    map[string]string // what a replay has been given, for a game that may play on from it
}

func newTape(o Options) *tape {
	outside := o.Outside
	if outside.Tap == nil || outside.Predates(2) { // version 1 holds a copy of the save directory instead
		return nil
	}
	return &tape{outside: outside, rewinds: o.Rewinds, known: known{own: map[string][]byte{}, read: map[string]string{}}}
}

func saveKey(name string) string { return "save " + name }

// pathKey hides the folders above a file, which may name a person.
func pathKey(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	return fmt.Sprintf("file %.4x/%s", sha256.Sum256([]byte(name)), path.Base(name))
}

func (t *tape) replaying() bool { return t != nil && t.outside.Replaying() }

func (t *tape) ask(question, expected string, live func() string) string {
	answer := ""
	if !t.replaying() {
		if answer = live(); answer == expected {
			answer = ""
		}
	}
	return cmp.Or(t.outside.Unusual(question, answer), expected)
}

func (t *tape) stat(key string, live func() (Info, error)) (info Info, err error) {
	if t == nil {
		return live()
	}
	const form = answerFound + "%d %d"
	expected := answerMissing
	if data, ok := t.own[key]; ok {
		expected = fmt.Sprintf(form, Regular, len(data))
	}
	answer := t.ask(askStat+key, expected, func() string {
		if info, err = live(); err != nil {
			return answerMissing
		}
		return fmt.Sprintf(form, info.Kind, info.Size)
	})
	if answer == answerMissing {
		return Info{}, fs.ErrNotExist
	}
	_, err = fmt.Sscanf(answer, form, &info.Kind, &info.Size)
	return info, err
}

func (t *tape) open(key string, live func() (Content, error)) (Content, error) {
	if t == nil {
		return live()
	}
	expected := answerMissing
	if data, ok := t.own[key]; ok {
		expected = answerFound + string(data)
	}
	answer := t.ask(askOpen+key, expected, func() string {
		data, err := readContent(live())
		if err != nil {
			return encodeError(err)
		}
		return answerFound + string(data)
	})
	if data, found := strings.CutPrefix(answer, answerFound); found {
		if t.rewinds && t.outside.Sealed {
			t.read[key] = data
		}
		return load([]byte(data)), nil
	}
	return nil, decodeError(answer)
}

func (t *tape) list(key string, live func() ([]string, error)) ([]string, error) {
	if t == nil {
		return live()
	}
	answer := t.ask(askList+key, "", func() string {
		names, _ := live() // an unreadable directory is listed as empty
		return strings.Join(names, "/")
	})
	return slices.Collect(strings.FieldsFuncSeq(answer, func(r rune) bool { return r == '/' })), nil
}

func (t *tape) change(key string, live func() error) error {
	if t == nil {
		return live()
	}
	return decodeError(t.ask(askChange+key, "", func() string { return encodeError(live()) }))
}

func (t *tape) wrote(key string, data []byte, offset int64) {
	if t == nil {
		return
	}
	old := t.own[key]
	if t.rewinds && offset != AtEnd && offset < int64(len(old)) {
		old = slices.Clone(old)
	}
	t.forget(key)
	if content, err := overwrite(old, data, offset, int64(maxOwn-t.ownSize)); err == nil {
		t.own[key], t.ownSize = content, t.ownSize+len(content)
	}
}

func (t *tape) forget(key string) {
	if t != nil {
		t.ownSize -= len(t.own[key])
		delete(t.own, key)
		delete(t.read, key)
	}
}

func encodeError(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, fs.ErrNotExist):
		return answerMissing
	}
	failure := CError(err)
	return fmt.Sprint(answerFailed, failure.Errno, "\n", failure.Text, "\n", cause(err))
}

func decodeError(answer string) error {
	switch answer {
	case "":
		return nil
	case answerMissing:
		return fs.ErrNotExist
	}
	code, rest, _ := strings.Cut(strings.TrimPrefix(answer, answerFailed), "\n")
	text, words, _ := strings.Cut(rest, "\n")
	number, _ := strconv.Atoi(code)
	return recordedError{&Failure{number, text}, words}
}

// recordedError has both the wordings of an error that came through the tape.
type recordedError struct {
	c     *Failure
	words string
}

func (e recordedError) Error() string { return e.words }

// taped is a layer's Source, by way of a tape.
type taped struct {
	tape   *tape
	source Source
	prefix string // of its keys
}

func (t taped) Stat(name string) (Info, error) {
	return t.tape.stat(t.prefix+name, func() (Info, error) { return t.source.Stat(name) })
}

func (t taped) Open(name string) (Content, error) {
	return t.tape.open(t.prefix+name, func() (Content, error) { return t.source.Open(name) })
}

func (t taped) List(dir string) ([]string, error) {
	return t.tape.list(t.prefix+dir, func() ([]string, error) { return t.source.List(dir) })
}
