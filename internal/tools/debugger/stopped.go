package debugger

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/google/go-dap"

	"github.com/gamehost/gamehost/internal/device/input"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/tools/timeline"
	"github.com/gamehost/gamehost/internal/tools/values"
)

// stop is why the game stands still, and what the client has been shown of it.
type stop struct {
	reason, text string
	hit          []int
	failure      *vm.Error
	watch        *watch // until a search has got there

	frames  []vm.Frame
	handles []handle
	over    bool
}

var errRunning = errors.New("the game is running; pause it first")

// hold serves the client until it lets the game go.
func (d *Debugger) hold(why *stop) {
	g := d.game
	d.stop, d.step, why.frames = why, nil, values.Stack(g, why.failure)
	if d.line.Midway() {
		d.setStepping(true) // so that the position stays known
	}
	d.server.tell("stopped", &dap.StoppedEvent{Body: dap.StoppedEventBody{
		Reason: why.reason, Description: why.text, Text: why.text, ThreadId: threadID, AllThreadsStopped: true, HitBreakpointIds: why.hit,
	}})
	g.Audio.Silence()
	g.Driver.Steering.Hold(func() {
		for !why.over {
			select {
			case request := <-d.server.requests:
				d.serve(request)
			case <-time.After(timeline.IdleInterval):
				_ = d.line.Attend() // it fails only for want of a window, which the next rest finds too
			}
			d.server.nudged.Store(len(d.server.requests) > 0)
			if d.isClosing() {
				d.off, why.over = true, true
			}
		}
	})
	d.stop = nil
	d.traps.update(d)
	d.line.Pause(false)
	if d.reverse != nil {
		d.startPass()
		return
	}
	if d.step != nil {
		d.setStepping(true)
	}
	d.line.Arrive()
}

func (d *Debugger) isClosing() bool {
	return d.game.Driver.StopCalled() || d.game.Driver.Source.Waiting(input.Quit) || d.line.Closing()
}

// serveWaiting serves a game that is not stopped.
func (d *Debugger) serveWaiting() {
	d.server.nudged.Store(false)
	for len(d.server.requests) > 0 {
		d.serve(<-d.server.requests)
	}
	d.traps.update(d)
}

func (d *Debugger) serve(message dap.RequestMessage) {
	switch request := message.(type) {
	case *dap.PauseRequest:
		d.server.respond(request, &dap.PauseResponse{})
		d.pause()
	case *dap.SetDataBreakpointsRequest:
		set := d.watches.set(d, request.Arguments.Breakpoints)
		d.server.respond(request, &dap.SetDataBreakpointsResponse{Body: dap.SetDataBreakpointsResponseBody{Breakpoints: set}})
	case *dap.EvaluateRequest:
		body, err := d.inspector().evaluate(request.Arguments)
		d.server.answer(request, &dap.EvaluateResponse{Body: body}, err)
	case *dap.CompletionsRequest:
		body, err := d.inspector().complete(request.Arguments)
		d.server.answer(request, &dap.CompletionsResponse{Body: body}, err)
	case *dap.SourceRequest:
		body, err := d.source(request.Arguments)
		d.server.answer(request, &dap.SourceResponse{Body: body}, err)
	default:
		response, err := d.serveStopped(message)
		d.server.answer(message, response, err)
	}
}

func (d *Debugger) pause() {
	switch {
	case d.reverse != nil:
		d.reverse.cancelled = true
	case d.stop == nil:
		d.step, d.off = &step{reason: "pause", depth: anyDepth}, false
		d.setStepping(d.stepping || !d.line.Midway())
	}
}

