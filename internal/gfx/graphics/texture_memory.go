package graphics

import (
	"fmt"
	"math/bits"
	"runtime"
	"slices"
	"weak"

	"github.com/gamehost/gamehost/internal/gfx/display"
)

const (
	// MaxTextureMemory is the most that a game's textures may take together.
	MaxTextureMemory = 4 << 30
	// minCollectGrowth is how far texture memory may always grow before a
	// garbage collection is forced. Go's collector does not see that memory, and
	// would take its time over the small objects that hold it.
	minCollectGrowth = 32 << 20
	// sweepInterval is the number of frames between looks for dropped textures.
	sweepInterval = 30
	// textureOverhead is charged for each texture besides its pixels, so that
	// many tiny ones force a collection too.
	textureOverhead = 16 << 10
)

type textureKind uint8

const (
	internalTexture textureKind = iota
	imageTexture
	canvasTexture
	textureKinds
)

// textureMemory lists the textures that exist on the screen's side, to free
// those that the game no longer holds.
type textureMemory struct {
	entries   []textureEntry
	nextID    display.TextureID
	count     [textureKinds]int
	bytes     int64 // of the pixels, as a game is told
	charged   int64 // against MaxTextureMemory
	collectAt int64
	frames    int
}

type textureEntry struct {
	texture weak.Pointer[Texture]
	id      display.TextureID
	kind    textureKind
	bytes   int64
	charge  int64
}

func newTextureMemory() textureMemory {
	return textureMemory{nextID: display.FirstTexture, collectAt: minCollectGrowth}
}

// charge is the memory that a texture really takes: Ebitengine rounds each side up to a power of two.
func (t *Texture) charge() int64 {
	rounded := func(side int) int64 { return 1 << bits.Len(uint(side-1)) }
	return t.bytes()*rounded(t.pixels.X)/int64(t.pixels.X)*rounded(t.pixels.Y)/int64(t.pixels.Y) + textureOverhead
}

// reserveMemory makes sure that a new texture fits, freeing dropped ones first
// if memory has grown by half since that was last done.
func (ts *Textures) reserveMemory(bytes int64) error {
	m := &ts.memory
	if m.charged+bytes <= m.collectAt {
		return nil
	}
	ts.Collect()
	needed := m.charged + bytes
	if needed > MaxTextureMemory && ts.MakeRoom != nil && ts.MakeRoom() {
		return ts.reserveMemory(bytes)
	}
	if needed > MaxTextureMemory {
		return fmt.Errorf("cannot create texture: out of graphics memory (the limit is %d MiB)", MaxTextureMemory>>20)
	}
	m.collectAt = min(needed+max(needed/2, minCollectGrowth), MaxTextureMemory)
	return nil
}

// Bytes is the memory of all textures, including those that have been dropped but not yet collected.
func (ts *Textures) Bytes() int64 { return ts.memory.charged }

// Collect runs Go's collector, and frees the textures that nothing holds.
func (ts *Textures) Collect() {
	runtime.GC()
	ts.sweep()
}

// register names a texture and creates it on the screen's side.
func (ts *Textures) register(t *Texture, kind textureKind) {
	m := &ts.memory
	t.id = m.nextID
	m.nextID++
	m.entries = append(m.entries, textureEntry{weak.Make(t), t.id, kind, t.bytes(), t.charge()})
	m.count[kind]++
	m.bytes += t.bytes()
	m.charged += t.charge()
	ts.out.create(t)
}

func (o *output) create(t *Texture) { o.add(createCommand(t.id, shape{t.held, t.pixels})) }

func (ts *Textures) sweepSometimes() {
	if ts.memory.frames++; ts.memory.frames%sweepInterval == 0 {
		ts.sweep()
	}
}

// sweep frees the textures that Go has collected. Draws of them that are still
// in the list come before the command that frees them.
func (ts *Textures) sweep() {
	m := &ts.memory
	m.entries = slices.DeleteFunc(m.entries, func(e textureEntry) bool {
		if e.texture.Value() != nil {
			return false
		}
		m.count[e.kind]--
		m.bytes -= e.bytes
		m.charged -= e.charge
		ts.out.add(display.Command{Op: display.Free, State: display.State{Target: display.Target{Texture: e.id}}})
		return true
	})
}
