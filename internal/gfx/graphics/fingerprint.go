package graphics

import (
	"hash/maphash"
	"image"
	"maps"
	"unsafe"

	"github.com/gamehost/gamehost/internal/gfx/display"
)

var fingerprintSeed = maphash.MakeSeed()

// Fingerprint sums up how the last presented frame comes about, without drawing it. Within one process, equal
// fingerprints mean equal pixels; unequal ones say nothing. It needs Options.OnDemand.
func (w *Window) Fingerprint() uint64 {
	b := w.out.backlog
	b.sweep(0)
	w.out.open = false
	f := fingerprinter{textures: map[display.TextureID]*fingerprint{}, released: b.released, tessellator: tessellator{warn: func(string) {}}}
	f.hash.SetSeed(fingerprintSeed)
	for _, s := range b.sheets {
		s.release(s.pending, &f)
	}
	return f.of(display.Presented).sum()
}

// fingerprint stands for what a texture holds.
type fingerprint struct {
	rest  uint64
	parts map[display.Part]uint64 // without their Texture
}

func (t *fingerprint) part(p display.Part) uint64 {
	p.Texture = 0
	if value, ok := t.parts[p]; ok {
		return value
	}
	return t.rest
}

func (t *fingerprint) set(p display.Part, value uint64) {
	if p.Texture = 0; p.Slice == display.Everything {
		t.rest = value
		clear(t.parts)
	} else {
		t.parts[p] = value
	}
}

func (t *fingerprint) sum() uint64 {
	sum := t.rest
	for p, value := range t.parts {
		if value != t.rest {
			sum += maphash.Comparable(fingerprintSeed, p) * (value | 1)
		}
	}
	return sum
}

// fingerprinter is an appender that hashes each command, with what it reads, into what it changes.
// A texture's ID is no part of that, since one that is made again has another.
type fingerprinter struct {
	textures    map[display.TextureID]*fingerprint
	released    int
	hash        maphash.Hash
	tessellator tessellator
	list        display.List
}

// of takes a texture that no command has changed yet for whatever the renderer has.
func (f *fingerprinter) of(id display.TextureID) *fingerprint {
	t := f.textures[id]
	if t == nil {
		t = &fingerprint{maphash.Comparable(fingerprintSeed, [2]uint64{uint64(id), uint64(f.released)}), map[display.Part]uint64{}}
		f.textures[id] = t
	}
	return t
}

func (f *fingerprinter) add(c *display.Command) {
	f.hash.Reset()
	target := c.State.Target
	switch c.Op {
	case display.Copy:
		to, from := f.of(target.Texture), f.of(c.State.Source.Texture)
		if c.Single {
			to.set(display.Part{}, from.part(display.Part{}))
		} else {
			to.rest, to.parts = from.rest, maps.Clone(from.parts)
		}
		return
	case display.Shrink:
		if t := f.of(target.Texture); c.Whole {
			f.number(t.part(display.Part{Target: display.Target{Level: target.Level - 1}}))
		}
	}
	hashSlice(&f.hash, c.Pixels)
	f.apply(c, c.Whole || c.Op == display.Create || c.Op == display.Show)
}

func (f *fingerprinter) draw(state *display.State, figure *figure, _ bool) {
	l := &f.list
	l.Reset()
	l.Commands = append(l.Commands, display.Command{State: *state})
	f.tessellator.add(l, figure)
	f.hash.Reset()
	hashSlice(&f.hash, l.Vertices)
	hashSlice(&f.hash, l.Indices)
	hashSlice(&f.hash, l.Outputs)
	for i := range l.Commands {
		f.program(l.Commands[i].State.Program)
		f.mesh(l.Commands[i].Mesh)
	}
	f.apply(&display.Command{State: *state}, figure.covers)
}

// apply finishes the hash of a command, and gives it to the parts that it changes.
func (f *fingerprinter) apply(c *display.Command, replaces bool) {
	for id := range c.Sources {
		f.number(f.of(id).sum())
	}
	s := c.State
	flipped := s.Target.Texture == display.BackBuffer
	s.Target.Texture, s.Others, s.Program = 0, nil, nil
	for _, id := range []*display.TextureID{&s.Source.Texture, &s.Stencil.Buffer, &s.Depth.Buffer} {
		*id = min(*id, 1)
	}
	maphash.WriteComparable(&f.hash, struct {
		display.Op
		display.State
		display.Texture
		image.Rectangle
		color   [4]float32
		flipped bool
	}{c.Op, s, c.Texture, c.Rect, c.Color, flipped})
	for part := range c.Changes {
		t := f.of(part.Texture)
		switch {
		case replaces:
		case part.Slice == display.Everything:
			f.number(t.sum())
		default:
			f.number(t.part(part))
		}
		t.set(part, f.hash.Sum64())
	}
}

func (f *fingerprinter) program(p *display.Program) {
	if p == nil {
		return
	}
	maphash.WriteComparable(&f.hash, p.Pixel)
	maphash.WriteComparable(&f.hash, p.Shaded)
	hashSlice(&f.hash, p.Floats)
	hashSlice(&f.hash, p.Ints)
	for _, sampler := range p.Textures {
		sampler.Texture = min(sampler.Texture, 1)
		maphash.WriteComparable(&f.hash, sampler)
	}
}

func (f *fingerprinter) mesh(m *display.Mesh) {
	if m == nil {
		return
	}
	maphash.WriteComparable(&f.hash, m.Stage)
	maphash.WriteComparable(&f.hash, m.PointSize)
	hashSlice(&f.hash, []int{int(m.Primitive), int(m.Cull), m.Instances, m.Drawn.Start, m.Drawn.End})
	hashSlice(&f.hash, m.Floats)
	if hashSlice(&f.hash, m.Ints); m.Indices != nil {
		hashSlice(&f.hash, m.Indices.Values)
	}
	for _, input := range m.Inputs {
		if input.Buffer != nil {
			hashSlice(&f.hash, input.Buffer.Values)
		}
		input.Buffer = nil
		maphash.WriteComparable(&f.hash, input)
	}
}

func (f *fingerprinter) number(n uint64) { maphash.WriteComparable(&f.hash, n) }

// hashSlice is for elements that have no padding.
func hashSlice[T byte | int | int32 | uint32 | float32 | display.Vertex](h *maphash.Hash, items []T) {
	maphash.WriteComparable(h, len(items))
	if len(items) > 0 {
		h.Write(unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), len(items)*int(unsafe.Sizeof(items[0]))))
	}
}
