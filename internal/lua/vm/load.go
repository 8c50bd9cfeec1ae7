package vm

import (
	"strconv"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/bytecode"
	"github.com/gamehost/gamehost/internal/lua/codegen"
	"github.com/gamehost/gamehost/internal/lua/syntax"
	"github.com/gamehost/gamehost/internal/lua/value"
)

// Load compiles a chunk, or the result of string.dump. The name follows Lua's custom: "@main.lua"
// for a file. A syntax error is an *Error.
func (s *State) Load(source []byte, name string) (Value, error) {
	return s.load(string(source), name)
}

// Check reports the *Error that Load would, without needing a State.
func Check(source []byte, name string) error {
	_, err := plainCompiler.prototype(string(source), name)
	return err
}

// compiler is how chunks are compiled.
type compiler struct {
	codegen.Options
	// prepare, if set, sees the tree as written.
	prepare func(*syntax.Function)
	// compiled, if set, sees the result.
	compiled func(*bytecode.Chunk)
}

// plainCompiler makes code that is only to be looked at.
var plainCompiler = compiler{Options: codegen.Options{CData: func(syntax.CNumber) value.Value { return value.Nil }}}

// compiler returns that for a chunk of this name.
func (s *State) compiler(name string) (c compiler) {
	if s.c != nil {
		c.CData = cLiteral
	}
	if strings.HasPrefix(name, "@") {
		c.Counted = s.coverage != nil
		c.compiled = func(chunk *bytecode.Chunk) {
			s.coverage.add(chunk)
			s.addChunk(chunk)
		}
	}
	return c
}

func newChunk(name string) *bytecode.Chunk {
	return &bytecode.Chunk{Name: name, Label: chunkLabel(name)}
}

// generate is the last step, for a tree that has been through syntax.Prepare.
func (c compiler) generate(tree *syntax.Function, name string) (*bytecode.Proto, error) {
	proto, err := codegen.Compile(tree, newChunk(name), c.Options)
	if err != nil {
		return nil, SourceError(name, err)
	}
	if c.compiled != nil {
		c.compiled(proto.Chunk)
	}
	return proto, nil
}

func (s *State) load(source, name string) (Value, error) {
	return s.loadWith(s.compiler(name), source, name)
}

func (s *State) loadWith(c compiler, source, name string) (Value, error) {
	proto, err := c.prototype(source, name)
	if err != nil {
		return Nil, err
	}
	return wrap(s.m.NewChunk(proto, s.environment().t).Value()), nil
}

// prototype is the whole pipeline. A tool that wants the tree as written calls syntax.Parse.
func (c compiler) prototype(source, name string) (*bytecode.Proto, error) {
	if IsBinary(source) {
		return c.undump(source, name)
	}
	tree, err := syntax.Parse(source)
	if err == nil {
		if c.prepare != nil {
			c.prepare(tree)
		}
		err = syntax.Prepare(tree)
	}
	if err != nil {
		return nil, SourceError(name, err)
	}
	return c.generate(tree, name)
}

// The lengths to which LuaJIT cuts the name of a chunk.
const (
	maxLabel      = 59
	maxWholeQuote = 48
	maxCutQuote   = 45
)

// chunkLabel is the name of a chunk as errors show it.
func chunkLabel(name string) string {
	if label, ok := strings.CutPrefix(name, "="); ok {
		return label[:min(len(label), maxLabel)]
	}
	if path, ok := strings.CutPrefix(name, "@"); ok {
		if len(path) > maxLabel {
			return "..." + path[len(path)-maxLabel+len("..."):]
		}
		return path
	}
	end := 0
	for end < min(len(name), maxWholeQuote) && name[end] >= ' ' {
		end++
	}
	if end < len(name) {
		name = name[:min(end, maxCutQuote)] + "..."
	}
	return `[string "` + name + `"]`
}

// A dump is a header, the chunk's name and source text that compiles to the same function. So it
// stays valid across versions of the host, and no damaged dump can do what source could not.
const (
	dumpOfChunk    = "\x1bLuaChunk\x00"
	dumpOfFunction = "\x1bLuaFunction\x00"
)

// IsBinary reports whether a chunk is bytecode or a dump, and not source.
func IsBinary(source string) bool { return strings.HasPrefix(source, "\x1b") }

func dump(proto *bytecode.Proto) string {
	name := strconv.Quote(proto.Chunk.Name)
	if proto.FirstLine == 0 {
		return dumpOfChunk + name + proto.Text
	}
	declaration, literal := "", "return function"
	if names := proto.UpvalueNames(); len(names) > 0 {
		declaration = "local " + strings.Join(names, ",") + ";"
	}
	if proto.IsMethod {
		literal = "function _G:_"
	}
	return dumpOfFunction + name + declaration + strings.Repeat("\n", proto.FirstLine-1) + literal + proto.Text
}

func (c compiler) undump(source, name string) (*bytecode.Proto, error) {
	rest, isFunction := strings.CutPrefix(source, dumpOfFunction)
	rest = strings.TrimPrefix(rest, dumpOfChunk)
	quoted, err := strconv.QuotedPrefix(rest)
	if text := rest[len(quoted):]; err == nil && !IsBinary(text) {
		original, _ := strconv.Unquote(quoted)
		proto, err := c.prototype(text, original)
		if err == nil && !isFunction {
			return proto, nil
		}
		if err == nil && len(proto.Inner) == 1 {
			return proto.Inner[0], nil
		}
	}
	if IsBinary(name) {
		name = "=(binary)"
	}
	message := chunkLabel(name) + ": cannot load incompatible bytecode"
	return nil, &Error{Value: String(message), Message: message}
}
