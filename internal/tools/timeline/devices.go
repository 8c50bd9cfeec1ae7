package timeline

import (
	"slices"

	"github.com/gamehost/gamehost/internal/device/event"
	"github.com/gamehost/gamehost/internal/device/input"
)

// devices follows the real ones, which go on while the game is in the past.
type devices struct {
	real    *input.State
	queue   *event.Queue
	past    []datedEvent  // those whose effect lasts
	tail    []input.Event // the others that the game has taken since its last rest at the present
	closing bool
}

type datedEvent struct {
	input.Event
	moment int64
}

func newDevices() devices {
	state := input.NewState()
	return devices{real: state, queue: event.NewQueue(state, func(input.Event) {})}
}

// isLasting reports whether an event changes a device for good, so that a game which has missed it must still be told.
func isLasting(e input.Event) bool {
	return slices.Contains([]input.Kind{input.JoystickAdded, input.JoystickRemoved, input.Resize, input.Focus, input.Visible}, e.Kind)
}

// follow applies an event to the real devices.
func (d *devices) follow(e input.Event) {
	d.queue.Admit([]input.Event{e})
	d.queue.Clear()
}

// withhold notes an event that the game does not get. The present is at that moment.
func (d *devices) withhold(e input.Event, moment int64) {
	if d.closing = d.closing || e.Kind == input.Quit; isLasting(e) {
		d.past = append(d.past, datedEvent{e, moment})
	}
}

// noteTaken notes the events that a game at the present has got.
func (d *devices) noteTaken(events []input.Event, moment int64) {
	for _, e := range events {
		if isLasting(e) {
			d.past = append(d.past, datedEvent{e, moment})
		} else {
			d.tail = append(d.tail, e)
		}
	}
}

func (d *devices) lastResize() input.Event {
	for _, e := range slices.Backward(d.past) {
		if e.Kind == input.Resize {
			return e.Event
		}
	}
	return input.Event{}
}

// catchUp returns the events that take a game's devices from a moment to how the real ones are.
func (d *devices) catchUp(game *input.State, moment int64, again []input.Event) (events []input.Event) {
	d.past = slices.DeleteFunc(d.past, func(e datedEvent) bool {
		if e.moment >= moment {
			events = append(events, e.Event)
		}
		return e.moment >= moment
	})
	held := d.real.Releases()
	then := input.NewState()
	queue := event.NewQueue(then, func(input.Event) {})
	queue.Admit(again)
	queue.Clear()
	events = append(events, again...)
	for _, release := range append(game.Releases(), then.Releases()...) {
		same := func(e input.Event) bool {
			return e.Kind == release.Kind && e.Name == release.Name && e.Index == release.Index && e.Device == release.Device
		}
		if !slices.ContainsFunc(held, same) && !slices.ContainsFunc(events, same) {
			events = append(events, release)
		}
	}
	return events
}

func (d *devices) takeClosing() (quit []input.Event) {
	if d.closing {
		quit, d.closing = []input.Event{{Kind: input.Quit}}, false
	}
	return quit
}
