package vm

import (
	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/value"
)

func openCoroutine(s *State) {
	wrapped := s.native(func(c Call) int { return s.m.Resume(machine.AsThread(c.held(0).Value), c.Top(), true) })
	s.register("coroutine", library{
		{"create", func(c Call) int { return c.returns(c.newCoroutine()) }},
		{"resume", func(c Call) int { return s.m.Resume(c.coroutine(1), c.Top()-1, false) }},
		{"yield", coroutineYield},
		{"wrap", func(c Call) int { return c.returns(s.holding(wrapped, c.newCoroutine().raw())) }},
		{"status", func(c Call) int { return c.returns(statusNames[c.coroutine(1).Status]) }},
		{"running", func(c Call) int { return c.returns(s.Coroutine()) }},
		{"isyieldable", func(c Call) int { return c.returns(Bool(s.m.Yieldable())) }},
	})
}

var statusNames = func() (names [machine.Dead + 1]Value) {
	for status := range machine.Dead + 1 {
		names[status] = wrap(value.Intern(status.String()).Value())
	}
	return names
}()

func (c Call) newCoroutine() Value { return wrap(c.s.m.NewCoroutine(c.Function(1).function()).Value()) }

func (c Call) coroutine(i int) *machine.Thread {
	co := c.Arg(i).thread()
	if co == nil {
		c.ArgError(i, "coroutine expected")
	}
	return co
}

// LimitCoroutines allows those that are made from now on only so many nested calls.
func (s *State) LimitCoroutines(calls int32) { s.m.CoroutineFrames = calls }

// IgnoreOutermostYield lets a function that the host has called yield outside any coroutine, as if the
// host resumed it at once with no values. Each such yield asks when.
func (s *State) IgnoreOutermostYield(when func() bool) { s.m.IgnoresYield = when }

func coroutineYield(c Call) int {
	if m := c.s.m; !m.Yieldable() {
		if m.IgnoresYield != nil && m.Outermost() && m.IgnoresYield() {
			return 0
		}
		return c.Raise(String("attempt to yield across C-call boundary"))
	}
	return c.s.m.Yield(c.Top())
}
