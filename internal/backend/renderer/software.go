package renderer

import (
	"image"
	"slices"

	"github.com/gamehost/gamehost/internal/gfx/display"
	"github.com/gamehost/gamehost/internal/gfx/software"
)

// softwareDrawer draws on the processor, and passes each presented picture to a card for the window.
type softwareDrawer struct {
	*software.Renderer
	card    drawer
	size    image.Point
	picture []byte // kept to reuse its memory
}

func newSoftware(card drawer, warn func(string)) *softwareDrawer {
	return &softwareDrawer{Renderer: software.New(software.Options{Warn: warn}), card: card}
}

func (d *softwareDrawer) Run(l *display.List) (int, error) {
	d.Submit(l)
	if !slices.ContainsFunc(l.Commands, func(c display.Command) bool { return c.Op == display.Show }) {
		return len(l.Commands), nil
	}
	size := d.PresentedSize()
	if size == (image.Point{}) {
		return len(l.Commands), nil
	}
	read := readPresented(d.picture, size)
	d.Submit(read)
	d.picture = read.Commands[0].Pixels
	show := showAgain(d.picture, size)
	if size == d.size {
		show.Commands = show.Commands[1:] // the card has a back buffer of that size
	}
	d.size = size
	_, err := d.card.Run(show)
	return len(l.Commands), err
}

// readPresented is readPicture for the presented one.
func readPresented(room []byte, size image.Point) *display.List {
	return readPicture(room, display.Target{Texture: display.Presented}, display.RGBA8, size)
}

// showAgain returns the list that creates a back buffer and shows a picture that was read from the presented one.
func showAgain(picture []byte, size image.Point) *display.List {
	display.Upright(picture, size.X)
	back, all := display.State{Target: display.Target{Texture: display.BackBuffer}}, image.Rectangle{Max: size}
	return &display.List{Commands: []display.Command{
		{Op: display.Create, State: back, Rect: all, Texture: display.Texture{Levels: 1, Slices: 1}},
		{Op: display.Write, Whole: true, State: back, Rect: all, Pixels: picture},
		{Op: display.Show},
	}}
}
