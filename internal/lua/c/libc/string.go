package libc

import (
	"bytes"
	"math"

	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/cmem"
)

var stringFunctions = map[string]Function{
	"strlen":      func(c Call) cdata.Object { return integer(len(c.text(0))) },
	"strnlen":     func(c Call) cdata.Object { return integer(len(c.prefix(0, 1))) },
	"strcmp":      func(c Call) cdata.Object { return integer(difference(c.text(0), c.text(1))) },
	"strncmp":     func(c Call) cdata.Object { return integer(difference(c.prefix(0, 2), c.prefix(1, 2))) },
	"strcasecmp":  func(c Call) cdata.Object { return integer(difference(lower(c.text(0)), lower(c.text(1)))) },
	"strncasecmp": func(c Call) cdata.Object { return integer(difference(lower(c.prefix(0, 2)), lower(c.prefix(1, 2)))) },
	"strcpy":      func(c Call) cdata.Object { return c.put(c.pointer(0), 0, c.text(1)) },
	"strcat":      func(c Call) cdata.Object { return c.put(c.pointer(0), len(c.text(0)), c.text(1)) },
	"strncat":     func(c Call) cdata.Object { return c.put(c.pointer(0), len(c.text(0)), c.prefix(1, 2)) },
	"strncpy":     strncpy,
	"strdup":      func(c Call) cdata.Object { return c.duplicate(c.text(0)) },
	"strndup":     func(c Call) cdata.Object { return c.duplicate(c.prefix(0, 1)) },
	"strchr":      search(bytes.IndexByte),
	"strrchr":     search(bytes.LastIndexByte),
	"strstr":      func(c Call) cdata.Object { return found(c.pointer(0), bytes.Index(c.text(0), c.text(1))) },
	"strspn":      func(c Call) cdata.Object { return integer(span(c.text(0), c.text(1), true)) },
	"strcspn":     func(c Call) cdata.Object { return integer(span(c.text(0), c.text(1), false)) },
	"toupper":     func(c Call) cdata.Object { return integer(recase(c.IntArg(0), 'a', 'A')) },
	"tolower":     func(c Call) cdata.Object { return integer(recase(c.IntArg(0), 'A', 'a')) },
}

// prefix is the text in argument i, cut to the size in argument limit.
func (c Call) prefix(i, limit int) []byte { return c.Text(c.pointer(i), c.size(limit)) }

// put writes a text and its closing zero, skip bytes after p, and returns p.
func (c Call) put(p cmem.Pointer, skip int, text []byte) cdata.Object {
	c.Write(p.Add(int64(skip)), append(text[:len(text):len(text)], 0))
	return address(p)
}

func (c Call) duplicate(text []byte) cdata.Object {
	p := c.malloc(len(text) + 1)
	if p.IsNull() {
		return address(p)
	}
	return c.put(p, 0, text)
}

func strncpy(c Call) cdata.Object {
	to, text := c.pointer(0), c.prefix(1, 2)
	c.Fill(to.Add(int64(len(text))), c.size(2)-len(text), 0)
	c.Write(to, text)
	return address(to)
}

func search(index func([]byte, byte) int) Function {
	return func(c Call) cdata.Object {
		text, wanted := c.Text(c.pointer(0), math.MaxInt), byte(c.IntArg(1))
		if wanted == 0 {
			return found(c.pointer(0), len(text))
		}
		return found(c.pointer(0), index(text, wanted))
	}
}

// span counts the leading bytes that are in the set, or that are not.
func span(text, set []byte, in bool) int {
	for i, b := range text {
		if bytes.IndexByte(set, b) >= 0 != in {
			return i
		}
	}
	return len(text)
}

func recase(char, from, to int64) int64 {
	if char >= from && char < from+26 {
		return char - from + to
	}
	return char
}

func lower(text []byte) []byte {
	lowered := make([]byte, len(text))
	for i, b := range text {
		lowered[i] = byte(recase(int64(b), 'A', 'a'))
	}
	return lowered
}

// classes are the character classes of the "C" locale, as pairs of first and last.
var classes = map[string]string{
	"isalnum": "09AZaz", "isalpha": "AZaz", "isascii": "\x00\x7f", "isblank": "\t\t  ", "iscntrl": "\x00\x1f\x7f\x7f",
	"isdigit": "09", "isgraph": "!~", "islower": "az", "isprint": " ~", "ispunct": "!/:@[`{~",
	"isspace": "\t\r  ", "isupper": "AZ", "isxdigit": "09AFaf",
}

func findClass(name string) Function {
	ranges, ok := classes[name]
	if !ok {
		return nil
	}
	return func(c Call) cdata.Object {
		char := c.IntArg(0)
		for i := 0; i < len(ranges); i += 2 {
			if char >= int64(ranges[i]) && char <= int64(ranges[i+1]) {
				return integer(1)
			}
		}
		return integer(0)
	}
}
