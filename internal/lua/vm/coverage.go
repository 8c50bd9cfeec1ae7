package vm

import (
	"iter"
	"slices"

	"github.com/gamehost/gamehost/internal/lua/bytecode"
)

// Point is a place in a file that Coverage counts the visits of: its Kind, and its Line.
type Point = bytecode.Point

// The kinds of Point. The point after a Condition is its Taken.
const (
	Statement = bytecode.Statement // the first statement of a line began
	Entry     = bytecode.Entry     // a function that is defined on the line was called
	Condition = bytecode.Condition // that of an if, elseif, while or until was tested
	Taken     = bytecode.Taken     // it held; for an until, it did not
)

// Coverage counts what the files that are loaded have run. Checkpoints do not cover it.
type Coverage struct {
	// Files only grows. A file that is loaded again shares its entry, unless it has changed.
	Files []*CoveredFile
}

// CoveredFile has a count for each point of a file. The counts are live, and may be cleared.
type CoveredFile struct {
	Name   string
	Points []Point
	Counts []uint32
}

// Cover starts counting, in the files that are loaded from now on. Scripts cannot tell.
func (s *State) Cover() *Coverage {
	if s.coverage == nil {
		s.coverage = &Coverage{}
	}
	return s.coverage
}

func (c *Coverage) add(chunk *bytecode.Chunk) {
	if c == nil {
		return
	}
	for _, file := range c.Files {
		if file.Name == chunk.File() && slices.Equal(file.Points, chunk.Points) {
			chunk.Counts = file.Counts
			return
		}
	}
	c.Files = append(c.Files, &CoveredFile{chunk.File(), chunk.Points, chunk.Counts})
}

// CodePoints returns the Points of a source without running it. The error is an *Error.
func CodePoints(source []byte, file string) ([]Point, error) {
	c := plainCompiler
	c.Counted = true
	proto, err := c.prototype(string(source), "@"+file)
	if err != nil {
		return nil, err
	}
	return proto.Chunk.Points, nil
}

// Upvalues yields the name and value of each upvalue of a Lua function, and nothing for another value.
func Upvalues(function Value) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		fn := function.function()
		for i := 0; fn != nil && i < len(fn.Proto.Upvalues); i++ {
			if name := fn.Proto.Upvalues[i].Name; !bytecode.IsHidden(name) && !yield(name, wrap(fn.Upvalues[i].Value)) {
				return
			}
		}
	}
}
