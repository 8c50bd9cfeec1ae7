// Package message copies Lua values into what any thread can read, and back. LÖVE's objects are
// shared and not copied: a thread.Object holds a bind.Shared.
package message

import (
	"errors"
	"fmt"

	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/sys/thread"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

// Limits on one value that is sent to a channel, a thread or the event queue.
const (
	maxDepth  = 1000
	maxFields = 1 << 24
)

// Expected says what a message can hold.
const Expected = "boolean, number, string, love type, or table expected"

var errType = errors.New(Expected)

// Arg copies argument i.
func Arg(c bind.Call, i int) thread.Value {
	k := copier{sender: c.Registry()}
	copied, err := k.copy(c.Arg(i), 0)
	if errors.Is(err, errType) {
		c.ArgError(i, Expected)
	}
	c.Check(err)
	return copied
}

// Args copies the arguments from i on.
func Args(c bind.Call, i int) (copies []thread.Value) {
	for ; i <= c.Top(); i++ {
		copies = append(copies, Arg(c, i))
	}
	return copies
}

// Copy copies a value for a replay to use, or says why it cannot. A light userdata would lead nowhere there.
func Copy(v vm.Value) (thread.Value, error) {
	var k copier
	return k.copy(v, 0)
}

type copier struct {
	sender *bind.Registry            // nil for Copy
	fields int                       // counting a table once for each place where it occurs, as the receiver will
	tables map[vm.Table]*copiedTable // nil while a table is being copied
}

type copiedTable struct {
	table  thread.Table
	fields int
}

func (k *copier) copy(v vm.Value, depth int) (thread.Value, error) {
	if flag, ok := vm.AsBool(v); ok {
		return thread.Bool(flag), nil
	}
	if n, ok := vm.AsNumber(v); ok {
		return thread.Number(n), nil
	}
	if text, ok := vm.AsString(v); ok {
		return thread.String(text), nil
	}
	if table, ok := vm.AsTable(v); ok {
		return k.copyTable(table, depth+1)
	}
	if origin, ok := bind.ProxyOf(v); ok {
		shared, usable := origin.Share()
		if !usable {
			return nil, errors.New("Cannot use object after it has been released.")
		}
		return thread.Object{Shared: shared}, nil
	}
	if k.sender != nil {
		if id, ok := k.sender.Lua.LightID(v); ok && k.sender.Includes("light userdata in messages") {
			return thread.Light(id), nil
		}
	}
	if !vm.IsNil(v) {
		return nil, errType
	}
	return nil, nil
}

func (k *copier) copyTable(table vm.Table, depth int) (thread.Table, error) {
	copied, seen := k.tables[table]
	switch {
	case seen && copied == nil:
		return nil, errors.New("Cycle detected in table")
	case seen:
		return copied.table, k.count(copied.fields)
	case depth > maxDepth:
		return nil, fmt.Errorf("cannot send tables nested more than %d deep", maxDepth)
	case k.tables == nil:
		k.tables = map[vm.Table]*copiedTable{}
	}

	k.tables[table] = nil
	before, fields := k.fields, make(thread.Table, 0, table.Len())
	for key, value := range table.All {
		var field thread.Field
		err := k.count(1)
		if err == nil {
			field.Key, err = k.copy(key, depth)
		}
		if err == nil {
			field.Value, err = k.copy(value, depth)
		}
		if err != nil {
			return nil, err
		}
		fields = append(fields, field)
	}
	k.tables[table] = &copiedTable{fields, k.fields - before}
	return fields, nil
}

func (k *copier) count(fields int) error {
	if k.fields += fields; k.fields > maxFields {
		return fmt.Errorf("cannot send a table of more than %d entries in all", maxFields)
	}
	return nil
}

// ToLua makes the value for a message in a Lua state.
func ToLua(r *bind.Registry, message thread.Value) vm.Value {
	switch message := message.(type) {
	case thread.Bool:
		return vm.Bool(message)
	case thread.Number:
		return vm.Number(message)
	case thread.String:
		return vm.String(message)
	case thread.Light:
		return r.Lua.LightUserdata(int(message))
	case thread.Table:
		table := r.Lua.NewTable(0, 0)
		for _, field := range message {
			// Only a damaged recording has a key that is nil or NaN.
			if key := ToLua(r, field.Key); !vm.IsNil(key) && vm.Same(key, key) {
				table.Set(key, ToLua(r, field.Value))
			}
		}
		return table.Value()
	case thread.Object:
		return r.Adopt(message.Shared.(bind.Shared))
	}
	return vm.Nil
}

// AllToLua is ToLua for a list.
func AllToLua(r *bind.Registry, messages []thread.Value) []vm.Value {
	values := make([]vm.Value, len(messages))
	for i, m := range messages {
		values[i] = ToLua(r, m)
	}
	return values
}

// Objects calls visit for each object in the messages.
func Objects(visit func(bind.Shared), messages ...thread.Value) {
	for _, m := range messages {
		switch m := m.(type) {
		case thread.Object:
			visit(m.Shared.(bind.Shared))
		case thread.Table:
			for _, field := range m {
				Objects(visit, field.Key, field.Value)
			}
		}
	}
}
