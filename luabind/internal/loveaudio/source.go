package loveaudio

import (
	"math"

	"github.com/gamehost/gamehost/internal/audio"
	"github.com/gamehost/gamehost/internal/audio/sound"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/lovesound"
)

var (
	// SourceClass is for the bindings that take a Source.
	SourceClass = bind.NewClass[*audio.Source]("Source")
	sourceTypes = bind.NewEnum("source type", map[string]audio.Kind{"static": audio.Static, "stream": audio.Stream, "queue": audio.Queue})
	timeUnits   = bind.NewEnum("time unit", map[string]audio.Unit{"seconds": audio.Seconds, "samples": audio.Samples})
)

func (m *Module) defineSource(r *bind.Registry) {
	SourceClass.Define(r, bind.Functions{
		"clone":              func(c bind.Call) int { return SourceClass.Push(c, SourceClass.Self(c).Clone()) },
		"getChannelCount":    bind.GetNumber(SourceClass, (*audio.Source).Channels),
		"getChannels":        bind.Deprecated("Source:getChannels", "Source:getChannelCount", bind.GetNumber(SourceClass, (*audio.Source).Channels)),
		"getDuration":        m.sourceGetDuration,
		"getFilter":          sourceGetFilter,
		"getFreeBufferCount": m.sourceGetFreeBufferCount,
		"getPitch":           func(c bind.Call) int { return c.PushFloats(SourceClass.Self(c).Settings().Pitch) },
		"getType":            bind.GetEnum(SourceClass, sourceTypes, (*audio.Source).Kind),
		"getVolume":          func(c bind.Call) int { return c.PushFloats(SourceClass.Self(c).Settings().Volume) },
		"getVolumeLimits":    sourceGetVolumeLimits,
		"isLooping":          func(c bind.Call) int { return c.PushBool(SourceClass.Self(c).Settings().Looping) },
		"isPlaying":          m.sourceIsPlaying,
		"pause":              m.sourcePause,
		"play":               func(c bind.Call) int { return m.play(c, 1, 1) },
		"queue":              m.sourceQueue,
		"seek":               sourceSeek,
		"setFilter":          sourceSetFilter,
		"setLooping":         sourceSetLooping,
		"setPitch":           sourceSetPitch,
		"setVolume":          sourceSetVolume,
		"setVolumeLimits":    sourceSetVolumeLimits,
		"stop":               m.sourceStop,
		"tell":               m.sourceTell,
	})
	defineSourceSpace(r)
}

func (m *Module) sourcePause(c bind.Call) int {
	m.Audio.Pause(SourceClass.Self(c))
	return 0
}

func (m *Module) sourceStop(c bind.Call) int {
	m.Audio.Stop(SourceClass.Self(c))
	return 0
}

func (m *Module) sourceIsPlaying(c bind.Call) int {
	return c.PushBool(m.playback().Bool("Source:isPlaying", SourceClass.Self(c).IsPlaying()))
}

func sourceSeek(c bind.Call) int {
	SourceClass.Self(c).Seek(lovesound.SeekOffsetArg(c, 2), timeUnits.Loose(c, 3, audio.Seconds))
	return 0
}

func (m *Module) sourceTell(c bind.Call) int {
	position := SourceClass.Self(c).Tell(timeUnits.Loose(c, 2, audio.Seconds))
	return c.PushNumbers(m.playback().Number("Source:tell", position))
}

func (m *Module) sourceGetDuration(c bind.Call) int {
	source := SourceClass.Self(c)
	duration := source.Duration(timeUnits.Loose(c, 2, audio.Seconds))
	if source.Kind() == audio.Queue {
		duration = m.playback().Number("Source:getDuration", duration)
	}
	return c.PushNumbers(duration)
}

func (m *Module) sourceGetFreeBufferCount(c bind.Call) int {
	return c.PushInts(m.playback().Int("Source:getFreeBufferCount", SourceClass.Self(c).FreeBuffers()))
}

// sourceQueue takes a SoundData and then nothing, a length in bytes, or an offset and a length.
func (m *Module) sourceQueue(c bind.Call) int {
	source := SourceClass.Self(c)
	queued, err := source.Enqueue(samplesArg(c))
	c.Check(err)
	return c.PushBool(m.playback().Bool("Source:queue", queued))
}

// samplesArg returns what Source:queue is given: part of a SoundData, or a pointer with its format.
func samplesArg(c bind.Call) (sound.Format, []byte) {
	r := c.Registry()
	if address, ok := r.Lua.LightID(c.Arg(2)); ok && r.Pointers != nil && r.Includes("sound from pointers") {
		offset, length := c.Int(3), c.Int(4)
		if offset < 0 || length < 0 {
			c.Errorf("Data region out of bounds.")
		}
		return sound.Format{Rate: c.Int(5), Bits: c.Int(6), Channels: c.Int(7)}, r.Pointers.BytesAt(address, offset, length)
	}
	data := lovesound.SoundDataClass.Check(c, 2)
	offset, length := 0, len(data.Bytes())
	switch c.Top() {
	case 3:
		length = c.Int(3)
	case 4:
		offset, length = c.Int(3), c.Int(4)
	}
	if offset < 0 || length < 0 || length > len(data.Bytes())-offset {
		c.Errorf("Data region out of bounds.")
	}
	return data.Format, data.Bytes()[offset : offset+length]
}

func sourceSetLooping(c bind.Call) int {
	source, looping := SourceClass.Self(c), c.Boolean(2)
	if source.Kind() == audio.Queue {
		c.Errorf("Queueable Sources can not be looped.")
	}
	source.Change(func(s *audio.Settings) { s.Looping = looping })
	return 0
}

func sourceSetPitch(c bind.Call) int {
	source, pitch := SourceClass.Self(c), c.Float(2)
	if math.IsNaN(float64(pitch)) {
		c.Errorf("Pitch cannot be NaN.")
	}
	if pitch <= 0 || pitch > math.MaxFloat32 {
		c.Errorf("Pitch has to be non-zero, positive, finite number.")
	}
	source.Change(func(s *audio.Settings) { s.Pitch = pitch })
	return 0
}

func sourceSetVolume(c bind.Call) int {
	source, volume := SourceClass.Self(c), c.Float(2)
	source.Change(func(s *audio.Settings) { s.Volume = volume })
	return 0
}

func sourceGetVolumeLimits(c bind.Call) int {
	s := SourceClass.Self(c).Settings()
	return c.PushFloats(s.MinVolume, s.MaxVolume)
}

func sourceSetVolumeLimits(c bind.Call) int {
	source, low, high := SourceClass.Self(c), c.Float(2), c.Float(3)
	if low < 0 || low > 1 || high < 0 || high > 1 {
		c.Errorf("Invalid volume limits: [%.14g:%.14g]. Must be in [0:1]", low, high)
	}
	source.Change(func(s *audio.Settings) { s.MinVolume, s.MaxVolume = low, high })
	return 0
}
