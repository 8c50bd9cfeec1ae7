package graphics

import (
	"image"

	"github.com/gamehost/gamehost/internal/gfx/display"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
)

// output is where a Context's commands go.
type output struct {
	lists            *listWriter
	backlog          *backlog // nil unless drawing is on demand, or frames have been hidden
	to               commandWriter
	readBack         func(rgba []byte, read func())
	keepsUnseen      func() bool
	history          history
	onDemand, hidden bool

	open    bool            // the last command is a draw that may grow
	state   display.State   // of that command
	command display.Command // being added; as a local it would be allocated
	counts  frameCounts
}

// appender takes commands.
type appender interface {
	// add appends a command other than a draw.
	add(c *display.Command)
	// draw appends a figure, to the last command if join is set and there is room.
	draw(state *display.State, f *figure, join bool)
}

// commandWriter is a listWriter or a backlog.
type commandWriter interface {
	appender
	// read carries out a Read, and all that it depends on.
	read(c *display.Command)
	// present ends a frame.
	present()
}

func newOutput(screen display.Screen, o Options) output {
	out := output{lists: newListWriter(screen, o.Warn), readBack: o.ReadBack, onDemand: o.OnDemand}
	if out.keepsUnseen = o.KeepsUnseen; o.KeepsUnseen == nil {
		out.keepsUnseen = func() bool { return false }
	}
	out.history.textures = map[display.TextureID]*watched{}
	if out.to = out.lists; o.OnDemand {
		out.backlog = newBacklog(out.lists)
		out.to = out.backlog
	}
	return out
}

func (o *output) add(c display.Command) {
	if o.history.following || c.Op == display.Create || c.Op == display.Free {
		o.history.before(o, &c)
	}
	o.send(c)
}

// send is add for a command that checkpoints need not know of.
func (o *output) send(c display.Command) {
	o.open, o.command = false, c
	o.to.add(&o.command)
	o.command.Pixels = nil
}

// startDraw counts a draw, and reports whether it joins the last one.
func (o *output) startDraw(state *display.State) (join bool) {
	// Under a shader, Ebitengine counts overlaps within one command once in the stencil buffer.
	counting := state.Program != nil && state.Stencil.Action > display.Replace
	if o.open && *state == o.state && !counting {
		o.counts.batched++
		return true
	}
	if o.counts.drawCalls++; o.history.following {
		o.history.before(o, &display.Command{State: *state})
	}
	o.open, o.state = true, *state
	return false
}

// readImage returns a rectangle of a texture, as all that came before leaves it.
func (o *output) readImage(from display.Target, r image.Rectangle, format pixels.Format, forGame bool) (*pixels.Image, error) {
	m, err := pixels.New(r.Dx(), r.Dy(), format)
	if err != nil {
		return nil, err
	}
	read := func() {
		o.to.read(&display.Command{Op: display.Read, State: display.State{Target: from}, Rect: r, Pixels: m.Pix})
	}
	if o.open = false; forGame && o.readBack != nil {
		o.readBack(m.Pix, read)
	} else {
		read()
	}
	return m, nil
}

func (o *output) present() {
	if o.hidden {
		o.backlog.turnSheet(sheetBytes)
	} else {
		o.to.present()
	}
	o.open, o.counts = false, frameCounts{}
}