func (d *Debugger) serveStopped(message dap.RequestMessage) (response dap.ResponseMessage, err error) {
	var do func()
	switch request := message.(type) {
	case *dap.ContinueRequest:
		response, do = &dap.ContinueResponse{Body: dap.ContinueResponseBody{AllThreadsContinued: true}}, d.resume(nil)
	case *dap.NextRequest:
		response, do = &dap.NextResponse{}, d.resume(func() { d.stepTo(0) })
	case *dap.StepOutRequest:
		response, do = &dap.StepOutResponse{}, d.resume(func() { d.stepTo(-1) })
	case *dap.StepInRequest:
		response, do = &dap.StepInResponse{}, d.resume(func() { d.step = &step{reason: "step", depth: anyDepth} })
	case *dap.StepBackRequest:
		response, do = &dap.StepBackResponse{}, d.resume(d.stepBack)
	case *dap.ReverseContinueRequest:
		response, do = &dap.ReverseContinueResponse{}, d.resume(d.reverseContinue)
	case *dap.StackTraceRequest:
		do = func() { response = &dap.StackTraceResponse{Body: d.stackTrace(request.Arguments)} }
	case *dap.ScopesRequest:
		do = func() { response, err = d.inspector().scopes(request.Arguments.FrameId) }
	case *dap.VariablesRequest:
		do = func() { response, err = d.inspector().variables(request.Arguments) }
	case *dap.SetVariableRequest:
		do = func() { response, err = d.inspector().setVariable(request.Arguments) }
	case *dap.DataBreakpointInfoRequest:
		do = func() { response, err = d.watches.offer(d, request.Arguments) }
	case *dap.ExceptionInfoRequest:
		do = func() { response, err = d.exceptionInfo() }
	default:
		return nil, unsupported(message.GetRequest().Command)
	}
	if d.stop == nil {
		return nil, errRunning
	}
	do()
	return response, err
}

// resume returns what ends the stop, after calling plan if there is one.
func (d *Debugger) resume(plan func()) func() {
	return func() {
		if d.stop.over = true; plan != nil {
			plan()
		}
	}
}

// stepTo stops at the next line that is at most that many calls deeper, or else in the next callback.
func (d *Debugger) stepTo(deeper int) {
	d.step = &step{reason: "step", depth: anyDepth}
	if d.line.Midway() && len(d.stop.frames) > 0 {
		d.step.depth, d.step.call = d.depth.of(d.game)+deeper, d.game.Calls()
	}
}

func (d *Debugger) stackTrace(asked dap.StackTraceArguments) dap.StackTraceResponseBody {
	var frames []dap.StackFrame
	for i, f := range d.stop.frames {
		name := values.NameOf(f)
		if next := i + 1; !vm.IsNil(f.Coroutine) && (next == len(d.stop.frames) || !vm.Same(d.stop.frames[next].Coroutine, f.Coroutine)) {
			name += " (coroutine)"
		}
		frames = append(frames, dap.StackFrame{
			Id: i + 1, Name: name, Source: d.sourceOf(f.File), Line: f.Line - 1 + d.server.firstLine, Column: d.server.firstColumn,
		})
	}
	if len(frames) == 0 {
		frames = append(frames, dap.StackFrame{Id: 1, Name: fmt.Sprintf("after tick %d", d.game.Time.Tick()), PresentationHint: "subtle"})
	}
	shown := frames[min(max(asked.StartFrame, 0), len(frames)):]
	if asked.Levels > 0 {
		shown = shown[:min(asked.Levels, len(shown))]
	}
	return dap.StackTraceResponseBody{StackFrames: shown, TotalFrames: len(frames)}
}

// sourceOf gives a path for a file on the disk, and a reference for one in an archive or among the saves.
func (d *Debugger) sourceOf(file string) *dap.Source {
	key := d.spotOf(file, 0).file
	source := &dap.Source{Name: filepath.Base(key), Path: d.traps.pathOf(d, key)}
	if source.Path == "" {
		source.Path, source.SourceReference = key[1:], d.references.of(key)
	}
	return source
}

func (d *Debugger) source(asked dap.SourceArguments) (body dap.SourceResponseBody, err error) {
	if asked.SourceReference < 1 || asked.SourceReference > len(d.references) {
		return body, fmt.Errorf("there is no source with the reference %d", asked.SourceReference)
	}
	var text []byte
	d.line.ToolLua.Hold(func() { text, err = d.game.Files.Read(d.references[asked.SourceReference-1][1:]) })
	return dap.SourceResponseBody{Content: string(text), MimeType: "text/x-lua"}, err
}

func (d *Debugger) exceptionInfo() (dap.ResponseMessage, error) {
	failure := d.stop.failure
	if failure == nil {
		return nil, errors.New("the game has not stopped for an error")
	}
	return &dap.ExceptionInfoResponse{Body: dap.ExceptionInfoResponseBody{
		ExceptionId: "error", Description: failure.Message, BreakMode: "unhandled", Details: &dap.ExceptionDetails{StackTrace: failure.Traceback},
	}}, nil
}
