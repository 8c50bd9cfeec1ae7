package explore

import (
	"cmp"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/lua/syntax"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/tools/gametest"
	"github.com/gamehost/gamehost/internal/tools/lint"
)

// maxPhrase is the most keys or letters in a phrase.
const maxPhrase = 40

// vocabulary is what a game's source says about its input.
type vocabulary struct {
	// keys has each key that is named, and those that are tested for several times.
	keys []string
	// phrases are runs of keys, as a cheat code is written, and texts are those that something is compared with.
	phrases [][]string
	texts   []string
	// mentions holds the names of fields and methods, which tell what devices the game listens to.
	mentions map[string]bool

	weights map[string]int
}

// How much a key counts, by how it is named.
const (
	mentioned = 1
	testedFor = 5
)

func isKey(name string) bool { return name != "unknown" && input.IsKey(name) }

func readVocabulary(files fs.FS) (*vocabulary, error) {
	names, err := lint.Scripts(files)
	v := &vocabulary{mentions: map[string]bool{}, weights: map[string]int{"return": mentioned, "space": mentioned}}
	for _, name := range names {
		source, _ := fs.ReadFile(files, name) // a file that cannot be read or parsed fails when the game loads it
		if tree, err := syntax.Parse(string(source)); err == nil && !strings.HasSuffix(name, gametest.Suffix) {
			syntax.Walk(tree, v.learn)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(v.weights)) {
		v.keys = append(v.keys, slices.Repeat([]string{key}, v.weights[key])...)
	}
	slices.Sort(v.texts)
	slices.SortFunc(v.phrases, slices.Compare)
	v.texts, v.phrases = slices.Compact(v.texts), slices.CompactFunc(v.phrases, slices.Equal)
	return v, err
}

var asksOfKeys = regexp.MustCompile(`(?i)down|press|release|key|bind`)

func (v *vocabulary) learn(node syntax.Node) {
	switch n := node.(type) {
	case *syntax.Index:
		name, _ := syntax.ConstantOf[string](n.Key)
		v.mentions[name] = true
	case *syntax.Local:
		v.learnTexts(mentioned, n.Values...)
	case *syntax.Assign:
		v.learnTexts(mentioned, n.Values...)
	case *syntax.Binary:
		switch n.Op {
		case "==", "~=":
			v.learnTexts(testedFor, n.Left, n.Right)
		case "and":
			v.learnChain(n)
		}
	case *syntax.Paren:
		v.learnTexts(mentioned, n.Inner)
	case *syntax.Call:
		name := n.Method
		if field, ok := n.Callee.(*syntax.Index); ok && name == "" {
			name, _ = syntax.ConstantOf[string](field.Key)
		} else if function, ok := n.Callee.(*syntax.Name); ok {
			name = cmp.Or(name, function.Name)
		}
		if v.mentions[name] = true; asksOfKeys.MatchString(name) || name == "find" || name == "match" {
			v.learnTexts(testedFor, n.Args...)
		}
	case *syntax.Table:
		v.learnTable(n)
	}
}

// learnChain takes the keys that a row of "and" compares with for a phrase, forwards and backwards.
func (v *vocabulary) learnChain(chain *syntax.Binary) {
	var keys []string
	add := func(operand syntax.Expr) {
		if test, ok := operand.(*syntax.Binary); ok && test.Op == "==" {
			if key, _ := syntax.ConstantOf[string](test.Right); isKey(key) {
				keys = append(keys, key)
			}
		}
	}
	for more, length := true, 0; more && chain.Op == "and" && length < maxPhrase; length++ {
		add(chain.Right)
		add(chain.Left)
		chain, more = chain.Left.(*syntax.Binary)
	}
	v.addPhrase(slices.Clone(keys))
	slices.Reverse(keys)
	v.addPhrase(keys)
}

// listsOfKeys returns those that a running game holds, however it came by them.
func listsOfKeys(lua *vm.State) (lists [][]string) {
	lua.Reachable(func(object vm.Value) {
		table, ok := vm.AsTable(object)
		if !ok || table.Len() < 3 || table.Len() > maxPhrase {
			return
		}
		keys := make([]string, table.Len())
		for i := range keys {
			if keys[i], _ = vm.AsString(table.At(i + 1)); !isKey(keys[i]) {
				return
			}
		}
		lists = append(lists, keys)
	})
	return lists
}

func (v *vocabulary) learnTable(table *syntax.Table) {
	var list []string
	for _, field := range table.Fields {
		v.learnTexts(mentioned, field.Key, field.Value)
		if item, _ := syntax.ConstantOf[string](field.Value); field.Key == nil && isKey(item) {
			list = append(list, item)
		}
	}
	if len(list) == len(table.Fields) {
		v.addPhrase(list)
	}
}

func (v *vocabulary) learnTexts(weight int, values ...syntax.Expr) {
	for _, value := range values {
		text, _ := syntax.ConstantOf[string](value)
		_, binding, _ := strings.Cut(text, ":") // as input libraries write "key:left"
		for _, key := range []string{text, binding} {
			if isKey(key) {
				v.weights[key] = max(v.weights[key], weight)
			}
		}
		if text == "" || isKey(text) || len(text) > 4*maxPhrase || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			continue
		}
		if len(text) <= maxPhrase {
			v.texts = append(v.texts, text)
		}
		v.addPhrase(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,;|+-", r) }))
		v.addPhrase(splitKeys(text, "up", "down", "left", "right", "return", "space"))
		v.addPhrase(splitKeys(text))
	}
}

// splitKeys reads a text as the names of keys run together: those given, and single letters.
func splitKeys(text string, names ...string) (keys []string) {
	for text = strings.ToLower(text); text != ""; {
		key := text[:1]
		if i := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(text, name) }); i >= 0 {
			key = names[i]
		}
		if text = text[len(key):]; key == " " {
			key = "space"
		}
		keys = append(keys, key)
	}
	return keys
}

func (v *vocabulary) addPhrase(keys []string) {
	if len(keys) > 1 && len(keys) <= maxPhrase && !slices.ContainsFunc(keys, func(key string) bool { return !isKey(key) }) {
		v.phrases = append(v.phrases, keys)
	}
}

func (v *vocabulary) mentionsAny(names string) bool {
	return slices.ContainsFunc(strings.Fields(names), func(name string) bool { return v.mentions[name] })
}
