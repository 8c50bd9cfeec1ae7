package lovegraphics

import (
	"bytes"
	"errors"
	"image"

	"github.com/gamehost/gamehost/internal/audio/sound"
	"github.com/gamehost/gamehost/internal/base/geom"
	"github.com/gamehost/gamehost/internal/gfx/graphics"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
	"github.com/gamehost/gamehost/internal/gfx/video"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/loveaudio"
	"github.com/gamehost/gamehost/luabind/internal/lovevideo"
)

var videoClass = bind.NewClass[*videoImage]("Video", drawableClass.Kind)

// videoImage is an image that is given a stream's present picture whenever it is drawn while playing.
type videoImage struct {
	image  *graphics.Image
	shown  int // the frame that the image holds, or -1
	stream *lovevideo.Stream
	source *loveaudio.Handle // or nil

	reader *video.Reader     `state:"-"`
	clock  *lovevideo.Module `state:"ref"`
	warn   func(string)
}

// Draw implements graphics.Drawable.
func (v *videoImage) Draw(g *graphics.Context, placement geom.Affine) error {
	if frame := v.clock.Frame(v.stream, v.shown); frame != v.shown {
		picture, damage := v.reader.Picture(frame)
		if damage != nil {
			v.warn(damage.Error())
		}
		if err := g.Textures.ReplacePixels(v.image, picture, 0, 0, image.Point{}, false); err != nil {
			return err
		}
		v.shown = frame
	}
	return v.image.Draw(g, placement)
}

func (m *Module) openVideos(r *bind.Registry) {
	if !m.Videos.Offered() {
		r.NotOffered("video", "love.graphics.newVideo")
		return
	}
	m.add(bind.Functions{"newVideo": m.graphicsNewVideo})
	texture := func(c bind.Call) *graphics.Image { return videoClass.Self(c).image }
	videoClass.Define(r, m.Videos.Controls(func(c bind.Call) *lovevideo.Stream { return videoClass.Self(c).stream }))
	videoClass.Define(r, bind.Functions{
		"getDimensions":      func(c bind.Call) int { return pushSize(c, texture(c).Size(0)) },
		"getWidth":           func(c bind.Call) int { return c.PushInts(texture(c).Size(0).X) },
		"getHeight":          func(c bind.Call) int { return c.PushInts(texture(c).Size(0).Y) },
		"getPixelDimensions": func(c bind.Call) int { return pushSize(c, texture(c).Pixels(0)) },
		"getPixelWidth":      func(c bind.Call) int { return c.PushInts(texture(c).Pixels(0).X) },
		"getPixelHeight":     func(c bind.Call) int { return c.PushInts(texture(c).Pixels(0).Y) },
		"getFilter":          func(c bind.Call) int { return pushFiltering(c, texture(c).Filter) },
		"getSource":          videoGetSource,
		"getStream":          func(c bind.Call) int { return lovevideo.StreamClass.Push(c, videoClass.Self(c).stream) },
		"setFilter":          videoSetFilter,
		"setSource":          m.videoSetSource,
	})
}

func (m *Module) graphicsNewVideo(c bind.Call) int {
	m.needWindow(c)
	wanted, density := vm.Nil, 1.0
	if c.Has(2) {
		if !c.IsTable(2) {
			c.Errorf("bad argument #2 to newVideo (expected table)")
		}
		wanted = c.Setting(c.Table(2), "audio")
		if given, ok := vm.ToNumber(c.Setting(c.Table(2), "dpiscale")); ok && given > 0 {
			density = given
		}
	}
	stream, given := lovevideo.StreamClass.Test(c, 1)
	if !given {
		stream = m.Videos.NewStream(c, 1)
	}
	black := &pixels.Image{Width: stream.Film.Width, Height: stream.Film.Height, Format: pixels.RGBA8}
	black.Pix = bytes.Repeat([]byte{0, 0, 0, 0xff}, black.Width*black.Height)
	v := &videoImage{shown: -1, stream: stream, reader: stream.Film.NewReader(), clock: m.Videos, warn: c.Registry().Warn}
	var err error
	v.image, err = m.Graphics.Textures.NewImage([][]*pixels.Image{{black}}, graphics.ImageSettings{DPIScale: density})
	c.Check(err)
	if !vm.Same(wanted, vm.Bool(false)) {
		v.source = m.soundTrack(c, stream, vm.Same(wanted, vm.Bool(true)))
	}
	m.Videos.Follow(stream, v.source)
	return videoClass.Push(c, v)
}

// soundTrack returns nil for a film that can play without the sound that it lacks.
func (m *Module) soundTrack(c bind.Call, stream *lovevideo.Stream, needed bool) *loveaudio.Handle {
	if !vm.Truthy(c.Registry().Love.Field("audio")) {
		if needed {
			c.Errorf("love.audio was not loaded")
		}
		return nil
	}
	source, err := m.Videos.Sound(c, stream)
	switch absent := errors.Is(err, sound.ErrNoSound); {
	case absent && needed:
		c.Errorf("Video had no audio track")
	case needed:
		c.Check(err)
	case err != nil && !absent:
		c.Warn("a video is silent: " + err.Error())
	}
	return source
}

func videoGetSource(c bind.Call) int {
	if source := videoClass.Self(c).source; source != nil {
		return c.PushValues(source.Value(c.Registry()))
	}
	return c.PushValues(vm.Nil)
}

func (m *Module) videoSetSource(c bind.Call) int {
	v := videoClass.Self(c)
	v.source = loveaudio.OptHandle(c, 2)
	m.Videos.Follow(v.stream, v.source)
	return 0
}

func videoSetFilter(c bind.Call) int {
	v := videoClass.Self(c)
	v.image.Filter = filteringArg(c, 2)
	return 0
}
