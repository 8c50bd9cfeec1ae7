// Package lovesound binds love.sound, Decoder and SoundData.
package lovesound

import (
	"math"

	"github.com/gamehost/gamehost/internal/audio/sound"
	"github.com/gamehost/gamehost/internal/base/portable"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/lovedata"
	"github.com/gamehost/gamehost/luabind/internal/lovefs"
)

// Module is what these bindings can reach.
type Module struct {
	Filesystem *lovefs.Module
	// Version1 is set while a recording of that version is replayed.
	Version1 bool
}

// The module's classes.
var (
	DecoderClass   = bind.NewClass[*sound.Decoder]("Decoder")
	SoundDataClass = bind.NewClass[*sound.Data]("SoundData", lovedata.DataClass.Kind)
)

// Open adds the module to a Lua state.
func (m *Module) Open(r *bind.Registry) {
	r.Module("sound", bind.Functions{
		"newDecoder":   func(c bind.Call) int { return DecoderClass.Push(c, m.newDecoder(c)) },
		"newSoundData": m.soundNewSoundData,
	})

	decoderChannels := bind.GetNumber(DecoderClass, func(d *sound.Decoder) int { return d.Clip.Channels })
	DecoderClass.Define(r, bind.Functions{
		"clone":           func(c bind.Call) int { return DecoderClass.Push(c, DecoderClass.Self(c).Clone()) },
		"decode":          decoderDecode,
		"getBitDepth":     bind.GetNumber(DecoderClass, func(d *sound.Decoder) int { return d.Clip.Bits }),
		"getChannelCount": decoderChannels,
		"getChannels":     bind.Deprecated("Decoder:getChannels", "Decoder:getChannelCount", decoderChannels),
		"getDuration":     bind.GetNumber(DecoderClass, func(d *sound.Decoder) float64 { return d.Clip.Seconds() }),
		"getSampleRate":   bind.GetNumber(DecoderClass, func(d *sound.Decoder) int { return d.Clip.Rate }),
		"seek":            decoderSeek,
	})

	dataChannels := bind.GetNumber(SoundDataClass, func(d *sound.Data) int { return d.Channels })
	SoundDataClass.Define(r, bind.Functions{
		"clone":           func(c bind.Call) int { return SoundDataClass.Push(c, SoundDataClass.Self(c).Clone()) },
		"getBitDepth":     bind.GetNumber(SoundDataClass, func(d *sound.Data) int { return d.Bits }),
		"getChannelCount": dataChannels,
		"getChannels":     bind.Deprecated("SoundData:getChannels", "SoundData:getChannelCount", dataChannels),
		"getDuration":     bind.GetNumber(SoundDataClass, (*sound.Data).Seconds),
		"getSample":       soundDataGetSample,
		"getSampleCount":  bind.GetNumber(SoundDataClass, (*sound.Data).Frames),
		"getSampleRate":   bind.GetNumber(SoundDataClass, func(d *sound.Data) int { return d.Rate }),
		"setSample":       soundDataSetSample,
	})
}

// Clip opens argument i, a file name, File or FileData.
func (m *Module) Clip(c bind.Call, i int) *sound.Clip {
	open := sound.Open
	if m.Version1 {
		open = sound.OpenAsVersion1
	}
	clip, err := open(m.Filesystem.FileData(c, i))
	c.Check(err)
	if clip.Warning != "" {
		c.Warn(clip.Warning)
	}
	return clip
}

// newDecoder takes a file and a buffer size from the first two arguments.
func (m *Module) newDecoder(c bind.Call) *sound.Decoder {
	decoder, err := sound.NewDecoder(m.Clip(c, 1), c.OptInt(2, sound.DefaultBufferSize))
	c.Check(err)
	return decoder
}

// SeekOffsetArg returns argument i, a position in a sound.
func SeekOffsetArg(c bind.Call, i int) float64 {
	offset := c.Number(i)
	if offset < 0 {
		c.ArgError(i, "can't seek to a negative position")
	}
	return offset
}

func (m *Module) soundNewSoundData(c bind.Call) int {
	var data *sound.Data
	var err error
	if c.IsNumber(1) {
		data, err = sound.NewData(c.Int(1), sound.Format{Rate: c.OptInt(2, 44100), Bits: c.OptInt(3, 16), Channels: c.OptInt(4, 2)})
	} else if decoder, ok := DecoderClass.Test(c, 1); ok {
		data, err = decoder.Rest()
	} else {
		data, err = m.newDecoder(c).Rest()
	}
	c.Check(err)
	return SoundDataClass.Push(c, data)
}

func decoderDecode(c bind.Call) int {
	data, err := DecoderClass.Self(c).Next()
	c.Check(err)
	if data == nil {
		return c.PushValues(vm.Nil)
	}
	return SoundDataClass.Push(c, data)
}

func decoderSeek(c bind.Call) int {
	decoder, seconds := DecoderClass.Self(c), SeekOffsetArg(c, 2)
	if !decoder.IgnoresSeek(seconds) || !c.Registry().Includes("seeks past the end of Vorbis") {
		decoder.Seek(seconds)
	}
	return 0
}

// sampleIndexArg reads an index from argument 2, which counts frames if a channel follows it.
func sampleIndexArg(c bind.Call, data *sound.Data, verb string, hasChannel bool) int {
	index := math.Floor(c.Number(2))
	if hasChannel {
		channel := c.Int(3)
		if channel < 1 || channel > data.Channels {
			c.Errorf("Attempt to %s sample from out-of-range channel!", verb)
		}
		index = index*float64(data.Channels) + float64(channel-1)
	}
	if !data.Has(portable.Int(index)) {
		c.Errorf("Attempt to %s out-of-range sample!", verb)
	}
	return int(index)
}

func soundDataGetSample(c bind.Call) int {
	data := SoundDataClass.Self(c)
	return c.PushNumbers(data.Sample(sampleIndexArg(c, data, "get", c.Has(3))))
}

func soundDataSetSample(c bind.Call) int {
	data, valueAt := SoundDataClass.Self(c), 3
	if c.Has(4) {
		valueAt = 4
	}
	i, size := sampleIndexArg(c, data, "set", c.Has(4)), data.Bits/8
	c.Registry().TouchBytes(data.Bytes(), i*size, (i+1)*size)
	data.SetSample(i, c.Number(valueAt))
	return 0
}
