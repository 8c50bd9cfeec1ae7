package funnel

// Playback is a Tap whose answers may come from a recording.
type Playback interface {
	Tap
	// Version is the recording's format version.
	Version() int
	// Playing reports whether they do now. In a game that can go back, that changes between ticks.
	Playing() bool
	// Stored reports whether the answers were read from a file, which an earlier gamehost may have written.
	Stored() bool
}

// Replaying reports whether answers come from a recording, and not from the machine.
func (f Funnel) Replaying() bool {
	playback, ok := f.Tap.(Playback)
	return ok && playback.Playing()
}

// Predates reports whether a recording older than that format version is being replayed.
// The game must then see what the gamehost that made it would have shown.
func (f Funnel) Predates(version int) bool {
	playback, ok := f.Tap.(Playback)
	return ok && playback.Version() < version
}

// Includes reports whether the game is to see a change that was made within a format version. It is false
// only in the replay of a recording from before that. Recordings store the name, so it must stay.
func (f Funnel) Includes(change string) bool {
	playback, ok := f.Tap.(Playback)
	return f.Bool("has "+change, !ok || !playback.Playing() || !playback.Stored())
}

// MayChange reports whether the game may change anything on the machine: write a file, run a
// command, open a URL or use a socket.
func (f Funnel) MayChange() bool { return !f.Sealed && !f.Replaying() }

// Untapped is the funnel for code on another goroutine. Nothing is recorded or replayed there,
// and it may change the machine only if f may.
func (f Funnel) Untapped() Funnel { return Funnel{Sealed: !f.MayChange(), Shared: f.Shared} }

// Ask is Record for an answer that a replay must not work out: live is not called then. A replay
// whose recording never heard the question gets unheard.
func Ask[T any](f Funnel, question string, unheard T, live func() T) T {
	if f.Replaying() {
		return Record(f, question, unheard)
	}
	return Record(f, question, live())
}

// Act is Ask for something that changes the machine. Where the game may not do that and no
// recording has the outcome, the answer is refused.
func Act[T any](f Funnel, question string, refused T, live func() T) T {
	if !f.MayChange() {
		return Record(f, question, refused)
	}
	return Record(f, question, live())
}

// AskText is Ask for a text, which may hold any bytes.
func (f Funnel) AskText(question, unheard string, live func() string) string {
	if f.Replaying() {
		return f.Text(question, unheard)
	}
	return f.Text(question, live())
}

// AskNumber is Ask for a number, which may be infinite or NaN.
func (f Funnel) AskNumber(question string, unheard float64, live func() float64) float64 {
	if f.Replaying() {
		return f.Number(question, unheard)
	}
	return f.Number(question, live())
}

// Guesser is a Tap of a game that plays ticks which it may have to take back.
type Guesser interface {
	StopGuessing()
}

// BeforeThreads comes before the game uses a thread or a channel, which no checkpoint takes back. It may not return.
func (f Funnel) BeforeThreads() {
	if guesser, ok := f.Tap.(Guesser); ok {
		guesser.StopGuessing()
	}
}

// SparseTap is a Tap that can leave out a question for as long as its answer is empty.
type SparseTap interface {
	Unusual(question, live string) string
}

// Unusual is Text for one of very many questions, nearly all of which are only ever answered with "".
// Those leave no trace in a recording. A replay must pass "" for live.
func (f Funnel) Unusual(question, live string) string {
	if sparse, ok := f.Tap.(SparseTap); ok {
		return sparse.Unusual(question, live)
	}
	return f.Text(question, live)
}
