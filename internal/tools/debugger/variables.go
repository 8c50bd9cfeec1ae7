package debugger

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-dap"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/tools/timeline"
	"github.com/gamehost/gamehost/internal/tools/values"
)

const (
	// valueWidth is about how long a value's one line is.
	valueWidth = 80
	// longestValue is how much of a string the client gets.
	longestValue = 10_000
)

// inspector answers the client's requests about the game's values.
type inspector struct {
	game        *game.Game
	line        *timeline.Timeline
	stop        *stop // nil while the game runs
	firstColumn int
	// edited is told of Lua that has changed the game, and of the frame that it ran in.
	edited func(frame int, source string)
}

func (d *Debugger) inspector() inspector {
	return inspector{d.game, d.line, d.stop, d.server.firstColumn, d.noteEdit}
}

// handle is something that the client can expand: the variables of a scope, or a value.
type handle struct {
	locals []vm.Local
	value  vm.Value
	frame  int    // the ID of the one in which path holds
	path   string // Lua that gives the value, or "" if there is none
	// bare says that its children are spelt by their names alone.
	bare bool
}

// add returns the reference, which is good while the game stays stopped.
func (in inspector) add(h handle) int {
	if in.stop == nil || !h.bare && !values.Expands(h.value) {
		return 0
	}
	in.stop.handles = append(in.stop.handles, h)
	return len(in.stop.handles)
}

func (in inspector) handle(reference int) (handle, error) {
	if reference < 1 || reference > len(in.stop.handles) {
		return handle{}, fmt.Errorf("there is no variablesReference %d; they last until the game goes on", reference)
	}
	return in.stop.handles[reference-1], nil
}

// scope is what a frame of the stopped game sees. ID 0 is no frame.
func (in inspector) scope(id int) (values.Scope, error) {
	var frames []vm.Frame
	if in.stop != nil {
		frames = in.stop.frames
	}
	return scopeAmong(in.game, frames, id)
}

func scopeAmong(g *game.Game, frames []vm.Frame, id int) (values.Scope, error) {
	switch {
	case id == 0 || id == 1 && len(frames) == 0:
		return values.Outermost(g), nil
	case id < 0 || id > len(frames):
		return values.Scope{}, fmt.Errorf("there is no frame %d", id)
	}
	return values.InFrame(g, frames[id-1]), nil
}

func (in inspector) scopes(id int) (dap.ResponseMessage, error) {
	if _, err := in.scope(id); err != nil {
		return nil, err
	}
	var scopes []dap.Scope
	offer := func(name, hint string, h handle) {
		h.frame, h.bare = id, true
		scopes = append(scopes, dap.Scope{Name: name, PresentationHint: hint, VariablesReference: in.add(h)})
	}
	file, globals := in.game.Main, in.game.Lua.Globals()
	if id > 0 && len(in.stop.frames) > 0 {
		f := in.stop.frames[id-1]
		file, globals = f.File, f.Environment()
		offer("Locals", "locals", handle{locals: append(visible(f.Locals()), varargs(f)...)})
		offer("Upvalues", "", handle{locals: f.Upvalues()})
	}
	offer("Globals", "", handle{value: globals.Value()})
	offer("File", "", handle{locals: values.FileLocals(in.game, file)})
	return &dap.ScopesResponse{Body: dap.ScopesResponseBody{Scopes: scopes}}, nil
}

// visible leaves out the locals that a later one hides.
func visible(locals []vm.Local) (shown []vm.Local) {
	for i, local := range locals {
		if !slices.ContainsFunc(locals[i+1:], func(later vm.Local) bool { return later.Name == local.Name }) {
			shown = append(shown, local)
		}
	}
	return shown
}

func varargs(f vm.Frame) (locals []vm.Local) {
	for i, v := range f.Varargs() {
		locals = append(locals, vm.Local{Name: fmt.Sprintf("(select(%d, ...))", i+1), Get: func() vm.Value { return v }})
	}
	return locals
}

// children must be called inside a Look.
func (in inspector) children(h handle) (children []values.Child) {
	for _, local := range h.locals {
		children = append(children, values.Child{Name: local.Name, Key: vm.String(local.Name), Values: []vm.Value{local.Get()}})
	}
	return append(children, values.Children(in.game, h.value)...)
}

// pathTo is the Lua for a child, or "".
func (h handle) pathTo(child values.Child) string {
	kind := vm.TypeName(child.Key)
	switch indexed := strings.HasPrefix(child.Name, "["); {
	case kind != "string" && kind != "number" && kind != "boolean" || !h.bare && h.path == "":
		return ""
	case h.bare && indexed:
		return "_G" + child.Name
	case h.bare || indexed:
		return h.path + child.Name
	}
	return h.path + "." + child.Name
}

