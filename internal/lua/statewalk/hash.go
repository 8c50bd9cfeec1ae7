package statewalk

import (
	"crypto/sha256"
	"encoding/binary"
	"math"

	"github.com/gamehost/gamehost/internal/lua/value"
	"github.com/gamehost/gamehost/internal/lua/vm"
)

// hashChunk is how many bytes are gathered for each call into the hash function.
const hashChunk = 16 << 10

// Hash sums up the state. Equal states give equal hashes on every machine and in every release,
// since recordings store it. It leaves out code, so that an edit which changes no value changes no hash.
func (v *Walk) Hash() uint64 { return v.hash(false) }

// SortedHash is a Hash that does not depend on the order in which a table got its named fields.
func (v *Walk) SortedHash() uint64 { return v.hash(true) }

func (v *Walk) hash(sorted bool) uint64 {
	sum := sha256.New()
	buffer := make([]byte, 0, 2*hashChunk)
	v.walk(sorted, func(f fact) {
		buffer = append(binary.LittleEndian.AppendUint32(buffer, uint32(f.owner)), byte(f.role))
		buffer = appendFactValue(appendFactValue(buffer, f.key, 0), f.value, f.id)
		if len(buffer) >= hashChunk {
			sum.Write(buffer)
			buffer = buffer[:0]
		}
	})
	sum.Write(buffer)
	return binary.BigEndian.Uint64(sum.Sum(nil))
}

func appendFactValue(b []byte, v vm.Value, id int) []byte {
	switch v.Raw().Kind() {
	case value.KindNumber:
		return binary.LittleEndian.AppendUint64(append(b, 'n'), numberBits(v.Raw().Float()))
	case value.KindString:
		text, _ := vm.AsString(v)
		return append(binary.AppendUvarint(append(b, 's'), uint64(len(text))), text...)
	case value.KindBoolean:
		if vm.Truthy(v) {
			return append(b, '1')
		}
		return append(b, '0')
	}
	if light, ok := v.Raw().AsLight(); ok {
		id = light
	}
	return binary.LittleEndian.AppendUint32(append(b, 'o', byte(v.Raw().Kind())), uint32(id))
}

// numberBits gives all NaNs one pattern, since processors disagree on theirs.
func numberBits(n float64) uint64 {
	if math.IsNaN(n) {
		return math.MaxUint64
	}
	return math.Float64bits(n)
}
