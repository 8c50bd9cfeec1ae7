package thread

// Value is what may cross between threads: nil, a Bool, Number, String, Light, Table or Object.
// It is never changed once made, so any number of threads may read it.
type Value interface{ isValue() }

// Bool is true or false.
type Bool bool

// Number is a Lua number.
type Number float64

// String is any bytes.
type String string

// Light is a light userdata: the address of some Data, or the identity of a touch.
type Light uint64

// Table is a copy of a table's contents, in the order in which they were found.
type Table []Field

// Field is one entry of a Table.
type Field struct{ Key, Value Value }

// Object is something that both sides refer to rather than copy. Only its maker knows what Shared is.
type Object struct{ Shared any }

func (Bool) isValue()   {}
func (Number) isValue() {}
func (String) isValue() {}
func (Light) isValue()  {}
func (Table) isValue()  {}
func (Object) isValue() {}