func (in inspector) show(results []vm.Value) (text, kind string) {
	if len(results) != 1 {
		return values.Line(in.game, valueWidth, results...), ""
	}
	if _, isText := vm.AsString(results[0]); isText {
		return values.Line(in.game, longestValue, results[0]), "string"
	}
	return values.Line(in.game, valueWidth, results[0]), vm.TypeName(results[0])
}

func (in inspector) variables(asked dap.VariablesArguments) (dap.ResponseMessage, error) {
	h, err := in.handle(asked.VariablesReference)
	if err != nil {
		return nil, err
	}
	variables := []dap.Variable{}
	in.line.ToolLua.Look(func() {
		children := in.children(h)
		if children = children[min(max(asked.Start, 0), len(children)):]; asked.Count > 0 {
			children = children[:min(asked.Count, len(children))]
		}
		for _, child := range children {
			v := dap.Variable{Name: child.Name, EvaluateName: h.pathTo(child)}
			v.Value, v.Type = in.show(child.Values)
			v.VariablesReference = in.add(handle{value: child.Values[0], frame: h.frame, path: v.EvaluateName})
			variables = append(variables, v)
		}
	})
	return &dap.VariablesResponse{Body: dap.VariablesResponseBody{Variables: variables}}, nil
}

// evaluate leaves no trace, unless it is typed into the console and changes something.
func (in inspector) evaluate(asked dap.EvaluateArguments) (body dap.EvaluateResponseBody, err error) {
	scope, err := in.scope(asked.FrameId)
	if err != nil {
		return body, err
	}
	run := func() (onlyAsked bool) {
		var results []vm.Value
		if results, err = scope.Evaluate(asked.Expression); len(results) > 0 {
			body.Result, body.Type = in.show(results)
			body.VariablesReference = in.add(handle{value: results[0], frame: asked.FrameId, path: "(" + asked.Expression + ")"})
		}
		return len(results) > 0 || err != nil
	}
	if asked.Context != "repl" {
		in.line.ToolLua.Look(func() { run() })
	} else if in.line.Try(run) {
		in.edited(asked.FrameId, asked.Expression)
	}
	if err != nil {
		return body, errors.New(values.Explain(err))
	}
	return body, nil
}

func (in inspector) complete(asked dap.CompletionsArguments) (body dap.CompletionsResponseBody, err error) {
	scope, err := in.scope(asked.FrameId)
	if err != nil {
		return body, err
	}
	typed := []rune(asked.Text)
	_, names := scope.Complete(string(typed[:min(max(asked.Column-in.firstColumn, 0), len(typed))]))
	body.Targets = []dap.CompletionItem{}
	for _, name := range names {
		body.Targets = append(body.Targets, dap.CompletionItem{Label: name})
	}
	return body, nil
}

// field finds what the client knows by a name.
func (in inspector) field(reference int, name string) (h handle, child values.Child, err error) {
	if h, err = in.handle(reference); err != nil {
		return h, child, err
	}
	var children []values.Child
	in.line.ToolLua.Look(func() { children = in.children(h) })
	i := slices.IndexFunc(children, func(c values.Child) bool { return c.Name == name })
	if i < 0 {
		return h, child, fmt.Errorf("there is no %s there", name)
	}
	return h, children[i], nil
}

func (in inspector) setVariable(asked dap.SetVariableArguments) (dap.ResponseMessage, error) {
	h, child, err := in.field(asked.VariablesReference, asked.Name)
	if err != nil {
		return nil, err
	}
	var set func(vm.Value)
	if i := slices.IndexFunc(h.locals, func(l vm.Local) bool { return l.Name == asked.Name }); i >= 0 {
		set = h.locals[i].Set
	} else if table, ok := vm.AsTable(h.value); ok && !vm.IsNil(child.Key) {
		set = func(v vm.Value) { table.Set(child.Key, v) }
	}
	if set == nil {
		return nil, fmt.Errorf("%s cannot be set here; call a setter in the console", asked.Name)
	}
	scope, _ := in.scope(h.frame) // the handle was made for it
	var body dap.SetVariableResponseBody
	changed := in.line.Try(func() (onlyAsked bool) {
		var results []vm.Value
		if results, err = scope.Evaluate("(" + asked.Value + "\n)"); err != nil {
			return true
		}
		set(results[0])
		body.Value, body.Type = in.show(results)
		body.VariablesReference = in.add(handle{value: results[0], frame: h.frame, path: h.pathTo(child)})
		return false
	})
	if err != nil {
		return nil, errors.New(values.Explain(err))
	}
	if path := h.pathTo(child); changed && path != "" {
		in.edited(h.frame, path+" = ("+asked.Value+"\n)")
	}
	return &dap.SetVariableResponse{Body: body}, nil
}
