package timeline

import (
	"math"
	"slices"
	"sort"

	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/run/replay"
)

const (
	// stopInterval is how many ticks lie between two checkpoints until they are thinned.
	stopInterval = 30
	// nearby is the distance in ticks within which checkpoints are thinned last.
	nearby = 600
)

// stop is a checkpoint, and its place.
type stop struct {
	*game.Checkpoint
	place
	mark replay.Mark
	// edited says that the state was changed here, so that playing from an earlier stop would not lead to it.
	edited bool
}

// stops are the checkpoints of one start of the game, in order.
type stops struct {
	game    *game.Game
	since   int64 // the moment in which it loaded
	list    []*stop
	present *stop // where the game left the present, unless the past has been changed since
	dropped bool  // whether the first have gone
	pinNext bool  // whether the state has been changed since the last rest
}

// after is the index of the first stop later than a moment.
func (s *stops) after(moment int64) int {
	return sort.Search(len(s.list), func(i int) bool { return s.list[i].moment > moment })
}

// best returns the latest stop that is not beyond a place, or nil.
func (s *stops) best(to place) *stop {
	i := sort.Search(len(s.list), func(i int) bool { return s.list[i].moment > to.moment || s.list[i].tick > to.tick })
	if i == 0 {
		return nil
	}
	return s.list[i-1]
}

// pinnedAt returns the stop that must be restored when the game passes a moment, or nil.
func (s *stops) pinnedAt(moment int64) *stop {
	if at := s.best(place{moment, never}); at != nil && at.moment == moment && (at.edited || at == s.present) {
		return at
	}
	return nil
}

// hasStart reports whether the first stop is the run's first rest.
func (s *stops) hasStart() bool { return s.since == 0 && !s.dropped }

func (s *stops) remove(from, to int) {
	for _, gone := range slices.Backward(s.list[from:to]) {
		if s.game.Forget(gone.Checkpoint); gone == s.present {
			s.present = nil
		}
	}
	s.list = slices.Delete(s.list, from, to)
}

func (s *stops) dropAfter(moment int64) { s.remove(s.after(moment), len(s.list)) }

// dropFirst reports whether there was a stop to spare.
func (s *stops) dropFirst() bool {
	if len(s.list) < 2 {
		return false
	}
	s.remove(0, 1)
	s.dropped = true
	return true
}

// thin removes the stop that leaves the least gap, other than the one that the game is at, and reports whether there was one to spare.
func (s *stops) thin(here *stop) bool {
	choice, least := -1, int64(math.MaxInt64)
	for i := 1; i < len(s.list)-1; i++ {
		gap := s.list[i+1].tick - s.list[i-1].tick
		if distance := s.list[i].tick - here.tick; -nearby < distance && distance < nearby {
			gap *= 8
		}
		if gap < least && !s.list[i].edited && s.list[i] != s.present && s.list[i] != here {
			choice, least = i, gap
		}
	}
	if choice >= 0 {
		s.remove(choice, choice+1)
	}
	return choice >= 0
}
