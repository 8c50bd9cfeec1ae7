package game

import (
	"io"
	"sync/atomic"
)

// muteWriter is a stream that drops what is written while it is muted.
type muteWriter struct {
	io.Writer
	muted *atomic.Bool
}

func (m muteWriter) Write(p []byte) (int, error) {
	if m.muted.Load() {
		return len(p), nil
	}
	return m.Writer.Write(p)
}

// Mute drops what the game prints, or with false lets it through again. Its threads are still heard.
func (g *Game) Mute(on bool) (was bool) { return g.muted.Swap(on) }
