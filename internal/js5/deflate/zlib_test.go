package deflate

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// zlibScript turns records of level, size and input into records of size and stream.
const zlibScript = `
import struct, sys, zlib
source, sink = sys.stdin.buffer, sys.stdout.buffer
while head := source.read(5):
    level, size = struct.unpack(">BI", head)
    stream = zlib.compress(source.read(size), level)[2:-4]
    sink.write(struct.pack(">I", len(stream)) + stream)
`

type trial struct {
	input
	level int
}

// zlibStreams asks the C library, through one Python process.
func zlibStreams(t *testing.T, trials []trial) [][]byte {
	t.Helper()
	version, err := exec.Command("python3", "-c", "import zlib; print(zlib.ZLIB_RUNTIME_VERSION)").Output()
	if err != nil {
		t.Skipf("comparing with zlib needs python3: %v", err)
	}
	if strings.Contains(string(version), "zlib-ng") {
		t.Skip("comparing with zlib needs a python3 built on classic zlib, not zlib-ng")
	}
	var request, complaints bytes.Buffer
	for _, trial := range trials {
		request.Write(binary.BigEndian.AppendUint32([]byte{byte(trial.level)}, uint32(len(trial.data))))
		request.Write(trial.data)
	}
	python := exec.Command("python3", "-c", zlibScript)
	python.Stdin, python.Stderr = &request, &complaints
	answer, err := python.Output()
	if err != nil {
		t.Fatalf("python3: %v\n%s", err, &complaints)
	}
	streams := make([][]byte, len(trials))
	for i := range streams {
		end := 4 + binary.BigEndian.Uint32(answer)
		streams[i], answer = answer[4:end], answer[end:]
	}
	return streams
}

func TestEqualsZlib(t *testing.T) {
	var trials []trial
	for _, in := range edgeCases() {
		for level := MinLevel; level <= MaxLevel; level++ {
			trials = append(trials, trial{in, level})
		}
	}
	for seed := range 1500 {
		g := seeded(uint64(seed))
		in := input{fmt.Sprint("seed ", seed), g.anything(g.upTo(120000))}
		trials = append(trials, trial{in, MinLevel + seed%(MaxLevel-MinLevel+1)})
	}
	g := seeded(2)
	trials = append(trials,
		trial{input{"megabytes of medley", g.medley(8 << 20)}, DefaultLevel},
		trial{input{"megabytes of noise", g.noise(2<<20, 256)}, MinLevel},
		trial{input{"megabytes of zeros", make([]byte, 9<<20)}, MaxLevel})

	for i, want := range zlibStreams(t, trials) {
		trial := trials[i]
		if got := Append(nil, trial.data, trial.level); !bytes.Equal(got, want) {
			t.Errorf("%s, level %d: our %d bytes differ from zlib's %d", trial.name, trial.level, len(got), len(want))
		}
	}
}
