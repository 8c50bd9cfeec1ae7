package machine

import (
	"math"
	"unsafe"

	"github.com/gamehost/gamehost/internal/lua/bytecode"
	"github.com/gamehost/gamehost/internal/lua/c/cdata"
	"github.com/gamehost/gamehost/internal/lua/c/cmem"
	"github.com/gamehost/gamehost/internal/lua/c/ctype"
	"github.com/gamehost/gamehost/internal/lua/value"
)

const (
	nilBits, falseBits, trueBits = value.NilBits, value.FalseBits, value.TrueBits
	leastTag                     = value.LeastTag
	// Every float from exactIntegers up is whole.
	exactIntegers = 1 << 52
	// toBits, added to a float, leaves its nearest integer in the low bits.
	toBits = 1<<52 + 1<<51

	// Below these no offset overflows, and a float turns into the same integer on every processor.
	maxCIndex, maxCNumber = 1 << 31, 1 << 63
)

// TypeNames are the results of the type function.
var TypeNames = func() (names [value.Kinds]Value) {
	for kind := range value.Kinds {
		names[kind] = value.Intern(kind.String()).Value()
	}
	return names
}()

var typeOfTag = func() (names [nilBits - leastTag + 1]Value) {
	for tag := range names {
		names[tag] = TypeNames[Value{Bits: nilBits - uint64(tag)}.Kind()]
	}
	return names
}()

