// Gamehost-player is the runtime that "gamehost build" ships with a game, on a desktop and in a browser.
// Every player gets it, so it has none of the command line and its tools.
package main

import (
	"io"
	"log"

	"github.com/gamehost/gamehost/internal/base/memory"
)

func main() {
	memory.TuneCollector()
	log.SetOutput(io.Discard) // the FLAC decoder logs remarks about files that it reads well
	play()
}
