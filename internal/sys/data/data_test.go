package data

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

var formats = []Format{LZ4, Zlib, Gzip, Deflate}

func TestCompressionRoundTrips(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, format := range formats {
		for _, size := range []int{0, 1, 12, 13, 70000} {
			for level, alphabet := range map[int]int{DefaultLevel: 256, 0: 3, bestLevel: 3} {
				raw := make([]byte, size)
				for i := range raw {
					raw[i] = byte(random.IntN(alphabet))
				}
				packed, err := Compress(format, raw, level)
				if err != nil {
					t.Fatal(err)
				}
				if got, err := Decompress(format, packed.Bytes()); err != nil || !bytes.Equal(got, raw) {
					t.Errorf("%s at level %d loses %d bytes (%v)", format, level, size, err)
				}
			}
		}
	}
}

func TestDecompressionStopsAtTheLimit(t *testing.T) {
	if _, err := Decompress(LZ4, []byte("\xff\xff\xff\xff\x00")); err == nil || !strings.Contains(err.Error(), "limit of 256 MiB") {
		t.Errorf("a header that claims 4 GiB gives %v", err)
	}
	endless := rand.NewChaCha8([32]byte{})
	if _, err := readAtMost(endless, 1000); !errors.Is(err, errOverLimit) {
		t.Errorf("an endless stream gives %v", err)
	}
	if raw, err := readAtMost(strings.NewReader("abc"), 3); len(raw) != 3 {
		t.Errorf("a stream that just fits gives %v", err)
	}
}

func FuzzEncodingRoundTrips(f *testing.F) {
	f.Add([]byte("twelve bytes"), 6)
	f.Add([]byte{0, 255}, 1)
	f.Fuzz(func(t *testing.T, raw []byte, lineLength int) {
		for _, encoding := range []Encoding{Base64, Hex} {
			text, err := Encode(encoding, raw, lineLength)
			if got := Decode(encoding, text); err != nil || !bytes.Equal(got, raw) {
				t.Errorf("%s turns %q into %q (%v)", encoding, raw, got, err)
			}
		}
	})
}

func TestViewShowsChangesAndHugeRangesAreRefused(t *testing.T) {
	source := Wrap([]byte("abcd"))
	view, err := NewView(source, 1, 2)
	if source.Bytes()[1] = 'B'; err != nil || string(view.Bytes()) != "Bc" {
		t.Errorf("the view is %v (%v)", view, err)
	}
	const huge = 1<<63 - 1
	_, viewErr := NewView(source, 1, huge)
	_, copyErr := Copy(source.Bytes(), huge, huge)
	_, zerosErr := Zeros(MaxSize + 1)
	if viewErr == nil || copyErr == nil || zerosErr == nil {
		t.Errorf("got %v, %v and %v", viewErr, copyErr, zerosErr)
	}
}

func TestCompressedBytesDoNotDependOnWhatCameBefore(t *testing.T) {
	raw := bytes.Repeat([]byte("the same few words, "), 5000)
	for _, format := range []Format{Zlib, Gzip, Deflate} {
		for level := DefaultLevel; level <= bestLevel; level++ {
			first, _ := Compress(format, raw, level) // by a new writer, since the last had another level
			_, _ = Compress(format, raw[7:9000], level)
			if again, err := Compress(format, raw, level); err != nil || !bytes.Equal(first.Bytes(), again.Bytes()) {
				t.Errorf("%s at level %d differs, with the error %v", format, level, err)
			}
		}
	}
}
