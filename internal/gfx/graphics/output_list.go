package graphics

import (
	"github.com/gamehost/gamehost/internal/gfx/display"
)

// A list that grows past these sizes is run at once, so that neither a long
// load nor a game that draws and never presents can exhaust memory.
const (
	maxListCommands = 1 << 16
	maxListVertices = 1 << 20
	maxListIndices  = 1 << 22
	maxListPixels   = 16 << 20
)

// listWriter fills display lists and hands them to a screen.
type listWriter struct {
	screen      display.Screen
	current     *display.List
	spare       *display.List // the screen's until the next Present returns
	tessellator tessellator
}

func newListWriter(screen display.Screen, warn func(string)) *listWriter {
	if warn == nil {
		warn = func(string) {}
	}
	return &listWriter{screen: screen, current: new(display.List), spare: new(display.List), tessellator: tessellator{warn: warn}}
}

func (w *listWriter) add(c *display.Command) {
	// Many games clear the window again right after the host has.
	l := w.current
	if last := len(l.Commands) - 1; c.Op == display.Clear && last >= 0 && l.Commands[last].Op == c.Op && l.Commands[last].State == c.State {
		l.Commands = l.Commands[:last]
	}
	l.Append(c)
	w.makeRoom()
}

func (w *listWriter) draw(state *display.State, f *figure, join bool) {
	w.makeRoom()
	l := w.current
	if !join || len(l.Commands) == 0 {
		l.Commands = append(l.Commands, display.Command{
			State:    *state,
			Vertices: display.Span{Start: len(l.Vertices), End: len(l.Vertices)},
			Indices:  display.Span{Start: len(l.Indices), End: len(l.Indices)},
		})
	}
	w.tessellator.add(l, f)
}

func (w *listWriter) read(c *display.Command) {
	w.add(c)
	w.submit()
}

// makeRoom runs the list now if it has grown too large.
func (w *listWriter) makeRoom() {
	l := w.current
	if len(l.Commands) > maxListCommands || len(l.Vertices) > maxListVertices ||
		len(l.Indices) > maxListIndices || l.PixelBytes() > maxListPixels {
		w.submit()
	}
}

// submit runs the list and waits for it.
func (w *listWriter) submit() {
	if len(w.current.Commands) > 0 {
		w.screen.Submit(w.current)
		w.current.Reset()
	}
}

func (w *listWriter) present() {
	w.screen.Present(w.current)
	w.current, w.spare = w.spare, w.current
	w.current.Reset()
}
