// Package gl is the renderer that runs display lists with OpenGL or WebGL. It draws all that a list
// can hold. It is given a context, and knows nothing of Ebitengine, of input or of Lua.
package gl

import (
	"fmt"
	"image"

	"github.com/gamehost/gamehost/internal/backend/opengl"
	"github.com/gamehost/gamehost/internal/gfx/display"
)

// Renderer runs display lists. It belongs to the thread of its context, whose state
// others may change between its calls.
type Renderer struct {
	gl       *opengl.Context
	card     card
	state    state
	textures map[display.TextureID]*texture
	// exchanged says that the back buffer's picture is in the presented one, and its own is out of date.
	exchanged bool

	framebuffers framebuffers
	samplers     samplers
	programs     *Programs
	passes       passes
	geometry     geometry
	cursor       cursor
}

// New returns a renderer without textures. It leaves the context's state as it is.
func New(gl *opengl.Context, programs *Programs) *Renderer {
	r := &Renderer{gl: gl, card: examine(gl), textures: map[display.TextureID]*texture{}, programs: programs}
	r.state.gl = gl
	r.framebuffers = framebuffers{gl: gl, made: map[attachments]opengl.Object{}}
	r.samplers = samplers{gl: gl, anisotropic: r.card.anisotropic, made: map[display.Sampler]opengl.Object{}}
	r.passes = passes{}
	r.geometry = newGeometry(gl)
	return r
}

// failure is what the driver cannot do. It ends a list early, by a panic that Run recovers.
type failure struct{ error }

func fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// catch is deferred by each exported method.
func catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case failure:
		*err = cause.error
	default:
		panic(cause)
	}
}

// begin forgets what was known of the context's state.
func (r *Renderer) begin() {
	r.state.reset()
	r.framebuffers.bound, r.programs.inUse = attachments{}, 0
	r.samplers.units = [display.MaxTextures]unit{}
	r.gl.BindVertexArray(r.geometry.vertexArray)
}

// Run carries out a list, up to the first command that the driver cannot. It returns how
// many are done, and why the next is not.
func (r *Renderer) Run(l *display.List) (done int, err error) {
	defer catch(&err)
	r.begin()
	r.geometry.load(l)
	for done < len(l.Commands) {
		done += r.step(l, l.Commands[done:])
	}
	return done, nil
}

// step carries out the first of commands, with any that are cheaper to do with
// it, and returns how many that was.
func (r *Renderer) step(l *display.List, commands []display.Command) int {
	c := &commands[0]
	s := &c.State
	r.refreshBackBuffer(c)
	switch c.Op {
	case display.Create:
		r.free(s.Target.Texture)
		t := r.newTexture(c.Texture, c.Rect.Size())
		r.blank(t, writtenNext(s.Target.Texture, commands[1:]))
		r.textures[s.Target.Texture] = t
		return 1
	case display.Free:
		r.free(s.Target.Texture)
		return 1
	case display.Show:
		r.show()
		return 1
	}
	to := r.picture(c.Written())
	if c.Op == display.Read {
		to = r.picture(s.Target)
	}
	if to.texture == nil {
		return 1
	}
	switch c.Op {
	case display.Draw:
		r.draw(l, c)
	case display.Clear, display.ClearStencil, display.ClearDepth:
		r.clear(c)
	case display.Write:
		r.write(to, c.Rect, c.Pixels)
	case display.Read:
		if r.read(to, c.Rect, c.Pixels); s.Target.Texture == display.Presented {
			display.Upright(c.Pixels, c.Rect.Dx())
		}
	case display.Copy:
		if from := r.textures[s.Source.Texture]; from != nil && c.Spent {
			r.textures[s.Target.Texture], r.textures[s.Source.Texture] = from, to.texture
		} else if from != nil {
			r.copy(to.texture, from)
		}
	case display.Shrink:
		n := 1
		for n < len(commands) && commands[n].Op == c.Op && commands[n].State.Target == (display.Target{Texture: s.Target.Texture, Level: to.level + n}) {
			n++
		}
		r.shrink(to.texture, to.level, n)
		return n
	}
	return 1
}

func (r *Renderer) picture(of display.Target) picture {
	if t := r.textures[of.Texture]; t != nil {
		return picture{t, of.Level, of.Slice}
	}
	return picture{}
}

func (r *Renderer) free(id display.TextureID) {
	if t := r.textures[id]; t != nil {
		r.release(t)
		delete(r.textures, id)
	}
}

// PresentedSize returns the size of the last picture shown, or zero.
func (r *Renderer) PresentedSize() image.Point {
	if t := r.textures[display.Presented]; t != nil {
		return t.size
	}
	return image.Point{}
}
