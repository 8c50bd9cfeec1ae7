package reloader

import (
	"slices"

	"github.com/gamehost/gamehost/internal/lua/bytecode"
	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/syntax"
	"github.com/gamehost/gamehost/internal/lua/toplevel"
	"github.com/gamehost/gamehost/internal/lua/value"
)

// ancestry ties a prototype to the source.
type ancestry struct {
	function *syntax.Function  // in the file's present version
	captures map[string]string // the file-level locals among its upvalues
}

// trace adds the prototypes inside a chunk to protos.
func (v version) trace(chunk *bytecode.Proto, protos map[*bytecode.Proto]ancestry) {
	type spot struct {
		line int
		text string
	}
	functions := map[spot][]*syntax.Function{}
	for _, fn := range v.script.Functions() {
		functions[spot{fn.Line, fn.Text}] = append(functions[spot{fn.Line, fn.Text}], fn)
	}
	seen := map[spot]int{}
	for queue := slices.Clone(chunk.Inner); len(queue) > 0; queue = queue[1:] {
		proto := queue[0]
		at := spot{proto.FirstLine, proto.Text}
		if twins := functions[at]; len(twins) > 0 {
			fn := twins[seen[at]%len(twins)]
			seen[at]++
			protos[proto] = ancestry{fn, v.script.Captures(fn)}
		}
		queue = append(queue, proto.Inner...)
	}
}

// adopt gives the live closures of a file's old version their new code, and counts those that it cannot.
func (f *liveFile) adopt(m *machine.Machine, old *liveFile, live *census) (stale int) {
	f.protos = map[*bytecode.Proto]ancestry{}
	f.trace(f.proto, f.protos)
	compiled := map[*syntax.Function]*bytecode.Proto{}
	for proto, origin := range f.protos {
		compiled[origin.function] = proto
	}
	successors := toplevel.Successors(old.script, f.script)
	for proto, origin := range old.protos {
		if next := successors[origin.function]; next != nil {
			f.protos[proto] = ancestry{next, origin.captures}
		}
	}
	for _, t := range live.threads {
		m.ReplaceFunctions(t, func(fn *machine.Function) *machine.Function {
			if _, changes := f.protos[fn.Proto]; !changes {
				return fn
			}
			running := *fn // a call under way has to finish in the code that it began in
			running.Header = m.Heap.NewHeader()
			return &running
		})
	}
	for _, fn := range live.functions {
		if origin, ok := f.protos[fn.Proto]; ok && !f.recode(m, fn, compiled[origin.function]) {
			stale++
		}
	}
	m.MarkIntercepted()
	return stale
}

// recode fails if the new code uses a local of an enclosing function that the closure did not capture.
func (f *liveFile) recode(m *machine.Machine, fn *machine.Function, proto *bytecode.Proto) bool {
	had, needs := f.protos[fn.Proto].captures, f.protos[proto].captures
	var upvalues []*value.Cell
	for _, name := range proto.UpvalueNames() {
		switch i := slices.Index(fn.Proto.UpvalueNames(), name); {
		case i >= 0 && had[name] == needs[name]:
			upvalues = append(upvalues, fn.Upvalues[i])
		case needs[name] != "":
			upvalues = append(upvalues, f.locals[needs[name]])
		default:
			return false
		}
	}
	m.TouchFunction(fn)
	fn.Proto, fn.Upvalues = proto, upvalues
	return true
}
