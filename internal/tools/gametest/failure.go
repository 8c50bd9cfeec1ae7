package gametest

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gamehost/gamehost/internal/lua/vm"
)

var errQuit = errors.New("the game quit before the test was over")

// gameError is one that ended the game while the test was waiting.
type gameError struct{ error }

func (e gameError) Unwrap() error { return e.error }

// explain words a failure for the test's author.
func explain(ctx context.Context, err error, waitsAt string, timeout time.Duration) error {
	at := func(format string) string {
		if waitsAt == "" {
			return ""
		}
		return fmt.Sprintf(format, waitsAt)
	}
	script, raised := errors.AsType[*vm.Error](err)
	_, inGame := errors.AsType[gameError](err)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil && raised:
		return fmt.Errorf("%s:%d: still running after %v", script.Chunk, script.Line, timeout)
	case ctx.Err() != nil && errors.Is(err, errQuit):
		return fmt.Errorf("%sstill running after %v", at("%s: "), timeout)
	case errors.Is(err, errQuit):
		return fmt.Errorf("%s%w", at("%s: "), err)
	case raised && inGame:
		return errors.New(Traced(script) + at("\n%s: the test was waiting here"))
	}
	return err
}

// Traced is an error's message, and then the frames of the game's own that led to it.
func Traced(e *vm.Error) string {
	message := e.Message
	for _, frame := range e.Frames {
		if frame.File == "" || strings.HasPrefix(frame.File, "[") || frame.File == e.Chunk && frame.Line == e.Line {
			continue
		}
		if message += fmt.Sprintf("\n\t%s:%d", frame.File, frame.Line); frame.Function != "" {
			message += fmt.Sprintf(": in function '%s'", frame.Function)
		}
	}
	return message
}
