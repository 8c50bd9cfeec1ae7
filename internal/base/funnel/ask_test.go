package funnel

import "testing"

// tape plays back one text for each question that it has.
type tape map[string]string

func (t tape) Number(_ string, live float64) float64 { return live }
func (t tape) Version() int                          { return 1 }
func (t tape) Playing() bool                         { return true }
func (t tape) Stored() bool                          { return true }

func (t tape) Text(question, live string) string {
	if answer, ok := t[question]; ok {
		return answer
	}
	return live
}

func TestAReplayDoesNotWorkOutAnswers(t *testing.T) {
	f := Funnel{Tap: tape{"heard": "7"}}
	live := func() int {
		t.Error("the live answer was worked out")
		return 0
	}
	if heard, unheard := Ask(f, "heard", -1, live), Act(f, "new", -1, live); heard != 7 || unheard != -1 {
		t.Errorf("got %d and %d", heard, unheard)
	}
	if !f.Predates(2) || f.Predates(1) || f.Untapped().MayChange() {
		t.Error("the funnel does not know that it replays version 1")
	}
}

func TestASealedRunAsksButDoesNotAct(t *testing.T) {
	live := func() int { return 1 }
	f := Funnel{Sealed: true}
	if asked, acted, free := Ask(f, "q", 0, live), Act(f, "q", 0, live), Act(Funnel{}, "q", 0, live); asked != 1 || acted != 0 || free != 1 {
		t.Errorf("got %d, %d and %d", asked, acted, free)
	}
}
