// Package luaffi binds LuaJIT's ffi. C's own types, values and memory are in internal/lua/c: this is
// where they meet Lua's values.
package luaffi

import (
	"io"
	"runtime"
	"strings"

	"github.com/gamehost/gamehost/internal/base/funnel"
	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/cmem"
	"github.com/gamehost/gamehost/internal/lua/c/ctype"
	"github.com/gamehost/gamehost/internal/lua/c/libc"
	"github.com/gamehost/gamehost/internal/lua/c/native"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/sys/system"
	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

// Module is what these bindings can reach.
type Module struct {
	Outside funnel.Funnel
	Stdout  io.Writer `state:"-"`
	Files   *vfs.FS
	// Space is shared by a game and its threads.
	Space  *cmem.Space
	Thread bool

	*vm.CWorld
	lua             *vm.State
	libc            libc.Process `state:"-"`
	link            *native.Link
	callbackMethods vm.Table
	callbacks       int // that have not been freed
	physFSError     physFSError
}

// OS returns what LuaJIT calls the system.
func OS(outside funnel.Funnel) string {
	return strings.NewReplacer("OS X", "OSX", "Web", "Other").Replace(outside.Text("os", system.OS()))
}

// Arch returns what LuaJIT calls the processor.
func Arch(outside funnel.Funnel) string {
	return outside.Text("arch", strings.Replace(runtime.GOARCH, "amd64", "x64", 1))
}

// Open gives the Lua state C data, and lets it require ffi.
func (m *Module) Open(r *bind.Registry, os, arch string) {
	m.lua = r.Lua
	ffi, meta := r.HostTable("ffi", m.functions(os)), r.HostTable("cdata", m.metamethods())
	meta.SetField("__metatable", vm.String("ffi"))
	log := r.Lua.UndoLog()
	context := cdata.Context{Types: ctype.NewRegistry(log, os == "Windows"), Memory: m.Space.NewMemory(log, m.Thread)}
	m.CWorld = r.Lua.OpenCData(context, meta, ffi)

	errno := cmem.Pointer{Block: m.Allocate(4, 4)}
	m.link = &native.Link{Context: context, Outside: m.Outside, Errno: errno, Invoke: m.invoke, Warn: r.Warn}
	m.libc = libc.Process{Context: context, Errno: errno, Stdout: m.Stdout, Invoke: m.invoke, NativeHeap: m.nativeHeap}
	m.callbackMethods = r.HostTable("ffi callback", bind.Functions{"free": m.callbackFree, "set": m.callbackSet})
	r.HostTable(libraryMetatable, bind.Functions{"__index": m.libraryIndex, "__newindex": m.libraryNewIndex})

	ffi.SetField("C", m.newLibrary(native.Library{}))
	ffi.SetField("os", vm.String(os))
	ffi.SetField("arch", vm.String(arch))
	r.Offer("ffi", ffi)
	r.Pointers = m
	r.Lua.OnClose(m.close)
}

func (m *Module) close() {
	m.link.Close()
	m.Close()
}
