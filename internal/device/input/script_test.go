package input

import (
	"slices"
	"strings"
	"testing"
)

func TestAScriptIsReadAsPeopleSaveIt(t *testing.T) {
	const file = "\uFEFF# start\r\n\r\n40\tmousepressed 400 300.5 1  # fire\r\n30 keypressed #\r\n" +
		"40 textinput é t  # typed\r\n50 textinput \" \"\r\n60\u00a0quit"
	got, err := ReadScript("keys.txt", strings.NewReader(file))
	want := Script{
		{30, Event{Kind: KeyPressed, Name: "#", Code: Unknown}},
		{40, Event{Kind: MousePressed, X: 400, Y: 300.5, Index: 1, Count: 1}},
		{40, Event{Kind: TextInput, Name: "é t"}},
		{50, Event{Kind: TextInput, Name: " "}},
		{60, Event{Kind: Quit}},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestABadLineIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"0 keypressed a":          "ticks count from 1",
		"keypressed a":            "is not a tick",
		"1 keydown a":             `unknown event "keydown"; expected one of`,
		"1 keypressed":            "KEY is missing; expected keypressed KEY [SCANCODE] [ISREPEAT]",
		"1 mousemoved 1 NaN":      `"NaN" is not a valid Y`,
		"1 mousepressed 1 2 0":    `"0" is not a valid BUTTON`,
		"1 wheelmoved 0 1 2":      `unexpected "2"`,
		"1 gamepadpressed 1 fire": `"fire" is not a valid BUTTON`,
		"1 resize 0 10":           `"0" is not a valid WIDTH`,
	} {
		_, err := ReadScript("keys.txt", strings.NewReader("\n"+line))
		if err == nil || !strings.HasPrefix(err.Error(), "keys.txt:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func FuzzReadScript(f *testing.F) {
	f.Add("1 keypressed a\n2 joystickhat 1 2 lu\n3 touchmoved 1 2 3\n4 textinput \"x\"\n5 joystickremoved 1\n6 focus false")
	f.Fuzz(func(t *testing.T, text string) {
		script, err := ReadScript("keys.txt", strings.NewReader(text))
		if err != nil {
			return
		}
		state := NewState()
		for _, line := range script {
			for implied, ok := state.Before(line.Event); ok; implied, ok = state.Before(line.Event) {
				state.Apply(&implied)
			}
			state.Apply(&line.Event)
			if line.Tick < 1 {
				t.Fatalf("tick %d was accepted", line.Tick)
			}
		}
	})
}

func TestPolledControlsBecomeEvents(t *testing.T) {
	var (
		seen   Controls
		events []Event
	)
	now := Controls{Axes: []float64{0.004, -0.995}, Buttons: []bool{false, true}}
	now.GamepadButtons[slices.Index(GamepadButtons, "dpup")] = true
	now.GamepadButtons[slices.Index(GamepadButtons, "dpright")] = true
	now.FindHats(0, true)
	for range 2 {
		seen.Follow(&now, 7, func(e Event) { events = append(events, e) })
	}
	want := []Event{
		{Kind: JoystickAxis, Device: 7, Index: 2, Value: -1},
		{Kind: JoystickPressed, Device: 7, Index: 2},
		{Kind: JoystickHat, Device: 7, Index: 1, Name: "ru"},
		{Kind: GamepadPressed, Device: 7, Name: "dpup"},
		{Kind: GamepadPressed, Device: 7, Name: "dpright"},
	}
	if !slices.Equal(events, want) {
		t.Errorf("got %+v", events)
	}
}
