package libc

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/ctype"
)

var printFunctions = map[string]Function{
	"printf":  func(c Call) cdata.Object { return c.print(c.format(0)) },
	"puts":    func(c Call) cdata.Object { return c.print(append(bytes.Clone(c.text(0)), '\n')) },
	"putchar": func(c Call) cdata.Object { c.print([]byte{byte(c.IntArg(0))}); return integer(c.IntArg(0)) },
	"sprintf": func(c Call) cdata.Object {
		text := c.format(1)
		c.put(c.pointer(0), 0, text)
		return integer(len(text))
	},
	"snprintf": func(c Call) cdata.Object {
		text := c.format(2)
		if room := c.size(1); room > 0 {
			c.put(c.pointer(0), 0, text[:min(len(text), room-1)])
		}
		return integer(len(text))
	},
}

func (c Call) print(text []byte) cdata.Object {
	if _, err := c.Stdout.Write(text); err != nil {
		return integer(-1)
	}
	return integer(len(text))
}

// maxWidth bounds a width or precision.
const maxWidth = 1 << 16

var conversionPattern = regexp.MustCompile(`(?s)%([-+ #0]*)(\*|\d*)(\.(?:\*|\d*))?(hh|h|ll|l|j|z|t|I64)?(.?)`)

// conversion is one "%5.2f". Its precision is negative if it has none.
type conversion struct {
	flags, length    string
	width, precision int
	verb             byte
}

// format is printf for the format in argument i and the arguments after it.
func (c Call) format(i int) []byte {
	next := func() int { i++; return i }
	amount := func(text []byte) int {
		n, _ := strconv.Atoi(string(text))
		if string(text) == "*" {
			n = int(int32(c.IntArg(next())))
		}
		if n > maxWidth || n < -maxWidth {
			c.Failf("a width in the format of '%s' is over %d", c.Name, maxWidth)
		}
		return n
	}
	return conversionPattern.ReplaceAllFunc(c.text(i), func(match []byte) []byte {
		parts := conversionPattern.FindSubmatch(match)
		if len(parts[5]) != 1 || strings.IndexByte("%cspdiuoxXeEfFgG", parts[5][0]) < 0 {
			c.Failf("'%s' does not offer the conversion '%s'", c.Name, match)
		} else if parts[5][0] == '%' {
			return parts[5]
		}
		v := conversion{flags: string(parts[1]), length: string(parts[4]), width: amount(parts[2]), precision: -1, verb: parts[5][0]}
		if len(parts[3]) > 0 {
			v.precision = amount(parts[3][1:])
		}
		if v.width < 0 {
			v.flags, v.width = v.flags+"-", -v.width
		}
		return []byte(c.convert(v, next()))
	})
}

func (c Call) convert(v conversion, i int) string {
	switch v.verb {
	case 'c':
		return v.pad(string([]byte{byte(c.IntArg(i))}))
	case 's':
		if c.pointer(i).IsNull() {
			return v.pad("(null)")
		} else if v.precision >= 0 {
			return v.pad(string(c.Text(c.pointer(i), v.precision)))
		}
		return v.pad(string(c.text(i)))
	case 'p':
		return v.pad(fmt.Sprintf("%#x", c.Address(c.pointer(i))))
	case 'e', 'E', 'f', 'F', 'g', 'G':
		return v.float(c.float(i))
	}
	size := map[string]int{"hh": 1, "h": 2, "": 4}[v.length]
	signed := v.verb == 'd' || v.verb == 'i'
	n := cdata.Integer(&ctype.Type{Kind: ctype.Int, Size: (size+7)%8 + 1, Unsigned: !signed}, c.IntArg(i)).Offset
	if signed {
		return fmt.Sprintf(v.layout('d'), n)
	} else if n == 0 {
		v.flags = strings.ReplaceAll(v.flags, "#", "")
	}
	v.flags = strings.NewReplacer("+", "", " ", "").Replace(v.flags)
	return fmt.Sprintf(v.layout(strings.Replace(string(v.verb), "u", "d", 1)[0]), uint64(n))
}

// layout is the conversion as Go's fmt spells it.
func (v conversion) layout(verb byte) string {
	layout := "%" + v.flags
	if v.width > 0 {
		layout += strconv.Itoa(v.width)
	}
	if v.precision >= 0 {
		layout += "." + strconv.Itoa(v.precision)
	}
	return layout + string(verb)
}

func (v conversion) float(x float64) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		text := strings.ToLower(strconv.FormatFloat(x, 'f', -1, 64))
		if !strings.Contains(v.flags, "+") {
			text = strings.TrimPrefix(text, "+")
		}
		if v.verb < 'a' {
			text = strings.ToUpper(text)
		}
		return v.pad(text)
	}
	if v.precision < 0 {
		v.precision = 6
	}
	return fmt.Sprintf(v.layout(v.verb), x)
}

// pad counts bytes, where fmt would count characters.
func (v conversion) pad(text string) string {
	padding := strings.Repeat(" ", max(v.width-len(text), 0))
	if strings.Contains(v.flags, "-") {
		return text + padding
	}
	return padding + text
}
