package graphics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gamehost/gamehost/internal/base/geom"
	"github.com/gamehost/gamehost/internal/gfx/display"
	"github.com/gamehost/gamehost/internal/gfx/shader/ir"
)

// MaxSprites is the most sprites that a SpriteBatch holds.
const MaxSprites = MaxVertices / 4

// SpriteBatch is a list of placed parts of one texture. Sprites are numbered
// from 0, and from 1 in errors.
type SpriteBatch struct {
	Range DrawRange

	texture    *Texture
	vertices   []display.Vertex // four a sprite, as far as any was ever set; Outputs holds their layer
	boxes      runBoxes
	loan       loan
	count      int
	capacity   int // as reported to the game; memory is taken only when used
	color      Color
	colored    bool
	attributes attributes
}

// NewSpriteBatch returns an empty batch, which grows past capacity when needed.
func NewSpriteBatch(texture *Texture, capacity int) (*SpriteBatch, error) {
	if capacity <= 0 {
		return nil, fmt.Errorf("invalid SpriteBatch size %d", capacity)
	}
	return &SpriteBatch{texture: texture, capacity: capacity, color: White}, nil
}

// Texture returns the sprites' texture.
func (b *SpriteBatch) Texture() *Texture { return b.texture }

// SetTexture changes the sprites' texture for another of its kind.
func (b *SpriteBatch) SetTexture(t *Texture) error {
	if t.Kind() != b.texture.Kind() {
		return errors.New("a SpriteBatch's texture must have the same texture type as its previous one")
	}
	b.texture = t
	return nil
}

// Count returns the number of sprites.
func (b *SpriteBatch) Count() int { return b.count }

// Capacity returns the number of sprites that there is room for.
func (b *SpriteBatch) Capacity() int { return b.capacity }

// Clear removes every sprite.
func (b *SpriteBatch) Clear() { b.count = 0 }

// Color returns the colour of sprites added from now on, if one is set.
func (b *SpriteBatch) Color() (Color, bool) { return b.color, b.colored }

// SetColor sets the colour of sprites added from now on.
func (b *SpriteBatch) SetColor(color Color) { b.color, b.colored = color.Quantized(), true }

// RemoveColor draws all sprites, earlier ones too, without their own colours.
func (b *SpriteBatch) RemoveColor() { b.color, b.colored = White, false }

// Add appends a sprite and returns its number. A nil quad is the whole texture.
func (b *SpriteBatch) Add(q *Quad, local geom.Affine) (int, error) {
	if b.count == b.capacity {
		b.capacity *= 2
	}
	if err := b.Set(b.count, q, local); err != nil {
		return 0, err
	}
	b.count++
	return b.count - 1, nil
}

// Set replaces a sprite. A nil quad is the whole texture.
func (b *SpriteBatch) Set(i int, q *Quad, local geom.Affine) error {
	if i < 0 || i >= b.capacity {
		return fmt.Errorf("invalid sprite index: %d", i+1)
	}
	if i >= MaxSprites {
		return fmt.Errorf("a SpriteBatch holds at most %d sprites", MaxSprites)
	}
	if q == nil {
		q = b.texture.Whole()
	}
	if err := b.texture.checkLayer(q); err != nil {
		return err
	}
	b.loan = loan{}
	if missing := 4*(i+1) - len(b.vertices); missing > 0 {
		b.vertices = append(b.vertices, make([]display.Vertex, missing)...)
	}
	corners := b.vertices[4*i:][:4]
	q.place(corners, local, b.color)
	for k := range corners {
		corners[k].Outputs = uint32(q.Layer)
	}
	b.boxes.include(4*i, corners, i >= b.count && 4*i%runVertices == 0)
	return nil
}

// Attach lets draws use an attribute of a mesh with four vertices a sprite.
func (b *SpriteBatch) Attach(name string, mesh *Mesh) error {
	if mesh.count < 4*b.count {
		return fmt.Errorf("the Mesh has too few vertices to be attached to this SpriteBatch (at least %d vertices are required)", 4*b.count)
	}
	return b.attributes.attach(name, mesh, name, false)
}

// Draw draws the sprites.
func (b *SpriteBatch) Draw(c *Context, local geom.Affine) error {
	if b.count == 0 {
		return nil
	}
	if err := cmp.Or(b.attributes.cover(4*b.count, 1), c.batch.checkTexture(b.texture, b.texture.drawnAs())); err != nil {
		return err
	}
	sprites := b.Range.within(b.count)
	s := storedFigure{used: display.Span{Start: 4 * sprites.Start, End: 4 * sprites.End}, loan: &b.loan, white: !b.colored, layered: b.texture.Kind() == ir.Array}
	if f := c.batch.beginStored(quadsFigure, b.texture, local, s, b.attributes); f != nil {
		if f.vertices = b.vertices[s.used.Start:s.used.End]; f.stage == nil && len(f.stored.attributes) == 0 && !c.out.keepsUnseen() {
			f.stored.boxes = b.boxes
		}
		c.batch.end()
	}
	return nil
}
