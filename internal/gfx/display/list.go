// Package display defines the display list: what a frame draws, as plain data.
//
// The game goroutine writes a list and hands it to a [Screen], which runs it on
// the render thread. The package knows neither Lua nor any renderer.
package display

import "image"

// Vertex is a corner of a triangle.
type Vertex struct {
	X, Y       float32 // in pixels of the target, from its top left
	U, V       float32 // in the texture, where 0 to 1 spans it
	R, G, B, A float32 // not premultiplied, and in linear light if the game is gamma-correct
	Outputs    uint32  // where its own start in the list, if its Program is Shaded
}

// Span is a stretch of one of a list's arrays.
type Span struct{ Start, End int }

// Len returns the number of elements in the span.
func (s Span) Len() int { return s.End - s.Start }

// Op says what a command does, and so which of its fields count.
type Op uint8

// The operations. All but Draw, Copy and the clears use only State.Target.
const (
	// Draw draws Mesh, or else the triangles in Vertices and Indices, with State.
	Draw Op = iota
	// Clear sets Target alone to Color, within State's Clip and Channels.
	Clear
	// ClearStencil sets State's stencil buffer to its value, within Clip.
	ClearStencil
	// ClearDepth sets State's depth buffer to Color[0], within Clip.
	ClearDepth
	// Create makes Target's texture, as Texture says and as large as Rect, in place of any
	// earlier one. It is transparent black, with a depth of 1 and a stencil of 0.
	Create
	// Free releases Target's texture.
	Free
	// Write copies Pixels to Rect of Target.
	Write
	// Read copies Rect of Target to Pixels.
	Read
	// Shrink fills every slice of the mipmap level Target from the level before it.
	Shrink
	// Show makes the back buffer the presented picture.
	Show
	// Copy gives Target's texture all that State.Source's holds. Both were created alike.
	Copy
)

// Command is one step of a list.
type Command struct {
	Op       Op
	Whole    bool // a clear, Write or Shrink that leaves nothing of one picture, and changes no other
	Single   bool // a Copy between textures that are one picture each, which a clear therefore replaces
	Spent    bool // a Copy whose source is replaced next, so that a renderer may exchange the two instead
	Given    bool // a Write whose Pixels nobody will change, so that they need no copy
	State    State
	Vertices Span
	Indices  Span   // their values count from Vertices.Start
	Pixels   []byte // RGBA as [Format.PixelBytes] says, not premultiplied, row after row from the top
	Rect     image.Rectangle
	Color    [4]float32
	Mesh     *Mesh
	Texture  Texture
}

// List is a sequence of commands with the arrays that they refer to.
type List struct {
	Commands []Command
	Vertices []Vertex
	Indices  []uint32
	Outputs  []float32 // of vertex stages

	pixels     []byte // the latest block that Append has copied into
	pixelBytes int
}

// keptPixelBytes is the most room for pixels that a list keeps between frames:
// enough to replace a full-screen image each frame, less than loading needs.
const keptPixelBytes = 16 << 20

// Append adds a command, with a copy of the pixels of a Write unless they are Given.
func (l *List) Append(c *Command) {
	l.Commands = append(l.Commands, *c)
	if c.Op != Write {
		return
	}
	if l.pixelBytes += len(c.Pixels); c.Given {
		return
	}
	if len(c.Pixels) > cap(l.pixels)-len(l.pixels) { // append would copy all the earlier ones again
		l.pixels = make([]byte, 0, max(len(c.Pixels), min(2*cap(l.pixels), keptPixelBytes)))
	}
	l.pixels = append(l.pixels, c.Pixels...)
	l.Commands[len(l.Commands)-1].Pixels = l.pixels[len(l.pixels)-len(c.Pixels):]
}

// PixelBytes is how much memory the pixels of the commands that were appended take.
func (l *List) PixelBytes() int { return max(l.pixelBytes, cap(l.pixels)) }

// Reset empties the list and keeps its memory for the next frame.
func (l *List) Reset() {
	clear(l.Commands)
	l.Commands = l.Commands[:0]
	l.Vertices = l.Vertices[:0]
	l.Indices = l.Indices[:0]
	l.pixels, l.pixelBytes = l.pixels[:0], 0
	l.Outputs = l.Outputs[:0]
	if cap(l.pixels) > keptPixelBytes {
		l.pixels = nil
	}
}

// Screen runs lists, in the order given, and never changes them.
type Screen interface {
	// Submit returns once the list has run.
	Submit(*List)
	// Present hands over a list that ends a frame. It returns once the list
	// before it has run, so that the caller can fill that one again.
	Present(*List)
}

// Discard is the Screen of a headless game: it drops every list.
var Discard Screen = discard{}

type discard struct{}

func (discard) Submit(*List)  {}
func (discard) Present(*List) {}
