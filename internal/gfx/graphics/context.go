// Package graphics is love.graphics without the Lua: it owns the draw state,
// textures and other drawables, and turns draw calls into a display list.
//
// A draw call becomes a figure, which is plain data, and a figure becomes
// triangles. Without a window the second step waits until someone looks.
//
// The package knows neither Lua nor any renderer. A Context and all that is made
// from it belong to one goroutine.
package graphics

import (
	"errors"

	"github.com/gamehost/gamehost/internal/gfx/display"
)

// Options configure a Context.
type Options struct {
	// OnDemand holds drawing back until its pixels are read, and drops what is
	// painted over before that. It is for a screen that nobody watches.
	OnDemand bool
	// ReadBack, if it is set, decides what a game finds when it reads pixels back. It is
	// given transparent black RGBA, and a function that fills that with the real pixels.
	ReadBack func(rgba []byte, read func())
	// KeepsUnseen, if it is set, reports whether a SpriteBatch must be given to the screen whole, though part is out of view.
	KeepsUnseen func() bool
	// Warn reports a degraded feature. It may be nil.
	Warn func(string)
}

// MaxStackDepth is the number of pushes that may be open at once, as in LÖVE.
const MaxStackDepth = 128

// Context is one game's graphics. Its own methods are those that span its parts.
type Context struct {
	State     State
	Transform Transform
	Window    Window
	Textures  Textures
	Target    Target
	Shapes    Shapes
	Text      Printer

	out   output `state:"-"`
	batch batcher
	stack []saved
}

// saved is one entry of the stack.
type saved struct {
	transform Transform
	all       bool
	state     State // only if all
}

// New returns a context that hands its lists to screen. It has no window until
// Window.Resize is called.
func New(screen display.Screen, o Options) *Context {
	c := &Context{State: defaultState(), out: newOutput(screen, o)}
	c.Window = Window{out: &c.out}
	c.Textures = Textures{out: &c.out, defaults: &c.State, window: &c.Window, memory: newTextureMemory()}
	c.Target = Target{out: &c.out, state: &c.State, window: &c.Window, textures: &c.Textures}
	c.batch = batcher{out: &c.out, state: &c.State, transform: &c.Transform, target: &c.Target, window: &c.Window}
	c.Shapes = Shapes{batch: &c.batch}
	c.Text = Printer{batch: &c.batch, window: &c.Window, textures: &c.Textures}
	c.Transform.Origin()
	return c
}

// BeginFrame does what LÖVE's own loop does before love.draw.
func (c *Context) BeginFrame() {
	c.Transform.Origin()
	c.Target.Clear(c.State.Background)
	c.Target.ClearStencil(0)
	c.Target.ClearDepth(1)
	c.out.catchUp()
}

// Present ends the frame and hands its list to the screen. It then serves
// Window.Capture, and returns the first error of a receiver.
func (c *Context) Present() error {
	if c.State.target.active() {
		return errors.New("present cannot be called while a Canvas is active")
	}
	c.out.catchUp()
	c.Window.show()
	c.Target.buffers.age()
	c.Textures.sweepSometimes()
	c.out.present()
	return c.Window.serveCaptures()
}

// FlushBatch keeps the next draw from joining the last one.
func (c *Context) FlushBatch() { c.out.open = false }

// VertexCount is how many vertices the list that is being written has so far.
func (c *Context) VertexCount() int { return len(c.out.lists.current.Vertices) }

// Reset restores the state and transformation that a game starts with. Like
// LÖVE's, it leaves the stack alone.
func (c *Context) Reset() {
	c.Target.EndStencil()
	c.restore(defaultState())
	c.Transform.Origin()
}

// restore makes s the current state.
func (c *Context) restore(s State) {
	c.Target.Restore(s.target)
	c.State = s
}

// StackDepth returns the number of open pushes.
func (c *Context) StackDepth() int { return len(c.stack) }

// Push saves the transformation, and with all the State too.
func (c *Context) Push(all bool) error {
	depth := len(c.stack)
	if depth == MaxStackDepth {
		return errors.New("Maximum stack depth reached (more pushes than pops?)")
	}
	if depth == cap(c.stack) {
		c.stack = append(c.stack, saved{})
	}
	c.stack = c.stack[:depth+1]
	top := &c.stack[depth]
	top.transform, top.all = c.Transform, all
	if all {
		top.state = c.State
	}
	return nil
}

// Pop restores what the last Push saved.
func (c *Context) Pop() error {
	if len(c.stack) == 0 {
		return errors.New("Minimum stack depth reached (more pops than pushes?)")
	}
	top := &c.stack[len(c.stack)-1]
	c.Transform = top.transform
	if top.all {
		c.restore(top.state)
		top.state = State{} // or it would keep a canvas alive
	}
	c.stack = c.stack[:len(c.stack)-1]
	return nil
}
