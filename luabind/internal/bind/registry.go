package bind

import (
	"maps"
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/vm"
)

// Registry is the modules and types of one Lua state. It belongs to that state's goroutine.
type Registry struct {
	Lua  *vm.State
	Love vm.Table
	// Warn tells the user, once, of something that the game plays on without.
	Warn func(message string)
	// Includes is that of the funnel: whether the game is to see a change that old recordings were made without.
	Includes func(change string) bool
	// WarnsOfDeprecation is love.setDeprecationOutput.
	WarnsOfDeprecation bool
	// Wrap, if set before the modules open, stands between Lua and each of their functions and methods.
	Wrap func(name string, f Func) Func
	// Made and Used, if set, are told of each new object, and of each that is first used after a checkpoint.
	Made, Used func(p *Proxy)
	// MoreState, if set, adds to the state that each object reports.
	MoreState func(p *Proxy, part func(name string, v vm.Value))
	// Pointers is nil in a replay of a version 1 recording, which had no ffi.
	Pointers Pointers

	packages   vm.Table // the package library
	modules    map[string]vm.Table
	kinds      []*Kind
	methods    map[*Kind]Functions
	metatables map[*Kind]vm.Table
	refused    map[string]string
	saver      Saver // nil until there is a checkpoint
}

// NewRegistry gives a Lua state an empty love table.
func NewRegistry(lua *vm.State, warn func(string)) *Registry {
	r := &Registry{
		Lua: lua, Love: lua.NewTable(0, 0), Warn: warn,
		modules: map[string]vm.Table{}, refused: map[string]string{},
		methods: map[*Kind]Functions{}, metatables: map[*Kind]vm.Table{},
	}
	lua.Globals().SetField("love", r.Love.Value())
	r.packages, _ = vm.AsTable(lua.Globals().Field("package"))
	r.PackageTable("loaded").SetField("love", r.Love.Value())
	return r
}

// Module adds functions to love.NAME and returns its table. It may be called several times.
func (r *Registry) Module(name string, fns Functions) vm.Table {
	table, ok := r.modules[name]
	if !ok {
		table = r.Lua.NewTable(0, len(fns))
		r.modules[name] = table
	}
	r.Fill(table, r.wrapped("love."+name+".", fns))
	return table
}

func (r *Registry) wrapped(prefix string, fns Functions) Functions {
	if r.Wrap == nil {
		return fns
	}
	wrapped := make(Functions, len(fns))
	for name, f := range fns {
		wrapped[name] = r.Wrap(prefix+name, f)
	}
	return wrapped
}

// RefuseInThread adds functions to a thread's module that only say that they belong to the game's own state.
func (r *Registry) RefuseInThread(module string, names ...string) {
	for _, name := range names {
		r.Module(module, Functions{name: func(c Call) int { return c.Errorf("love.%s.%s cannot be used in a thread", module, name) }})
	}
}

// Expose puts a module in the love table, and if it is one of LÖVE's, in love._modules.
func (r *Registry) Expose(name string) vm.Table {
	table := r.modules[name]
	r.Love.SetField(name, table.Value())
	r.PackageTable("loaded").SetField("love."+name, table.Value())
	if loaded, ok := vm.AsTable(r.Love.Field("_modules")); ok && r.Pointers != nil && r.isListed(name) {
		loaded.SetField(name, table.Value())
	}
	return table
}

// isListed reports whether a module belongs in love._modules. Libraries require all of those in their threads.
func (r *Registry) isListed(module string) bool {
	return module != "loop" && (module != "net" || !r.Includes("love._modules without net"))
}

// Preload makes require(name) call load.
func (r *Registry) Preload(name string, load Func) {
	r.PackageTable("preload").SetField(name, r.Function(load))
}

// Offer makes require(name) return a table.
func (r *Registry) Offer(name string, module vm.Table) {
	r.Preload(name, func(c Call) int { return c.PushValues(module.Value()) })
}

// HostTable makes a table of functions, and keeps it in Lua's registry. There it counts as the host's, and
// stays out of the state hash.
func (r *Registry) HostTable(name string, functions Functions) vm.Table {
	t := r.Lua.NewTable(0, len(functions))
	r.Fill(t, functions)
	r.Lua.Registry().SetField(name, t.Value())
	return t
}

// PackageTable returns a table of the package library, such as "loaded".
func (r *Registry) PackageTable(name string) vm.Table {
	table, _ := vm.AsTable(r.packages.Field(name))
	return table
}

// Fill sets the functions in alphabetical order, so that pairs is the same on every run.
func (r *Registry) Fill(table vm.Table, fns Functions) {
	for _, name := range slices.Sorted(maps.Keys(fns)) {
		table.SetField(name, r.Function(fns[name]))
	}
}

// Function makes a Lua function of a binding.
func (r *Registry) Function(f Func) vm.Value {
	return r.Lua.NewFunction(func(c vm.Call) int { return f(Call{c, r}) })
}

// NotOffered registers names such as "love.graphics.newVideo" or "Source:setEffect" as raising an
// error that names the feature. A method's class must have been defined.
func (r *Registry) NotOffered(feature string, names ...string) {
	for _, name := range names {
		r.refused[name] = feature
		refusal := func(c Call) int { return c.Refuse(feature + " (" + name + ")") }
		if class, method, isMethod := strings.Cut(name, ":"); isMethod {
			at := slices.IndexFunc(r.kinds, func(k *Kind) bool { return k.name == class })
			r.methods[r.kinds[at]][method] = refusal
			continue
		}
		module, function, _ := strings.Cut(strings.TrimPrefix(name, "love."), ".")
		r.Module(module, Functions{function: refusal})
	}
}

// BuildTypes makes the metatable of every class that has been defined.
func (r *Registry) BuildTypes() {
	for _, k := range r.kinds {
		r.Metatable(k)
	}
}

// Modules returns the table of each module by its short name, exposed or not. It must not be changed.
func (r *Registry) Modules() map[string]vm.Table { return r.modules }

// Types returns the methods of each type by its name.
func (r *Registry) Types() map[string]vm.Table {
	types := map[string]vm.Table{}
	for k, methods := range r.metatables {
		types[k.name] = methods
	}
	return types
}

// RefuseModule makes require raise an error for a module that LÖVE has.
func (r *Registry) RefuseModule(name, feature string) {
	r.refused[name] = feature
	r.Preload(name, func(c Call) int { return c.Refuse(feature + " (" + name + ")") })
}

// Refused gives the feature behind each name that exists only to raise an error. It must not be changed.
func (r *Registry) Refused() map[string]string { return r.refused }
