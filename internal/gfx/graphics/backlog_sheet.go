package graphics

import (
	"slices"

	"github.com/gamehost/gamehost/internal/base/geom"
	"github.com/gamehost/gamehost/internal/gfx/display"
)

// About how many bytes each takes.
const (
	commandBytes = 256
	figureBytes  = 160
	storedBytes  = 120
	vertexBytes  = 36
	readerBytes  = 80
	pointBytes   = 8
)

// sheet is a stretch of a backlog, with copies of all that its figures refer to.
type sheet struct {
	// list has the commands, their pixels and the figures' vertices. A Draw's Vertices are its figures.
	list    display.List
	figures []figure
	stored  []storedFigure
	readers []attributeReader
	points  []geom.Vec

	pending []int32 // the commands that are still to run
	due     []int32 // scratch for those that a read needs
	thinned bool    // the last sweep dropped some
	bytes   int     // in use, and borrowed
	stage   *vertexStage
	program *display.Program // the last of each that bytes includes
}

func (s *sheet) add(c *display.Command) {
	s.pending = append(s.pending, int32(len(s.list.Commands)))
	s.list.Append(c)
	s.bytes += commandBytes + len(c.Pixels)
}

// endsPending reports whether the last command is still to run.
func (s *sheet) endsPending() bool {
	return len(s.pending) > 0 && int(s.pending[len(s.pending)-1]) == len(s.list.Commands)-1
}

func (s *sheet) draw(state *display.State, f *figure, join bool) {
	if !join || !s.endsPending() {
		s.pending = append(s.pending, int32(len(s.list.Commands)))
		s.list.Commands = append(s.list.Commands, display.Command{State: *state, Vertices: display.Span{Start: len(s.figures)}})
		s.bytes += commandBytes
		if p := state.Program; p != nil && p != s.program {
			s.program, s.bytes = p, s.bytes+(len(p.Floats)+len(p.Ints))*scalarBytes
		}
	}
	s.figures = append(s.figures, *f)
	c := &s.list.Commands[len(s.list.Commands)-1]
	c.Vertices.End, c.Whole = len(s.figures), c.Whole || f.covers
	s.bytes += figureBytes
	if f.kind != spriteFigure || f.stage != nil {
		s.keep(&s.figures[len(s.figures)-1])
	}
}

// keep makes a figure safe from later changes to what it refers to.
func (s *sheet) keep(f *figure) {
	if f.stage != nil && f.stage != s.stage {
		s.stage, s.bytes = f.stage, s.bytes+(len(f.stage.values.Floats)+len(f.stage.values.Ints))*scalarBytes
	}
	f.points, s.bytes = appendCopy(&s.points, f.points), s.bytes+len(f.points)*pointBytes
	if f.stored != nil && f.stored.loan != nil && s.borrow(f, f.stored.loan) {
		f.vertices = f.stored.loan.kept
	} else {
		f.vertices, s.bytes = appendCopy(&s.list.Vertices, f.vertices), s.bytes+len(f.vertices)*vertexBytes
	}
	if f.stored != nil {
		f.stored = s.keepStored(f.stored)
	}
}

// borrow reports whether the loan has the figure's vertices. At their first draw it has not: they
// may well change before each, and a copy in the sheet makes no garbage.
func (s *sheet) borrow(f *figure, l *loan) bool {
	switch first := f.stored.used.Start; {
	case !l.drawn || l.first != first || l.kept != nil && len(l.kept) != len(f.vertices):
		*l = loan{drawn: true, first: first}
		return false
	case l.kept == nil:
		l.kept, s.bytes = slices.Clone(f.vertices), s.bytes+len(f.vertices)*vertexBytes
	}
	return true
}

func (s *sheet) keepStored(stored *storedFigure) *storedFigure {
	s.stored = append(s.stored, *stored)
	kept := &s.stored[len(s.stored)-1]
	kept.loan, kept.boxes, kept.attributes = nil, nil, appendCopy(&s.readers, stored.attributes)
	for i := range kept.attributes {
		s.bytes += kept.attributes[i].freeze()
	}
	s.bytes += storedBytes + len(kept.attributes)*readerBytes + stored.newBytes
	return kept
}

func appendCopy[T any](to *[]T, items []T) []T {
	*to = append(*to, items...)
	return (*to)[len(*to)-len(items):]
}

// footprint is bytes, or the room that the sheet has from earlier use if that is more.
func (s *sheet) footprint() int {
	l := &s.list
	return max(s.bytes, cap(l.Commands)*commandBytes+l.PixelBytes()+cap(l.Vertices)*vertexBytes+cap(s.figures)*figureBytes+cap(s.points)*pointBytes)
}

// isSparse reports whether the pending commands take only a small part of the sheet.
func (s *sheet) isSparse() bool {
	room := s.footprint() / 8
	for _, index := range s.pending {
		c := &s.list.Commands[index]
		room -= commandBytes + len(c.Pixels)
		for i := c.Vertices.Start; i < c.Vertices.End && room > 0; i++ {
			room -= figureBytes + len(s.figures[i].vertices)*vertexBytes + len(s.figures[i].points)*pointBytes
		}
	}
	return room > 0
}

// filterBackward visits the pending commands from the last, and keeps those for which keep is true.
func (s *sheet) filterBackward(keep func(c *display.Command, index int32) bool) {
	first := len(s.pending)
	for _, index := range slices.Backward(s.pending) {
		if keep(&s.list.Commands[index], index) {
			first--
			s.pending[first] = index
		}
	}
	s.pending = s.pending[:copy(s.pending, s.pending[first:])]
}

// release hands some of the commands to a list writer, or to another sheet.
func (s *sheet) release(commands []int32, to appender) {
	for _, index := range commands {
		c := &s.list.Commands[index]
		if c.Op != display.Draw {
			to.add(c)
			continue
		}
		for i := c.Vertices.Start; i < c.Vertices.End; i++ {
			to.draw(&c.State, &s.figures[i], i > c.Vertices.Start)
		}
	}
}

func (s *sheet) reset() {
	s.list.Reset()
	clear(s.figures)
	clear(s.stored)
	clear(s.readers)
	*s = sheet{list: s.list, figures: s.figures[:0], stored: s.stored[:0], readers: s.readers[:0], points: s.points[:0], pending: s.pending[:0], due: s.due[:0]}
}
