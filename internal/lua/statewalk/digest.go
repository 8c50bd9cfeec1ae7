package statewalk

import (
	"hash/crc32"
	"unsafe"

	"github.com/gamehost/gamehost/internal/lua/bytecode"
	"github.com/gamehost/gamehost/internal/lua/machine"
	"github.com/gamehost/gamehost/internal/lua/value"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// digest hashes a sequence of values.
type digest struct {
	v   *Walk
	sum uint64
}

func (d *digest) mix(word uint64) {
	d.sum = (d.sum ^ word + 1) * 0x9e3779b97f4a7c15
	d.sum = (d.sum ^ d.sum>>32) * 0xd6e8feb86659fd93
	d.sum ^= d.sum >> 32
}

func (d *digest) add(v value.Value) {
	switch {
	case v.IsNumber():
		d.mix(numberBits(v.Float()))
	case v.Bits == value.StringBits:
		text := v.AsString().Text
		d.mix(uint64(crc32.ChecksumIEEE(unsafe.Slice(unsafe.StringData(text), len(text))))<<32 ^ uint64(len(text)) ^ v.Bits)
	case v.Bits == value.CDataBits:
		o := vm.AsCData(vm.Wrap(v))
		d.mix(v.Bits ^ typeWord(o))
		d.mix(uint64(o.Offset))
		d.mix(uint64(d.v.s.C().Identify(o.Block)))
	case v.IsObject() && (v.Version().ID&^value.Changed > maxHostTables || !d.v.builtin[v.Ref]):
		d.mix(v.Bits ^ uint64(d.v.identify(v))<<8)
	default:
		id, _ := v.AsLight()
		d.mix(v.Bits ^ uint64(id)<<8)
	}
}

// addHostChanges adds nothing for a table in which scripts have put nothing.
func (d *digest) addHostChanges(host hostTable) {
	for key, v := range host.table.All {
		if vm.Same(host.entries[key.Key()], v) || v.Raw().IsObject() && d.v.builtin[v.Raw().Ref] {
			continue
		}
		if d.sum == 0 {
			d.add(value.Text(host.name))
		}
		d.add(key.Raw())
		d.add(v.Raw())
	}
}

func (d *digest) addTable(t *value.Table) {
	for i, item := range t.Items() {
		if !item.IsNil() {
			d.mix(uint64(i))
			d.add(item)
		}
	}
	for key, v := range t.Entries {
		d.add(key)
		d.add(v)
	}
	d.add(t.Meta.OrNil())
}

func (d *digest) addStack(t *machine.Thread) {
	for index := range t.Depth {
		if frame := t.Frame(index); vm.RunsGame(frame) {
			d.add(frame.Fn.Value())
			for register, name := range frame.Fn.Proto.LocalsAt(frame.Position()) {
				if !bytecode.IsHidden(name) {
					d.add(t.Local(frame, register))
				}
			}
		}
	}
}

// addRoots adds the state that is in no object.
func (d *digest) addRoots() {
	s := d.v.s
	d.addStack(s.Machine.Main)
	if main, _ := s.Machine.Parked(); main != nil {
		d.addStack(main)
	}
	for _, word := range s.LuaGeneratorState() {
		d.mix(word)
	}
	if kept := s.C().AllKept(); !vm.IsNil(kept) {
		d.add(kept.Raw())
	}
	d.v.outside.VisitState(d.addPart)
}

func (d *digest) addPart(_ string, v vm.Value) { d.add(v.Raw()) }

func (d *digest) addPayload(object vm.Value) {
	payload := object.Raw().AsUserdata().Payload
	if stateful, ok := payload.(Stateful); ok {
		stateful.VisitState(d.addPart)
	}
	if holder, ok := payload.(vm.Holder); ok {
		holder.Held(func(held vm.Value) { d.add(held.Raw()) })
	}
}
