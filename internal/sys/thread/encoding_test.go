package thread

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

func keep(description Value) (Value, error) { return Object{description}, nil }

func unwrap(o Object) Value {
	description, _ := o.Shared.(Value)
	return description
}

func TestAValueSurvivesEncoding(t *testing.T) {
	want := Table{{String("a\x00\xff"), Number(-1.5)}, {Bool(true), Table{{nil, Object{Table{}}}}}, {Light(1 << 40), Bool(false)}}
	encoded := string(Encode(nil, want, unwrap))
	if got, err := Decode(encoded, keep); err != nil || !reflect.DeepEqual(got, Value(want)) {
		t.Errorf("got %v, %v", got, err)
	}
	for cut := range len(encoded) {
		if _, err := Decode(encoded[:cut], keep); !errors.Is(err, ErrEncoding) {
			t.Errorf("the first %d bytes gave %v", cut, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(string(Encode(nil, Table{{String("a"), Object{Number(1)}}}, unwrap)))
	f.Add(strings.Repeat("\x06", 2*maxEncodedDepth))
	f.Add("\x05\xff\xff\xff\xff\xff\xff\xff\xff\x7f")
	f.Fuzz(func(t *testing.T, encoded string) {
		v, err := Decode(encoded, keep)
		if err != nil {
			return
		}
		once := string(Encode(nil, v, unwrap))
		if again, err := Decode(once, keep); err != nil || string(Encode(nil, again, unwrap)) != once {
			t.Errorf("%q does not survive another round: %v", once, err)
		}
	})
}