// execute is the second tier. It runs compiled functions, and calls and returns between them, from the
// instruction after i until one needs Go, which it returns. Until it has done an instruction it changes nothing that step would read.
//
// It is one function, and calls none, because that lets Go keep its few variables in registers from
// one instruction to the next. A single call would make it store them at each, which in WebAssembly
// costs more than half as much again. Nothing checks a bound: the compiler has.
//
//nolint:gocritic,staticcheck // its chains of conditions are ordered by how often each holds
func (m *Machine) execute(f *Frame, i *instruction) (*Frame, *instruction) {
	var (
		r = unsafe.Pointer(slotAfter(unsafe.SliceData(m.Thread.Stack), int(f.Base)))

		// What the cases pass to the shared endings below.
		table         *value.Table
		key, from, to *Value
		fn            *Function
		count         int
		x, y          float64
		object        *cdata.Object
		cType         *ctype.Type
		scalar        ctype.Scalar
	)
next:
	i = i.skip(int32(instructionSize))
dispatch:
	switch i.op {
	case opStep, opNewTable, opNewCell, opClosure, opConcat:
		goto stop
	case opMove:
		*register(r, i.a) = *register(r, i.b)
		goto next
	case opLoadNumber:
		register(r, i.a).Bits = i.k.Bits
		goto next
	case opLoad:
		*register(r, i.a) = i.k
		goto next
	case opLoadNil:
		for offset := i.a; offset <= i.b; offset += uint16(slotSize) {
			*register(r, offset) = Value{Bits: nilBits}
		}
		goto next
	case opLoadBool:
		*register(r, i.a) = i.k
		i = i.skip(i.x)
		goto dispatch
	case opGetCell:
		*register(r, i.a) = *(*Value)(register(r, i.b).Ref)
		goto next
	case opSetCell:
		if to, from = (*Value)(register(r, i.a).Ref), register(r, i.b); cellOf(to).Epoch == m.Heap.Log.Epoch {
			goto store
		}
	case opGetUpvalue:
		*register(r, i.a) = *upvalue(f.Fn, i.b)
		goto next
	case opSetUpvalue:
		if to, from = upvalue(f.Fn, i.a), register(r, i.b); cellOf(to).Epoch == m.Heap.Log.Epoch {
			goto store
		}

	case opGetGlobal:
		if table = f.Fn.Env; table.Shape.ID == i.k.Bits {
			if v := table.Place(uint32(i.c)); v.Bits != nilBits {
				*register(r, i.a) = *v
				goto next
			}
		}
		goto getNamed
	case opGetField:
		if from = register(r, i.b); from.Bits != value.TableBits {
			goto getNamedOfOther
		}
		if table = tableOf(from); table.Shape.ID == i.k.Bits {
			if v := table.Place(uint32(i.c)); v.Bits != nilBits {
				*register(r, i.a) = *v
				goto next
			}
		}
		goto getNamed
	case opMethod:
		from = register(r, i.b)
		if *slotAfter(register(r, i.a), 1) = *from; from.Bits != value.TableBits {
			goto getNamedOfOther
		}
		table = tableOf(from)
		goto getNamed
	case opGetIndex:
		key = register(r, i.c)
		goto getKey
	case opGetKey:
		key = &i.k
		goto getKey

	case opSetGlobal:
		table, from = f.Fn.Env, register(r, i.b)
		goto setNamed
	case opSetGlobalK:
		table, from = f.Fn.Env, &i.skip(i.x).k
		goto setNamed
	case opSetField:
		if to, from = register(r, i.a), register(r, i.b); to.Bits == value.TableBits {
			table = tableOf(to)
			goto setNamed
		}
		goto setCField
	case opSetFieldK:
		if to, from = register(r, i.a), &i.skip(i.x).k; to.Bits == value.TableBits {
			table = tableOf(to)
			goto setNamed
		}
		goto setCField
	case opSetIndex:
		key, from = register(r, i.c), register(r, i.b)
		goto setKey
	case opSetIndexK:
		key, from = register(r, i.c), &i.skip(i.x).k
		goto setKey
	case opSetKey:
		key, from = &i.k, register(r, i.b)
		goto setKey
	case opSetKeyK:
		key, from = &i.k, &i.skip(i.x).k
		goto setKey

	case opAdd:
		if z := *float(r, i.b) + *float(r, i.c); z == z {
			*float(r, i.a) = z
			goto next
		}
		from, key, count = register(r, i.b), register(r, i.c), int(bytecode.Add-bytecode.Add)
		goto operator
	case opAddK:
		if z := *float(r, i.b) + *floatOf(&i.k); z == z {
			*float(r, i.a) = z
			goto next
		}
	case opSubtract:
		if z := *float(r, i.b) - *float(r, i.c); z == z {
			*float(r, i.a) = z
			goto next
		}
		from, key, count = register(r, i.b), register(r, i.c), int(bytecode.Subtract-bytecode.Add)
		goto operator
	case opSubtractK:
		if z := *float(r, i.b) - *floatOf(&i.k); z == z {
			*float(r, i.a) = z
			goto next
		}
		from, key, count = register(r, i.b), &i.k, int(bytecode.Subtract-bytecode.Add)
		goto operator
	case opKSubtract:
		if z := *floatOf(&i.k) - *float(r, i.b); z == z {
			*float(r, i.a) = z
			goto next
		}
	case opMultiply:
		if z := *float(r, i.b) * *float(r, i.c); z == z {
			*float(r, i.a) = z
			goto next
		}
		if i.x == 0 {
			from, key, count = register(r, i.b), register(r, i.c), int(bytecode.Multiply-bytecode.Add)
			goto operator
		}
	case opMultiplyK:
		if z := *float(r, i.b) * *floatOf(&i.k); z == z {
			*float(r, i.a) = z
			goto next
		}
		if from, key, count = register(r, i.b), &i.k, int(bytecode.Multiply-bytecode.Add); i.x == rewritten {
			from, key = key, from
		}
		goto operator
	case opDivide:
		if z := *float(r, i.b) / *float(r, i.c); z == z {
			*float(r, i.a) = z
			goto next
		}
		from, key, count = register(r, i.b), register(r, i.c), int(bytecode.Divide-bytecode.Add)
		goto operator
	case opDivideK:
		if z := *float(r, i.b) / *floatOf(&i.k); z == z {
			*float(r, i.a) = z
			goto next
		}
		from, key, count = register(r, i.b), &i.k, int(bytecode.Divide-bytecode.Add)
		goto operator
	case opKDivide:
		if z := *floatOf(&i.k) / *float(r, i.b); z == z {
			*float(r, i.a) = z
			goto next
		}
	case opModulo:
		x, y = *float(r, i.b), *float(r, i.c)
		goto modulo
	case opModuloK:
		x, y = *float(r, i.b), *floatOf(&i.k)
		goto modulo
	case opNegate:
		if z := -*float(r, i.b); z == z {
			*float(r, i.a) = z
			goto next
		}
		from, key, count = register(r, i.b), register(r, i.b), int(bytecode.Negate-bytecode.Add)
		goto operator
	case opNot:
		bits := uint64(trueBits)
		if register(r, i.b).Bits < falseBits {
			bits = falseBits
		}
		*register(r, i.a) = Value{Bits: bits}
		goto next
	case opLength:
		if v := register(r, i.b); v.Bits == value.TableBits {
			if list := tableOf(v); list.Prefix == list.Filled && (list.Prefix < list.Size || !list.Shape.HasOthers) {
				*float(r, i.a) = float64(list.Prefix)
				goto next
			}
		} else if v.Bits == value.StringBits {
			*float(r, i.a) = float64(len(stringOf(v).Text))
			goto next
		}

	case opJump:
		i = i.skip(i.x)
		goto dispatch
	case opLoop:
		if m.budget--; m.budget >= 0 {
			i = i.skip(i.x)
			goto dispatch
		}
	case opCount:
		if counter := (*uint32)(i.k.Ref); *counter < math.MaxUint32 {
			*counter++
		}
		goto next
	case opSample:
		if m.budget--; m.budget >= 0 {
			goto next
		}
	case opTest:
		if register(r, i.b).Bits < falseBits {
			i = i.skip(i.x)
			goto dispatch
		}
		i = i.skip(i.y)
		goto dispatch
	case opLess:
		if a, b := *float(r, i.b), *float(r, i.c); a < b {
			i = i.skip(i.x)
			goto dispatch
		} else if a >= b {
			i = i.skip(i.y)
			goto dispatch
		}
	case opLessK:
		if a, b := *float(r, i.b), *floatOf(&i.k); a < b {
			i = i.skip(i.x)
			goto dispatch
		} else if a >= b {
			i = i.skip(i.y)
			goto dispatch
		}
	case opKLess:
		if a, b := *floatOf(&i.k), *float(r, i.b); a < b {
			i = i.skip(i.x)
			goto dispatch
		} else if a >= b {
			i = i.skip(i.y)
			goto dispatch
		}
	case opEqualNumber:
		if *float(r, i.b) == *floatOf(&i.k) {
			i = i.skip(i.x)
			goto dispatch
		} else if register(r, i.b).Bits != value.CDataBits {
			i = i.skip(i.y)
			goto dispatch
		}
	case opEqualTag:
		if bits := register(r, i.b).Bits; bits == i.k.Bits {
			i = i.skip(i.x)
			goto dispatch
		} else if bits != value.CDataBits {
			i = i.skip(i.y)
			goto dispatch
		}
	case opEqualString:
		if from, to = register(r, i.b), &i.k; from.Bits == value.StringBits {
			goto equalStrings
		} else if from.Bits != value.CDataBits {
			i = i.skip(i.y)
			goto dispatch
		}
	case opEqual:
		from, to = register(r, i.b), register(r, i.c)
		if *floatOf(from) == *floatOf(to) {
			i = i.skip(i.x)
			goto dispatch
		} else if from.Bits != to.Bits || from.Bits < leastTag {
			if from.Bits != value.CDataBits && to.Bits != value.CDataBits {
				i = i.skip(i.y)
				goto dispatch
			}
		} else if from.Bits == value.StringBits {
			goto equalStrings
		} else if from.Ref == to.Ref {
			i = i.skip(i.x)
			goto dispatch
		} else if from.Bits == value.TableBits {
			if meta := tableOf(from).Meta; meta == nil || meta.Shape.Events&value.HasEq == 0 {
				i = i.skip(i.y)
				goto dispatch
			}
		}

	case opForPrepare:
		loop := register(r, i.a)
		n, limit, step := *floatOf(loop), *floatOf(slotAfter(loop, 1)), *floatOf(slotAfter(loop, 2))
		if step > 0 && n <= limit || step < 0 && n >= limit {
			*floatOf(slotAfter(loop, 3)) = n
			goto next
		} else if step > 0 && n > limit || step < 0 && n < limit {
			i = i.skip(i.x)
			goto dispatch
		}
	case opForLoop:
		if m.budget--; m.budget >= 0 {
			loop := register(r, i.a)
			n, limit := *floatOf(loop)+*floatOf(slotAfter(loop, 2)), *floatOf(slotAfter(loop, 1))
			if int64(slotAfter(loop, 2).Bits) >= 0 {
				if !(n <= limit) {
					goto next
				}
			} else if !(n >= limit) {
				goto next
			}
			*floatOf(loop), *floatOf(slotAfter(loop, 3)) = n, n
			i = i.skip(i.x)
			goto dispatch
		}
	case opIterate:
		goto iterate
	case opIterateLoop:
		if loop := register(r, i.a); slotAfter(loop, 3).Bits != nilBits {
			*slotAfter(loop, 2) = *slotAfter(loop, 3)
			i = i.skip(i.x)
			goto dispatch
		}
		goto next

	case opCall:
		to, count = register(r, i.a), int(i.b)
		goto call
	case opCallAll:
		to, count = register(r, i.a), m.Thread.Top-int(f.Base+i.y)
		goto call
	case opTailCall:
		if to, count = register(r, i.a), int(int16(i.b)); count < 0 {
			count = m.Thread.Top - int(f.Base+i.y)
		}
		goto tailCall
	case opReturnOne:
		if f.after == afterNothing && f.want == 1 && f.neighbour(-1).Fn.Proto.Compiled != nil {
			caller := f.neighbour(-1)
			*slotAfter((*Value)(r), int(f.results-f.Base)) = *register(r, i.a)
			m.Thread.Depth--
			f, r = caller, unsafe.Pointer(slotAfter((*Value)(r), int(caller.Base-f.Base)))
			i = (*instruction)(caller.Fn.Proto.Compiled).skip(caller.PC * int32(instructionSize))
			goto next
		}
		count = 1
		goto leave
	case opReturn:
		if count = int(int16(i.b)); count < 0 {
			count = m.Thread.Top - int(f.Base+i.y)
		}
		goto leave
	case opVararg:
		want := int(int16(i.c))
		if count = int(f.Varargs); want == bytecode.All {
			if want = count; int(f.Base+i.y)+want > m.Thread.slotRoom {
				break
			}
			m.Thread.Top = int(f.Base+i.y) + want
		}
		for n := range want {
			if n < count {
				*slotAfter(register(r, i.a), n) = *slotAfter((*Value)(r), n-count)
			} else {
				*slotAfter(register(r, i.a), n) = Value{Bits: nilBits}
			}
		}
		goto next
	}
stop:
	f.PC = int32((uintptr(unsafe.Pointer(i))-uintptr(f.Fn.Proto.Compiled))/uintptr(instructionSize)) - 1
	return f, i

equalStrings: // from and to
	if a, b := stringOf(from), stringOf(to); a == b {
		i = i.skip(i.x)
		goto dispatch
	} else if a.Interned && b.Interned || len(a.Text) != len(b.Text) {
		i = i.skip(i.y)
		goto dispatch
	} else if len(a.Text) <= value.ShortText {
		for n := len(a.Text) - 1; n >= 0; n-- {
			if byteAt(from, n) != byteAt(to, n) {
				i = i.skip(i.y)
				goto dispatch
			}
		}
		i = i.skip(i.x)
		goto dispatch
	}
	goto stop

modulo: // x % y. math.Floor would be a call on the oldest amd64.
	{
		q := x / y
		if q > 0 && q < exactIntegers {
			q = float64(int64(q))
		} else if q < 0 && q > -exactIntegers {
			if whole := float64(int64(q)); whole > q {
				q = whole - 1
			} else {
				q = whole
			}
		}
		if z := x - float64(q*y); z == z {
			*float(r, i.a) = z
			goto next
		}
		goto stop
	}

getNamedOfOther: // from, which is no table
	if from.Bits == value.CDataBits {
		goto getCField
	} else if from.Bits == value.UserdataBits {
		table = (*value.Userdata)(from.Ref).Meta
	} else if from.Bits == value.StringBits {
		table = m.TypeMeta[value.KindString]
	} else {
		goto stop
	}
	if table == nil || table.Shape.IndexAt == 0 {
		goto stop
	}
	if from = table.Place(table.Shape.IndexAt - 1); from.Bits != value.TableBits {
		goto stop
	}
	table = tableOf(from)
getNamed: // of table, and then of those that its __index leads to
	for links := 0; links < maxChain-1; links++ {
		if shape := table.Shape; shape.ID == i.k.Bits {
			if v := table.Place(uint32(i.c)); v.Bits != nilBits {
				*register(r, i.a) = *v
				goto next
			}
		} else if shape.ID == *i.second()>>16 {
			if place := uint32(uint16(*i.second())); place != 0 && table.Place(place-1).Bits != nilBits {
				*register(r, i.a) = *table.Place(place - 1)
				goto next
			}
		} else {
			var position uint32
			for probe := stringOf(&i.k).Hash; ; probe++ {
				slot := shape.Slot(probe)
				if position = slot.Place - 1; position >= uint32(len(shape.Keys)) || slot.Hash == stringOf(&i.k).Hash {
					break
				}
			}
			if position >= uint32(len(shape.Keys)) {
				if links == 0 {
					*i.second() = shape.ID << 16
				}
			} else if keyAt(shape, position).Ref != i.k.Ref {
				goto stop
			} else {
				if position < math.MaxUint16 {
					if links == 0 {
						*i.second() = i.k.Bits<<16 | uint64(i.c+1)
					}
					i.k.Bits, i.c = shape.ID, uint16(position)
				}
				if v := table.Place(position); v.Bits != nilBits {
					*register(r, i.a) = *v
					goto next
				}
			}
		}
		meta := table.Meta
		if meta == nil || meta.Shape.IndexAt == 0 {
			if register(r, i.b).Bits == value.CDataBits {
				break // a missing member is an error
			}
			goto gotNil
		}
		if to = meta.Place(meta.Shape.IndexAt - 1); to.Bits != value.TableBits {
			if register(r, i.b).Bits == value.CDataBits {
				break // and so is a nil from a function
			}
			m.owner.Ref, from, key = unsafe.Pointer(table), &m.owner, &i.k
			goto metamethod
		}
		table = tableOf(to)
	}
	goto stop

getKey: // key, of the register b
	if from = register(r, i.b); from.Bits != value.TableBits {
		goto getCElement
	}
	table, x = tableOf(from), 0
getKeyOf: // table, which x links of __index have led to
	if n := int64(*floatOf(key)); uint64(n-1) < uint64(table.Size) && float64(n) == *floatOf(key) {
		if v := table.Item(uint32(n - 1)); v.Bits != nilBits {
			*register(r, i.a) = *v
			goto next
		}
	} else if key.Bits == value.StringBits || table.Shape.HasOthers {
		goto findKey
	}
missedKey:
	if table.Meta != nil && table.Meta.Shape.IndexAt != 0 {
		if to = table.Meta.Place(table.Meta.Shape.IndexAt - 1); to.Bits == value.TableBits && x < maxChain-2 {
			table, x = tableOf(to), x+1
			goto getKeyOf
		}
		m.owner.Ref, from = unsafe.Pointer(table), &m.owner
		goto metamethod
	}
gotNil:
	*register(r, i.a) = Value{Bits: nilBits}
	goto next

findKey: // key, outside the list part of table
	{
		var hash uint32
		if key.Bits == value.StringBits {
			if hash = stringOf(key).Hash; hash == 0 {
				if len(stringOf(key).Text) > value.ShortText {
					goto stop
				}
				sum := uint64(value.HashFactor)
				for n := range len(stringOf(key).Text) {
					sum = (sum ^ uint64(byteAt(key, n))) * value.HashFactor
				}
				hash = value.FinishHash(sum)
				stringOf(key).Hash = hash
			}
		} else if key.Bits >= leastTag {
			hash = value.HashBits(key.Bits + uint64(uintptr(key.Ref)))
		} else if hash = value.HashBits(key.Bits); key.Bits == 1<<63 {
			goto stop // negative zero
		}
		var position uint32
		for probe := hash; ; probe++ {
			slot := table.Shape.Slot(probe)
			if position = slot.Place - 1; position >= uint32(len(table.Shape.Keys)) {
				if i.op <= opGetKey {
					goto missedKey
				}
				goto stop
			}
			if slot.Hash == hash {
				break
			}
		}
		if from, to = keyAt(table.Shape, position), table.Place(position); from.Bits != key.Bits {
			goto stop
		}
		if key.Bits >= leastTag && from.Ref != key.Ref {
			// An interned key is left to the table, which takes it in place of its own.
			if key.Bits != value.StringBits || stringOf(key).Interned || len(stringOf(key).Text) > value.ShortText || len(stringOf(key).Text) != len(stringOf(from).Text) {
				goto stop
			}
			for n := len(stringOf(key).Text) - 1; n >= 0; n-- {
				if byteAt(key, n) != byteAt(from, n) {
					goto stop
				}
			}
		}
		if i.op > opGetKey {
			if from = register(r, i.b); i.x != 0 {
				from = &i.skip(i.x).k
			}
			goto replace
		}
		if to.Bits == nilBits {
			goto missedKey
		}
		*register(r, i.a) = *to
		goto next
	}

setKey: // key, of the register a, to from
	if to = register(r, i.a); to.Bits != value.TableBits {
		goto setCElement
	}
	if table = tableOf(to); table.Epoch != m.Heap.Log.Epoch {
		goto stop
	}
	if n := int64(*floatOf(key)); uint64(n-1) < uint64(table.Size) && float64(n) == *floatOf(key) {
		item := uint32(n - 1)
		if to = table.Item(item); to.Bits == nilBits {
			if table.Meta != nil && table.Meta.Shape.NewIndexAt != 0 {
				goto stop
			}
			if from.Bits != nilBits {
				if table.Filled++; item == table.Prefix {
					table.Prefix++
				}
			}
		} else if from.Bits == nilBits {
			if table.Filled--; item < table.Prefix {
				table.Prefix = item
			}
		}
		goto store
	}
	x = 0 // or else Go would keep x from one instruction to the next, for missedKey
	goto findKey

setNamed: // of table, to from
	if table.Epoch != m.Heap.Log.Epoch {
		goto stop
	}
	if shape := table.Shape; shape.ID == i.k.Bits {
		to = table.Place(uint32(i.c))
	} else if unsafe.Pointer(shape.NextName) == i.k.Ref {
		position := uint32(len(shape.Keys))
		if position == table.Room || table.Removed != 0 || from.Bits == nilBits || table.Meta != nil && table.Meta.Shape.NewIndexAt != 0 {
			goto stop
		}
		table.Shape, to = shape.Next, table.Place(position)
		goto store
	} else {
		for probe := stringOf(&i.k).Hash; ; probe++ {
			slot := shape.Slot(probe)
			position := slot.Place - 1
			if position >= uint32(len(shape.Keys)) {
				goto stop
			}
			if slot.Hash == stringOf(&i.k).Hash {
				if keyAt(shape, position).Ref != i.k.Ref {
					goto stop
				}
				if position <= math.MaxUint16 {
					i.k.Bits, i.c = shape.ID, uint16(position)
				}
				to = table.Place(position)
				break
			}
		}
	}
replace: // to, a place of table outside its list part, with from
	if to.Bits < leastTag && from.Bits < leastTag {
		to.Bits = from.Bits
		goto next
	}
	if to.Bits == nilBits {
		if table.Meta != nil && table.Meta.Shape.NewIndexAt != 0 {
			goto stop
		}
		if from.Bits != nilBits {
			table.Removed--
			table.Shape.First = 0
		}
	} else if from.Bits == nilBits {
		if int(table.Removed)+1 == len(table.Shape.Keys) {
			goto stop
		}
		table.Removed++
	}
store: // from in to, which is in the heap. Every store of the executor ends here, but that of a number over another.
	if from.Bits >= leastTag {
		*to = *from
	} else if to.Bits = from.Bits; to.Ref != nil {
		to.Ref = nil
	}
	goto next

iterate:
	if m.budget--; m.budget < 0 {
		goto stop
	}
	to = register(r, i.a)
	from, key = slotAfter(to, 1), slotAfter(to, 2)
	if to.Bits == value.FunctionBits {
		fn = (*Function)(to.Ref)
		if fn.Native == nil {
			*slotAfter(to, 3), *slotAfter(to, 4), *slotAfter(to, 5) = *to, *from, *key
			to, count = slotAfter(to, 3), 2
			goto call
		}
		if from.Bits != value.TableBits || i.c > 2 {
			goto stop
		}
		if table = tableOf(from); fn.Intrinsic == NextItem {
			n := int64(*floatOf(key))
			if x = float64(n + 1); x != *floatOf(key)+1 || n < 0 {
				goto stop
			}
			if n >= int64(table.Size) {
				if table.Shape.HasOthers {
					goto stop
				}
			} else if from = table.Item(uint32(n)); from.Bits != nilBits {
				goto nextItem
			}
			goto endLoop
		}
		if fn.Intrinsic != Next {
			goto stop
		}
		to.Bits = value.CounterBits | uint64(len(table.Shape.Keys)-int(table.Removed))
	} else if to.Bits>>32 != value.CounterBits>>32 {
		goto stop
	}
	table = tableOf(from)
	{
		item, position, shape := uint32(0), uint32(0), table.Shape
		if n := int64(*floatOf(key)); uint64(n-1) < uint64(table.Size) && float64(n) == *floatOf(key) {
			item = uint32(n)
		} else if key.Bits == nilBits {
			if shape.HasOthers {
				goto stop // the key 0 would come first
			}
		} else if item, position = table.Size, uint32(table.Cursor); position == 0 || *keyAt(shape, position-1) != *key {
			goto stop
		}
		for ; item < table.Size; item++ {
			if from = table.Item(item); from.Bits != nilBits {
				x = float64(item + 1)
				goto nextItem
			}
		}
		if position < uint32(shape.First) {
			position = uint32(shape.First)
		}
		for ; position < uint32(len(shape.Keys)); position++ {
			if v, found := table.Place(position), keyAt(shape, position); v.Bits != nilBits && found.Bits != 0 {
				if table.Cursor == 0 && table.Epoch != m.Heap.Log.Epoch {
					goto stop
				}
				if table.Cursor = int32(position + 1); uint32(to.Bits) == 0 {
					break
				}
				to.Bits--
				*key, *slotAfter(to, 3), *slotAfter(to, 4) = *found, *found, *v
				goto repeat
			}
		}
	}
endLoop:
	i = i.skip(int32(instructionSize))
	goto next
nextItem: // x and from, in the loop whose registers start at to
	*floatOf(key), *floatOf(slotAfter(to, 3)), *slotAfter(to, 4) = x, x, *from
repeat:
	i = i.skip(int32(instructionSize))
	i = i.skip(i.x)
	goto dispatch

tailCall: // to, with count arguments
	if to.Bits != value.FunctionBits {
		goto callC
	}
	if fn = (*Function)(to.Ref); fn.Proto.Callable == nil {
		goto intrinsic
	}
	{
		base := f.Base
		if f.Varargs > 0 {
			base -= f.Varargs + f.Fn.Proto.Params
		}
		if m.budget--; m.budget < 0 || int(base+fn.Proto.FrameSize)+count > m.Thread.slotRoom {
			goto stop
		}
		f.Base, r = base, unsafe.Pointer(slotAfter((*Value)(r), int(base-f.Base)))
		for n := range count {
			*slotAfter((*Value)(r), n) = *slotAfter(to, n+1)
		}
		goto entered
	}

operator: // the metamethod with the index count, for the operands from and key
	if from.Bits == value.TableBits {
		table = tableOf(from).Meta
	} else if from.Bits < leastTag && key.Bits == value.TableBits && m.TypeMeta[value.KindNumber] == nil {
		table = tableOf(key).Meta
	} else if from.Bits != value.CDataBits || cdataOf(from).Block == cdata.TypeMark {
		goto stop
	} else if cType = cdataOf(from).Type; cType.Kind == ctype.Struct && cType.Record.Quick != nil {
		table = (*cStruct)(cType.Record.Quick).meta
	} else if cType.Kind == ctype.Reference && cType.Elem.Kind == ctype.Struct && cType.Elem.Record.Quick != nil {
		table = (*cStruct)(cType.Elem.Record.Quick).meta
	} else {
		goto stop
	}
	if table == nil || table.Shape.ID != m.operators[count&7].shape {
		goto stop
	}
	to = table.Place(m.operators[count&7].position)
metamethod: // to, of from and key, for the register a
	if to.Bits != value.FunctionBits {
		goto stop
	}
	if fn = (*Function)(to.Ref); fn.Proto.Callable == nil {
		goto stop
	}
	{
		base := f.Base + f.Fn.Proto.FrameSize + 1
		if int(base+fn.Proto.FrameSize)+2 > m.Thread.slotRoom || m.Thread.Depth >= m.Thread.frameRoom {
			goto stop
		}
		m.Thread.Depth++
		f.PC = int32((uintptr(unsafe.Pointer(i)) - uintptr(f.Fn.Proto.Compiled)) / uintptr(instructionSize))
		r = unsafe.Pointer(slotAfter((*Value)(r), int(base-f.Base)))
		f = f.neighbour(1)
		f.Base, f.results, f.want, f.after = base, f.neighbour(-1).Base+int32(i.a)/int32(slotSize), 1, afterNothing
		*(*Value)(r), *slotAfter((*Value)(r), 1), count = *from, *key, 2
		if i.op <= opMethod {
			slotAfter((*Value)(r), 1).Bits = value.StringBits // in place of the ID of a shape
		}
		goto entered
	}

callTable: // to, with count arguments
	if table = tableOf(to).Meta; table == nil || table.Shape.ID != m.operators[callOperator].shape {
		goto stop
	}
	if from = table.Place(m.operators[callOperator].position); from.Bits != value.FunctionBits {
		goto stop
	}
	if fn = (*Function)(from.Ref); fn.Proto.Callable == nil || m.budget <= 0 ||
		int(f.Base+i.y+fn.Proto.FrameSize)+count >= m.Thread.slotRoom || m.Thread.Depth >= m.Thread.frameRoom {
		goto stop // and not after the arguments have moved
	}
	for n := count; n >= 0; n-- {
		*slotAfter(to, n+1) = *slotAfter(to, n)
	}
	*to = *from
	count++
call: // to, with count arguments
	if to.Bits != value.FunctionBits {
		if to.Bits == value.TableBits {
			goto callTable
		}
		goto callC
	}
	if fn = (*Function)(to.Ref); fn.Proto.Callable == nil {
		goto intrinsic
	}
	{
		base := f.Base + i.y
		if m.budget--; m.budget < 0 || int(base+fn.Proto.FrameSize)+count > m.Thread.slotRoom || m.Thread.Depth >= m.Thread.frameRoom {
			goto stop
		}
		m.Thread.Depth++
		f.PC, f = i.x, f.neighbour(1)
		f.Base, f.results, f.want, f.after = base, base-1, int32(int16(i.c)), afterNothing
		r = unsafe.Pointer(slotAfter(to, 1))
	}
entered: // fn, in f, with count arguments at r
	f.Fn, f.Varargs = fn, 0
	i = (*instruction)(fn.Proto.Compiled)
	if params := int(fn.Proto.Params); count < params {
		for ; count < params; count++ {
			*slotAfter((*Value)(r), count) = Value{Bits: nilBits}
		}
	} else if count > params && fn.Proto.Variadic {
		for n := range params {
			*slotAfter((*Value)(r), count+n) = *slotAfter((*Value)(r), n)
		}
		f.Base, f.Varargs, r = f.Base+int32(count), int32(count-params), unsafe.Pointer(slotAfter((*Value)(r), count))
	}
	goto next

leave: // with count results from the register a on
	if from = register(r, i.a); f.after != afterNothing {
		if f.after != afterThen {
			goto stop
		}
		pcall := f.neighbour(-1)
		if pcall.Fn.Intrinsic != Pcall || pcall.after != afterNothing || f.neighbour(-2).Fn.Proto.Compiled == nil {
			goto stop
		}
		from, count = slotAfter(from, -1), count+1 // what was there belongs to the frame that is ending
		*from = Value{Bits: trueBits}
		m.Thread.Depth--
		f, r = pcall, unsafe.Pointer(slotAfter((*Value)(r), int(pcall.Base-f.Base)))
	} else if f.neighbour(-1).Fn.Proto.Compiled == nil {
		goto stop
	}
	{
		want := int(f.want)
		if want == bytecode.All {
			want, m.Thread.Top = count, int(f.results)+count
		}
		to = slotAfter((*Value)(r), int(f.results-f.Base))
		for n := range want {
			if n < count {
				*slotAfter(to, n) = *slotAfter(from, n)
			} else {
				*slotAfter(to, n) = Value{Bits: nilBits}
			}
		}
		m.Thread.Depth--
		f, r = f.neighbour(-1), unsafe.Pointer(slotAfter((*Value)(r), int(f.neighbour(-1).Base-f.Base)))
		i = (*instruction)(f.Fn.Proto.Compiled).skip(f.PC * int32(instructionSize))
		goto next
	}

intrinsic: // fn, in the register to, with count arguments
	if fn.Intrinsic == 0 || count == 0 || m.Thread.Depth >= m.Thread.frameRoom {
		goto stop
	}
	from = slotAfter(to, 1)
	x = *floatOf(from)
	switch fn.Intrinsic {
	case Pcall:
		if from.Bits != value.FunctionBits || (*Function)(from.Ref).Proto.Callable == nil {
			goto stop
		}
		base := f.Base + i.y
		if int(base+(*Function)(from.Ref).Proto.FrameSize)+count > m.Thread.slotRoom || m.Thread.Depth+1 >= m.Thread.frameRoom {
			goto stop
		}
		m.Thread.Depth += 2
		f.PC, f = i.x, f.neighbour(1)
		f.Fn, f.PC, f.Base, f.Varargs, f.results, f.want, f.after = fn, protecting, base, 0, base-1, int32(int16(i.c)), afterNothing
		f = f.neighbour(1)
		f.Base, f.results, f.want, f.after = base+1, base, bytecode.All, afterThen
		fn, r, count = (*Function)(from.Ref), unsafe.Pointer(slotAfter(from, 1)), count-1
		goto entered
	case Abs:
		x = math.Abs(x)
		goto returnNumber
	case Sqrt:
		x = math.Sqrt(x)
		goto returnNumber
	case Floor:
		if x > 0 && x < exactIntegers {
			x = float64(int64(x))
		} else if x < 0 && x > -exactIntegers {
			if whole := float64(int64(x)); whole > x {
				x = whole - 1
			} else {
				x = whole
			}
		}
		goto returnNumber
	case Ceil:
		if x > 0 && x < exactIntegers {
			if whole := float64(int64(x)); whole < x {
				x = whole + 1
			} else {
				x = whole
			}
		} else if x < 0 && x > -exactIntegers {
			x = -float64(int64(-x))
		}
		goto returnNumber
	case Min:
		if count == 2 {
			if y = *floatOf(slotAfter(to, 2)); x >= y {
				x = y
			} else if y != y {
				goto stop
			}
			goto returnNumber
		}
	case Max:
		if count == 2 {
			if y = *floatOf(slotAfter(to, 2)); x <= y {
				x = y
			} else if y != y {
				goto stop
			}
			goto returnNumber
		}
	case BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight:
		if count != 2 {
			goto stop
		}
		if x, y = x+toBits, *floatOf(slotAfter(to, 2))+toBits; x == x && y == y {
			a, b := uint32(math.Float64bits(x)), uint32(math.Float64bits(y))
			switch fn.Intrinsic {
			case BitAnd:
				a &= b
			case BitOr:
				a |= b
			case BitXor:
				a ^= b
			case ShiftLeft:
				a <<= b % 32
			default:
				a >>= b % 32
			}
			x = float64(int32(a))
			goto returnNumber
		}
	case Byte:
		if count == 2 && from.Bits == value.StringBits {
			if text, at := stringOf(from).Text, *floatOf(slotAfter(to, 2)); at >= 1 && at <= float64(len(text)) {
				x = float64(text[int(at)-1])
				goto returnNumber
			}
		}
	case Type:
		if from.Bits < leastTag {
			*to = TypeNames[value.KindNumber]
		} else {
			*to = typeOfTag[nilBits-from.Bits]
		}
		count = 1
		goto returned
	case Pairs:
		if from.Bits == value.TableBits && i.c == 3 {
			*to, *slotAfter(to, 2) = Value{Bits: value.FunctionBits, Ref: unsafe.Pointer(m.NextFunction)}, Value{Bits: nilBits}
			goto next
		}
	case Ipairs:
		if from.Bits == value.TableBits && i.c == 3 {
			*to, slotAfter(to, 2).Bits = Value{Bits: value.FunctionBits, Ref: unsafe.Pointer(m.NextItemFunction)}, 0
			goto next
		}
	case Assert:
		if from.Bits < falseBits {
			for n := range count {
				*slotAfter(to, n) = *slotAfter(from, n)
			}
			goto returned
		}
	case Select:
		if x >= 1 && x < float64(count) {
			skipped := int(x)
			count -= skipped
			for n := range count {
				*slotAfter(to, n) = *slotAfter(from, skipped+n)
			}
			goto returned
		} else if from.Bits == value.StringBits && stringOf(from).Text == "#" {
			x = float64(count - 1)
			goto returnNumber
		}
	case SetMetatable:
		if meta := slotAfter(to, 2); count == 2 && from.Bits == value.TableBits && meta.Bits == value.TableBits {
			if tableOf(from).Meta == nil && tableOf(from).Epoch == m.Heap.Log.Epoch && tableOf(meta).Shape.Events&value.HasMode == 0 {
				tableOf(from).Meta, *to, count = tableOf(meta), *from, 1
				goto returned
			}
		}
	case GetMetatable:
		if from.Bits == value.TableBits {
			if meta := tableOf(from).Meta; meta != nil && meta.Shape.Events&value.HasMetatable == 0 {
				*to, count = Value{Bits: value.TableBits, Ref: unsafe.Pointer(meta)}, 1
				goto returned
			}
		}
	case CNew, CIsType:
		goto cIntrinsic
	case Insert:
		if count == 2 && from.Bits == value.TableBits && i.c == 0 && tableOf(from).Epoch == m.Heap.Log.Epoch {
			if table, from = tableOf(from), slotAfter(to, 2); table.Prefix == table.Filled && table.Prefix < table.Size && from.Bits != nilBits {
				to = table.Item(table.Prefix)
				table.Prefix++
				table.Filled++
				goto store
			}
		}
	}
	goto stop
returnNumber: // x, unless it is NaN, which a wrong argument would give
	if x != x {
		goto stop
	}
	*floatOf(to), count = x, 1
returned: // count values, from to on
	if want := int(int16(i.c)); want == bytecode.All {
		m.Thread.Top = int(f.Base+i.y) - 1 + count
	} else {
		for ; count < want; count++ {
			*slotAfter(to, count) = Value{Bits: nilBits}
		}
	}
	goto next

getCField: // of from, which is C data
	if object = cdataOf(from); i.k.Bits>>scalarBits == object.Type.Serial {
		count, scalar = int(i.c), ctype.Scalar(i.k.Bits%(1<<scalarBits))
		goto loadC
	}
	to = nil
findCField: // of object: to read if to is nil, and otherwise to store from
	{
		owner := object.Type
		if owner.Kind == ctype.Pointer || owner.Kind == ctype.Reference {
			owner = owner.Elem
		}
		if owner.Kind != ctype.Struct || owner.Record.Quick == nil {
			goto stop
		}
		s := (*cStruct)(owner.Record.Quick)
		if to != nil || *i.second() != object.Type.Serial<<16 {
			for _, member := range s.members {
				if unsafe.Pointer(member.name) != i.k.Ref {
					continue
				}
				field := member.field
				if field == nil || field.Offset >= math.MaxUint16 || to != nil && (owner.Qualifier|field.Type.Qualifier)&ctype.Const != 0 {
					goto stop
				}
				if count, scalar = field.Offset, field.Type.Scalar; scalar == ctype.NoScalar {
					if cType = field.Type; to != nil {
						goto stop
					}
					goto referC
				}
				if i.k.Bits, i.c = object.Type.Serial<<scalarBits|uint64(scalar), uint16(count); to == nil {
					goto loadC
				}
				goto storeC
			}
			if to != nil || s.members == nil {
				goto stop
			}
			*i.second() = object.Type.Serial << 16
		}
		if s.meta == nil || s.meta.Shape.IndexAt == 0 {
			goto stop
		}
		if to = s.meta.Place(s.meta.Shape.IndexAt - 1); to.Bits != value.TableBits {
			from, key = register(r, i.b), &i.k
			goto metamethod
		}
		table = tableOf(to)
		goto getNamed
	}

setCField: // of to, which is no table, to from
	if to.Bits != value.CDataBits {
		goto stop
	}
	if object = cdataOf(to); i.k.Bits>>scalarBits != object.Type.Serial {
		goto findCField
	}
	count, scalar = int(i.c), ctype.Scalar(i.k.Bits%(1<<scalarBits))
	goto storeC

getCElement: // key, of from, which is no table
	if from.Bits != value.CDataBits {
		goto stop
	}
	object = cdataOf(from)
	if count = int(*floatOf(key)); float64(count) != *floatOf(key) {
		goto stop
	} else if object.Type.ItemScalar == ctype.U8 {
		goto loadByte
	} else if cType = object.Type.Item; cType == nil || uint(count+maxCIndex) >= 2*maxCIndex {
		goto stop
	}
	if count, scalar = count*cType.Size, cType.Scalar; scalar == ctype.NoScalar {
		goto referToElement
	}
loadC: // a scalar, count bytes after object
	if scalar == ctype.U8 {
		goto loadByte
	}
	{
		block, offset := object.Block, object.Offset+int64(count)
		if block == nil || uint64(offset) >= uint64(len(block.Bytes)) {
			goto stop
		}
		at, room := unsafe.Add(unsafe.Pointer(unsafe.SliceData(block.Bytes)), offset), int64(len(block.Bytes))-offset
		if scalar == ctype.F64 && room >= 8 {
			x = *(*float64)(at)
		} else if scalar == ctype.F32 && room >= 4 {
			x = float64(*(*float32)(at))
		} else if scalar == ctype.I32 && room >= 4 {
			x = float64(*(*int32)(at))
		} else if scalar == ctype.U32 && room >= 4 {
			x = float64(*(*uint32)(at))
		} else if scalar == ctype.I16 && room >= 2 {
			x = float64(*(*int16)(at))
		} else if scalar == ctype.U16 && room >= 2 {
			x = float64(*(*uint16)(at))
		} else if scalar == ctype.I8 {
			x = float64(*(*int8)(at))
		} else {
			goto stop
		}
		if x != x {
			goto stop
		}
		*float(r, i.a) = x
		goto next
	}
loadByte: // count bytes after object
	if block, offset := object.Block, object.Offset+int64(count); block != nil && uint64(offset) < uint64(len(block.Bytes)) {
		*float(r, i.a) = byteValues[block.Bytes[offset]]
		goto next
	}
	goto stop

referToElement: // a cType, count bytes after object
	if i.op == opGetIndex && i.x == transient {
		// Nothing but this frame has seen the last one, if execute has not returned since.
		if last, turn := (*cdata.Object)(i.k.Ref), m.runs+uint64(m.Thread.Depth); i.k.Bits == turn && last.Block == object.Block && last.Type == cType.Ref {
			last.Offset = object.Offset + int64(count)
			*register(r, i.a) = Value{Bits: value.CDataBits, Ref: i.k.Ref}
			goto next
		}
	}
referC: // to the cType, count bytes after object
	if cType.Ref == nil || cType.Size == ctype.Unknown || m.references == 0 || object.Block == nil || len(object.Block.Bytes) == 0 {
		goto stop
	}
	{
		m.references--
		reference := (*cdata.Object)(unsafe.Add(unsafe.Pointer(m.spareReferences), m.references*int(unsafe.Sizeof(*object))))
		reference.Type, reference.Block, reference.Offset = cType.Ref, object.Block, object.Offset+int64(count)
		if *register(r, i.a) = (Value{Bits: value.CDataBits, Ref: unsafe.Pointer(reference)}); i.op == opGetIndex {
			i.k = Value{Bits: m.runs + uint64(m.Thread.Depth), Ref: unsafe.Pointer(reference)}
		}
		goto next
	}

setCElement: // key, of to, which is no table, to from
	if to.Bits != value.CDataBits {
		goto stop
	}
	object = cdataOf(to)
	if cType, count = object.Type.Item, int(*floatOf(key)); cType == nil || float64(count) != *floatOf(key) || cType.Qualifier != 0 {
		goto stop
	} else if scalar = cType.Scalar; scalar == ctype.U8 {
		goto storeByte
	} else if scalar == ctype.NoScalar || uint(count+maxCIndex) >= 2*maxCIndex {
		goto stop
	}
	count *= cType.Size
storeC: // from as a scalar, count bytes after object
	if scalar <= ctype.U8 {
		goto storeByte
	}
	{
		block, offset := object.Block, object.Offset+int64(count)
		if x = *floatOf(from); block == nil || uint64(offset) >= uint64(len(block.Bytes)) || !(math.Abs(x) < maxCNumber) {
			goto stop
		}
		at, room := unsafe.Add(unsafe.Pointer(unsafe.SliceData(block.Bytes)), offset), int64(len(block.Bytes))-offset
		if block.Epoch != m.Heap.Log.Epoch {
			ledger, page := block.Ledger, uint64(offset)/cmem.PageSize
			if ledger == nil || page >= uint64(len(ledger.Pages)) || ledger.Pages[page].Epoch != m.Heap.Log.Epoch {
				goto stop
			} else if inPage := cmem.PageSize - offset&(cmem.PageSize-1); inPage < room {
				room = inPage
			}
		}
		if scalar == ctype.F64 && room >= 8 {
			*(*float64)(at) = x
		} else if scalar == ctype.F32 && room >= 4 {
			*(*float32)(at) = float32(x)
		} else if scalar <= ctype.U16 && room >= 2 {
			*(*uint16)(at) = uint16(int64(x))
		} else if scalar <= ctype.U32 && room >= 4 {
			*(*uint32)(at) = uint32(int64(x))
		} else {
			goto stop
		}
		goto next
	}
storeByte: // from, count bytes after object
	{
		block, offset := object.Block, object.Offset+int64(count)
		if x = *floatOf(from); block == nil || uint64(offset) >= uint64(len(block.Bytes)) || !(x < maxCNumber) {
			goto stop // every processor makes a zero byte of what is too negative
		}
		if block.Epoch != m.Heap.Log.Epoch {
			ledger, page := block.Ledger, uint64(offset)/cmem.PageSize
			if ledger == nil || page >= uint64(len(ledger.Pages)) || ledger.Pages[page].Epoch != m.Heap.Log.Epoch {
				goto stop
			}
		}
		block.Bytes[offset] = uint8(int64(x))
		goto next
	}

callC: // to, which is no function, with count arguments
	if to.Bits != value.CDataBits || cdataOf(to).Block != cdata.TypeMark || m.Thread.Depth >= m.Thread.frameRoom {
		goto stop
	}
	cType, from, fn = cdataOf(to).Type, slotAfter(to, 1), nil
	goto construct

cIntrinsic: // fn, in the register to, whose count arguments start with a type in from
	if from.Bits == value.CDataBits {
		cType = cdataOf(from).Type
	} else if from.Bits != value.StringBits {
		goto stop
	} else if known := &m.cNames[stringOf(from).Hash%cNames]; known.name == stringOf(from) {
		cType = known.t
	} else {
		goto stop
	}
	if from, count = slotAfter(from, 1), count-1; fn.Intrinsic == CIsType {
		if count == 0 || from.Bits == value.CDataBits && cdataOf(from).Type != cType {
			goto stop
		}
		if *to, count = (Value{Bits: falseBits}), 1; from.Bits == value.CDataBits {
			to.Bits = trueBits
		}
		goto returned
	}
construct: // a cType of the count values at from, into to. fn is nil unless it is ffi.new.
	if cType.Kind != ctype.Struct || cType.Plain != cType || cType.Record.Quick == nil {
		goto stop
	}
	{
		s := (*cStruct)(cType.Record.Quick)
		last, fields := uint(s.spares-1), s.fields
		if last >= spareStructs || count > len(fields) ||
			s.meta != nil && s.meta.Shape.ID != s.withoutNew && (fn == nil || s.meta.Shape.ID != s.withoutGC) {
			goto stop
		}
		for n := range count {
			if x = *floatOf(slotAfter(from, n)); !(x > -maxCNumber && x < maxCNumber) {
				goto stop
			}
		}
		object, s.spare[last], s.spares = s.spare[last], nil, int(last)
		object.Block.Epoch = m.Heap.Log.Epoch
		for n := 0; n < count && n < len(fields); n++ {
			at := unsafe.Add(unsafe.Pointer(unsafe.SliceData(object.Block.Bytes)), fields[n].Offset)
			if x, cType = *floatOf(slotAfter(from, n)), fields[n].Type; cType.Scalar == ctype.F64 {
				*(*float64)(at) = x
			} else if cType.Scalar == ctype.F32 {
				*(*float32)(at) = float32(x)
			} else if cType.Size == 4 {
				*(*uint32)(at) = uint32(int64(x))
			} else if cType.Size == 2 {
				*(*uint16)(at) = uint16(int64(x))
			} else {
				*(*uint8)(at) = uint8(int64(x))
			}
		}
		*to, count = Value{Bits: value.CDataBits, Ref: unsafe.Pointer(object)}, 1
		goto returned
	}
}
