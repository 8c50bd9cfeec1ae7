package vm

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/machine"
)

func baseLoad(c Call) int {
	if source, ok := ToString(c.Arg(1)); ok {
		return c.loaded(source, c.optText(2, source), 3)
	}
	reader := c.Function(1)
	var source []byte
	thrown := c.s.handle(func() {
		for piece := c.s.call(reader); !IsNil(piece) && !Same(piece, String("")); piece = c.s.call(reader) {
			if !isText(piece) {
				c.Errorf("reader function must return a string")
			}
			source = c.s.appendText(source, piece)
		}
	})
	if thrown != nil && thrown.Fatal {
		panic(thrown)
	} else if thrown != nil {
		return c.returns(Nil, wrap(thrown.Value))
	}
	return c.loaded(string(source), c.optText(2, "=(load)"), 3)
}

// loaded returns what load does. Argument mode, and the environment after it, are optional.
func (c Call) loaded(source, name string, mode int) int {
	needed := "t"
	if IsBinary(source) {
		needed = "b"
	}
	if !strings.Contains(c.optText(mode, "bt"), needed) {
		return c.returns(Nil, String("attempt to load chunk with wrong mode"))
	}
	fn, err := c.s.load(source, name)
	if err != nil {
		return c.returns(Nil, String(err.Error()))
	}
	if env := c.Arg(mode + 1).table(); env != nil {
		fn.function().Env = env
	}
	return c.returns(fn)
}

var errTooLarge = errors.New("file too large")

// readAll is io.ReadAll for what has to fit in a string.
func readAll(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxString+1))
	if len(data) > maxString {
		return "", errTooLarge
	}
	return string(data), err
}

func (s *State) readSource(path string) (string, error) {
	file, err := s.options.System.Open(path, "r")
	if err != nil {
		return "", fmt.Errorf("cannot open %s: %s", path, reason(err))
	}
	defer file.Close()
	source, err := readAll(file)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %s", path, reason(err))
	}
	return source, nil
}

// sourceFile reads the file that argument 1 names, or standard input.
func (c Call) sourceFile() (source, name string, err error) {
	if !c.Has(1) {
		source, err = readAll(c.s.options.Stdin)
		return source, "=stdin", err
	}
	source, err = c.s.readSource(c.Text(1))
	return source, "@" + c.Text(1), err
}

func baseLoadfile(c Call) int {
	source, name, err := c.sourceFile()
	if err != nil {
		return c.returns(Nil, String(err.Error()))
	}
	return c.loaded(source, name, 2)
}

func baseDofile(c Call) int {
	var fn Value
	source, name, err := c.sourceFile()
	if err == nil {
		fn, err = c.s.load(source, name)
	}
	if err != nil {
		return c.Throw(err)
	}
	c.Push(fn)
	return c.TailCall(0)
}

// functionOrLevel returns argument 1, or the function running at that level.
func (c Call) functionOrLevel() *machine.Function {
	if fn := c.Arg(1).function(); fn != nil {
		return fn
	}
	level := c.optIndex(1, 1)
	frame := c.t.Frame(c.t.Level(level))
	if frame == nil && level == 1 {
		frame = c.t.Caller()
	}
	if frame == nil {
		c.ArgError(1, "invalid level")
	}
	return frame.Fn
}

func baseGetfenv(c Call) int {
	if fn := c.functionOrLevel(); fn.Native == nil {
		return c.returns(wrap(fn.Env.Value()))
	}
	return c.returns(c.s.environment().Value())
}

func baseSetfenv(c Call) int {
	env := c.Table(2)
	if Same(c.Arg(1), Number(0)) {
		c.t.Env = env.t
		return 0
	}
	fn := c.functionOrLevel()
	if fn.Native != nil {
		c.Errorf("'setfenv' cannot change environment of given object")
	}
	c.s.setEnvironment(fn, env.t)
	return c.returns(wrap(fn.Value()))
}
