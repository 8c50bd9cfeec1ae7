// Package loveaudio binds love.audio and Source. The mixing is in package audio.
package loveaudio

import (
	"slices"

	"github.com/gamehost/gamehost/internal/audio"
	"github.com/gamehost/gamehost/internal/audio/sound"
	"github.com/gamehost/gamehost/internal/base/funnel"
	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/lovesound"
)

// Module is what these bindings can reach.
type Module struct {
	Audio   *audio.Mixer
	Sounds  *lovesound.Module
	Outside funnel.Funnel
	// ThreadsAbsent reports whether threads may have played sounds that a replay does not.
	ThreadsAbsent func() bool

	// started holds every source that this Lua state may still have playing, so that love.audio.pause
	// can return the script's own values, and the same ones in a replay.
	started []Handle
}

// maxStarted is the length at which the list of started sources is rid of those that have ended.
const maxStarted = 4 * audio.MaxActive

// recordingDeviceClass has no objects. It is here so that its methods are listed as not offered.
var recordingDeviceClass = bind.NewClass[struct{}]("RecordingDevice")

var distanceModels = bind.NewEnum("distance model", map[string]audio.DistanceModel{
	"none":            audio.NoAttenuation,
	"inverse":         audio.Inverse,
	"inverseclamped":  audio.InverseClamped,
	"linear":          audio.Linear,
	"linearclamped":   audio.LinearClamped,
	"exponent":        audio.Exponent,
	"exponentclamped": audio.ExponentClamped,
})

// Open adds the module to a Lua state.
func (m *Module) Open(r *bind.Registry) {
	none := func(c bind.Call) int { return c.PushValues(c.Lua().NewTable(0, 0).Value()) }
	r.Module("audio", bind.Functions{
		"newQueueableSource":   m.audioNewQueueableSource,
		"newSource":            m.audioNewSource,
		"pause":                m.audioPause,
		"play":                 m.audioPlay,
		"stop":                 m.audioStop,
		"getActiveSourceCount": m.audioGetActiveSourceCount,
		"getSourceCount":       bind.Deprecated("love.audio.getSourceCount", "love.audio.getActiveSourceCount", m.audioGetActiveSourceCount),

		"getDistanceModel": func(c bind.Call) int { return distanceModels.Push(c, m.Audio.Listener().Model) },
		"getDopplerScale":  func(c bind.Call) int { return c.PushFloats(m.Audio.Listener().DopplerScale) },
		"getOrientation":   m.audioGetOrientation,
		"getPosition":      func(c bind.Call) int { return pushVector(c, m.Audio.Listener().Position) },
		"getVelocity":      func(c bind.Call) int { return pushVector(c, m.Audio.Listener().Velocity) },
		"getVolume":        func(c bind.Call) int { return c.PushFloats(m.Audio.Listener().Volume) },
		"setDistanceModel": setListener(m, distanceModels.Check, func(l *audio.Listener) *audio.DistanceModel { return &l.Model }),
		"setDopplerScale":  m.setListenerGain(func(l *audio.Listener) *float32 { return &l.DopplerScale }),
		"setOrientation":   m.audioSetOrientation,
		"setPosition":      setListener(m, vectorArg, func(l *audio.Listener) *audio.Vector { return &l.Position }),
		"setVelocity":      setListener(m, vectorArg, func(l *audio.Listener) *audio.Vector { return &l.Velocity }),
		"setVolume":        m.setListenerGain(func(l *audio.Listener) *float32 { return &l.Volume }),
		"setMixWithSystem": audioSetMixWithSystem,

		"getRecordingDevices": none,
	})
	m.defineSource(r)
	m.defineEffects(r)
	recordingDeviceClass.Define(r, nil)
	for _, method := range []string{
		"getBitDepth", "getChannelCount", "getData", "getName", "getSampleCount", "getSampleRate", "isRecording", "start", "stop",
	} {
		r.NotOffered("microphones", "RecordingDevice:"+method)
	}
}

// playback is the way by which a script learns how far sounds have got. On a simulated clock
// that follows from the ticks, and on the real one it is an answer from the machine.
func (m *Module) playback() funnel.Funnel {
	if m.Audio.Simulated() && !m.ThreadsAbsent() {
		return funnel.Funnel{}
	}
	return m.Outside
}

func (m *Module) audioNewSource(c bind.Call) int {
	var clip *sound.Clip
	kind := audio.Static
	if data, ok := lovesound.SoundDataClass.Test(c, 1); ok {
		clip = data.Clip()
	} else if decoder, ok := lovesound.DecoderClass.Test(c, 1); ok {
		clip, kind = decoder.Clip, audio.Stream
	} else {
		if kind = sourceTypes.Check(c, 2); kind == audio.Queue {
			c.Errorf("Cannot create queueable sources using newSource. Use newQueueableSource instead.")
		}
		clip = m.Sounds.Clip(c, 1)
	}
	source, err := m.Audio.NewSource(clip, kind)
	c.Check(err)
	return SourceClass.Push(c, source)
}

