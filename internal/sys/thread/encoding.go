package thread

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
)

// The byte that leads each encoded value. Recordings store them.
const (
	tagNil = iota
	tagFalse
	tagTrue
	tagNumber // 64 bits, little-endian
	tagString // a length and the bytes
	tagTable  // a count, and that many keys and values
	tagObject // the value that describes it
	tagLight  // a varint
)

// maxEncodedDepth is well above the nesting of any message with its objects' descriptions.
const maxEncodedDepth = 10_000

// ErrEncoding is bytes that Encode did not write.
var ErrEncoding = errors.New("a thread's message in the recording is damaged")

// Encode appends v. For each object it writes the value that describe gives.
func Encode(b []byte, v Value, describe func(Object) Value) []byte {
	switch v := v.(type) {
	case Bool:
		if v {
			return append(b, tagTrue)
		}
		return append(b, tagFalse)
	case Number:
		return binary.LittleEndian.AppendUint64(append(b, tagNumber), math.Float64bits(float64(v)))
	case String:
		return append(binary.AppendUvarint(append(b, tagString), uint64(len(v))), v...)
	case Light:
		return binary.AppendUvarint(append(b, tagLight), uint64(v))
	case Table:
		b = binary.AppendUvarint(append(b, tagTable), uint64(len(v)))
		for _, field := range v {
			b = Encode(Encode(b, field.Key, describe), field.Value, describe)
		}
		return b
	case Object:
		return Encode(append(b, tagObject), describe(v), describe)
	}
	return append(b, tagNil)
}

// Decode is the reverse of Encode. It asks remake for the value that stands for each description,
// the innermost first.
func Decode(encoded string, remake func(description Value) (Value, error)) (Value, error) {
	d := decoder{rest: encoded, remake: remake}
	v := d.value(0)
	if d.err == nil && d.rest != "" {
		return nil, ErrEncoding
	}
	return v, d.err
}

type decoder struct {
	rest   string
	remake func(Value) (Value, error)
	err    error
}

func (d *decoder) take(n uint64) (taken string) {
	if n > uint64(len(d.rest)) {
		d.err = cmp.Or(d.err, ErrEncoding)
		return ""
	}
	taken, d.rest = d.rest[:n], d.rest[n:]
	return taken
}

func (d *decoder) count() uint64 {
	n, size := binary.Uvarint([]byte(d.rest[:min(len(d.rest), binary.MaxVarintLen64)]))
	if size <= 0 {
		d.err = cmp.Or(d.err, ErrEncoding)
		return 0
	}
	d.rest = d.rest[size:]
	return n
}

func (d *decoder) value(depth int) (v Value) {
	tag := d.take(1)
	if d.err != nil {
		return nil
	}
	switch tag := tag[0]; {
	case tag == tagNil:
	case tag == tagFalse || tag == tagTrue:
		return Bool(tag == tagTrue)
	case tag == tagNumber:
		var bits [8]byte
		copy(bits[:], d.take(8))
		return Number(math.Float64frombits(binary.LittleEndian.Uint64(bits[:])))
	case tag == tagString:
		return String(d.take(d.count()))
	case tag == tagLight:
		return Light(d.count())
	case tag == tagTable && depth < maxEncodedDepth:
		table := Table{}
		for n := d.count(); n > 0 && d.err == nil; n-- {
			table = append(table, Field{d.value(depth + 1), d.value(depth + 1)})
		}
		return table
	case tag == tagObject && depth < maxEncodedDepth:
		if description := d.value(depth + 1); d.err == nil {
			v, d.err = d.remake(description)
		}
	default:
		d.err = ErrEncoding
	}
	return v
}
