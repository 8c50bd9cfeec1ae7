// Package ebitengine is the renderer that runs display lists on a graphics card, through Ebitengine.
// It knows nothing of the window that shows its picture, of input, or of Lua.
package ebitengine

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/gamehost/gamehost/internal/gfx/display"
	"github.com/gamehost/gamehost/internal/gfx/shader/ir"
)

// Renderer runs display lists. It belongs to the render thread.
//
// Its images hold straight alpha, so only its own Kage programs draw them. None
// is on an atlas: a source's origin is always zero, which lets texture
// coordinates reach a program unchanged.
type Renderer struct {
	textures  map[display.TextureID]*texture
	presented *ebiten.Image
	swapped   bool // the back buffer's picture is in presented, and its own is out of date
	held      heldFrame
	scratch   *ebiten.Image // for draws that take several passes
	white     *ebiten.Image
	builtins  map[string]*ebiten.Shader
	samplers  map[sampling]*ebiten.Shader
	programs  programCache
	failure   error // of the command in hand, which has then changed nothing

	cursor       *ebiten.Image
	cursorSource image.Image

	vertices []ebiten.Vertex
	indices  []uint32
	culler   culler
	options  ebiten.DrawTrianglesShaderOptions
	copies   []*ebiten.Image // of sources that are also the target, until the draw is made
}

// texture is the mipmap levels of a texture, each made on first use.
type texture struct {
	size   image.Point
	levels []*ebiten.Image
	// marked holds every pixel of a stencil buffer that is not zero.
	marked image.Rectangle
}

// Trial returns an error if the driver would reject a pixel stage, given more vectors
// of uniforms than its own and at most that many varyings.
type Trial func(pixel *ir.Pixel, moreUniforms, varyings int) error

// New returns a renderer without textures. Each shader must pass the trial, unless that
// is nil: one that the driver rejects in Ebitengine's hands ends Ebitengine's loop.
func New(trial Trial) *Renderer {
	return &Renderer{
		programs: programCache{trial: trial},
		textures: map[display.TextureID]*texture{},
		builtins: map[string]*ebiten.Shader{},
		samplers: map[sampling]*ebiten.Shader{},
	}
}

// Run carries out a list, up to the first command that it cannot. It returns how many
// are done, and why the next is not. The list must not have display.Needs.
func (r *Renderer) Run(l *display.List) (done int, err error) {
	r.failure = nil
	hold := r.beginList(l)
	for done < len(l.Commands) {
		n := 1
		if c := &l.Commands[done]; hold && c.UsesBackBuffer() {
			r.held.list.Commands = append(r.held.list.Commands, *c)
		} else if !hold || c.Op != display.Show {
			n = r.step(l, l.Commands[done:])
		}
		if r.failure != nil {
			r.drawHeld()
			break
		}
		done += n
	}
	return done, r.failure
}

// step carries out the first of commands, with any that are cheaper to do with
// it, and returns how many that was.
func (r *Renderer) step(l *display.List, commands []display.Command) int {
	c := &commands[0]
	r.programs.forgetSheet(c.State.Target.Texture)
	switch c.Op {
	case display.Create:
		r.create(c.State.Target.Texture, c.Rect.Size())
		return 1
	case display.Free:
		r.free(c.State.Target.Texture)
		return 1
	case display.Show:
		r.show()
		return 1
	case display.Copy:
		r.copyTexture(c)
		return 1
	}
	switch c.State.Target.Texture {
	case display.Presented:
		r.readPresented(c.Rect, c.Pixels)
		return 1
	case display.BackBuffer:
		r.refreshBackBuffer(c)
	}
	target := r.image(c.State.Target)
	if target == nil {
		return 1
	}
	to := surface{image: target, height: target.Bounds().Dy(), flipped: c.State.Target.Texture == display.BackBuffer}
	switch c.Op {
	case display.Write:
		part := target.RecyclableSubImage(c.Rect)
		part.WritePixels(c.Pixels)
		part.Recycle()
	case display.Read:
		part := target.RecyclableSubImage(c.Rect)
		part.ReadPixels(c.Pixels)
		part.Recycle()
	case display.Shrink:
		r.shrink(c.State.Target, target)
	case display.ClearStencil:
		r.clearStencil(to, &c.State)
	default:
		return r.paint(to, l, commands)
	}
	return 1
}

func newImage(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

func (r *Renderer) create(id display.TextureID, size image.Point) {
	if limit := ebiten.MaxImageSize(); max(size.X, size.Y) > limit {
		r.failure = fmt.Errorf("a texture has %dx%d pixels, and this graphics card's limit is %d", size.X, size.Y, limit)
		return
	}
	r.free(id)
	r.swapped = r.swapped && id != display.BackBuffer
	r.textures[id] = &texture{size: size}
}

func (r *Renderer) free(id display.TextureID) {
	if t := r.textures[id]; t != nil {
		for _, level := range t.levels {
			level.Deallocate()
		}
		delete(r.textures, id)
	}
}

// image returns one level of a texture, or nil if there is no such texture.
func (r *Renderer) image(of display.Target) *ebiten.Image {
	t := r.textures[of.Texture]
	if t == nil {
		return nil
	}
	for level := len(t.levels); level <= of.Level; level++ {
		t.levels = append(t.levels, newImage(image.Pt(max(t.size.X>>level, 1), max(t.size.Y>>level, 1))))
	}
	return t.levels[of.Level]
}

func (r *Renderer) copyTexture(c *display.Command) {
	to, from := c.State.Target.Texture, c.State.Source.Texture
	if from == display.BackBuffer {
		r.refreshBackBuffer(c)
	}
	r.swapped = r.swapped && to != display.BackBuffer
	source, copied := r.textures[from], r.textures[to]
	if source == nil || copied == nil {
		return
	}
	if c.Spent {
		r.programs.forgetSheet(from)
		*source, *copied = *copied, *source
		return
	}
	copied.marked = source.marked
	for level := range max(len(source.levels), len(copied.levels)) {
		into := r.image(display.Target{Texture: to, Level: level})
		r.copyArea(into, r.image(display.Target{Texture: from, Level: level}), into.Bounds(), opaqueWhite, [4]float32{})
	}
}

// shrink fills a mipmap level from the one before.
func (r *Renderer) shrink(level display.Target, into *ebiten.Image) {
	level.Level--
	r.cover(into, into.Bounds(), pass{
		program: r.sampler(sampling{filter: display.Linear}),
		blend:   ebiten.BlendCopy,
		images:  [2]*ebiten.Image{r.image(level)},
		source:  [4]float32{0, 0, 1, 1},
		color:   opaqueWhite,
	})
}
