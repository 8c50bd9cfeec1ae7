package libc

import (
	"bytes"
	"errors"
	"math"
	"math/bits"
	"regexp"
	"strconv"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/ctype"
)

var numberFunctions = map[string]Function{
	"abs": abs, "labs": abs, "llabs": abs,
	"atoi": atoi, "atol": atoi, "atoll": atoi,
	"strtol": strtol(false), "strtoll": strtol(false), "strtoul": strtol(true), "strtoull": strtol(true),
	"atof":   func(c Call) cdata.Object { x, _ := c.parseFloat(); return double(x) },
	"strtod": strtod, "strtof": strtod,
	"htons": swap16, "ntohs": swap16, "htonl": swap32, "ntohl": swap32,
}

const space = " \t\n\v\f\r"

func abs(c Call) cdata.Object    { return integer(max(c.IntArg(0), -c.IntArg(0))) }
func swap16(c Call) cdata.Object { return integer(int(bits.ReverseBytes16(uint16(c.IntArg(0))))) }
func swap32(c Call) cdata.Object { return integer(int(bits.ReverseBytes32(uint32(c.IntArg(0))))) }

func atoi(c Call) cdata.Object {
	n, _ := c.parseInteger(10, false)
	return integer(n)
}

func strtol(unsigned bool) Function {
	return func(c Call) cdata.Object {
		n, length := c.parseInteger(int(c.IntArg(2)), unsigned)
		c.setEnd(length)
		if unsigned {
			return cdata.Integer(ctype.Uint64, n)
		}
		return integer(n)
	}
}

func strtod(c Call) cdata.Object {
	x, length := c.parseFloat()
	c.setEnd(length)
	return double(x)
}

// setEnd tells the caller where the number in the first argument ended.
func (c Call) setEnd(length int) {
	if end := c.pointer(1); !end.IsNull() {
		c.Set(end, address(c.pointer(0).Add(int64(length))))
	}
}

func digit(b byte) int {
	return int(uint(strings.IndexByte("0123456789abcdefghijklmnopqrstuvwxyz", lower([]byte{b})[0])) % 128)
}

func (c Call) parseInteger(base int, unsigned bool) (n int64, length int) {
	text := c.text(0)
	rest, negative := bytes.CutPrefix(bytes.TrimLeft(text, space), []byte("-"))
	if !negative {
		rest = bytes.TrimPrefix(rest, []byte("+"))
	}
	switch {
	case (base == 0 || base == 16) && len(rest) > 2 && rest[0] == '0' && rest[1]|0x20 == 'x' && digit(rest[2]) < 16:
		base, rest = 16, rest[2:]
	case base == 0 && bytes.HasPrefix(rest, []byte("0")):
		base = 8
	case base == 0:
		base = 10
	}
	count := 0
	for count < len(rest) && digit(rest[count]) < base {
		count++
	}
	magnitude, err := strconv.ParseUint(string(rest[:count]), base, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, 0
	}
	limit := uint64(math.MaxInt64)
	if unsigned {
		limit = math.MaxUint64
	} else if negative {
		limit++
	}
	if err != nil || magnitude > limit {
		c.setErrno(outOfRange)
		magnitude = limit
	} else if negative {
		magnitude = -magnitude
	}
	return int64(magnitude), len(text) - len(rest) + count
}

var floatPrefix = regexp.MustCompile(`(?i)^[ \t-\r]*[-+]?(0x([\da-f]+\.?[\da-f]*|\.[\da-f]+)(p[-+]?\d+)?|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?|nan)`)

func (c Call) parseFloat() (x float64, length int) {
	prefix := floatPrefix.Find(c.text(0))
	text := strings.ToLower(strings.TrimLeft(string(prefix), space))
	if strings.HasSuffix(text, "nan") {
		return math.NaN(), len(prefix)
	} else if strings.Contains(text, "x") && !strings.Contains(text, "p") {
		text += "p0"
	}
	x, err := strconv.ParseFloat(text, 64)
	if errors.Is(err, strconv.ErrRange) {
		c.setErrno(outOfRange)
	}
	return x, len(prefix)
}
