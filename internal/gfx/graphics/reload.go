package graphics

// Unwind undoes what a draw that failed halfway may have left set, and keeps what a game sets once.
func (c *Context) Unwind() {
	for c.Pop() == nil { //nolint:revive // Pop does the work
	}
	c.Target.EndStencil()
	c.Target.Restore(RenderTarget{})
	c.State.RemoveScissor()
	c.State.Shader, c.State.StencilTest = nil, StencilTest{}
	c.Transform.Origin()
}

// ReplaceImage gives m the pixels and size of fresh, which must not be used again.
func (ts *Textures) ReplaceImage(m, fresh *Image) {
	var entries []*textureEntry
	for i, entry := range ts.memory.entries {
		if entry.id == m.id || entry.id == fresh.id {
			entries = append(entries, &ts.memory.entries[i])
		}
	}
	a, b := entries[0], entries[1]
	a.bytes, a.charge, b.bytes, b.charge = b.bytes, b.charge, a.bytes, a.charge
	m.size, m.pixels, m.held, m.format, m.whole = fresh.size, fresh.pixels, fresh.held, fresh.format, fresh.whole
	m.opaque = fresh.opaque
	ts.out.create(&m.Texture)
	ts.out.add(copyCommand(m.id, fresh.id))
}

// Replace gives f the glyphs of fresh. Each Text in f must then be set again.
func (f *Font) Replace(fresh *Font) {
	f.Font.Replace(fresh.Font)
	f.atlas = fresh.atlas
}

// Replace gives s the code of fresh, and keeps the values of the uniforms that both have.
func (s *Shader) Replace(fresh *Shader) {
	for old, next := range s.compiled.Carry(fresh.compiled) {
		for i := range min(len(old.Textures), len(next.Textures)) {
			fresh.textures[next.Textures[i]] = s.textures[old.Textures[i]]
		}
	}
	fresh.Handle = s.Handle
	*s = *fresh
}
