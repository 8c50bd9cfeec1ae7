package replay

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

// ErrNoFrame is a recording that was cut short while its game was still loading.
var ErrNoFrame = errors.New("the recording is truncated before its first frame")

// Recording is a file whose checksums are right. Any number of Players can play it.
type Recording struct {
	version int
	stream  []byte // deflated
}

// Parse checks a file.
func Parse(file []byte) (*Recording, error) {
	version, stream, err := unwrap(file)
	if err != nil {
		return nil, err
	}
	return &Recording{version, stream}, nil
}

// ReadFile is Parse for the file at a path, which its error names.
func ReadFile(path string) (*Recording, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r, err := Parse(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// Named adds a recording's path to an error that is the file's fault, and returns any other as it is.
func Named(path string, err error) error {
	if errors.Is(err, ErrCorrupt) || errors.Is(err, ErrNoFrame) {
		return fmt.Errorf("%s: %w", path, err)
	}
	return err
}

// NewPlayer readies the answers that the game gets while it loads. Its error is ErrNoFrame or an ErrCorrupt.
func (r *Recording) NewPlayer() (*Player, error) {
	p := &Player{version: r.version, questions: map[string]*playedQuestion{}}
	p.in.Reader = bufio.NewReader(flate.NewReader(bytes.NewReader(r.stream)))
	if header := p.in.text(); p.in.err == nil && json.Unmarshal([]byte(header), &p.Header) != nil {
		return nil, fmt.Errorf("%w: its header is unreadable", ErrCorrupt)
	}
	err := p.readFrame()
	if errors.Is(err, ErrOver) {
		return nil, ErrNoFrame
	}
	return p, err
}

// LastTick returns the tick at which it ends, or for a truncated one that of its last check.
func (r *Recording) LastTick() (tick int64, err error) {
	p, err := r.NewPlayer()
	for ; err == nil; err = p.Frame() {
		if p.End != nil {
			return p.End.Tick, nil
		}
		for _, c := range p.checkpoints {
			tick = c.Tick
		}
		p.checkpoints = p.checkpoints[:0]
	}
	if errors.Is(err, ErrOver) {
		err = nil
	}
	return tick, err
}
