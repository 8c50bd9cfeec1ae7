// Package machine runs bytecode. It owns what the two tiers share: stacks, calls, errors, coroutines,
// metamethods and hooks. It also holds the second tier, the executor. It knows neither gopher-lua nor
// the libraries.
//
// A tier runs the innermost frame until it meets an instruction that it cannot finish by itself, and
// stops before it. Then step carries out that one instruction, and a tier is chosen again. Whenever
// no tier is running, every frame's position and registers are in its Thread in one form, so nothing
// that looks at a stack can tell which tier ran it, and a function can change tier in the middle of a loop.
//
// Lua calls use no Go stack. A Go function that calls Lua either asks the machine to, with Then, which
// keeps the whole thread plain data, or uses Invoke, across which nothing may yield.
package machine

import (
	"errors"
	"math"
	"sync/atomic"

	"github.com/gamehost/gamehost/internal/base/turns"
	"github.com/gamehost/gamehost/internal/lua/bytecode"
	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/value"
)

// Value is any Lua value.
type Value = value.Value

// Interpreter is the first tier.
type Interpreter interface {
	// Run runs a frame of Lua up to an instruction that it leaves to the machine. It calls no function.
	Run(f *Frame, registers []Value)
}

// Values of Machine.HotAfter.
const (
	// DefaultHeat is low because compiling a function costs about as much as interpreting it twice.
	DefaultHeat = 12
	Never       = math.MaxInt
)

// pollPeriod is how many calls and passes of loops lie between two looks at the interrupt.
const pollPeriod = 1000

// pollsPerTurn makes a browser's turns come about every millisecond.
const pollsPerTurn = 32

// Machine is the running part of one Lua universe. Only Interrupt, Withdraw and Pause may be called while
// another goroutine uses it.
type Machine struct {
	Thread *Thread // the one that is running
	budget int     // calls and passes of loops until the next poll

	Heap value.Heap
	Main *Thread
	Roots
	Debugger Debugger

	Interpreter Interpreter
	// HotAfter is how many calls and passes of its loops make a function go to the executor.
	HotAfter int
	// UnsignedSums makes + and - lose the sign of zero. It must be set before any code runs.
	UnsignedSums bool
	// CoroutineFrames, unless zero, takes the place of MaxFrames for new coroutines.
	CoroutineFrames int32
	// IgnoresYield, if set, says whether a yield that is Outermost returns at once. Otherwise it is an error.
	IgnoresYield func() bool
	// NextFunction and NextItemFunction are the iterators of pairs and ipairs.
	NextFunction, NextItemFunction *Function

	operators  [callOperator + 1]operatorPlace // for the executor: where those of arithmetic and __call were last found
	period     int
	polls      int
	watcher    func()
	interrupt  atomic.Pointer[error]
	debugging  debugging
	intercepts []*intercept
	tracing    bool // neither tier may run, since trace has to see the next instruction
	nesting    int  // calls of Invoke under way
	returned   bool // the innermost of them is to return
	request    struct{ args, want int }
	scratch    []byte
	owner      Value // for the executor: the table whose __index function it is about to call

	spareReferences *[spareReferences]cdata.Object
	runs            uint64 // of execute, above 32 bits
	references      int    // how many of them are left
}

// Roots is the state of the machine that is in no object, and that a checkpoint covers.
type Roots struct {
	// TypeMeta has the metatables of the kinds whose values have none of their own.
	TypeMeta [value.Kinds]*value.Table

	hook        hookState
	parked      *parked
	cNames      [cNames]cName
	lastFailure Thrown // of a coroutine
}

// New returns a machine whose main thread has an empty environment. It needs an Interpreter before it runs.
func New() *Machine {
	m := &Machine{HotAfter: DefaultHeat, period: pollPeriod, owner: Value{Bits: value.TableBits}}
	m.Heap.Init()
	m.Heap.OnWatched = func() { m.debugging.written, m.tracing = true, true }
	m.Main = &Thread{Status: Running, Env: m.Heap.NewTable(0, 0), maxFrames: MaxFrames}
	m.Thread = m.Main
	return m
}

func (m *Machine) run() {
	for !m.returned {
		t := m.Thread
		switch f := t.Innermost(); {
		case m.tracing:
			m.trace(t)
		case f.Fn.Proto.Compiled != nil:
			m.runCompiled(t, f)
			continue
		case f.Fn.Proto.Heat >= m.HotAfter:
			m.compile(f.Fn.Proto)
			continue
		default:
			m.Interpreter.Run(f, t.Stack[f.Base:])
		}
		m.step(t)
	}
	m.returned = false
}

// MayLoop counts a pass of a loop for the Interpreter, unless the machine has to see to it.
func (m *Machine) MayLoop(p *bytecode.Proto) bool {
	if m.budget <= 0 || p.Heat >= m.HotAfter || m.interrupt.Load() != nil {
		return false
	}
	m.budget--
	p.Heat++
	return true
}

// Watch makes the machine call watcher once in that many calls, passes of loops and Sample instructions.
func (m *Machine) Watch(period int, watcher func()) {
	m.period, m.budget, m.watcher = period, 0, watcher
}

// count is the step of a loop or a call.
func (m *Machine) count() {
	if m.budget--; m.budget < 0 || m.interrupt.Load() != nil {
		m.attend()
	}
}

func (m *Machine) attend() {
	if m.budget = m.period; m.watcher != nil {
		m.watcher()
	}
	if m.debugging.pause.Load() && m.debugging.pause.Swap(false) {
		m.SetStepping(true)
	}
	m.Poll()
}

// Interrupt makes the script stop soon, with a fatal error. If onlyFirst, it yields to one that is
// pending. It reports whether it took effect.
func (m *Machine) Interrupt(cause *error, onlyFirst bool) bool {
	if onlyFirst {
		return m.interrupt.CompareAndSwap(nil, cause)
	}
	m.interrupt.Store(cause)
	return true
}

// Withdraw takes back an Interrupt that has not been noticed.
func (m *Machine) Withdraw(cause *error) { m.interrupt.CompareAndSwap(cause, nil) }

// PendingFault takes back an Interrupt whose cause is a Fault, and returns that.
func (m *Machine) PendingFault() *Fault {
	if cause := m.interrupt.Load(); cause != nil {
		if fault, ok := errors.AsType[*Fault](*cause); ok {
			m.Withdraw(cause)
			return fault
		}
	}
	return nil
}

// Poll obeys Interrupt, and lets a browser breathe.
func (m *Machine) Poll() {
	if turns.Needed {
		if m.polls++; m.polls%pollsPerTurn == 0 {
			turns.Take()
		}
	}
	if m.interrupt.Load() != nil {
		m.stop()
	}
}

func (m *Machine) stop() {
	if cause := m.interrupt.Swap(nil); cause != nil {
		thrown := ErrorAt(m.Thread.InnermostLua(), *cause)
		thrown.Fatal = true
		panic(thrown)
	}
}
