package syntax

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/number"
)

// The kind of a keyword or symbol is its own text. These are the other kinds.
const (
	endOfFile   = "<eof>"
	nameToken   = "<name>"
	numberToken = "<number>"
	stringToken = "<string>"
)

type token struct {
	kind       string
	text       string // a name, or the value of a string
	number     any    // a float64 or a CNumber
	start, end int
	line       int // where it ends
}

type lexer struct {
	source string
	start  int // of the token being read
	at     int
	line   int
}

func newLexer(source string) lexer {
	l := lexer{source: strings.TrimPrefix(source, "\uFEFF"), line: 1}
	if isUTF16(source) {
		Fail(1, "the file is in UTF-16; save it as UTF-8")
	}
	if l.peek() == '#' {
		l.skipLine()
	}
	return l
}

// isUTF16 asks for a zero after the byte-order mark, since the mark alone is a name to LuaJIT.
func isUTF16(source string) bool {
	return len(source) >= 4 && (source[:2] == "\xff\xfe" && source[3] == 0 || source[:3] == "\xfe\xff\x00")
}

// peek returns the next byte, or -1 at the end.
func (l *lexer) peek() int {
	if l.at < len(l.source) {
		return int(l.source[l.at])
	}
	return -1
}

func (l *lexer) accept(text string) bool {
	found := strings.HasPrefix(l.source[l.at:], text)
	if found {
		l.at += len(text)
	}
	return found
}

// newline skips a line break of any convention, and reports whether there was one.
func (l *lexer) newline() bool {
	if c := l.peek(); c != '\n' && c != '\r' {
		return false
	}
	if !l.accept("\r\n") && !l.accept("\n\r") {
		l.at++
	}
	l.line++
	return true
}

func (l *lexer) skipLine() {
	for c := l.peek(); c >= 0 && c != '\n' && c != '\r'; c = l.peek() {
		l.at++
	}
}

func (l *lexer) skipSpace() {
	for {
		if c := l.peek(); c == ' ' || c == '\t' || c == '\v' || c == '\f' {
			l.at++
		} else if !l.newline() {
			return
		}
	}
}

func (l *lexer) fail(message, near string) { Fail(l.line, "%s near '%s'", message, near) }

// next reads a token in place, since copying them would take a fifth of the time of parsing.
func (l *lexer) next(t *token) {
	for l.skipSpace(); l.accept("--"); l.skipSpace() {
		if level, ok := l.longBracket(); ok {
			l.longString(level, "comment")
		} else {
			l.skipLine()
		}
	}
	l.start = l.at
	t.kind, t.text = l.scan(&t.number)
	t.start, t.end, t.line = l.start, l.at, l.line
}

func (l *lexer) scan(number *any) (kind, text string) {
	c := l.peek()
	switch {
	case c < 0:
		return endOfFile, ""
	case isDigit(c), c == '.' && l.at+1 < len(l.source) && isDigit(int(l.source[l.at+1])):
		*number = l.number()
		return numberToken, ""
	case isWord(c):
		return l.word()
	case c == '"' || c == '\'':
		return stringToken, l.quotedString()
	case c == '[':
		if level, ok := l.longBracket(); ok {
			return stringToken, l.longString(level, "string")
		} else if level > 0 {
			l.fail("invalid long string delimiter", l.source[l.start:l.at])
		}
		return "[", ""
	}
	for _, symbol := range [...]string{"...", "..", "==", "~=", "<=", ">=", "::"} {
		if int(symbol[0]) == c && l.accept(symbol) {
			return symbol, ""
		}
	}
	l.at++
	if c < ' ' || c == 0x7f {
		return fmt.Sprintf("char(%d)", c), ""
	}
	return l.source[l.start:l.at], ""
}

func (l *lexer) word() (kind, text string) {
	for isWord(l.peek()) {
		l.at++
	}
	word := l.source[l.start:l.at]
	switch word {
	case "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in",
		"local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while":
		return word, ""
	}
	return nameToken, word
}

func (l *lexer) number() any {
	exponent := "eE"
	if l.accept("0x") || l.accept("0X") {
		exponent = "pP"
	}
	for c := l.peek(); isWord(c) || c == '.'; c = l.peek() {
		l.at++
		if sign := l.peek(); (sign == '+' || sign == '-') && strings.ContainsRune(exponent, rune(c)) {
			l.at++
		}
	}
	text := l.source[l.start:l.at]
	if len(text) <= 3 && isDigit(int(text[len(text)-1])) {
		if n, err := strconv.Atoi(text); err == nil {
			return smallNumbers[n]
		}
	}
	if value, ok := number.Parse(text); ok {
		return value
	}
	value, ok := cNumber(text)
	if !ok {
		l.fail("malformed number", text)
	}
	return value
}

// smallNumbers spare a map's tiles an allocation each.
var smallNumbers = func() (boxed [1000]any) {
	for n := range boxed {
		boxed[n] = float64(n)
	}
	return boxed
}()

func cNumber(text string) (n CNumber, ok bool) {
	n.Text, text = text, strings.ToLower(text)
	if text, n.Complex = strings.CutSuffix(text, "i"); n.Complex {
		n.Imaginary, ok = number.Parse(text)
		return n, ok
	}
	digits, base := strings.TrimRight(text, "ul"), 10
	switch text[len(digits):] {
	case "ull", "llu":
		n.Unsigned = true
	case "ll":
	default:
		return n, false
	}
	if rest, isHex := strings.CutPrefix(digits, "0x"); isHex {
		digits, base = rest, 16
	} else if rest, isBinary := strings.CutPrefix(digits, "0b"); isBinary {
		digits, base = rest, 2
	}
	var err error
	n.Integer, err = strconv.ParseUint(digits, base, 64)
	return n, err == nil
}

func isDigit(c int) bool { return c >= '0' && c <= '9' }

// isWord admits every byte over 127, so that names may be written in UTF-8.
func isWord(c int) bool {
	return isDigit(c) || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c == '_' || c > 0x7f
}
