package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
)

func TestReplaceASong(t *testing.T) {
	dir := t.TempDir()
	run := func(status int, want string, args ...string) []byte {
		t.Helper()
		command := boundedCommand(t, args...)
		command.Dir, command.Env = dir, append(os.Environ(), "CACHETOOL_BUILD_CACHE=off")
		output, _ := command.CombinedOutput()
		if got := command.ProcessState.ExitCode(); got != status || !strings.Contains(string(output), want) {
			t.Fatalf("%v: status %d with %q, want %d with %q", args, got, output, status, want)
		}
		return output
	}
	save := func(path string, data []byte) {
		path = filepath.Join(dir, path)
		must.Do(os.MkdirAll(filepath.Dir(path), 0o777))
		must.Do(os.WriteFile(path, data, 0o666))
	}
	const header = "4d546864 00000006 0000 0001 01e0 4d54726b"
	tune := assettest.Hex(header + "00000008 00 c005 8740 ff2f00")
	save("raw/cache.yaml", []byte("format: 2\n"))
	save("raw/6/volume.yaml", []byte("protocol: 6\n"))
	save("raw/6/0.dat", assettest.Hex("0607 008740 05 01 01e0"))
	run(0, "Packed", "pack", "raw", "before")
	run(0, "", "unpack", "before", "src", "--decode", "--game", "osrs", "--build", "1")
	const song = "src/6-songs/0.mid"
	if got := must.Get(os.ReadFile(filepath.Join(dir, song))); !bytes.Equal(got, tune) {
		t.Fatalf("it unpacks as %x", got)
	}
	run(0, "", "diff", "before", "src", "--exit-code")

	// A sequencer's file has a name, which is not stored, and which unpack leaves alone.
	named := assettest.Hex(header + "0000000e 00 ff03 02 6869 00 c005 8f00 ff2f00")
	save(song, named)
	run(0, "length", "diff", "before", "src")
	run(0, "Packed", "pack", "src", "after")
	if got := run(0, "", "cat", "after", "6/0"); !bytes.Equal(got, assettest.Hex("0607 008f00 05 01 01e0")) {
		t.Errorf("it packs as %x", got)
	}
	run(0, "", "unpack", "after", "src", "--force")
	if got := must.Get(os.ReadFile(filepath.Join(dir, song))); !bytes.Equal(got, named) {
		t.Errorf("unpack made it %x", got)
	}

	save(song, tune[:len(tune)-1])
	run(2, "0.mid: track 1, at offset 14: the file is cut short", "pack", "src", "after")
	save(song, assettest.Hex(header+"0000000a 00 f003 7d01f7 00 ff2f00"))
	run(2, "0.mid: track 1, at offset 23: the game cannot hold the system exclusive message 7d 01 f7", "pack", "src", "after")
}
