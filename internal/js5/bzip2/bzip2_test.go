package bzip2

import (
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"encoding/hex"
	"flag"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"cachetool/internal/dev/testfile"
)

var (
	firstSeed = flag.Uint64("first-seed", 1, "where the random inputs for libbzip2 start")
	seeds     = flag.Uint64("seeds", 16, "how many sets of random inputs to compare with libbzip2")
)

func TestKnownStreams(t *testing.T) {
	for _, vector := range []struct{ text, stream string }{
		{"", "17724538509000000000"},
		{"a", "31415926535919939b6b00000001002000200021184682ee48a70a120332736d60"},
		{"abracadabra", "314159265359236d4bd800000101803c001000200030cd00947a9ea52c8478bb9229c284811b6a5ec0"},
		{strings.Repeat("z", 1000), "3141592653593eb385150000018081801000800008200020aa6d4198ba83c5dc914e14240face14540"},
		{strings.Repeat("abc", 40), "3141592653590265098300001381003800200030cc0529a61384c278bb9229c2848013284c18"},
		{strings.Repeat("ab", 6000), "31415926535958d8cebd000bb781003000200030804d46aa10b55085c5dc914e1424163633af40"},
	} {
		if got := hex.EncodeToString(Append(nil, []byte(vector.text))); got != vector.stream {
			t.Errorf("%.20q: got %s, want %s", vector.text, got, vector.stream)
		}
	}
}

// compressEach answers each input with its stream. Both come after their length.
const compressEach = `
import bz2, sys
while head := sys.stdin.buffer.read(4):
    stream = bz2.compress(sys.stdin.buffer.read(int.from_bytes(head, "big")), 1)[4:]
    sys.stdout.buffer.write(len(stream).to_bytes(4, "big") + stream)
    sys.stdout.buffer.flush()
`

// startLibbzip2 returns a function that compresses with the C library.
func startLibbzip2(t *testing.T) func([]byte) []byte {
	if err := exec.Command("python3", "-c", "import bz2").Run(); err != nil {
		t.Skipf("comparing with libbzip2 needs python3 and its bz2 module: %v", err)
	}
	python := exec.Command("python3", "-c", compressEach)
	python.Stderr = os.Stderr
	in, err := python.StdinPipe()
	testfile.Check(t, err)
	out, err := python.StdoutPipe()
	testfile.Check(t, err)
	testfile.Check(t, python.Start())
	t.Cleanup(func() {
		testfile.Check(t, in.Close())
		testfile.Check(t, python.Wait())
	})
	return func(data []byte) []byte {
		size := uint32(len(data))
		testfile.Check(t, binary.Write(in, binary.BigEndian, size))
		_, err := in.Write(data)
		testfile.Check(t, err)
		testfile.Check(t, binary.Read(out, binary.BigEndian, &size))
		stream := make([]byte, size)
		_, err = io.ReadFull(out, stream)
		testfile.Check(t, err)
		return stream
	}
}

func TestEqualsLibbzip2(t *testing.T) {
	libbzip2 := startLibbzip2(t)
	compare := func(inputs []input) {
		for _, in := range inputs {
			if got, want := Append(nil, in.data), libbzip2(in.data); !bytes.Equal(got, want) {
				t.Errorf("%s: our %d bytes differ from libbzip2's %d", in.name, len(got), len(want))
			}
		}
	}
	compare(edgeInputs())
	for i := range *seeds {
		compare(randomInputs(*firstSeed + i))
	}
}

// checkDecodesBack also shows that Append keeps what dst holds, and leaves src alone.
func checkDecodesBack(t *testing.T, data []byte) {
	want := bytes.Clone(data)
	got, err := io.ReadAll(bzip2.NewReader(bytes.NewReader(Append([]byte("BZh1"), data))))
	if err != nil || !bytes.Equal(got, want) || !bytes.Equal(data, want) {
		t.Errorf("%d bytes came back as %d others (error: %v)", len(want), len(got), err)
	}
}

func TestConcurrentUse(t *testing.T) {
	var workers sync.WaitGroup
	for seed := range uint64(4) {
		workers.Go(func() {
			g := newGenerator(seed)
			for range 20 {
				checkDecodesBack(t, g.phrases(g.size(150_000)))
			}
		})
	}
	workers.Wait()
}

func FuzzAppend(f *testing.F) {
	f.Add([]byte(""), uint8(0))
	f.Add([]byte("abracadabra"), uint8(0))
	f.Add([]byte("aaaaab"), uint8(30))
	f.Add(fibonacci(200), uint8(60))
	f.Fuzz(func(t *testing.T, word []byte, repeats uint8) {
		checkDecodesBack(t, bytes.Repeat(word, 1+int(repeats)))
	})
}

func BenchmarkAppend(b *testing.B) {
	g := newGenerator(1)
	for _, in := range []input{
		{"small", g.phrases(2000)},
		{"phrases", g.phrases(1 << 20)},
		{"incompressible", g.noise(1<<20, 256)},
		{"periodic", bytes.Repeat([]byte("abc"), 1<<18)},
	} {
		b.Run(in.name, func(b *testing.B) {
			b.SetBytes(int64(len(in.data)))
			b.ReportAllocs()
			var stream []byte
			for b.Loop() {
				stream = Append(stream[:0], in.data)
			}
		})
	}
}
