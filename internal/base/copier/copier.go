package copier

import (
	"reflect"
	"slices"
	"unsafe"
)

// pageSize is about how much of a long slice is kept when one of its elements has changed.
const pageSize = 4096

// Keeper is an object that saves itself, such as one behind a lock.
type Keeper interface {
	// SaveState may return nil if there is nothing to save.
	SaveState() Saved
}

// Saved is what an object held.
type Saved interface {
	// Changed reports whether it now holds something else.
	Changed() bool
	// Swap exchanges the two.
	Swap()
	Bytes() int
}

// Copier belongs to one goroutine.
type Copier struct {
	planner
	dynamic map[unsafe.Pointer]*dynamicType // by the first word of an interface
	seen    seenSet
	queue   []block
	before  image // of all that this epoch has touched
	walks   []int // where in it each Touch began
	kept    []kept
	changed lineSet

	bytePlan *plan
}

// dynamicType is what an interface holds.
type dynamicType struct {
	plan  *plan // nil if it leads nowhere
	boxed bool  // whether it is no pointer. Then it cannot change, but may lead to what does
	isMap reflect.Type
}

// New returns a Copier that follows pointers to those named struct types for which enters is true.
func New(enters func(reflect.Type) bool) *Copier {
	c := &Copier{planner: planner{enters, map[reflect.Type]*plan{}}, dynamic: map[unsafe.Pointer]*dynamicType{}}
	c.bytePlan = c.planFor(reflect.TypeFor[byte]())
	return c
}

// Touch saves what a pointer leads to, unless this epoch has already. It ignores what is no pointer.
// The type that it points at is entered, whatever New was told.
func (c *Copier) Touch(pointer any) {
	v := reflect.ValueOf(pointer)
	if v.Kind() != reflect.Pointer || v.IsNil() {
		return
	}
	start := len(c.before.blocks)
	c.reach(block{v.UnsafePointer(), c.planFor(v.Type().Elem()), 1})
	for len(c.queue) > 0 {
		last := len(c.queue) - 1
		b := c.queue[last]
		c.queue[last], c.queue = block{}, c.queue[:last]
		c.follow(b)
	}
	c.endWalk(start)
}

// TouchBytes saves the pages of content that hold content[from:to]. It is for bulk data, whose field is
// tagged "ref" so that reading it costs nothing.
func (c *Copier) TouchBytes(content []byte, from, to int) {
	start := len(c.before.blocks)
	for at := from &^ (pageSize - 1); at < to; at += pageSize {
		c.reach(block{unsafe.Pointer(&content[at]), c.bytePlan, uintptr(min(pageSize, len(content)-at))})
	}
	c.endWalk(start)
}

func (c *Copier) endWalk(start int) {
	if len(c.before.blocks) > start {
		c.walks = append(c.walks, start)
	}
}

func (c *Copier) reach(b block) {
	if b.at == nil || b.size() == 0 || !c.seen.add(b) {
		return
	}
	if b.plan.keeper {
		if saved := reflect.NewAt(b.plan.of, b.at).Interface().(Keeper).SaveState(); saved != nil {
			c.kept = append(c.kept, kept{b.at, saved})
		}
		return
	}
	perPage := max(pageSize/b.plan.size, 1)
	for first := uintptr(0); first < b.count; first += perPage {
		c.before.capture(block{unsafe.Add(b.at, first*b.plan.size), b.plan, min(perPage, b.count-first)})
	}
	if len(b.plan.edges) > 0 {
		c.queue = append(c.queue, b)
	}
}

func (c *Copier) follow(b block) {
	for at := uintptr(0); at < b.size(); at += b.plan.size {
		for i := range b.plan.edges {
			e := &b.plan.edges[i]
			field := unsafe.Add(b.at, at+e.offset)
			if *(*unsafe.Pointer)(field) == nil {
				continue
			}
			switch e.kind {
			case reflect.Pointer:
				c.reach(block{*(*unsafe.Pointer)(field), e.to, 1})
			case reflect.Slice:
				// Its spare room too: another checkpoint may have a longer slice of the same array.
				header := (*sliceHeader)(field)
				c.reach(block{header.data, e.to, uintptr(header.cap)})
			case reflect.Map:
				c.reachMap(e.of, *(*unsafe.Pointer)(field))
			default:
				c.reachInterface(e.of, field)
			}
		}
	}
}

func (c *Copier) reachMap(t reflect.Type, at unsafe.Pointer) {
	if at == nil || !c.seen.add(block{at: at}) {
		return
	}
	held := at
	saved := saveMap(reflect.NewAt(t, unsafe.Pointer(&held)).Elem())
	c.kept = append(c.kept, kept{at, saved})
	for _, side := range []reflect.Value{saved.keys, saved.values} {
		c.queue = append(c.queue, block{side.UnsafePointer(), c.elementPlan(side.Type().Elem()), uintptr(side.Len())})
	}
}

func (c *Copier) reachInterface(static reflect.Type, field unsafe.Pointer) {
	header := (*interfaceHeader)(field)
	held := c.dynamic[header.table]
	if held == nil {
		held = c.describe(reflect.NewAt(static, field).Elem().Elem().Type())
		c.dynamic[header.table] = held
	}
	switch {
	case held.isMap != nil:
		c.reachMap(held.isMap, header.data)
	case held.plan == nil:
	case !held.boxed:
		c.reach(block{header.data, held.plan, 1})
	case held.plan.size == wordSize: // Go keeps a value that is one pointer in the interface itself
		c.queue = append(c.queue, block{unsafe.Pointer(&header.data), held.plan, 1})
	default:
		c.queue = append(c.queue, block{header.data, held.plan, 1})
	}
}

func (c *Copier) describe(t reflect.Type) *dynamicType {
	switch {
	case t.Kind() == reflect.Map:
		return &dynamicType{isMap: t}
	case t.Kind() == reflect.Pointer && c.follows(t.Elem()):
		return &dynamicType{plan: c.planFor(t.Elem())}
	case t.Kind() != reflect.Pointer && len(c.elementPlan(t).edges) > 0:
		return &dynamicType{plan: c.elementPlan(t), boxed: true}
	}
	return &dynamicType{}
}

// Cut ends the epoch, and returns what undoes it.
func (c *Copier) Cut() *Changes {
	changes := &Changes{}
	changes.image.take(&c.before, c.needed())
	for _, k := range c.kept {
		if k.Changed() {
			changes.kept = append(changes.kept, k)
		}
	}
	clear(c.kept)
	c.kept, c.walks = c.kept[:0], c.walks[:0]
	c.before.reset()
	c.seen.reset()
	return changes
}

// needed lists the blocks that have changed. A later Touch may have saved part of a block again, after
// a change; so a block that it overlaps is needed too, even if it has changed back.
func (c *Copier) needed() (chosen []int) {
	c.changed = lineSet{}
	end := len(c.before.blocks)
	for _, start := range slices.Backward(c.walks) {
		ofLater := len(chosen)
		for i := end - 1; i >= start; i-- {
			if c.before.changed(i) || ofLater > 0 && c.changed.mayOverlap(c.before.blocks[i].block) {
				chosen = append(chosen, i)
			}
		}
		for _, i := range chosen[ofLater:] {
			c.changed.add(c.before.blocks[i].block)
		}
		end = start
	}
	slices.Reverse(chosen)
	return chosen
}
