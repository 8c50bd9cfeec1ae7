package lovegraphics

import (
	"github.com/gamehost/gamehost/internal/base/geom"
	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

var (
	spriteBatchClass = bind.NewClass[*graphics.SpriteBatch]("SpriteBatch", drawableClass.Kind)
	// usageHints are checked and no more: a renderer keeps what has not changed.
	usageHints = bind.NewTextEnum("usage hint", "dynamic", "static", "stream")
)

const defaultSpriteCapacity = 1000

func (m *Module) openSpriteBatches(r *bind.Registry) {
	m.add(bind.Functions{"newSpriteBatch": m.graphicsNewSpriteBatch})
	spriteBatchClass.Define(r, bind.Functions{
		"add":             spriteBatchAdd,
		"set":             spriteBatchSet,
		"addLayer":        spriteBatchAddLayer,
		"setLayer":        spriteBatchSetLayer,
		"clear":           bind.Action(spriteBatchClass, (*graphics.SpriteBatch).Clear),
		"flush":           bind.Action(spriteBatchClass, func(*graphics.SpriteBatch) {}), // every change is in effect at once
		"getCount":        bind.GetNumber(spriteBatchClass, (*graphics.SpriteBatch).Count),
		"getBufferSize":   bind.GetNumber(spriteBatchClass, (*graphics.SpriteBatch).Capacity),
		"getColor":        spriteBatchGetColor,
		"setColor":        spriteBatchSetColor,
		"getTexture":      func(c bind.Call) int { return pushTexture(c, spriteBatchClass.Self(c).Texture()) },
		"setTexture":      spriteBatchSetTexture,
		"getDrawRange":    func(c bind.Call) int { return pushDrawRange(c, spriteBatchClass.Self(c).Range) },
		"setDrawRange":    spriteBatchSetDrawRange,
		"attachAttribute": spriteBatchAttachAttribute,
	})
}

func (m *Module) graphicsNewSpriteBatch(c bind.Call) int {
	m.needWindow(c)
	batch, err := graphics.NewSpriteBatch(textureArg(c, 1), c.OptInt(2, defaultSpriteCapacity))
	c.Check(err)
	usageHints.Opt(c, 3, "dynamic")
	return spriteBatchClass.Push(c, batch)
}

// spriteArg returns an optional quad and a placement from i on.
func spriteArg(c bind.Call, i int) (*graphics.Quad, geom.Affine) {
	if quad, ok := optQuad(c, i); ok {
		return quad, placementArg(c, i+1)
	}
	return nil, placementArg(c, i)
}

// layerArg is spriteArg after the number of a layer.
func layerArg(c bind.Call, i int, of *graphics.Texture) (graphics.Quad, geom.Affine) {
	layer := c.Int(i) - 1
	quad, placement := spriteArg(c, i+1)
	part, err := of.Layer(quad, layer)
	c.Check(err)
	return part, placement
}

func spriteBatchAddLayer(c bind.Call) int {
	batch := spriteBatchClass.Self(c)
	quad, placement := layerArg(c, 2, batch.Texture())
	index, err := batch.Add(&quad, placement)
	c.Check(err)
	return c.PushInts(index + 1)
}

func spriteBatchSetLayer(c bind.Call) int {
	batch, index := spriteBatchClass.Self(c), c.Int(2)-1
	quad, placement := layerArg(c, 3, batch.Texture())
	c.Check(setSprite(c, batch, index, &quad, placement))
	return 0
}

func spriteBatchAdd(c bind.Call) int {
	index, err := spriteBatchClass.Self(c).Add(spriteArg(c, 2))
	c.Check(err)
	return c.PushInts(index + 1)
}

func spriteBatchSet(c bind.Call) int {
	batch, index := spriteBatchClass.Self(c), c.Int(2)-1
	quad, placement := spriteArg(c, 3)
	c.Check(setSprite(c, batch, index, quad, placement))
	return 0
}

// setSprite adds a sprite for the number before the first, as LÖVE does. Loops that count from 0 rely on it.
func setSprite(c bind.Call, batch *graphics.SpriteBatch, index int, quad *graphics.Quad, placement geom.Affine) error {
	if index == -1 && c.Registry().Includes("sprite 0") {
		_, err := batch.Add(quad, placement)
		return err
	}
	return batch.Set(index, quad, placement)
}

func spriteBatchGetColor(c bind.Call) int {
	color, ok := spriteBatchClass.Self(c).Color()
	if !ok {
		return 0
	}
	return pushColor(c, color)
}

func spriteBatchSetColor(c bind.Call) int {
	if batch := spriteBatchClass.Self(c); c.Top() > 1 {
		batch.SetColor(colorArg(c, 2))
	} else {
		batch.RemoveColor()
	}
	return 0
}

func spriteBatchSetTexture(c bind.Call) int {
	c.Check(spriteBatchClass.Self(c).SetTexture(textureArg(c, 2)))
	return 0
}

func spriteBatchSetDrawRange(c bind.Call) int {
	batch := spriteBatchClass.Self(c)
	batch.Range = drawRangeArg(c, 2)
	return 0
}

func spriteBatchAttachAttribute(c bind.Call) int {
	c.Check(spriteBatchClass.Self(c).Attach(c.Text(2), meshClass.Check(c, 3)))
	return 0
}
