package vm

import (
	"cmp"
	"fmt"
	"time"

	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/syntax"
)

const (
	// SamplePeriod is about how much running time lies between two samples.
	SamplePeriod = 500 * time.Microsecond
	// stepsPerLook spaces out the looks at the clock. It is prime, so as not to beat with a short loop.
	stepsPerLook = 101
	maxSampled   = 128 // frames of one stack
)

// Profiler samples the stack of the files that it loads. It runs on the script's own goroutine, between
// statements and around Go functions, so it needs no timer and changes nothing that a script sees.
// Enter and Leave do nothing on a nil Profiler.
type Profiler struct {
	s      *State
	sample func(innermostFirst []Place, took time.Duration)
	names  map[*machine.Function]string
	titles map[Place]string // of the functions that the source names

	depth       int
	since       time.Time     // when the clock was last looked at
	inLua, inGo time.Duration // running time that no sample has yet
	stack       []Place
}

// NewProfiler returns a Profiler that passes each sample on. The stack is valid during that call only.
func (s *State) NewProfiler(sample func(innermostFirst []Place, took time.Duration)) *Profiler {
	p := &Profiler{s: s, sample: sample, names: map[*machine.Function]string{}, titles: map[Place]string{}}
	s.m.Watch(stepsPerLook, func() { p.charge(&p.inLua, p.lap(), 0) })
	return p
}

// Load is State.Load for the file of that name.
func (p *Profiler) Load(source []byte, name string) (Value, error) {
	c := p.s.compiler("@" + name)
	c.Sampled, c.prepare = true, func(tree *syntax.Function) { p.prepare(tree, chunkLabel("@"+name)) }
	return p.s.loadWith(c, string(source), "@"+name)
}

// prepare notes the names of functions.
func (p *Profiler) prepare(n syntax.Node, file string) {
	title := func(value syntax.Expr, name string) {
		if fn, ok := value.(*syntax.Function); ok && name != "" {
			p.titles[Place{File: file, FirstLine: fn.Line}] = name
		}
	}
	switch n := n.(type) {
	case *syntax.Local:
		for i := range min(len(n.Variables), len(n.Values)) {
			title(n.Values[i], n.Variables[i].Name)
		}
	case *syntax.Assign:
		for i := range min(len(n.Targets), len(n.Values)) {
			title(n.Values[i], dotted(n.Targets[i]))
		}
	case *syntax.Table:
		for _, field := range n.Fields {
			key, _ := syntax.ConstantOf[string](field.Key)
			title(field.Value, key)
		}
	}
	syntax.Children(n, func(child *syntax.Node) { p.prepare(*child, file) })
}

func dotted(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.Name
	case *syntax.Index:
		if key, ok := syntax.ConstantOf[string](e.Key); ok {
			return dotted(e.Object) + "." + key
		}
	}
	return ""
}

// Include makes the Go functions in a table show in the profile, with a prefix to their names.
func (p *Profiler) Include(prefix string, functions Table) {
	for key, v := range functions.All {
		name, _ := ToString(key)
		if fn := v.function(); fn != nil && fn.Native != nil {
			p.names[fn] = prefix + name
			p.s.around(v, p.time)
		}
	}
}

// time looks at the clock on both sides of a Go function, so that it is not charged for the Lua before it.
// Nor is its caller: that time waits for a sample at some step, unless it is so long that it must be of the last few.
func (p *Profiler) time(c Call, inner machine.Step) int {
	if before := p.lap(); before >= SamplePeriod {
		p.charge(&p.inLua, before, 1)
	} else {
		p.inLua += before
	}
	results := inner(c.t, c.base)
	p.charge(&p.inGo, p.lap(), 0)
	return results
}

// Enter marks the start of a call from the host. Time outside such calls is not counted.
func (p *Profiler) Enter() {
	if p == nil {
		return
	}
	if p.depth++; p.depth == 1 {
		p.since = time.Now()
	}
}

// Leave marks the end of that call.
func (p *Profiler) Leave() {
	if p != nil {
		p.depth--
	}
}

// lap returns the running time since the last one.
func (p *Profiler) lap() time.Duration {
	if p.depth == 0 {
		return 0
	}
	elapsed := time.Since(p.since)
	p.since = p.since.Add(elapsed)
	return elapsed
}

// charge adds time to an account, and if that makes a sample due takes it of the stack, less some innermost frames.
func (p *Profiler) charge(account *time.Duration, elapsed time.Duration, skipped int) {
	if *account += elapsed; *account < SamplePeriod {
		return
	}
	p.stack = p.stack[:0]
	for t := p.s.m.Thread; t != nil; t = t.Resumer {
		p.addFrames(t)
	}
	if len(p.stack) > skipped {
		p.sample(p.stack[skipped:], *account)
	}
	p.since, *account = time.Now(), 0
}

func (p *Profiler) addFrames(t *machine.Thread) {
	for index := t.Depth - 1; index >= 0 && len(p.stack) < maxSampled; index-- {
		frame := t.Frame(index)
		if name := p.names[frame.Fn]; name != "" {
			p.stack = append(p.stack, Place{Function: name})
		}
		if !RunsGame(frame) {
			continue
		}
		at := Place{File: frame.Fn.Proto.Chunk.Label, FirstLine: frame.Fn.Proto.FirstLine}
		unnamed := at.File
		if at.FirstLine > 0 {
			unnamed = fmt.Sprintf("function at %s:%d", at.File, at.FirstLine)
		}
		at.Function, at.Line = cmp.Or(p.titles[at], unnamed), frame.Line()
		p.stack = append(p.stack, at)
	}
}
