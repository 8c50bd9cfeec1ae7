package ebitengine

import (
	"fmt"
	"strings"

	"github.com/gamehost/gamehost/internal/gfx/display"
)

// What Ebitengine gives a program.
const (
	imageSlots   = 4
	varyingSlots = 10 // src, color and custom
)

// variant is a game's pixel stage with all that is fixed when Kage is compiled around it.
type variant struct {
	kage        string
	varyings    int
	perspective bool // the last varying slot holds 1/w, by which the others are multiplied
	flipped     bool
	textures    int
	samplers    [display.MaxTextures]display.Sampler // only their filters and wraps
}

// wide reports whether the varyings are too many for their slots. They are then
// uniforms, set for each triangle, and the slots hold a pixel's place in that.
func (v *variant) wide() bool {
	return v.varyings > varyingSlots || v.varyings == varyingSlots && v.perspective
}

// ownUniforms returns the most vectors of uniforms that the program has beside the game's.
func (v *variant) ownUniforms() int {
	const ofEbitengine = 24
	return ofEbitengine + 2*v.textures + v.varyings
}

var slotNames = [varyingSlots]string{
	"src.x", "src.y", "color.x", "color.y", "color.z", "color.w", "custom.x", "custom.y", "custom.z", "custom.w",
}

// source returns the whole Kage program.
func (v *variant) source() []byte {
	var out strings.Builder
	fmt.Fprintf(&out, programHead, v.textures, v.kage)
	for i := range v.textures {
		writeSampler(&out, i, v.samplers[i])
	}
	varyings := make([]string, v.varyings)
	for i := range varyings {
		if v.wide() {
			varyings[i] = fmt.Sprintf("dot(Corners[%d].xyz, vec3(src, color.x))", i)
		} else {
			varyings[i] = slotNames[i]
		}
		if v.perspective {
			varyings[i] += " / custom.w"
		}
	}
	if v.wide() {
		fmt.Fprintf(&out, "\nvar Corners [%d]vec4\n", v.varyings)
	}
	y := "dst.y"
	if v.flipped {
		y = "Height - dst.y"
	}
	fmt.Fprintf(&out, programEntry, y, strings.Join(varyings, ", "))
	return []byte(out.String())
}

const programHead = `//kage:unit pixels
package main

var Height float
var Regions [%[1]d]vec4 // of each texture's full size within its image
var Biases [%[1]d]float
%[2]s
// between is a mix that gives a itself if b is the same.
func between(a, b vec4, share float) vec4 { return a + (b-a)*share }

// levelRegion matches mipmapOrigin.
func levelRegion(full vec4, level float) vec4 {
	if level < 0.5 {
		return full
	}
	size := ivec2(int(full.z), int(full.w))
	n := int(level)
	return vec4(full.x+full.z, full.y+float(size.y-(size.y>>(n-1))+n), float(max(size.x>>n, 1)), float(max(size.y>>n, 1)))
}
`

const programEntry = `
func Fragment(dst vec4, src vec2, color vec4, custom vec4) vec4 {
	result, kept := shade(vec2(dst.x, %s), [...]float{%s})
	if !kept {
		discard()
	}
	return result
}
`

// writeSampler writes the functions by which a pixel stage reads texture i.
func writeSampler(out *strings.Builder, i int, s display.Sampler) {
	read := "imageSrc0UnsafeAt"
	if i > 0 {
		read = fmt.Sprintf("imageSrc%dUnsafeAtFromSrc0Pos", min(i, imageSlots-1))
	}
	texel := fmt.Sprintf("%s(r.xy + vec2(%s, %s))", read,
		fmt.Sprintf(wrapSources[s.WrapX], "t.x", "r.z"), fmt.Sprintf(wrapSources[s.WrapY], "t.y", "r.w"))
	if s.WrapX == display.ClampZero {
		texel += " * step(0, t.x) * step(t.x, r.z-1)"
	}
	if s.WrapY == display.ClampZero {
		texel += " * step(0, t.y) * step(t.y, r.w-1)"
	}
	level, shrunk := "0", ""
	if s.Min != s.Mag || s.Mipmap != display.NoFilter {
		level, shrunk = levelSource, shrunkSources[s.Mipmap]
	}
	text := strings.NewReplacer("LEVEL", level, "SHRUNK", shrunk).Replace(samplerSource)
	out.WriteString(strings.NewReplacer(
		"#", fmt.Sprint(i), "TEXEL", texel, "MIN", filterNames[s.Min], "MAG", filterNames[s.Mag],
	).Replace(text))
}

var filterNames = [...]string{display.NoFilter: "nearest", display.Nearest: "nearest", display.Linear: "linear"}

// samplerSource filters in steps of 1/256 of a texel, as graphics cards do. So a read at a texel's centre is exact
// in spite of rounding in its coordinates, and a shader can compare colours.
const samplerSource = `
func texel#(t vec2, r vec4) vec4 { return TEXEL }
func nearest#(uv vec2, r vec4) vec4 { return texel#(floor(uv*r.zw), r) }
func linear#(uv vec2, r vec4) vec4 {
	p := floor(uv*r.zw*256+0.5)/256 - 0.5
	t := floor(p)
	f := p - t
	upper := between(texel#(t, r), texel#(vec2(t.x+1, t.y), r), f.x)
	lower := between(texel#(vec2(t.x, t.y+1), r), texel#(t+1, r), f.x)
	return between(upper, lower, f.y)
}
func textureSize#() vec2 { return Regions[#].zw }
func lastLevel#() float { return floor(log2(max(Regions[#].z, Regions[#].w) + 0.5)) }
func textureLevel#(uv vec2) float { return LEVEL }
func texture#(uv vec2, bias float) vec4 { return textureAt#(uv, textureLevel#(uv)+bias) }
func textureAt#(uv vec2, level float) vec4 {
	SHRUNK
	return MAG#(uv, Regions[#])
}
`

const levelSource = `log2(max(length(dfdx(uv)*Regions[#].zw), length(dfdy(uv)*Regions[#].zw))) + Biases[#]`

// shrunkSources read a texture that is drawn smaller than it is, by its mipmap
// filter. Rounding must not make one drawn at its own size count as that.
var shrunkSources = [...]string{
	display.NoFilter: `if level > 1.0/512 {
		return MIN#(uv, Regions[#])
	}`,
	display.Nearest: `if level > 1.0/512 {
		return MIN#(uv, levelRegion(Regions[#], min(ceil(level-0.5), lastLevel#())))
	}`,
	display.Linear: `if level > 1.0/512 {
		finer := MIN#(uv, levelRegion(Regions[#], min(floor(level), lastLevel#())))
		coarser := MIN#(uv, levelRegion(Regions[#], min(floor(level)+1, lastLevel#())))
		return between(finer, coarser, fract(min(level, lastLevel#())))
	}`,
}
