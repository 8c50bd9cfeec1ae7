package libc

import (
	"unicode"

	"github.com/gamehost/gamehost/internal/lua/c/cdata"
)

// wideFunctions are those of a UTF-8 locale, by Unicode's categories.
var wideFunctions = map[string]Function{
	"towupper":  func(c Call) cdata.Object { return integer(int(unicode.ToUpper(rune(c.IntArg(0))))) },
	"towlower":  func(c Call) cdata.Object { return integer(int(unicode.ToLower(rune(c.IntArg(0))))) },
	"iswalpha":  wideClass(isAlpha),
	"iswalnum":  wideClass(func(r rune) bool { return isAlpha(r) || isDigit(r) }),
	"iswdigit":  wideClass(isDigit),
	"iswxdigit": wideClass(func(r rune) bool { return isDigit(r) || r|0x20 >= 'a' && r|0x20 <= 'f' }),
	"iswlower":  wideClass(func(r rune) bool { return unicode.In(r, unicode.Ll, unicode.Other_Lowercase) }),
	"iswupper":  wideClass(func(r rune) bool { return unicode.In(r, unicode.Lu, unicode.Lt, unicode.Other_Uppercase) }),
	"iswcntrl":  wideClass(func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }),
	"iswspace":  wideClass(isSpace),
	"iswblank":  wideClass(func(r rune) bool { return r == '\t' || isSpace(r) && unicode.Is(unicode.Zs, r) }),
	"iswprint":  wideClass(isPrint),
	"iswgraph":  wideClass(func(r rune) bool { return isPrint(r) && !isSpace(r) }),
	"iswpunct":  wideClass(func(r rune) bool { return isPrint(r) && !isSpace(r) && !isAlpha(r) && !isDigit(r) }),
}

func wideClass(has func(rune) bool) Function {
	return func(c Call) cdata.Object {
		if has(rune(c.IntArg(0))) {
			return integer(1)
		}
		return integer(0)
	}
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// isAlpha counts the digits of other scripts, since C allows only ten in iswdigit.
func isAlpha(r rune) bool {
	return !isDigit(r) && unicode.In(r, unicode.L, unicode.Nl, unicode.Nd, unicode.Other_Alphabetic)
}

// isSpace leaves out the spaces that do not break.
func isSpace(r rune) bool {
	return unicode.IsSpace(r) && r != 0x85 && r != 0xa0 && r != 0x2007 && r != 0x202f
}

func isPrint(r rune) bool { return unicode.IsGraphic(r) || unicode.In(r, unicode.Cf, unicode.Co) }
