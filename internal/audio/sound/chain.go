package sound

import (
	"errors"
	"io"
	"slices"
)

// chain joins 16-bit clips end to end, in the format of the first.
func chain(links []*Clip) *Clip {
	if len(links) == 1 {
		return links[0]
	}
	whole := &Clip{Format: links[0].Format, vorbis: links[0].vorbis, cutShort: links[0].cutShort}
	starts := []int64{0}
	for _, link := range links {
		whole.Frames += min(link.Frames, maxFrames) * int64(whole.Rate) / int64(link.Rate)
		starts = append(starts, whole.Frames)
	}
	whole.open = func() (stream, error) { return &chainStream{format: whole.Format, links: links, starts: starts}, nil }
	return whole
}

type chainStream struct {
	format Format
	links  []*Clip
	starts []int64 // of each link, and then the end
	track  *Track  // of the link being read
	frame  int64
	out    []byte
}

func (s *chainStream) seek(frame int64) (int64, error) {
	s.frame = frame
	return frame, nil
}

func (s *chainStream) next() ([]byte, error) {
	after, _ := slices.BinarySearch(s.starts, s.frame+1)
	if after > len(s.links) {
		return nil, io.EOF
	}
	link := s.links[after-1]
	if s.track == nil || s.track.Clip != link {
		s.track = NewTrack(link, false)
	}
	s.out = s.out[:0]
	rate := int64(s.format.Rate)
	for end := min(s.starts[after], s.frame+blockFrames); s.frame < end; s.frame++ {
		at := (s.frame - s.starts[after-1]) * int64(link.Rate)
		for channel := range s.format.Channels {
			a, err := s.sample(at/rate, channel)
			b := a
			if err == nil && at%rate != 0 {
				b, err = s.sample(min(at/rate+1, link.Frames-1), channel)
			}
			if err != nil {
				return nil, errors.Unwrap(err)
			}
			v := a + (b-a)*(at%rate)/rate
			s.out = append(s.out, byte(v), byte(v>>8))
		}
	}
	return s.out, nil
}

// sample gives one channel of the whole at a frame of the link. If the whole is mono, that is the link's mean.
func (s *chainStream) sample(frame int64, channel int) (int64, error) {
	pcm, err := s.track.Samples(frame)
	last := s.track.Clip.Channels - 1
	at := func(channel int) int64 { return int64(int16(pcm[2*channel]) | int16(pcm[2*channel+1])<<8) }
	if s.format.Channels == 1 {
		return (at(0) + at(min(1, last))) / 2, err
	}
	return at(min(channel, last)), err
}
