package renderer

import (
	"cmp"
	"image"
	"slices"

	"github.com/gamehost/gamehost/internal/gfx/display"
)

// inventory holds the Create of each texture that exists. With it the textures can be
// moved to another renderer, by lists that read them from one and write them to the other.
type inventory map[display.TextureID]creation

type creation struct {
	display.Texture
	size image.Point
}

// note takes in commands that have been carried out.
func (all inventory) note(commands []display.Command) {
	for i := range commands {
		switch c := &commands[i]; c.Op {
		case display.Create:
			all[c.State.Target.Texture] = creation{c.Texture, c.Rect.Size()}
		case display.Free:
			delete(all, c.State.Target.Texture)
		}
	}
}

func run(d drawer, l *display.List) error {
	_, err := d.Run(l)
	return err
}

func free(d drawer, id display.TextureID) {
	_, _ = d.Run(&display.List{Commands: []display.Command{{Op: display.Free, State: display.State{Target: display.Target{Texture: id}}}}}) // it cannot fail
}

// snapshot is all that a renderer held.
type snapshot struct {
	lists   []*display.List // create and write the textures
	buffers []savedBuffer
}

// savedBuffer is one picture of a depth or stencil buffer.
type savedBuffer struct {
	at       display.Target
	width    int
	depths   []float32
	stencils []uint8
}

// take reads the presented picture and every texture of a renderer, and frees the textures.
func (all inventory) take(from card) (*snapshot, error) {
	s := new(snapshot)
	if size := from.PresentedSize(); size != (image.Point{}) {
		l := readPresented(nil, size)
		if err := run(from, l); err != nil {
			return nil, err
		}
		s.lists = append(s.lists, showAgain(l.Commands[0].Pixels, size))
	}
	for id, t := range all {
		create := display.Command{Op: display.Create, Rect: image.Rectangle{Max: t.size}, Texture: t.Texture}
		create.State.Target.Texture = id
		s.lists = append(s.lists, &display.List{Commands: []display.Command{create}})
		for level := range max(t.Levels, 1) {
			for slice := range t.SlicesAt(level) {
				if err := s.read(from, display.Target{Texture: id, Level: level, Slice: slice}, t); err != nil {
					return nil, err
				}
			}
		}
		free(from, id)
	}
	return s, nil
}

func (s *snapshot) read(from card, at display.Target, t creation) error {
	size := image.Pt(max(t.size.X>>at.Level, 1), max(t.size.Y>>at.Level, 1))
	if !t.Format.IsColor() {
		depths, stencils, err := from.ReadBuffer(at)
		s.buffers = append(s.buffers, savedBuffer{at, size.X, depths, stencils})
		return err
	}
	l := readPicture(nil, at, t.Format, size)
	err := run(from, l)
	c := &l.Commands[0]
	c.Op, c.Whole = display.Write, true
	s.lists = append(s.lists, l)
	return err
}

// restore gives a renderer what the snapshot holds.
func (s *snapshot) restore(to drawer) error {
	for _, l := range s.lists {
		if err := run(to, l); err != nil {
			return err
		}
	}
	for _, b := range s.buffers {
		if err := b.restore(to); err != nil {
			return err
		}
	}
	return nil
}

// readPicture returns the list that reads a picture, into room if that is large enough.
func readPicture(room []byte, at display.Target, format display.Format, size image.Point) *display.List {
	n := size.X * size.Y * format.PixelBytes()
	read := display.Command{Op: display.Read, State: display.State{Target: at}, Rect: image.Rectangle{Max: size}, Pixels: slices.Grow(room[:0], n)[:n]}
	return &display.List{Commands: []display.Command{read}}
}

// restore works by clears. A list cannot write depths or stencil values, but it can clear any part of a row.
func (b savedBuffer) restore(to drawer) error {
	state := display.State{Target: b.at, BufferSlice: b.at.Slice}
	return cmp.Or(
		clearRuns(to, b.depths, 1, b.width, func(depth float32) display.Command {
			c := display.Command{Op: display.ClearDepth, State: state, Color: [4]float32{depth}}
			c.State.Depth.Buffer = b.at.Texture
			return c
		}),
		clearRuns(to, b.stencils, 0, b.width, func(value uint8) display.Command {
			c := display.Command{Op: display.ClearStencil, State: state}
			c.State.Stencil = display.Stencil{Buffer: b.at.Texture, Value: value}
			return c
		}),
	)
}

// clearRuns has a renderer clear each run of equal values, other than the one that a new buffer holds.
func clearRuns[T comparable](to drawer, values []T, blank T, width int, clearTo func(T) display.Command) error {
	var l display.List
	for y := range len(values) / width {
		row := values[y*width:][:width]
		for start, end := 0, 0; start < width; start = end {
			for end++; end < width && row[end] == row[start]; {
				end++
			}
			if row[start] != blank {
				c := clearTo(row[start])
				c.State.Clip = image.Rect(start, y, end, y+1)
				l.Commands = append(l.Commands, c)
			}
		}
		if len(l.Commands) == 0 {
			continue
		}
		if err := run(to, &l); err != nil {
			return err
		}
		l.Reset()
	}
	return nil
}
