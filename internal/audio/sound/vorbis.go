package sound

import (
	"errors"
	"fmt"
	"io"

	"github.com/jfreymuth/vorbis"

	"github.com/gamehost/gamehost/internal/base/ogg"
)

const vorbisSignature = "\x01vorbis"

// vorbisFile is one Vorbis stream. Its positions, which are granules, need not start at 0.
type vorbisFile struct {
	*ogg.Stream
	vorbisHeaders
	first  int64 // the position of the first sample that the packets decode to
	origin int64 // the position at which the sound starts
	frames int64
}

func parseVorbis(s *ogg.Stream) (*vorbisFile, error) {
	packets, rest, err := s.Headers(3)
	if errors.Is(err, io.EOF) {
		return nil, errTruncated
	} else if err != nil {
		return nil, err
	}
	f := &vorbisFile{Stream: s}
	if f.vorbisHeaders, err = readVorbisHeaders(packets[0], packets[2]); err != nil {
		return nil, err
	}
	if err := f.findStart(rest); err != nil {
		return nil, err
	}
	var most int64
	for _, page := range s.Pages {
		most += int64(page.Ends() * f.blockSizes[1] / 2)
		if page.Granule() != ogg.NoGranule {
			f.frames = max(0, min(page.Granule()-f.origin, most))
		}
	}
	return f, nil
}

// findStart counts back from the first position that the stream gives.
func (f *vorbisFile) findStart(r *ogg.Reader) error {
	samples, previous := 0, 0
	for {
		packet, err := r.Next()
		switch {
		case errors.Is(err, io.EOF) && f.Finished():
			return nil
		case errors.Is(err, io.EOF):
			return errTruncated
		case err != nil:
			return err
		}
		if size := f.blockSize(packet.Data); size > 0 {
			if previous > 0 {
				samples += (previous + size) / 4
			}
			previous = size
		}
		if packet.Granule > 0 {
			f.first = packet.Granule - int64(samples)
			if packet.Page == len(f.Pages)-1 { // on the last page, a low position trims the end instead
				f.first = max(0, f.first)
			}
			f.origin = max(0, f.first)
			return nil
		}
	}
}

// clip leaves the decoder's tables, which take milliseconds to build, until the sound is heard.
func (f *vorbisFile) clip() *Clip {
	return &Clip{Format: f.format, Frames: f.frames, vorbis: true, open: func() (stream, error) {
		s := &vorbisStream{file: f}
		if err := errors.Join(s.decoder.ReadHeader(f.identification), s.decoder.ReadHeader(f.setup)); err != nil {
			return nil, fmt.Errorf("the file is damaged: %w", err)
		}
		s.out = make([]float32, s.decoder.BufferSize())
		return &narrowed{from: s}, nil
	}}
}

type vorbisStream struct {
	file    *vorbisFile
	packets *ogg.Reader
	decoder vorbis.Decoder
	out     []float32
}

// SeekFrame goes to the end of the last page before that frame, whose last packet fills the decoder's overlap.
func (s *vorbisStream) SeekFrame(frame int64) (int64, error) {
	f := s.file
	s.decoder.Clear()
	from, to := 0, 0
	for i, page := range f.Pages[:len(f.Pages)-1] {
		if granule := page.Granule(); granule-f.origin > frame {
			break
		} else if granule > 0 && page.Ends() > 0 {
			from, to = to, i
		}
	}
	if to == 0 {
		s.packets = f.From(0)
		return f.first - f.origin, nil
	}
	for s.packets = f.From(from); ; {
		packet, err := s.packets.Next()
		switch {
		case errors.Is(err, ogg.ErrDamaged): // it lies before the frame
		case err != nil:
			return 0, err
		case packet.Page >= to && packet.Granule != ogg.NoGranule:
			if packet.Granule-f.origin > frame {
				return 0, ogg.ErrDamaged
			}
			_, err = s.decode(packet.Data)
			return packet.Granule - f.origin, err
		}
	}
}

func (s *vorbisStream) Next() ([]float32, error) {
	packet, err := s.packets.Next()
	if err != nil {
		return nil, err
	}
	return s.decode(packet.Data)
}

func (s *vorbisStream) decode(packet []byte) ([]float32, error) {
	if s.file.blockSize(packet) == 0 {
		return nil, nil
	}
	return s.decoder.DecodeInto(packet, s.out)
}
