package statewalk

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/undo"
	"github.com/gamehost/gamehost/internal/lua/value"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// Volatile is a userdata payload that can tell whether its VisitState and Held always report the same.
// One that cannot is taken to be volatile, and QuickHash looks at it every time.
type Volatile interface{ Volatile() bool }

// runningHash is a sum over objects. Each gets an ID when it is first met, and adds a hash of that ID and
// its content, in which other objects are only their IDs. The write barrier takes an object's share out
// before it changes, and the next QuickHash puts the new one in. Garbage keeps its share.
//
// Checkpoints share the slices, so those are only appended to or replaced.
type runningHash struct {
	sum      uint64
	lastID   uint32
	changed  []value.Value // since the last QuickHash
	volatile []vm.Value    // userdata that change with no barrier, as bodies do
	pruneAt  int           // the length of volatile at which to drop the garbage from it
	epoch    uint32        // in which it last changed
}

// maxHostTables is the ID before the first of the game's objects. The IDs of the host's tables are no part
// of the hash, so that it stays the same when a later release has more of them.
const maxHostTables = 1 << 16

// QuickHash sums up the same state as Hash, at the cost of only the objects that changed since the last
// time, and of volatile userdata. The first costs a whole walk. It depends on the past as well: two
// games have equal hashes if their states were equal at each QuickHash so far. Checkpoints cover that
// past. It is the same on every machine, and recordings hold it. Use it on one Walk of a State.
func (v *Walk) QuickHash() uint64 {
	h, m := v.changeRunning(), v.s.Machine
	if h.lastID == 0 {
		m.Heap.OnChange = v.takeOut
		for _, host := range v.tables {
			v.identify(host.table.Raw().Value())
		}
		h.lastID = maxHostTables
	}
	pending := slices.Clone(h.changed)
	slices.SortFunc(pending, func(a, b value.Value) int { return cmp.Compare(a.Version().ID, b.Version().ID) })
	h.changed = pending
	loose := digest{v: v}
	loose.addRoots()
	for settled, looked := 0, 0; settled < len(h.changed) || looked < len(h.volatile); {
		for ; settled < len(h.changed); settled++ {
			v.putIn(h.changed[settled])
		}
		for ; looked < len(h.volatile); looked++ {
			loose.addPayload(h.volatile[looked])
		}
	}
	h.changed = nil
	if v.pruneVolatile(); v.s.C() != nil {
		loose.sum += v.s.C().Sum()
	}
	m.Heap.Log.Advance()
	sum := h.sum + loose.sum
	m.BeginEpoch()
	return sum
}

func (v *Walk) changeRunning() *runningHash {
	h, log := &v.running, v.s.UndoLog()
	if log.Needs(h.epoch) {
		undo.Keep(log, h)
		h.changed, h.volatile = slices.Clip(h.changed), slices.Clip(h.volatile)
	}
	h.epoch = log.Epoch
	return h
}

// identify returns the ID of an object or a cell, and gives a new one its turn.
func (v *Walk) identify(object value.Value) uint32 {
	version, h := object.Version(), &v.running
	if version.ID == 0 {
		undo.Keep(v.s.UndoLog(), &version.ID)
		if h.lastID++; h.lastID == value.Changed {
			h.lastID = maxHostTables + 1
		}
		version.ID, h.changed = h.lastID|value.Changed, append(h.changed, object)
		if u := object.AsUserdata(); u != nil && isVolatile(u.Payload) {
			h.volatile = append(h.volatile, vm.Wrap(object))
		}
	}
	return version.ID &^ value.Changed
}

func isVolatile(payload any) bool {
	switch payload := payload.(type) {
	case Volatile:
		return payload.Volatile()
	case Stateful, vm.Holder:
		return true
	}
	return false
}

func (v *Walk) takeOut(object value.Value) {
	h := v.changeRunning()
	h.sum -= v.share(object)
	h.changed = append(h.changed, object)
}

func (v *Walk) putIn(object value.Value) {
	v.running.sum += v.share(object)
	undo.Keep(v.s.UndoLog(), &object.Version().ID)
	object.Version().ID &^= value.Changed
}

func (v *Walk) pruneVolatile() {
	const least = 256
	h := &v.running
	if len(h.volatile) < max(h.pruneAt, least) {
		return
	}
	alive := map[unsafe.Pointer]bool{}
	v.s.Reachable(func(object vm.Value) {
		if object.Raw().AsUserdata() != nil {
			alive[object.Raw().Ref] = true
		}
	})
	h.volatile = slices.DeleteFunc(slices.Clone(h.volatile), func(object vm.Value) bool { return !alive[object.Raw().Ref] })
	h.pruneAt = 2 * len(h.volatile)
}

// share is what an object or a cell adds to the sum.
func (v *Walk) share(object value.Value) uint64 {
	d, id := digest{v: v}, object.Version().ID&^value.Changed
	if id <= maxHostTables {
		d.addHostChanges(v.tables[id-1])
		return d.sum
	}
	d.mix(uint64(id))
	switch o := vm.Wrap(object); {
	case object.AsCell() != nil:
		d.add(object.Variable())
	case o.Raw().AsTable() != nil:
		d.addTable(o.Raw().AsTable())
	case machine.AsFunction(o.Raw()) != nil:
		for i, cell := range machine.AsFunction(o.Raw()).Upvalues {
			if native := machine.AsFunction(o.Raw()).Native; !isReloaders(machine.AsFunction(o.Raw()), i) && (native == nil || !native.Private) {
				d.mix(uint64(v.identify(cell.Register())))
			}
		}
		d.add(machine.AsFunction(o.Raw()).Env.Value())
	case machine.AsThread(o.Raw()) != nil:
		d.mix(uint64(machine.AsThread(o.Raw()).Status))
		if body := machine.AsThread(o.Raw()).Body; body != nil {
			d.add(body.Value())
		}
		d.addStack(machine.AsThread(o.Raw()))
	}
	return d.sum
}
