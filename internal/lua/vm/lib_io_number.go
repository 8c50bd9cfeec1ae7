package vm

import (
	"bufio"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/number"
)

const (
	numberBytes = "+-.0123456789abcdefABCDEFxXpP"
	// wordBytes complete "infinity" and "nan".
	wordBytes = "inty" + "INTY"
)

// readNumber is read("*n"): it takes the longest number that the text starts with, and gives nil if there is none.
func (s *State) readNumber(r *bufio.Reader) Value {
	for peekWhile(r, number.Spaces, 1) != "" {
		_, _ = r.Discard(1) // what has been peeked is in the buffer
	}
	text := peekWhile(r, numberBytes, r.Size())
	x, ok := number.Parse(text)
	if !ok && s.options.Includes("numbers that run into text") {
		for text = peekWhile(r, numberBytes+wordBytes, r.Size()); strings.Trim(text, "+-.") != ""; text = text[:len(text)-1] {
			if x, ok = number.Parse(text); ok {
				break
			}
		}
	}
	if _, _ = r.Discard(len(text)); !ok {
		return Nil
	}
	return Number(x)
}

// peekWhile looks only one byte past the last of the set, so it does not wait for input that it has no use for.
func peekWhile(r *bufio.Reader, set string, limit int) string {
	var text []byte
	for len(text) < limit {
		next, err := r.Peek(len(text) + 1)
		if err != nil || strings.IndexByte(set, next[len(text)]) < 0 {
			break
		}
		text = append(text, next[len(text)])
	}
	return string(text)
}
