package vfs

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gamehost/gamehost/internal/base/funnel"
)

// Options configure an FS.
type Options struct {
	Game Game
	// SaveDir, if set, is the save directory of every identity, in place of LÖVE's own.
	SaveDir string
	// Store, if set, is the save directory of every identity, and nothing is written to the disk.
	Store Store
	// Decoy goes with Store, for a game that may call native code. The path that it is told its saves have
	// is then not that of the real ones, so that C's fopen cannot reach them.
	Decoy bool
	// Fused says that the game is part of the executable, which moves its saves out of LÖVE's folder.
	Fused bool
	// Outside records or replays what the game learns of files other than its own. If it lets nothing
	// change, Store must be set, and what is written to other files stays in memory too.
	Outside funnel.Funnel
	// Rewinds says that the game may be put back to an earlier state, in which a file that it has since closed is open.
	Rewinds bool
	// Journal, if set, is told of each change to a save.
	Journal *Journal
	// OnIdentity, if set, is called after each SetIdentity, when the game may see other saves.
	OnIdentity func(*FS)
}

// FS is a game's file tree. It belongs to the goroutine of one script; see ForThread.
type FS struct {
	*tree
	outside funnel.Funnel
	tape    *tape
	thread  bool
}

// tree is what a game and its threads share.
type tree struct {
	options Options
	current atomic.Pointer[state]
	// recordedSaveDir is what the game in a replay has been told that its save directory is.
	recordedSaveDir atomic.Pointer[string]

	mu     sync.Mutex // held to replace current, and for closed
	closed bool
}

// The keys in state.folders that are no directory.
const (
	machineFolder = "machine"
	// otherSavesFolder stands before the real saves of other identities, when Options.Store is set.
	otherSavesFolder = "other saves"
)

// state is what an FS's settings are at one moment. It is never changed once published.
type state struct {
	layers       []*layer // in search order
	identity     string
	saveDir      string
	save         *saveFolder            // nil without an identity
	folders      map[string]*saveFolder // by directory: all that may hold drafts
	dropped      []string
	noSymlinks   bool
	requirePath  string
	cRequirePath string
}

// New returns the tree of a game, which has no identity yet. The caller still owns the Game.
func New(o Options) *FS {
	f := &FS{tree: &tree{options: o}, outside: o.Outside, tape: newTape(o)}
	folders := map[string]*saveFolder{
		machineFolder:    newSaveFolder(machineStore{}, o.Outside.Sealed || o.Outside.Replaying() && !o.Rewinds),
		otherSavesFolder: newSaveFolder(machineStore{}, true),
	}
	if o.Outside.Shared {
		folders[machineFolder] = newSaveFolder(sharedMachine{fsSource{o.Game.FS}}, true)
	}
	game := &layer{source: fsSource{o.Game.FS}, root: top, point: top, origin: o.Game.Path, role: gameLayer}
	f.current.Store(&state{layers: []*layer{game}, folders: folders, requirePath: "?.lua;?/init.lua", cRequirePath: "??"})
	return f
}

// ForThread returns the same tree for another goroutine. What is read through it is not recorded.
func (f *FS) ForThread() *FS { return &FS{tree: f.tree, outside: f.outside.Untapped(), thread: true} }

func (f *FS) state() *state { return f.current.Load() }

func (f *FS) update(change func(*state)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	next := *f.state()
	next.layers, next.dropped = slices.Clone(next.layers), slices.Clone(next.dropped)
	change(&next)
	f.current.Store(&next)
}

// SetIdentity chooses the save directory, which is made at the first write. It is searched before
// everything else, or after it if appendToPath is set. With an empty name nothing can be saved.
func (f *FS) SetIdentity(name string, appendToPath bool) error {
	folderName := filepath.FromSlash(strings.Trim(name, "/"))
	if folderName != "" && !filepath.IsLocal(folderName) {
		return message(fmt.Sprintf("Could not set write directory. The identity %q is not the name of a folder.", name))
	}
	dir, err := f.saveDirectoryFor(folderName)
	if err != nil {
		return message(fmt.Sprintf("Could not set write directory. %v", err))
	}
	_ = f.Settle() // a Store may be about to stand for other saves. Close tries again what fails
	f.update(func(s *state) {
		s.layers = slices.DeleteFunc(s.layers, func(l *layer) bool { return l.role == saveLayer })
		s.identity, s.saveDir, s.save = name, dir, nil
		if folderName == "" {
			return
		}
		save := &layer{root: top, point: top, origin: dir, role: saveLayer, keys: saveKey("")}
		diskDir := ""
		if f.options.Store == nil {
			diskDir = dir
		}
		s.save = s.folderAt(diskDir, f.options)
		save.source = s.save
		s.add(save, appendToPath)
	})
	if f.options.OnIdentity != nil {
		f.options.OnIdentity(f)
	}
	return nil
}

// folderAt returns the one saveFolder of a directory, or of the Store for "". The state is not published yet.
func (s *state) folderAt(dir string, o Options) *saveFolder {
	if s.folders[dir] == nil {
		store := o.Store
		if dir != "" {
			store = &diskStore{dir: dir}
		}
		s.folders = maps.Clone(s.folders)
		s.folders[dir] = newSaveFolder(store, false)
		s.folders[dir].dir, s.folders[dir].journal = dir, o.Journal
	}
	return s.folders[dir]
}

// Identity returns the name given to SetIdentity.
func (f *FS) Identity() string { return f.state().identity }

// IsFused reports whether the game is part of the executable.
func (f *FS) IsFused() bool { return f.options.Fused }

// SymlinksEnabled reports whether links are followed, as they are at first.
func (f *FS) SymlinksEnabled() bool { return !f.state().noSymlinks }

// SetSymlinksEnabled shows or hides links and all that lies behind them.
func (f *FS) SetSymlinksEnabled(enabled bool) { f.update(func(s *state) { s.noSymlinks = !enabled }) }

// Close saves the files that the game left open and releases what it mounted.
func (f *FS) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return nil
	}
	f.closed = true
	f.cut(func(d *draft) bool { return d.by.thread && !d.flushed }) // the thread was stopped halfway
	for _, l := range f.state().layers {
		l.close()
	}
	return f.settle(func(*draft) bool { return true })
}
