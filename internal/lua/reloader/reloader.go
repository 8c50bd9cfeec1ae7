// Package reloader brings new code into a running Lua state. It knows nothing of files on a disk, or of love.*.
package reloader

import (
	"maps"
	"slices"

	"github.com/gamehost/gamehost/internal/lua/bytecode"
	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/toplevel"
	"github.com/gamehost/gamehost/internal/lua/undo"
	"github.com/gamehost/gamehost/internal/lua/value"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// Reloader loads files in such a way that a later version can take their place in a running game.
//
// A reload has two halves. Every live closure of the file gets its new code in place
// (closures.go), wherever it is stored. Then the top-level steps that the edit affects are
// run against the file's live locals (steps.go); package toplevel decides which those are.
// An edit that cannot be carried out rightly is refused (converted.go, made.go).
type Reloader struct {
	// Adopt, if set, may offer a way to make a live userdata like the one that is to replace it, so that
	// it can stay. That is done once the reload has succeeded.
	Adopt func(fresh, live vm.Value) (adopt func())
	// Removable, if set, may deny that these objects, which Made told of, can go without taking others along.
	Removable func(objects []vm.Value) bool

	s         vm.Internals
	files     map[string]*liveFile
	unclaimed []made // since the last top-level step ended
}

// liveFile is a file, and what its latest run left behind.
type liveFile struct {
	version
	chunk  *machine.Function // nil until it runs
	args   []vm.Value
	locals map[string]*value.Cell
	given  map[string]*given // by the key of the definition
	made   map[string][]made // by the key of the step
	// firstUnclaimed is how many objects were made before the file began to run.
	firstUnclaimed int
	// converted has the places whose constants the game changed while it loaded the file. It is nil until Idle.
	converted map[string]bool
	// protos says what each prototype, of this version or an earlier one, stands for now.
	protos map[*bytecode.Proto]ancestry
	epoch  uint32 // in which it last changed
}

// version is one text of a file, compiled.
type version struct {
	name, source string
	script       *toplevel.Script
	proto        *bytecode.Proto
}

// New returns a Reloader that knows no file yet.
func New(s *vm.State) *Reloader {
	return &Reloader{s: vm.InternalsOf(s), files: map[string]*liveFile{}}
}

func (r *Reloader) read(source, name string) (v version, err error) {
	v = version{name: name, source: source}
	if v.script, err = toplevel.Read(source); err != nil {
		return v, vm.SourceError("@"+name, err)
	}
	v.script.Instrument()
	v.proto, err = r.compile(v)
	return v, err
}

func (r *Reloader) compile(v version) (*bytecode.Proto, error) {
	return r.s.Compile(v.script.Tree, "@"+v.name)
}

// change is the write barrier of a file and its maps.
func (r *Reloader) change(f *liveFile) {
	log := r.s.UndoLog()
	if log.Needs(f.epoch) {
		undo.Keep(log, f)
		f.locals, f.given, f.made = maps.Clone(f.locals), maps.Clone(f.given), maps.Clone(f.made)
	}
	f.epoch = log.Epoch
}

// changeFiles is the write barrier of the map of files.
func (r *Reloader) changeFiles() {
	if log := r.s.UndoLog(); log.Active() {
		undo.Keep(log, &r.files)
		r.files = maps.Clone(r.files)
	}
}

// Load is State.Load for the file of that name.
func (r *Reloader) Load(source []byte, name string) (vm.Value, error) {
	if vm.IsBinary(string(source)) {
		return r.s.Load(source, "@"+name)
	}
	file := r.files[vm.FileKey(name)]
	if file == nil || file.source != string(source) {
		v, err := r.read(string(source), name)
		if err != nil {
			return vm.Nil, err
		}
		r.changeFiles()
		file = &liveFile{version: v, protos: map[*bytecode.Proto]ancestry{}}
		v.trace(v.proto, file.protos)
		r.files[vm.FileKey(name)] = file
	}
	return r.closure(file.proto, r.s.Machine.Thread.Env, r.hooks(file), nil), nil
}

// closure makes a chunk whose upvalues are hooks and locals.
func (r *Reloader) closure(proto *bytecode.Proto, env *value.Table, hooks map[string]vm.Func, locals map[string]*value.Cell) vm.Value {
	fn := r.s.Machine.NewChunk(proto, env)
	for i, name := range proto.UpvalueNames() {
		if hook, ok := hooks[name]; ok {
			fn.Upvalues[i].Value = r.s.NewFunction(hook).Raw()
		} else {
			fn.Upvalues[i] = locals[name]
		}
	}
	return vm.Wrap(fn.Value())
}

func (r *Reloader) newCell(v vm.Value) *value.Cell { return r.s.Machine.Heap.NewCell(v.Raw()) }

// hooks are what an instrumented chunk calls as it runs.
func (r *Reloader) hooks(f *liveFile) map[string]vm.Func {
	steps := f.script.Steps
	return map[string]vm.Func{
		toplevel.HookBegin: func(c vm.Call) int {
			r.change(f)
			f.chunk, f.args = r.s.Machine.Thread.Caller().Fn, arguments(c)
			f.locals, f.given = map[string]*value.Cell{toplevel.Result: r.newCell(vm.Nil)}, map[string]*given{}
			f.made, f.firstUnclaimed, f.converted = map[string][]made{}, len(r.unclaimed), nil
			return 0
		},
		toplevel.HookKeep: func(c vm.Call) int {
			r.change(f)
			for i, cell := range machine.AsFunction(c.Function(1).Raw()).Upvalues {
				f.locals[c.Text(i+2)] = cell
			}
			return 0
		},
		toplevel.HookNote: func(c vm.Call) int {
			r.change(f)
			step := steps[c.Int(1)]
			f.given[step.Key] = remember(step, c.Arg(2))
			r.claim(f, step)
			return returns(c, c.Arg(2))
		},
		toplevel.HookRan: func(c vm.Call) int {
			r.change(f)
			r.claim(f, steps[c.Int(1)])
			return 0
		},
		toplevel.HookReturn: func(c vm.Call) int {
			r.change(f)
			r.s.Machine.Heap.SetCell(f.locals[toplevel.Result], c.Arg(1).Raw())
			for _, step := range steps {
				if step.Place == toplevel.Result {
					f.given[step.Key] = remember(step, c.Arg(1))
					r.claim(f, step)
				}
			}
			return c.Top()
		},
	}
}

// Knows reports whether the file has been loaded.
func (r *Reloader) Knows(name string) bool { return r.files[vm.FileKey(name)] != nil }

// Source returns the text that the game has of a file, if it has been loaded.
func (r *Reloader) Source(name string) (text string, ok bool) {
	if file := r.files[vm.FileKey(name)]; file != nil {
		return file.source, true
	}
	return "", false
}

// Differs reports whether the file has been loaded, and from another text than this.
func (r *Reloader) Differs(source []byte, name string) bool {
	file := r.files[vm.FileKey(name)]
	return file != nil && file.source != string(source)
}

// Result is what a reload could not do.
type Result struct {
	// Stale counts the closures that had to keep their old code.
	Stale int
	// Lingering has the old lines of deleted statements whose effects may remain.
	Lingering []int
}

// Reload makes a file for which Differs is true follow its new source. After an *Error, all that Lua
// holds is as it was.
func (r *Reloader) Reload(source []byte, name string) (done Result, err error) {
	file := r.files[vm.FileKey(name)]
	next, err := r.read(string(source), file.name)
	if err != nil {
		return done, err
	}
	revised := *file
	revised.version, revised.locals, revised.given = next, maps.Clone(file.locals), maps.Clone(file.given)
	revised.made, revised.firstUnclaimed = maps.Clone(file.made), 0
	r.setUnclaimed(nil)
	if file.chunk != nil {
		if done, err = r.revise(file, &revised); err != nil {
			return Result{}, err
		}
	}
	r.change(file)
	*file = revised
	return done, nil
}

func (r *Reloader) revise(file, revised *liveFile) (done Result, err error) {
	for _, name := range revised.script.Locals {
		if revised.locals[name] == nil {
			revised.locals[name] = r.newCell(vm.Nil)
		}
	}
	before, checkpoint := r.takeCensus(), r.s.Mark()
	defer r.s.Forget(checkpoint)
	if c := r.s.C(); c != nil {
		c.Types.Revising = true
		defer func() { c.Types.Revising = false }()
	}
	done.Stale = revised.adopt(r.s.Machine, file, before)
	steps := &revision{Reloader: r, old: file, file: revised, before: before, ran: map[string]bool{}, refilled: map[vm.Table]bool{}}
	if err := steps.run(); err != nil {
		steps.undoMade()
		r.s.Restore(checkpoint)
		return done, err
	}
	for _, step := range steps.edit.Lingering() {
		if len(file.made[step.Key]) == 0 {
			done.Lingering = append(done.Lingering, step.Line())
		}
	}
	return done, nil
}

// ForgetFailures lets require try again the modules that raised an error. No script may be running.
func (r *Reloader) ForgetFailures() {
	loaded := r.s.Loaded()
	for module, v := range loaded.All {
		if mark := v.Raw().AsUserdata(); mark != nil && mark.Payload == nil && mark.Meta == nil {
			r.changeFiles()
			loaded.Set(module, vm.Nil)
			maps.DeleteFunc(r.files, func(_ string, f *liveFile) bool { return len(f.args) > 0 && vm.Same(f.args[0], module) })
		}
	}
}

// Local returns the means to read and set a file-level local. They are nil if the file has not declared it.
func (r *Reloader) Local(file, name string) (get func() vm.Value, set func(vm.Value)) {
	if f := r.files[vm.FileKey(file)]; f != nil && f.locals[name] != nil {
		cell := f.locals[name]
		return func() vm.Value { return vm.Wrap(cell.Value) }, func(v vm.Value) { r.s.Machine.Heap.SetCell(cell, v.Raw()) }
	}
	return nil, nil
}

// Locals returns the file-level locals of each file that has run, by name. One that hides an earlier
// one has "__2" or the like added.
func (r *Reloader) Locals() map[string][]vm.Local {
	all := map[string][]vm.Local{}
	for _, f := range r.files {
		for _, name := range slices.Sorted(maps.Values(f.script.Locals)) {
			if get, set := r.Local(f.name, name); get != nil && !bytecode.IsHidden(name) {
				all[f.name] = append(all[f.name], vm.Local{Name: name, Get: get, Set: set})
			}
		}
	}
	return all
}

func arguments(c vm.Call) (values []vm.Value) {
	for i := range c.Top() {
		values = append(values, c.Arg(i+1))
	}
	return values
}

func returns(c vm.Call, result vm.Value) int {
	c.Push(result)
	return 1
}
