package vm

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gamehost/gamehost/internal/base/portable"
)

// maxSeconds is as far from 1970 as a date may be: its year still fits C's int.
const maxSeconds = 1 << 55

func osTime(c Call) int {
	now := c.s.options.Now()
	if !c.Has(1) {
		return c.returnsNumber(float64(now.Unix()))
	}
	t := c.Table(1).Value()
	field := func(name string, fallback int) int {
		if x, ok := ToNumber(c.s.index(t, String(name))); ok {
			return int(int32(portable.Int(x)))
		}
		if fallback < 0 {
			c.Errorf("field '%s' missing in date table", name)
		}
		return fallback
	}
	day, month, year := field("day", -1), time.Month(field("month", -1)), field("year", -1)
	wall := time.Date(year, month, day, field("hour", 12), field("min", 0), field("sec", 0), 0, time.UTC)
	return c.returnsNumber(float64(c.s.unixTime(wall, now.Location(), c.s.index(t, String("isdst")))))
}

func osDate(c Call) int {
	moment := c.s.options.Now()
	seconds := c.optInt(2, int(moment.Unix()))
	if int64(seconds) > maxSeconds || int64(seconds) < -maxSeconds {
		return c.returns(Nil)
	}
	moment = time.Unix(int64(seconds), 0).In(moment.Location())
	format, universal := strings.CutPrefix(c.optText(1, "%c"), "!")
	zone := Zone{Name: "GMT"}
	if !universal {
		zone = c.s.options.Zone(moment)
	}
	moment = moment.In(time.FixedZone(zone.Name, zone.Offset))
	if format != "*t" {
		return c.returnsText(strftime(format, moment))
	}
	t := c.s.NewTable(0, 0)
	t.SetField("year", Number(moment.Year()))
	t.SetField("month", Number(moment.Month()))
	t.SetField("day", Number(moment.Day()))
	t.SetField("hour", Number(moment.Hour()))
	t.SetField("min", Number(moment.Minute()))
	t.SetField("sec", Number(moment.Second()))
	t.SetField("wday", Number(moment.Weekday()+1))
	t.SetField("yday", Number(moment.YearDay()))
	t.SetField("isdst", Bool(zone.IsDST))
	return c.returns(t.Value())
}

// layouts has the conversions of strftime that Go's time package can do.
var layouts = map[byte]string{
	'a': "Mon", 'A': "Monday", 'b': "Jan", 'h': "Jan", 'B': "January", 'c': "Mon Jan _2 15:04:05 2006",
	'd': "02", 'D': "01/02/06", 'e': "_2", 'F': "2006-01-02", 'H': "15", 'I': "03", 'j': "002", 'm': "01",
	'M': "04", 'n': "\n", 'p': "PM", 'P': "pm", 'r': "03:04:05 PM", 'R': "15:04", 'S': "05", 't': "\t",
	'T': "15:04:05", 'x': "01/02/06", 'X': "15:04:05", 'y': "06", 'Y': "2006", 'z': "-0700", 'Z': "MST", '%': "%",
}

func strftime(format string, moment time.Time) string {
	var text strings.Builder
	for {
		literal, rest, found := strings.Cut(format, "%")
		if text.WriteString(literal); !found {
			return text.String()
		}
		verb := strings.TrimLeft(rest, "-EO")
		if verb == "" {
			return text.String() + "%" + rest
		}
		field := dateField(verb[0], moment)
		for rest[0] == '-' && len(field) > 1 && (field[0] == '0' || field[0] == ' ') {
			field = field[1:]
		}
		text.WriteString(field)
		format = verb[1:]
	}
}

func dateField(verb byte, moment time.Time) string {
	if layout, ok := layouts[verb]; ok {
		return moment.Format(layout)
	}
	isoYear, isoWeek := moment.ISOWeek()
	sinceSunday := int(moment.Weekday())
	sinceMonday := (sinceSunday + 6) % 7
	switch verb {
	case 'C':
		return fmt.Sprintf("%02d", moment.Year()/100)
	case 'g':
		return fmt.Sprintf("%02d", isoYear%100)
	case 'G':
		return strconv.Itoa(isoYear)
	case 'k':
		return fmt.Sprintf("%2d", moment.Hour())
	case 'l':
		return fmt.Sprintf("%2s", moment.Format("3"))
	case 's':
		return strconv.FormatInt(moment.Unix(), 10)
	case 'u':
		return strconv.Itoa(sinceMonday + 1)
	case 'w':
		return strconv.Itoa(sinceSunday)
	case 'U':
		return fmt.Sprintf("%02d", (moment.YearDay()+6-sinceSunday)/7)
	case 'W':
		return fmt.Sprintf("%02d", (moment.YearDay()+6-sinceMonday)/7)
	case 'V':
		return fmt.Sprintf("%02d", isoWeek)
	}
	return string([]byte{'%', verb})
}
