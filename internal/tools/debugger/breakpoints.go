package debugger

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/google/go-dap"

	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/tools/values"
)

// breakpoints are what the client has asked for. It is safe for concurrent use.
type breakpoints struct {
	mu      sync.Mutex
	files   map[string]*breakFile // by canonical path
	lastID  int
	version int
}

// breakFile is a file's breakpoints, and its text when they were set. It does not change.
type breakFile struct {
	path, text string
	list       []*breakpoint
}

type breakpoint struct {
	trigger
	line    int
	message string
}

// trigger is when a breakpoint of either kind fires.
type trigger struct {
	id        int
	condition string
	counts    func(hits int) bool // nil for every hit
	hits      int
}

var hitCondition = regexp.MustCompile(`^\s*(==?|>=|>|<=|<|%)?\s*([0-9]{1,9})\s*$`)

func (b *breakpoints) newTrigger(condition, hits string) (trigger, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lastID++
	t := trigger{id: b.lastID, condition: strings.TrimSpace(condition)}
	if strings.TrimSpace(hits) == "" {
		return t, nil
	}
	match := hitCondition.FindStringSubmatch(hits)
	if match == nil {
		return t, fmt.Errorf("the hit count is %q; expected a number, or one after >, >=, <, <= or %%", hits)
	}
	n, _ := strconv.Atoi(match[2]) // it has few digits
	t.counts = func(hits int) bool {
		return map[string]bool{">": hits > n, ">=": hits >= n, "<": hits < n, "<=": hits <= n, "%": hits%max(n, 1) == 0}[match[1]] ||
			strings.Trim(match[1], "=") == "" && hits == n
	}
	return t, nil
}

// set replaces a file's. Each moves down to the next line that has code.
func (b *breakpoints) set(asked dap.SetBreakpointsArguments, firstLine int) []dap.Breakpoint {
	text, unusable := os.ReadFile(asked.Source.Path)
	var lines []int
	if unusable == nil {
		lines, unusable = vm.BreakLines(text, filepath.Base(asked.Source.Path))
	}
	file, answers := &breakFile{path: asked.Source.Path, text: string(text)}, []dap.Breakpoint{}
	for _, wanted := range asked.Breakpoints {
		t, err := b.newTrigger(wanted.Condition, wanted.HitCondition)
		answer := dap.Breakpoint{Id: t.id, Line: wanted.Line, Source: &asked.Source}
		i, _ := slices.BinarySearch(lines, wanted.Line+1-firstLine)
		if err = cmp.Or(unusable, err); err != nil {
			answer.Message = err.Error()
		} else if i == len(lines) {
			answer.Message = "there is no code on or after this line"
		} else {
			answer.Verified, answer.Line = true, lines[i]-1+firstLine
			file.list = append(file.list, &breakpoint{t, lines[i], wanted.LogMessage})
		}
		answers = append(answers, answer)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.files = maps.Clone(b.files); b.files == nil {
		b.files = map[string]*breakFile{}
	}
	b.files[canonical(asked.Source.Path)], b.version = file, b.version+1
	return answers
}

func (b *breakpoints) current() (files map[string]*breakFile, version int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.files, b.version
}

// holds evaluates the condition in the innermost call. One that fails counts as true, so that it is noticed.
func (t *trigger) holds(d *Debugger, forward bool) (holds bool) {
	if t.condition != "" {
		var results []vm.Value
		var err error
		d.line.ToolLua.Look(func() { results, err = d.innermost().Evaluate(t.condition) })
		if err != nil && forward {
			fmt.Fprintf(d.server.Stderr(), "gamehost: the condition %s failed: %s\n", t.condition, values.Explain(err))
		} else if err == nil && (len(results) == 0 || !vm.Truthy(results[0])) {
			return false
		}
	}
	if !forward {
		return true
	}
	t.hits++
	return t.counts == nil || t.counts(t.hits)
}

func (d *Debugger) innermost() values.Scope {
	scope, _ := scopeAmong(d.game, values.Stack(d.game, nil), 1) // there is always a first
	return scope
}

var interpolated = regexp.MustCompile(`\{[^{}]+\}`)

// fires reports whether to stop. Hit counts and messages are for going forward.
func (b *breakpoint) fires(d *Debugger, forward bool) bool {
	if b.message == "" {
		return b.holds(d, forward)
	}
	if !forward || !b.holds(d, forward) {
		return false
	}
	var text string
	d.line.ToolLua.Look(func() {
		text = interpolated.ReplaceAllStringFunc(b.message, func(braced string) string {
			results, err := d.innermost().Evaluate(braced[1 : len(braced)-1])
			if err != nil {
				return "{" + values.Explain(err) + "}"
			} else if plain, ok := vm.AsString(append(results, vm.Nil)[0]); ok {
				return plain
			}
			return values.Line(d.game, valueWidth, results...)
		})
	})
	fmt.Fprintln(output{d.server.connection, "console"}, text)
	return false
}
