package sound

import (
	"fmt"
	"sync"

	"github.com/gamehost/gamehost/internal/base/memory"
)

// DefaultBufferSize is the number of bytes that a Decoder gives at once unless told otherwise.
const DefaultBufferSize = 16384

// Decoder reads a clip piece by piece. It is safe for concurrent use.
type Decoder struct {
	Clip *Clip `state:"ref"`

	bufferSize int
	mu         sync.Mutex
	reader     reader `state:"-"`
	frame      int64
}

// NewDecoder returns a decoder at the start of clip, whose pieces hold bufferSize bytes, rounded to whole frames.
func NewDecoder(clip *Clip, bufferSize int) (*Decoder, error) {
	if bufferSize <= 0 {
		return nil, fmt.Errorf("Invalid buffer size: %d", bufferSize)
	}
	return &Decoder{Clip: clip, bufferSize: bufferSize, reader: reader{clip: clip}}, nil
}

// Clone returns a decoder of the same clip, at its start.
func (d *Decoder) Clone() *Decoder {
	return &Decoder{Clip: d.Clip, bufferSize: d.bufferSize, reader: reader{clip: d.Clip}}
}

// IgnoresSeek reports whether LÖVE's decoder stays where it is when sent to that time: libvorbis refuses one at or past the end.
func (d *Decoder) IgnoresSeek(seconds float64) bool {
	return d.Clip.vorbis && seconds >= d.Clip.Seconds()
}

// Seek moves to a time in seconds, or to the end if there is no such time.
func (d *Decoder) Seek(seconds float64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.frame = d.Clip.Frames
	if frame := seconds * float64(d.Clip.Rate); frame >= 0 && frame < float64(d.frame) {
		d.frame = int64(frame)
	}
}

// Next decodes the next piece. At the end it returns nil.
func (d *Decoder) Next() (*Data, error) {
	data, err := d.decode(int64(max(1, d.bufferSize/d.Clip.FrameSize())))
	if err != nil || data.Frames() == 0 {
		return nil, err
	}
	return data, nil
}

// Rest decodes all that is left.
func (d *Decoder) Rest() (*Data, error) { return d.decode(d.Clip.Frames) }

func (d *Decoder) decode(frames int64) (*Data, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	frames = min(frames, d.Clip.Frames-d.frame)
	size := frames * int64(d.Clip.FrameSize())
	if size > MaxBytes {
		return nil, decodeError(d.Clip.Name, fmt.Errorf("it would take %d MiB and the limit is %d; stream it instead", size>>20, MaxBytes>>20))
	}
	if err := memory.Reserve(int(size)); err != nil {
		return nil, decodeError(d.Clip.Name, err)
	}
	data := &Data{Format: d.Clip.Format, pcm: make([]byte, size)}
	if err := d.reader.readAt(data.pcm, d.frame); err != nil {
		return nil, err
	}
	d.frame += frames
	return data, nil
}
