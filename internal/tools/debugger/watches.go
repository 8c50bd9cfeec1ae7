package debugger

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/google/go-dap"

	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/tools/values"
)

// watch is a field that the client may have put a data breakpoint on.
type watch struct {
	trigger
	name  string
	key   vm.Value
	table vm.Table
	// route leads to the table. A replay that starts before the table was made makes another, which is found that way.
	route *values.Route
	lost  bool // whether it is being looked for

	active bool
	set    *vm.Watch // nil until it has been active. It then stays, since a position may count from it
	old    vm.Value  // before the last change
}

type watches struct {
	offered []*watch
	// appeared, if set, is told of the line after which a lost table was there.
	appeared func(*watch, position)
}

var lastField = regexp.MustCompile(`^(.*[^.\s])\s*\.\s*([A-Za-z_]\w*)$`)

// offer answers whether a variable, or an expression such as player.health, can have a data breakpoint.
func (ws *watches) offer(d *Debugger, asked dap.DataBreakpointInfoArguments) (dap.ResponseMessage, error) {
	w := &watch{name: asked.Name, key: vm.String(asked.Name)}
	owner := d.game.Lua.Globals().Value()
	scope, err := d.inspector().scope(asked.FrameId)
	if match := lastField.FindStringSubmatch(asked.Name); asked.VariablesReference != 0 {
		var h handle
		var child values.Child
		if h, child, err = d.inspector().field(asked.VariablesReference, asked.Name); h.pathTo(child) != "" {
			w.name = h.pathTo(child)
		}
		owner, w.key = h.value, child.Key
	} else if match != nil && err == nil {
		var results []vm.Value
		d.line.ToolLua.Look(func() { results, err = scope.Evaluate("(" + match[1] + ")") })
		owner, w.key = append(results, vm.Nil)[0], vm.String(match[2])
	} else if !values.IsName(asked.Name) || slices.ContainsFunc(scope.Variables, func(l vm.Local) bool { return l.Name == asked.Name }) {
		owner = vm.Nil
	}
	if err != nil {
		return nil, err
	}
	body := dap.DataBreakpointInfoResponseBody{Description: "only a global or a field of a table can be watched"}
	if table, ok := vm.AsTable(owner); ok && !vm.IsNil(w.key) {
		w.table, w.route, ws.offered = table, values.RouteTo(d.game, table), append(ws.offered, w)
		body = dap.DataBreakpointInfoResponseBody{DataId: strconv.Itoa(len(ws.offered)), Description: w.name, AccessTypes: []dap.DataBreakpointAccessType{"write"}}
	}
	return &dap.DataBreakpointInfoResponse{Body: body}, nil
}

// set replaces the data breakpoints.
func (ws *watches) set(d *Debugger, asked []dap.DataBreakpoint) []dap.Breakpoint {
	for _, w := range ws.offered {
		w.active = false
	}
	answers := []dap.Breakpoint{}
	for _, wanted := range asked {
		t, err := d.server.breakpoints.newTrigger(wanted.Condition, wanted.HitCondition)
		answer := dap.Breakpoint{Id: t.id}
		if n, _ := strconv.Atoi(wanted.DataId); n < 1 || n > len(ws.offered) {
			answer.Message = fmt.Sprintf("there is no dataId %q in this run", wanted.DataId)
		} else if err != nil {
			answer.Message = err.Error()
		} else {
			w := ws.offered[n-1]
			if answer.Verified, w.trigger, w.active = true, t, true; w.set == nil {
				w.moveTo(d, w.table)
			}
		}
		answers = append(answers, answer)
	}
	return answers
}

func (w *watch) moveTo(d *Debugger, table vm.Table) {
	if w.set != nil {
		d.lua.Unwatch(w.set)
	}
	w.table, w.set = table, d.lua.Watch(table, w.key)
}

func (ws *watches) of(set *vm.Watch) *watch {
	if i := slices.IndexFunc(ws.offered, func(w *watch) bool { return w.set == set }); i >= 0 {
		return ws.offered[i]
	}
	return nil
}

// resync keeps the debugger's own change to a field from counting as the game's.
func (ws *watches) resync(d *Debugger) {
	for _, w := range ws.offered {
		if w.set != nil {
			w.moveTo(d, w.table)
		}
	}
}

// follow is called at each rest. After a jump it finds out which tables are not there.
func (ws *watches) follow(d *Debugger, jumped bool) {
	for _, w := range ws.offered {
		if w.set == nil || w.route == nil {
			continue
		}
		if jumped {
			w.lost = true
			d.game.Lua.Reachable(func(v vm.Value) { w.lost = w.lost && !vm.Same(v, w.table.Value()) })
		}
		if w.lost = w.lost && d.line.InPast(); w.lost {
			w.look(d, !jumped)
		}
	}
}

func (ws *watches) searching() bool {
	return slices.ContainsFunc(ws.offered, func(w *watch) bool { return w.lost })
}

// search is called before each line while it is searching.
func (ws *watches) search(d *Debugger) {
	for _, w := range ws.offered {
		if w.lost {
			w.look(d, true)
		}
	}
}

// look watches the table that the route leads to now.
func (w *watch) look(d *Debugger, afterLine bool) {
	table, ok := w.route.Follow(d.game)
	if !ok || vm.Same(table.Value(), w.table.Value()) {
		return
	}
	w.moveTo(d, table)
	if appeared := d.watches.appeared; afterLine && appeared != nil && w.active && d.reverse.begun && !vm.IsNil(table.Get(w.key)) {
		at := d.here
		at.within = event{}
		appeared(w, at)
	}
}

func (w *watch) fires(d *Debugger, forward bool) bool { return w.active && w.holds(d, forward) }

func (w *watch) stop(d *Debugger) *stop {
	var text string
	d.line.ToolLua.Look(func() {
		text = fmt.Sprintf("%s changed from %s to %s", w.name, values.Line(d.game, valueWidth, w.old), values.Line(d.game, valueWidth, w.table.Get(w.key)))
	})
	return &stop{reason: "data breakpoint", text: text, hit: []int{w.id}}
}
