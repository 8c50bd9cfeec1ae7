package graphics

import (
	"slices"

	"github.com/gamehost/gamehost/internal/gfx/display"
)

const (
	// maxBacklogBytes is the most that a backlog holds. Past it, the older half is drawn.
	maxBacklogBytes = 64 << 20
	// maxBacklogSearch is how many commands a read may look through before it is cheaper to draw them all.
	maxBacklogSearch = 1 << 13
	// A sheet is closed once it has sheetBytes at the end of a frame, or maxSheetBytes within one.
	sheetBytes    = 64 << 10
	maxSheetBytes = 4 << 20
	spareSheets   = 4
)

// backlog holds commands back until a read needs them, with their draws still as
// figures. Most are never needed, since the next frame starts by clearing what they drew.
type backlog struct {
	lists *listWriter
	// watched, if it is set, reports whether frames must reach the screen after all.
	watched func() bool

	sheets   []*sheet // oldest first; the last is being written
	spare    []*sheet
	fresh    int // commands and figures since the last sweep
	kept     int // commands that it kept
	uses     textureUses
	released int // how often commands have gone to the list writer
}

func newBacklog(lists *listWriter) *backlog {
	return &backlog{lists: lists, sheets: []*sheet{{}}, uses: textureUses{}}
}

func (b *backlog) current() *sheet { return b.sheets[len(b.sheets)-1] }

func (b *backlog) add(c *display.Command) {
	b.current().add(c)
	b.turnSheet(maxSheetBytes)
}

func (b *backlog) draw(state *display.State, f *figure, join bool) {
	b.current().draw(state, f, join)
	b.turnSheet(maxSheetBytes)
}

func (b *backlog) present() {
	if b.watched != nil && b.watched() {
		b.releaseAll()
		b.lists.present()
		return
	}
	b.turnSheet(sheetBytes)
}

func (b *backlog) read(c *display.Command) {
	if b.sweep(0); b.kept > maxBacklogSearch {
		b.release(len(b.sheets))
	} else {
		b.releaseFor(c.State.Target.Texture)
	}
	b.lists.read(c)
}

// turnSheet starts another sheet if the current one has that many bytes.
func (b *backlog) turnSheet(bytes int) {
	if b.current().bytes >= bytes {
		b.closeSheet()
	}
}

func (b *backlog) closeSheet() {
	b.fresh += len(b.current().pending) + len(b.current().figures)
	next := &sheet{}
	if last := len(b.spare) - 1; last >= 0 {
		next, b.spare = b.spare[last], b.spare[:last]
	}
	b.sheets = append(b.sheets, next)
	if 2*b.fresh < b.kept && b.footprint() <= maxBacklogBytes {
		return // a sweep would mostly go over the same commands again
	}
	b.sweep(0)
	if held := b.footprint(); held > maxBacklogBytes {
		older := 0
		for ; held > maxBacklogBytes/2 && older < len(b.sheets); older++ {
			held -= b.sheets[older].footprint()
		}
		b.release(older)
		b.lists.submit()
	}
}

func (b *backlog) footprint() (bytes int) {
	for _, s := range b.sheets {
		bytes += s.footprint()
	}
	return bytes
}

// sweep drops the commands whose results nothing can see any more. Nothing will look at the texture unseen, if there is one.
func (b *backlog) sweep(unseen display.TextureID) {
	if clear(b.uses); unseen != 0 {
		b.uses[unseen] = textureUse{replaced: allParts}
	}
	b.fresh, b.kept = 0, 0
	for _, s := range slices.Backward(b.sheets) {
		before := len(s.pending)
		s.filterBackward(b.uses.matters)
		b.kept, s.thinned = b.kept+len(s.pending), len(s.pending) < before
	}
	b.compact()
	b.recycle()
}

// compact moves what little is left of a sheet to the one before. Otherwise a game that makes a texture in
// every frame, or adds to a canvas, would hold on to all those frames.
func (b *backlog) compact() {
	var earlier *sheet
	for _, s := range b.sheets[:len(b.sheets)-1] {
		switch {
		case len(s.pending) == 0:
		case earlier != nil && earlier.bytes < maxSheetBytes && s.thinned && s.isSparse():
			s.release(s.pending, earlier)
			s.pending = s.pending[:0]
		default:
			earlier = s
		}
	}
}

// releaseAll hands all that can still be seen to the list writer.
func (b *backlog) releaseAll() { b.releaseAllBut(0) }

func (b *backlog) releaseAllBut(unseen display.TextureID) {
	b.sweep(unseen)
	b.release(len(b.sheets))
}

// release hands the commands of the n oldest sheets to the list writer.
func (b *backlog) release(n int) {
	b.released++
	for _, s := range b.sheets[:n] {
		s.release(s.pending, b.lists)
		s.pending = s.pending[:0]
	}
	b.recycle()
}

// releaseFor hands over the commands that a texture's pixels depend on, and leaves the others waiting.
func (b *backlog) releaseFor(id display.TextureID) {
	b.released++
	clear(b.uses)
	b.uses[id] = textureUse{needed: true}
	for _, s := range slices.Backward(b.sheets) {
		s.due = s.due[:0]
		s.filterBackward(func(c *display.Command, index int32) bool {
			due := b.uses.isDue(c)
			if due {
				s.due = append(s.due, index)
			}
			return !due
		})
	}
	for _, s := range b.sheets {
		slices.Reverse(s.due)
		s.release(s.due, b.lists)
	}
	b.recycle()
}

// recycle empties the sheets that have nothing left to run.
func (b *backlog) recycle() {
	current := b.current()
	b.sheets = slices.DeleteFunc(b.sheets, func(s *sheet) bool {
		if len(s.pending) > 0 {
			return false
		}
		if s.reset(); s != current && len(b.spare) < spareSheets {
			b.spare = append(b.spare, s)
		}
		return s != current
	})
}
