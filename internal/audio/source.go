package audio

import (
	"fmt"

	"github.com/gamehost/gamehost/internal/audio/sound"
)

// Kind is where a source's samples come from.
type Kind int

// The kinds of source.
const (
	Static Kind = iota // decoded once and kept
	Stream             // decoded as it plays
	Queue              // handed over by the game, piece by piece
)

// Unit is a measure of position and length.
type Unit int

// The units. A sample here is one for each channel.
const (
	Seconds Unit = iota
	Samples
)

type state int

const (
	stopped state = iota
	playing
	paused
)

// Source is a sound with a position in it and settings for playing it.
type Source struct {
	mixer *Mixer
	kind  Kind

	playback
	state state
	voice *voice `state:"-"` // while it is playing, unless the mixer is detached
}

// NewSource returns a stopped Static or Stream source. Nothing is decoded until it is heard.
func (m *Mixer) NewSource(clip *sound.Clip, kind Kind) (*Source, error) {
	if err := checkClip(clip); err != nil {
		return nil, err
	}
	m.startSpeaker()
	track := sound.NewTrack(clip, kind == Static)
	return &Source{mixer: m, kind: kind, playback: playback{format: clip.Format, track: track, settings: defaultSettings()}}, nil
}

func checkClip(clip *sound.Clip) error {
	err := checkFormat(clip.Format)
	if err != nil && clip.Name != "" {
		return fmt.Errorf("%s: %w", clip.Name, err)
	}
	return err
}

func checkFormat(f sound.Format) error {
	if f.Channels < 1 || f.Channels > 2 || f.Bits != 8 && f.Bits != 16 {
		return fmt.Errorf("%d-channel Sources with %d bits per sample are not supported.", f.Channels, f.Bits)
	}
	return f.Check()
}

// Clone returns a stopped source with the same sound and settings. A Queue's clone is empty.
func (s *Source) Clone() *Source {
	defer s.mixer.lock().Unlock()
	clone := &Source{mixer: s.mixer, kind: s.kind, playback: playback{format: s.format, settings: s.settings}}
	if s.kind == Queue {
		clone.queue.capacity = s.queue.capacity
	} else {
		clone.track = s.track.Fork()
	}
	return clone
}

// Name is the file that the sound came from, or "".
func (s *Source) Name() string {
	defer s.mixer.lock().Unlock()
	if s.kind == Queue {
		return ""
	}
	return s.track.Clip.Name
}

// Replace gives a Static or Stream source another sound, which carries on from the same time.
func (s *Source) Replace(clip *sound.Clip) error {
	if s.kind == Queue {
		return fmt.Errorf("a queueable Source cannot play %s", clip.Name)
	}
	if err := checkClip(clip); err != nil {
		return err
	}
	defer s.mixer.lock().Unlock()
	seconds := s.measure(s.at.frame, Seconds)
	s.format, s.track = clip.Format, sound.NewTrack(clip, s.kind == Static)
	s.seek(seconds * float64(clip.Rate))
	return nil
}

// Kind is where the source's samples come from.
func (s *Source) Kind() Kind { return s.kind }

// Channels is 1 or 2.
func (s *Source) Channels() int {
	defer s.mixer.lock().Unlock()
	return s.format.Channels
}

// Settings returns how the source is played.
func (s *Source) Settings() Settings {
	defer s.mixer.lock().Unlock()
	return s.settings
}

// Change lets change edit how the source is played. It must not call the mixer or a source.
func (s *Source) Change(change func(*Settings)) {
	defer s.mixer.lock().Unlock()
	change(&s.settings)
	s.updateVoice()
}

// IsPlaying reports whether the source is neither stopped nor paused.
func (s *Source) IsPlaying() bool {
	defer s.mixer.lock().Unlock()
	return s.state == playing
}

// IsStopped reports whether the source is neither playing nor paused.
func (s *Source) IsStopped() bool {
	defer s.mixer.lock().Unlock()
	return s.state == stopped
}

// Duration is the length of the sound, or of what is left in a Queue.
func (s *Source) Duration(unit Unit) float64 {
	defer s.mixer.lock().Unlock()
	start, end := s.extent()
	return s.measure(end-start, unit)
}

// Tell is the position in the sound, or in what is left in a Queue.
func (s *Source) Tell(unit Unit) float64 {
	defer s.mixer.lock().Unlock()
	start, _ := s.extent()
	return s.measure(s.at.frame-start, unit)
}

// Seek moves to a position that is not negative. Past the end it rewinds, and stops unless looping.
func (s *Source) Seek(offset float64, unit Unit) {
	defer s.mixer.lock().Unlock()
	if unit == Seconds {
		offset *= float64(s.format.Rate)
	}
	s.seek(offset)
}

func (s *Source) seek(frames float64) {
	s.endVoice()
	start, end := s.extent()
	switch {
	case frames < float64(end-start):
		s.move(position{frame: start + int64(frames)})
	case s.settings.Looping && end > start:
		s.move(position{frame: start})
	default:
		s.rewind()
		s.mixer.dropStopped()
	}
	s.startVoice()
}

func (s *Source) measure(frames int64, unit Unit) float64 {
	if unit == Seconds {
		return float64(frames) / float64(s.format.Rate)
	}
	return float64(frames)
}

func (s *Source) play() bool {
	if start, end := s.extent(); start == end {
		return s.kind == Queue // LÖVE starts an empty queue, which stops at once
	}
	if s.state == stopped {
		s.mixer.active = append(s.mixer.active, s)
	}
	if s.state != playing {
		s.state = playing
		s.startVoice()
	}
	return true
}

func (s *Source) pause() {
	if s.state == playing {
		s.endVoice()
		s.state = paused
	}
}

// rewind stops the source and empties its queue. The caller takes it off the active list.
func (s *Source) rewind() {
	s.endVoice()
	s.state, s.at, s.queue = stopped, position{}, queue{capacity: s.queue.capacity}
}

// move goes to p, which at the end of the sound means looping or stopping.
func (s *Source) move(p position) {
	s.moveTo(p)
	s.queue.playTo(s.at.frame)
	if !s.over() {
		return
	}
	if s.voice != nil {
		s.mixer.output.finish(s.voice)
		s.voice = nil
	}
	s.rewind()
}
