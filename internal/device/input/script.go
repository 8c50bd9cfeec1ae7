package input

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gamehost/gamehost/internal/base/textfile"
)

// Scripted is an event and the tick, counted from 1, before which it is delivered.
type Scripted struct {
	Tick  int64
	Event Event
}

// Script is the events of an input file that are still to come, in order.
type Script []Scripted

// ReadScript reads lines of the form TICK EVENT ARGS. Events of one tick keep their order.
func ReadScript(name string, r io.Reader) (Script, error) {
	var script Script
	err := textfile.Lines(name, r, func(line string) error {
		word, rest := cutWord(line)
		tick, err := strconv.ParseInt(word, 10, 64)
		if err != nil || tick < 1 {
			return fmt.Errorf("%q is not a tick; a line is TICK EVENT ARGS, and ticks count from 1", word)
		}
		event, err := ParseEvent(rest)
		script = append(script, Scripted{tick, event})
		return err
	})
	slices.SortStableFunc(script, func(a, b Scripted) int { return cmp.Compare(a.Tick, b.Tick) })
	return script, err
}

// Due appends the events up to a tick to into, and removes them from the script.
func (s *Script) Due(tick int64, into []Event) []Event {
	for len(*s) > 0 && (*s)[0].Tick <= tick {
		into, *s = append(into, (*s)[0].Event), (*s)[1:]
	}
	return into
}

// ParseEvent reads EVENT ARGS: the name of a LÖVE callback and its arguments.
func ParseEvent(text string) (Event, error) {
	name, rest := cutWord(text)
	form, ok := formOf(Kind(name))
	if !ok {
		return Event{}, fmt.Errorf("unknown event %q; expected one of %s", name, joinKinds())
	}
	e := form.defaults
	e.Kind = Kind(name)
	if err := form.read(&e, rest); err != nil {
		return e, fmt.Errorf("%w; expected %s", err, form.usage(name))
	}
	if (e.Kind == KeyPressed || e.Kind == KeyReleased) && e.Code == "" {
		e.Code = USScancode(e.Name)
	}
	return e, nil
}

func (f form) read(e *Event, text string) error {
	for i, field := range f.fields {
		word, rest := cutWord(text)
		switch {
		case i >= f.required && (word == "" || word[0] == '#'):
			return nil
		case word == "":
			return errors.New(field.name + " is missing")
		case field.takesRest:
			word, rest = cutText(text)
		}
		if !field.set(e, word) {
			return fmt.Errorf("%q is not a valid %s", word, field.name)
		}
		text = rest
	}
	if text != "" && text[0] != '#' {
		return fmt.Errorf("unexpected %q", text)
	}
	return nil
}

func (f form) usage(name string) string {
	words := []string{name}
	for i, field := range f.fields {
		if i < f.required {
			words = append(words, field.name)
		} else {
			words = append(words, "["+field.name+"]")
		}
	}
	return strings.Join(words, " ")
}

func joinKinds() string {
	var names []string
	for _, f := range forms {
		if !f.noDevice {
			names = append(names, string(f.kind))
		}
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

func cutWord(text string) (word, rest string) {
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimLeftFunc(text[end:], unicode.IsSpace)
	}
	return text, ""
}

// cutText takes a string in double quotes, or else all up to a comment.
func cutText(text string) (value, rest string) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil && text[0] == '"' {
		value, _ = strconv.Unquote(quoted)
		return value, strings.TrimSpace(text[len(quoted):])
	}
	value, _, _ = strings.Cut(text, " # ")
	return strings.TrimSpace(value), ""
}
