package threadlog

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/gamehost/gamehost/internal/sys/thread"
	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/message"
)

// Journal is one thread's side of a recording. Its methods belong to that thread, and do nothing on a nil Journal.
type Journal struct {
	log   *Log
	files *vfs.FS
	// touched holds the shared objects whose content the thread may have changed since it last published.
	touched map[*history]*touch
}

type touch struct {
	object any
	before []byte
	// byPointer is set once the thread can change the content without calling a method.
	byPointer bool
}

// NewJournal returns the Journal of a thread that reads those files, or nil if nothing is being recorded.
func (l *Log) NewJournal(files *vfs.FS) *Journal {
	if l == nil {
		return nil
	}
	return &Journal{log: l, files: files, touched: map[*history]*touch{}}
}

var (
	// unnoted are the functions and methods that a replay never calls: what they do is either of no use
	// in another thread, or reaches the game by a question of its own.
	unnoted = regexp.MustCompile(`^(love\.(physics|event|system|timer)\.|(Thread|Channel|File|World|Body|Fixture|Contact|\w*Joint|\w*Shape):)`)
	// readOnly are the methods that leave their object as it is.
	readOnly = regexp.MustCompile(`:(get|is|has|type|tell|clone|release|render|evaluate|encode|inverse|transformPoint|__)`)
)

// Wrap is for bind.Registry.Wrap.
func (j *Journal) Wrap(name string, f bind.Func) bind.Func {
	if unnoted.MatchString(name) {
		return f
	}
	byPointer := strings.HasSuffix(name, "Pointer")
	changes := byPointer || strings.Contains(name, ":") && !readOnly.MatchString(name)
	return func(c bind.Call) int {
		args := c.Top()
		self, _ := bind.ProxyOf(c.Arg(1))
		noteCall := changes && self != nil && !j.touch(self, byPointer)
		results := f(c)
		for i := range results {
			if p, ok := bind.ProxyOf(c.Arg(c.Top() - results + i + 1)); ok && p.History == nil {
				p.History = &history{made: j.describeResult(c, name, args, i+1, p)}
			}
		}
		if noteCall {
			j.noteCall(c, name, args, self)
		}
		return results
	}
}

// touch prepares for a change to an object, and reports whether it is one whose state is bytes.
func (j *Journal) touch(p *bind.Proxy, byPointer bool) (hasContent bool) {
	h, ok := p.History.(*history)
	if t := j.touched[h]; t != nil {
		t.byPointer = t.byPointer || byPointer
		return true
	}
	content, hasContent := contentOf(p.Object())
	if !ok || !hasContent {
		return hasContent
	}
	j.log.mu.Lock()
	defer j.log.mu.Unlock()
	switch h.altered.Store(true); {
	case h.sent:
		j.touched[h] = &touch{p.Object(), bytes.Clone(content), byPointer}
	case byPointer:
		h.byPointer = true
	}
	return true
}

func (j *Journal) noteCall(c bind.Call, name string, args int, self *bind.Proxy) {
	h, ok := self.History.(*history)
	frozen, _ := j.freezeArgs(c, 2, args)
	if !ok || frozen == nil {
		return
	}
	j.log.mu.Lock()
	defer j.log.mu.Unlock()
	j.log.note(h, form(formCall, thread.String(name), frozen))
}

// describeResult returns how an object was made, or nil if that cannot be said.
func (j *Journal) describeResult(c bind.Call, name string, args, result int, p *bind.Proxy) thread.Table {
	if file, ok := p.Object().(*vfs.File); ok {
		// A replay makes it closed. Its mode and position, and what the game reads from it, are recorded as the game uses it.
		return form(formMade, thread.String(name), list(thread.String(file.Name())), thread.Number(result))
	}
	frozen, small := j.freezeArgs(c, 1, args)
	if !small {
		if made, ok := copyOf(p.Object()); ok {
			return made
		}
	}
	if frozen == nil {
		return nil
	}
	return form(formMade, thread.String(name), frozen, thread.Number(result))
}

