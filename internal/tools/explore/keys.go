package explore

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// usualKeys are tried now and then, whatever the source names.
var usualKeys = strings.Fields(`a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 up down left right return
	space escape tab backspace delete lshift lctrl lalt f1 f2 f3 f4 f5 - = , . /`)

// fewKeys makes the usual keys the more likely, the fewer a source names.
const fewKeys = 5

// keyChooser picks keys at random, and learns which of them lead somewhere.
type keyChooser struct {
	*rand.Rand
	words *vocabulary
	// every has each key once, those that the source names first.
	every []string
	// productive are the keys of moves that have reached new code.
	productive []string
	// uses counts how often each key has been pressed, and endings how often the game has ended in that move.
	uses, endings map[string]int
	// ofMove are those that the latest move has pressed.
	ofMove []string
}

func newKeyChooser(random *rand.Rand, words *vocabulary) *keyChooser {
	k := &keyChooser{Rand: random, words: words, uses: map[string]int{}, endings: map[string]int{}}
	for _, key := range slices.Concat(words.keys, usualKeys) {
		if !slices.Contains(k.every, key) {
			k.every = append(k.every, key)
		}
	}
	slices.SortStableFunc(k.every, func(a, b string) int { return words.weights[b] - words.weights[a] })
	return k
}

func (k *keyChooser) beginMove() { k.ofMove = k.ofMove[:0] }

func (k *keyChooser) pressed(key string) {
	k.ofMove = append(k.ofMove, key)
	k.uses[key]++
}

// foundCode makes the latest move's keys more likely.
func (k *keyChooser) foundCode() {
	if len(k.ofMove) <= 2 {
		k.productive = append(k.productive, k.ofMove...)
	}
}

// endedGame makes them less likely.
func (k *keyChooser) endedGame() {
	for _, key := range k.ofMove {
		k.endings[key]++
	}
}

// choose seldom gives a key that mostly ends the game, as Esc may. The game is asking about those that are polled.
func (k *keyChooser) choose(polled []string) string {
	for {
		if key := k.candidate(polled); k.IntN(k.uses[key]+1) >= 2*k.endings[key] || k.IntN(30) == 0 {
			return key
		}
	}
}

func (k *keyChooser) candidate(polled []string) string {
	switch chance := k.IntN(10); {
	case chance == 0 || k.IntN(len(k.words.keys)+1) < fewKeys:
		return pick(k.Rand, usualKeys)
	case chance <= 2 && len(polled) > 0:
		return pick(k.Rand, polled)
	case chance <= 4 && len(k.productive) > 0:
		return pick(k.Rand, k.productive)
	case chance == 5 && len(k.words.phrases) > 0:
		return pick(k.Rand, pick(k.Rand, k.words.phrases))
	}
	return pick(k.Rand, k.words.keys)
}

// chooseHeld prefers one that is polled.
func (k *keyChooser) chooseHeld(polled []string) string {
	if len(polled) > 0 && k.IntN(4) > 0 {
		return pick(k.Rand, polled)
	}
	return k.choose(polled)
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }
