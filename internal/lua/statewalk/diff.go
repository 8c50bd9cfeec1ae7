package statewalk

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/vm"
)

// Listing is a state written out, to be compared with another.
type Listing []fact

// List writes out the state that SortedHash sums up. It stays valid when the state changes.
func (v *Walk) List() (listing Listing) {
	v.walk(true, func(f fact) { listing = append(listing, f) })
	return listing
}

// Difference is the first place at which two states part.
type Difference struct {
	Path        string // such as player.vel.x
	Here, There string // the value in each
}

// Compare returns the difference that is nearest to the globals, if there is one.
func (l Listing) Compare(other Listing) (Difference, bool) {
	for i := 0; i < len(l) || i < len(other); i++ {
		switch {
		case i < len(l) && (i >= len(other) || !l[i].samePlace(other[i]) && !slices.ContainsFunc(other[i:], l[i].samePlace)):
			return Difference{l.path(i), l.show(i), "nil"}, true
		case i >= len(l) || !l[i].samePlace(other[i]):
			return Difference{other.path(i), "nil", other.show(i)}, true
		case !bytes.Equal(appendFactValue(nil, l[i].value, l[i].id), appendFactValue(nil, other[i].value, other[i].id)):
			return Difference{l.path(i), l.show(i), other.show(i)}, true
		}
	}
	return Difference{}, false
}

func (f fact) samePlace(other fact) bool {
	return f.owner == other.owner && f.role == other.role &&
		(vm.Same(f.key, other.key) || f.key.Raw().IsObject() && other.key.Raw().IsObject())
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// path begins at the nearest variable, since that is the name that the script's author knows.
func (l Listing) path(i int) string {
	f := l[i]
	name, isText := vm.AsString(f.key)
	before := ""
	if f.owner != noOwner && f.role != roleVariable {
		before = l.path(f.owner)
	}
	switch {
	case f.role == rolePart && before != "":
		return before + " (" + name + ")"
	case f.role != roleEntry:
		return name
	case isText && identifier.MatchString(name):
		return strings.TrimPrefix(before+"."+name, ".")
	case before == "":
		before = "_G"
	}
	return before + "[" + showValue(f.key) + "]"
}

func (l Listing) show(i int) string {
	f := l[i]
	if f.value.Raw().IsObject() && f.id != builtinID {
		if first := slices.IndexFunc(l, func(earlier fact) bool { return vm.Same(earlier.value, f.value) }); first < i {
			return "the " + vm.TypeName(f.value) + " at " + l.path(first)
		}
	}
	return showValue(f.value)
}

// longestShown bounds a string in a Difference.
const longestShown = 60

func showValue(v vm.Value) string {
	if n, ok := vm.AsNumber(v); ok {
		return strconv.FormatFloat(n, 'g', -1, 64)
	}
	if text, _ := vm.AsString(v); len(text) > longestShown {
		return strconv.Quote(text[:longestShown]) + "..."
	}
	if vm.IsNil(v) {
		return "nil"
	}
	return vm.Describe(v)
}
