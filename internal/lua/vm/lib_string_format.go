package vm

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/number"
	"github.com/gamehost/gamehost/internal/lua/value"
)

// directive is one conversion of string.format, such as %-5.2f.
type directive struct {
	flags     string
	width     int
	precision int // -1 if there is none
	verb      byte
}

func stringFormat(c Call) int {
	format, text := c.Text(1), c.s.takeScratch()
	for arg := 2; ; {
		literal, rest, found := strings.Cut(format, "%")
		text = c.s.appendString(text, literal)
		if !found {
			return c.returns(c.s.finish(text))
		}
		if strings.HasPrefix(rest, "%") {
			text, format = append(text, '%'), rest[1:]
			continue
		}
		d, size := readDirective(rest)
		if strings.IndexByte("diuoxXeEfFgGaAcsqp", d.verb) < 0 {
			c.Errorf("invalid option '%%%s' to 'format'", rest[:size])
		}
		c.value(arg)
		text, format = d.append(text, c, arg), rest[size:]
		arg++
	}
}

func readDirective(format string) (d directive, size int) {
	for size < len(format) && strings.IndexByte("-+ #0", format[size]) >= 0 {
		size++
	}
	twoDigits := func() (n int) {
		for end := min(size+2, len(format)); size < end && format[size] >= '0' && format[size] <= '9'; size++ {
			n = n*10 + int(format[size]-'0')
		}
		return n
	}
	d = directive{flags: format[:size], precision: -1}
	if d.width = twoDigits(); strings.HasPrefix(format[size:], ".") {
		size++
		d.precision = twoDigits()
	}
	if size < len(format) {
		d.verb = format[size]
		size++
	}
	return d, size
}

func (d directive) has(flag byte) bool { return strings.IndexByte(d.flags, flag) >= 0 }

func (d directive) append(text []byte, c Call, arg int) []byte {
	switch d.verb {
	case 'c':
		return d.pad(text, "", []byte{byte(c.Int(arg))}, false)
	case 's', 'q':
		v := c.s.tostring(c.Arg(arg))
		body := c.s.plainText(v)
		if c.s.m.CheckLength(len(text) + len(body)); d.verb == 'q' {
			return appendQuoted(text, body)
		}
		if d.precision >= 0 {
			body = body[:min(len(body), d.precision)]
		}
		return d.pad(text, "", []byte(body), false)
	case 'p':
		address := "NULL"
		if c.Arg(arg).kind() > value.KindString {
			address = c.s.Address(c.Arg(arg))
		} else if text, ok := AsString(c.Arg(arg)); ok && c.s.options.Includes("addresses of strings") {
			address = stringAddress(text)
		}
		return d.pad(text, "", []byte(address), false)
	case 'd', 'i', 'u', 'o', 'x', 'X':
		if n, ok := c.s.cNumber(c.Arg(arg)); ok && n.Type.IsInteger() {
			return d.appendInteger(text, uint64(n.Int()))
		}
		return d.appendInteger(text, d.truncate(c.Number(arg)))
	}
	return d.appendFloat(text, c.Number(arg))
}

// pad adds a prefix and a body, filled out to the width with spaces, or with zeros between them.
func (d directive) pad(text []byte, prefix string, body []byte, mayZero bool) []byte {
	gap := max(d.width-len(prefix)-len(body), 0)
	switch {
	case d.has('-'):
		return appendCopies(append(append(text, prefix...), body...), ' ', gap)
	case d.has('0') && mayZero:
		text = appendCopies(append(text, prefix...), '0', gap)
	default:
		text = append(appendCopies(text, ' ', gap), prefix...)
	}
	return append(text, body...)
}

func appendCopies(text []byte, c byte, count int) []byte {
	for range count {
		text = append(text, c)
	}
	return text
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has('+'):
		return "+"
	case d.has(' '):
		return " "
	}
	return ""
}

func (d directive) signed() bool { return d.verb == 'd' || d.verb == 'i' }

func (d directive) truncate(x float64) uint64 {
	if math.Abs(x) < 1<<63 {
		return uint64(int64(x))
	} else if !d.signed() && x > 0 && x < 1<<64 {
		return uint64(x)
	}
	return 1 << 63 // what x86-64 makes of a float out of range
}

func (d directive) appendInteger(text []byte, n uint64) []byte {
	base, prefix := 10, ""
	switch {
	case d.signed():
		if prefix = d.sign(int64(n) < 0); int64(n) < 0 {
			n = -n
		}
	case d.verb == 'o':
		base = 8
	case d.verb != 'u':
		if base = 16; d.has('#') && n != 0 {
			prefix = "0" + string(d.verb)
		}
	}
	var room, padded [32]byte
	digits := strconv.AppendUint(room[:0], n, base)
	if n == 0 && d.precision == 0 {
		digits = nil
	}
	zeros := d.precision - len(digits)
	if base == 8 && d.has('#') && (n != 0 || d.precision == 0) {
		zeros = max(zeros, 1)
	}
	body := append(appendCopies(padded[:0], '0', zeros), digits...)
	if d.verb == 'X' {
		body = bytes.ToUpper(body)
	}
	return d.pad(text, prefix, body, d.precision < 0)
}

func (d directive) appendFloat(text []byte, x float64) []byte {
	const lowerCase, defaultPrecision = 0x20, 6
	verb, size, precision := d.verb|lowerCase, math.Abs(x), d.precision
	finite := size <= math.MaxFloat64
	prefix := d.sign(math.Signbit(x))
	if math.IsNaN(x) {
		prefix = ""
	}
	if precision < 0 {
		precision = defaultPrecision
	}
	var room [48]byte
	var body []byte
	switch {
	case finite && verb == 'a':
		mantissa, power, _ := strings.Cut(strconv.FormatFloat(size, 'x', d.precision, 64), "p")
		exponent, _ := strconv.Atoi(power)
		prefix, body = prefix+"0x", fmt.Appendf(nil, "%sp%+d", mantissa[len("0x"):], exponent)
	case finite && d.has('#'):
		body = alternateForm(size, verb, precision)
	default:
		body = number.AppendFloat(room[:0], size, verb, precision)
	}
	if verb != d.verb {
		prefix, body = strings.ToUpper(prefix), bytes.ToUpper(body)
	}
	return d.pad(text, prefix, body, finite)
}

// alternateForm is the flag #, which keeps the point and the zeros after it.
func alternateForm(x float64, verb byte, precision int) []byte {
	if verb == 'g' {
		verb, precision = 'e', max(precision-1, 0)
		if exponent := number.Exponent(x, precision); exponent >= -4 && exponent <= precision {
			verb, precision = 'f', precision-exponent
		}
	}
	body := number.AppendFloat(nil, x, verb, precision)
	switch {
	case precision > 0:
		return body
	case verb == 'e':
		return slices.Insert(body, 1, '.')
	}
	return append(body, '.')
}

func appendQuoted(text []byte, body string) []byte {
	text = append(text, '"')
	for i := range len(body) {
		switch c := body[i]; {
		case c == '"' || c == '\\' || c == '\n':
			text = append(text, '\\', c)
		case c >= ' ' && c != 0x7f:
			text = append(text, c)
		case i+1 < len(body) && body[i+1] >= '0' && body[i+1] <= '9':
			text = fmt.Appendf(text, `\%03d`, c)
		default:
			text = fmt.Appendf(text, `\%d`, c)
		}
	}
	return append(text, '"')
}
