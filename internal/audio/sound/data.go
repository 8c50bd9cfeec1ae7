package sound

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/gamehost/gamehost/internal/base/memory"
	"github.com/gamehost/gamehost/internal/base/portable"
)

// Data is samples in memory that a game may read and change.
type Data struct {
	Format
	pcm []byte `state:"ref"` // checkpoints must be told of a write
}

// NewData returns that many frames of silence.
func NewData(frames int, format Format) (*Data, error) {
	if frames <= 0 {
		return nil, fmt.Errorf("Invalid sample count: %d", frames)
	}
	if err := format.Check(); err != nil {
		return nil, err
	}
	if float64(frames)*float64(format.Channels)*float64(format.Bits/8) > MaxBytes {
		return nil, fmt.Errorf("Data is too big! A SoundData holds at most %d MiB.", MaxBytes>>20)
	}
	if err := memory.Reserve(frames * format.FrameSize()); err != nil {
		return nil, err
	}
	d := &Data{Format: format, pcm: make([]byte, frames*format.FrameSize())}
	format.silence(d.pcm)
	return d, nil
}

// Bytes is the samples themselves, not a copy.
func (d *Data) Bytes() []byte { return d.pcm }

// Frames is the length.
func (d *Data) Frames() int { return len(d.pcm) / d.FrameSize() }

// Seconds is the length in time, with the precision that LÖVE gives it.
func (d *Data) Seconds() float32 { return float32(len(d.pcm)) / float32(d.FrameSize()*d.Rate) }

// Clone returns a copy.
func (d *Data) Clone() *Data { return &Data{Format: d.Format, pcm: slices.Clone(d.pcm)} }

// Clip returns the samples as they are now; later changes do not reach it.
func (d *Data) Clip() *Clip {
	return &Clip{Format: d.Format, Frames: int64(d.Frames()), pcm: slices.Clone(d.pcm)}
}

// Has reports whether i is the index of a sample, counting those of all channels from 0.
func (d *Data) Has(i int) bool { return i >= 0 && i < len(d.pcm)/(d.Bits/8) }

// Sample returns sample i, nominally in [-1, 1].
func (d *Data) Sample(i int) float64 {
	if d.Bits == 8 {
		return (float64(d.pcm[i]) - 128) / 127
	}
	return float64(int16(binary.LittleEndian.Uint16(d.pcm[2*i:]))) / 32767
}

// SetSample sets sample i. A value outside [-1, 1] wraps round, as in LÖVE.
func (d *Data) SetSample(i int, v float64) {
	if d.Bits == 8 {
		d.pcm[i] = byte(portable.Int(float64(float32(float64(v*127) + 128))))
		return
	}
	binary.LittleEndian.PutUint16(d.pcm[2*i:], uint16(portable.Int(v*32767)))
}