// freezeArgs copies arguments as they are now, or gives nil. They are small if a replay can make them
// from the game's own files alone.
func (j *Journal) freezeArgs(c bind.Call, first, last int) (frozen thread.Table, small bool) {
	f := freezer{Journal: j, small: true}
	var copies []thread.Value
	for i := first; i <= last; i++ {
		arg, err := message.Copy(c.Arg(i))
		if name, isText := arg.(thread.String); isText && i <= 2 && j.isForeignFile(string(name)) {
			arg = f.file(string(name))
		} else {
			arg = f.freeze(arg)
		}
		if copies = append(copies, arg); err != nil || f.failed {
			return nil, false
		}
	}
	return list(copies...), f.small
}

// longestFileName spares a search for a file that is named like the content of one.
const longestFileName = 1024

// isForeignFile reports whether name is a file that a replay does not have, such as a save.
func (j *Journal) isForeignFile(name string) bool {
	if name == "" || len(name) > longestFileName {
		return false
	}
	info, found := j.files.Stat(name)
	return found && info.Kind != vfs.Directory && !j.files.InGame(name)
}

// freezer replaces the objects in a message with descriptions of their present state.
type freezer struct {
	*Journal
	small, failed bool
}

func (f *freezer) freeze(v thread.Value) thread.Value {
	switch v := v.(type) {
	case thread.Table:
		table := make(thread.Table, len(v))
		for i, field := range v {
			table[i] = thread.Field{Key: f.freeze(field.Key), Value: f.freeze(field.Value)}
		}
		return table
	case thread.Object:
		return f.object(v)
	}
	return v
}

func (f *freezer) file(name string) thread.Value {
	content, err := f.files.Read(name)
	f.small, f.failed = false, f.failed || err != nil
	return thread.Object{Shared: description{fileCopy(name, content)}}
}

func (f *freezer) object(v thread.Object) thread.Value {
	shared := v.Shared.(bind.Shared)
	if file, ok := shared.Object().(*vfs.File); ok && !f.files.InGame(file.Name()) {
		return f.file(file.Name())
	}
	f.log.mu.Lock()
	defer f.log.mu.Unlock()
	h, ok := shared.Origin().History.(*history)
	if ok && h.made != nil && !h.Altered() && len(h.changes) == 0 {
		return thread.Object{Shared: description{h.made}}
	}
	f.small = false
	if made, ok := copyOf(shared.Object()); ok {
		return thread.Object{Shared: description{made}}
	}
	if ok && h.made != nil && len(h.changes) > 0 {
		return thread.Object{Shared: description{form(formNew, thread.Number(0), thread.Object{Shared: description{h.made}}, list(h.changes...))}}
	}
	f.failed = f.failed || !ok || h.number == 0
	return v // the game has it
}

// Publish is to be called before the thread lets another go on: as it sends the messages, or as it ends.
func (j *Journal) Publish(messages ...thread.Value) {
	if j == nil {
		return
	}
	j.log.mu.Lock()
	defer j.log.mu.Unlock()
	for h, t := range j.touched {
		content, _ := contentOf(t.object)
		if change, differs := contentChange(t.before, content); differs {
			j.log.note(h, change)
		}
		if copy(t.before, content); !t.byPointer {
			delete(j.touched, h)
		}
	}
	message.Objects(j.sendFirst, messages...)
}

// sendFirst notes the content with which an object leaves the thread that made it.
func (j *Journal) sendFirst(shared bind.Shared) {
	h, ok := shared.Origin().History.(*history)
	if !ok || h.sent {
		return
	}
	if h.sent = true; !h.Altered() {
		return
	}
	content, _ := contentOf(shared.Object())
	if made, ok := copyOf(shared.Object()); ok {
		h.made = made
	} else if change, differs := contentChange(nil, content); differs {
		j.log.note(h, change)
	}
	if h.byPointer {
		j.touched[h] = &touch{shared.Object(), bytes.Clone(content), true}
	}
}
