package ship

import (
	"fmt"
	"io/fs"
	"path"

	"github.com/gamehost/gamehost/internal/lua/syntax"
)

// maxInspected is the size above which a script is taken for data, and not read.
const maxInspected = 4 << 20

// parseScript returns nil for an entry that is no script, or cannot be read. The error is one of syntax.
func parseScript(game fs.FS, e entry) (*syntax.Function, error) {
	if e.isDir || path.Ext(e.name) != ".lua" || e.size > maxInspected {
		return nil, nil
	}
	source, err := fs.ReadFile(game, e.name)
	if err != nil {
		return nil, nil // packing it will fail, and say why
	}
	return syntax.Parse(string(source))
}

// inspectScripts warns of syntax errors and, in an archive for LÖVE, of the first unguarded use of each thing that it lacks.
func (b *build) inspectScripts() {
	warned := map[string]bool{}
	for _, e := range b.entries {
		chunk, err := parseScript(b.game.FS, e)
		if err != nil {
			b.warn(fmt.Sprintf("%s:%v", e.name, err))
		}
		if chunk == nil || b.Target != loveTarget {
			continue
		}
		uses := additionFinder{file: e.name, flags: map[string]bool{}, found: func(at syntax.Node, what string) {
			if !warned[what] {
				warned[what] = true
				b.warn(fmt.Sprintf("%s:%d: %s; the game must check for it to run there", e.name, at.At(), what))
			}
		}}
		uses.visit(chunk)
	}
}
