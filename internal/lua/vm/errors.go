package vm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/syntax"
)

// Error is a Lua error that no pcall caught, or a fault in the source.
type Error struct {
	Value     Value  // what was raised
	Message   string // Value as tostring gives it
	Traceback string // starts with "stack traceback:"; empty for a syntax error

	// Chunk and Line are the position of the syntax error that Message tells of, or else the one that it
	// begins with, or else where it was raised. Chunk is the whole name of a file. They are zero if no Lua was running.
	Chunk string
	Line  int
	// Frames are the calls that were under way, innermost first, from those of a coroutine that the error
	// ended. Of a very deep stack there are only the first maxErrorFrames.
	Frames []Place
	// Coroutines are those that it ended, innermost first. They keep their stacks, for StackOf.
	Coroutines []Value
	// Variable is set for "attempt to call field 'x' (a nil value)" and its like.
	Variable *Variable
	// Cause is what Message says after the position. It is nil if a script made the error.
	Cause error
}

const maxErrorFrames = 200

func (e *Error) Error() string { return e.Message }

// Variable is the operand that an operation could not use.
type Variable = machine.OperandError

// Fault is a panic of the host's own Go code. No script can catch it.
type Fault = machine.Fault

// ErrStackOverflow is the Cause of going past a limit of the stack.
var ErrStackOverflow = machine.ErrStackOverflow

// Exit is the result of os.exit.
type Exit struct{ Code int }

func (e *Exit) Error() string { return fmt.Sprintf("os.exit(%d)", e.Code) }

// Throw raises a Go error as it is worded, with no position before it.
func (c Call) Throw(err error) int { panic(machine.ErrorAt(nil, err)) }

// ErrorAt is an error about a line of a chunk, which is named as for Load.
func ErrorAt(chunk string, line int, cause error) *Error {
	message := fmt.Sprintf("%s:%d: %v", chunkLabel(chunk), line, cause)
	return &Error{Value: String(message), Message: message, Chunk: newChunk(chunk).File(), Line: line, Cause: cause}
}

// SourceError makes an *Error of a fault that package syntax has found in a chunk.
func SourceError(chunk string, err error) error {
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return ErrorAt(chunk, fault.Line, errors.New(fault.Message))
	}
	return err
}

// describe makes an Error of what has been thrown, while the stack is as it was then.
func (s *State) describe(thrown *machine.Thrown) *Error {
	t, v := s.m.Thread, wrap(thrown.Value)
	s.m.Trace(thrown)
	failure := &Error{
		Value: v, Message: s.plainText(v), Traceback: t.Traceback(t.Depth - 1),
		Chunk: thrown.Chunk, Line: thrown.Line, Cause: thrown.Cause,
	}
	if inner, ok := errors.AsType[*Error](thrown.Cause); ok && inner.Line > 0 {
		failure.Chunk, failure.Line = inner.Chunk, inner.Line
	}
	failure.Variable, _ = errors.AsType[*Variable](thrown.Cause)
	for _, co := range thrown.Coroutines {
		failure.Coroutines = append(failure.Coroutines, wrap(co.Value()))
	}
	for _, thread := range append(slices.Clip(thrown.Coroutines), t) {
		for index := thread.Depth - 1; index >= 0 && len(failure.Frames) < maxErrorFrames; index-- {
			failure.Frames = append(failure.Frames, placeOf(thread, index))
		}
	}
	s.handle(func() {
		if text, ok := ToString(s.tostring(v)); ok {
			failure.Message = text
		}
	})
	return failure
}

// Place is where a call has got to. A function written in Go has no File.
type Place struct {
	Function, File  string // the first may be empty
	FirstLine, Line int    // the first is that of the function, or zero for a whole chunk
}

func placeOf(t *machine.Thread, index int) (at Place) {
	_, at.Function = t.CalledAs(index)
	if f := t.Frame(index); f.IsLua() {
		at.File, at.FirstLine, at.Line = f.Fn.Proto.Chunk.File(), f.Fn.Proto.FirstLine, f.Line()
	}
	return at
}