func (m *Module) audioNewQueueableSource(c bind.Call) int {
	source, err := m.Audio.NewQueue(sound.Format{Rate: c.Int(1), Bits: c.Int(2), Channels: c.Int(3)}, c.OptInt(4, 0))
	c.Check(err)
	return SourceClass.Push(c, source)
}

// sourceRangeArg is spread for a list of sources, which only a table can leave empty.
func sourceRangeArg(c bind.Call) (first, last int) {
	if !c.IsTable(1) {
		SourceClass.Check(c, 1)
	}
	return c.Spread(1)
}

func sourcesArg(c bind.Call, first, last int) []*audio.Source {
	var sources []*audio.Source
	for i := first; i <= last; i++ {
		sources = append(sources, SourceClass.Check(c, i))
	}
	return sources
}

// sourceList returns the sources that are the arguments, or the items of the first.
func sourceList(c bind.Call) []*audio.Source {
	first, last := sourceRangeArg(c)
	return sourcesArg(c, first, last)
}

func (m *Module) audioPlay(c bind.Call) int {
	first, last := sourceRangeArg(c)
	return m.play(c, first, last)
}

func isEmptyQueue(s *audio.Source) bool {
	return s.Kind() == audio.Queue && s.Duration(audio.Samples) == 0
}

// play starts the sources in that range of arguments.
func (m *Module) play(c bind.Call, first, last int) int {
	sources := sourcesArg(c, first, last)
	m.pruneStarted()
	for i, source := range sources {
		m.noteStarted(Handle{source, c.Proxy(first + i)})
	}
	started := m.Audio.Play(sources...)
	if slices.ContainsFunc(sources, isEmptyQueue) && !m.Outside.Includes("empty queues that start") {
		started = false
	}
	return c.PushBool(m.playback().Bool("Source:play", started))
}

func (m *Module) pruneStarted() {
	if len(m.started) >= maxStarted {
		m.started = slices.DeleteFunc(m.started, func(s Handle) bool {
			return m.playback().Bool("Source:isStopped", s.source.IsStopped())
		})
	}
}

func (m *Module) noteStarted(h Handle) {
	if !m.hasStarted(h.source) {
		m.started = append(m.started, h)
	}
}

func (m *Module) hasStarted(source *audio.Source) bool {
	return slices.ContainsFunc(m.started, func(s Handle) bool { return s.source == source })
}

func (m *Module) audioPause(c bind.Call) int {
	if c.Top() > 0 {
		m.Audio.Pause(sourceList(c)...)
		return 0
	}
	paused := m.Audio.PauseAll()
	var values []vm.Value
	for _, s := range m.started {
		if m.playback().Bool("love.audio.pause", slices.Contains(paused, s.source)) {
			values = append(values, s.Value(c.Registry()))
		}
	}
	for _, source := range paused {
		if !m.hasStarted(source) { // another thread started it
			values = append(values, SourceClass.Value(c.Registry(), source))
		}
	}
	return bind.PushList(c, values, func(v vm.Value) vm.Value { return v })
}

func (m *Module) audioStop(c bind.Call) int {
	if c.Top() == 0 {
		m.Audio.StopAll()
	} else {
		m.Audio.Stop(sourceList(c)...)
	}
	return 0
}

func (m *Module) audioGetActiveSourceCount(c bind.Call) int {
	return c.PushInts(m.playback().Int("love.audio.getActiveSourceCount", m.Audio.ActiveCount()))
}

// audioSetMixWithSystem reports failure, as in LÖVE: only a phone can silence other programs.
func audioSetMixWithSystem(c bind.Call) int {
	c.Boolean(1)
	return c.PushBool(false)
}

// vectorArg returns the arguments from i on as x, y and an optional z.
func vectorArg(c bind.Call, i int) audio.Vector {
	return audio.Vector{c.Float(i), c.Float(i + 1), c.OptFloat(i+2, 0)}
}

func pushVector(c bind.Call, v audio.Vector) int { return c.PushFloats(v[:]...) }

func setListener[T any](m *Module, arg func(bind.Call, int) T, field func(*audio.Listener) *T) bind.Func {
	return func(c bind.Call) int {
		value := arg(c, 1)
		m.Audio.ChangeListener(func(l *audio.Listener) { *field(l) = value })
		return 0
	}
}

// setListenerGain keeps the old value in place of a negative one, as LÖVE does; fades often overshoot.
func (m *Module) setListenerGain(field func(*audio.Listener) *float32) bind.Func {
	set := setListener(m, bind.Call.Float, field)
	return func(c bind.Call) int {
		if c.Number(1) >= 0 {
			return set(c)
		}
		return 0
	}
}

func (m *Module) audioGetOrientation(c bind.Call) int {
	l := m.Audio.Listener()
	return pushVector(c, l.Forward) + pushVector(c, l.Up)
}

func (m *Module) audioSetOrientation(c bind.Call) int {
	forward, up := vectorArg(c, 1), vectorArg(c, 4)
	m.Audio.ChangeListener(func(l *audio.Listener) { l.Forward, l.Up = forward, up })
	return 0
}

// Started returns the sources that this Lua state may still have playing, even if it has dropped them.
func (m *Module) Started() (sources []*audio.Source) {
	for _, started := range m.started {
		sources = append(sources, started.source)
	}
	return sources
}
