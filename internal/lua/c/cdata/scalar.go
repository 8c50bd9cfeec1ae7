package cdata

import (
	"encoding/binary"
	"math"

	"github.com/gamehost/gamehost/internal/lua/c/ctype"
)

// Processors disagree on the bits of a NaN, so every NaN is stored as x86-64's.
const (
	nan64 = 0xfff8_0000_0000_0000
	nan32 = 0xffc0_0000
)

func bits64(x float64) uint64 {
	if x != x {
		return nan64
	}
	return math.Float64bits(x)
}

func bits32(x float64) uint32 {
	if x != x {
		return nan32
	}
	return math.Float32bits(float32(x))
}

// Truncate converts as x86-64 does, on every processor: what is out of range gives the most negative integer.
func Truncate(x float64) int64 {
	if x >= -(1<<63) && x < 1<<63 {
		return int64(x)
	}
	return math.MinInt64
}

// TruncateUnsigned is Truncate for a uint64, which also takes negative numbers.
func TruncateUnsigned(x float64) int64 {
	if x >= 1<<63 {
		x -= 1 << 64
	}
	return Truncate(x)
}

// Put writes a scalar at the start of b. Integers are truncated and wrap around.
func Put(s ctype.Scalar, b []byte, x float64) {
	switch s {
	case ctype.I8, ctype.U8:
		b[0] = byte(Truncate(x))
	case ctype.I16, ctype.U16:
		binary.LittleEndian.PutUint16(b, uint16(Truncate(x)))
	case ctype.I32, ctype.U32:
		binary.LittleEndian.PutUint32(b, uint32(Truncate(x)))
	case ctype.F32:
		binary.LittleEndian.PutUint32(b, bits32(x))
	default:
		binary.LittleEndian.PutUint64(b, bits64(x))
	}
}
