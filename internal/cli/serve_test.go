package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"cachetool/internal/base/safefile"
	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/servetest"
	"cachetool/internal/store"
)

// A servingProcess is cachetool serve on a free loopback port.
type servingProcess struct {
	*exec.Cmd
	address string
	log     bytes.Buffer // to be read once it has ended
}

func boundedCommand(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	return exec.CommandContext(ctx, "cachetool", args...)
}

func startServing(t *testing.T, args ...string) *servingProcess {
	t.Helper()
	p := &servingProcess{Cmd: boundedCommand(t, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)}
	p.Stderr, p.Env = &p.log, append(os.Environ(), "CACHETOOL_BUILD_CACHE="+t.TempDir())
	out, err := p.StdoutPipe()
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.kill)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		p.kill()
		t.Fatalf("serve ended: %s", &p.log)
	}
	p.address = strings.TrimSpace(line[strings.LastIndex(line, " "):])
	return p
}

func (p *servingProcess) kill() {
	_ = p.Process.Kill() // it may have ended
	_ = p.Wait()
}

// expectFetch runs fetch at build 1, and demands a status and some of its output.
func expectFetch(t *testing.T, address, out string, status int, want string, flags ...string) {
	t.Helper()
	command := boundedCommand(t, append([]string{"fetch", address, out, "--build", "1"}, flags...)...)
	output, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != status || !strings.Contains(string(output), want) {
		t.Fatalf("status %d with %q, want %d with %q", got, output, status, want)
	}
}

func writeServedCache(t *testing.T, dir string, cache store.Reader) store.Written {
	t.Helper()
	written, err := store.Write(t.Context(), dir, store.Disk, cache, nil)
	if err != nil {
		t.Fatal(err)
	}
	return written
}

func TestServeFollowsARepackedCache(t *testing.T) {
	t.Parallel()
	contents, dir, out := servetest.Sample(10), t.TempDir(), t.TempDir()
	writeServedCache(t, dir, contents.Cache(t, 0))
	server := startServing(t, dir, "--json")
	expectFetch(t, server.address, out, 0, "Fetched 2 tables and 20 files")
	expectFetch(t, server.address, out, 0, "is up to date (20 files)")

	contents[servetest.At(2, 3)] = []byte("edited")
	writeServedCache(t, dir, contents.Cache(t, 0))
	expectFetch(t, server.address, out, 0, "Fetched 1 table and 1 file")
	if writeServedCache(t, out, contents.Cache(t, 0)).Changed {
		t.Error("the mirror is not the cache")
	}

	// Overwritten in place with rubbish, the cache stays up as it was.
	if err := os.WriteFile(filepath.Join(dir, "main_file_cache.dat2"), cachetest.Noise(1, 9000), 0o666); err != nil {
		t.Fatal(err)
	}
	expectFetch(t, server.address, t.TempDir(), 0, `"downloaded": 20`, "--json")

	if runtime.GOOS == "windows" {
		return // it has no SIGTERM
	}
	if err := errors.Join(server.Process.Signal(syscall.SIGTERM), server.Wait()); err != nil {
		t.Error(err)
	}
	for _, want := range []string{`"msg":"loaded","version":2`, "the last good version stays up", `"msg":"stopped"`} {
		if !strings.Contains(server.log.String(), want) {
			t.Errorf("no %q in the log:\n%s", want, &server.log)
		}
	}
}

func TestServeFollowsAnEditedTree(t *testing.T) {
	t.Parallel()
	cache, tree, out := t.TempDir(), filepath.Join(t.TempDir(), "src"), t.TempDir()
	writeServedCache(t, cache, servetest.Sample(4).Cache(t, 0))
	run := func(args ...string) {
		t.Helper()
		command := boundedCommand(t, args...)
		command.Env = append(os.Environ(), "CACHETOOL_BUILD_CACHE=off")
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %s", args[0], output)
		}
	}
	save := func(pattern, text string) {
		t.Helper()
		paths, _ := filepath.Glob(filepath.Join(tree, pattern))
		if len(paths) != 1 || os.WriteFile(paths[0], []byte(text), 0o666) != nil {
			t.Fatalf("cannot write %s: %v", pattern, paths)
		}
	}
	run("unpack", cache, tree)
	server := startServing(t, tree)
	expectFetch(t, server.address, out, 0, "Fetched 2 tables and 8 files")
	for _, text := range []string{"one", "two"} { // of one size, and within a moment
		save("2*/3*", text)
		expectFetch(t, server.address, out, 0, "Fetched 1 table and 1 file")
	}
	run("pack", tree, cache)
	expectFetch(t, server.address, cache, 0, "is up to date")

	// A file from the future stays too new for its timestamp to be trusted, as the edited one is for a moment.
	later := time.Now().Add(time.Hour)
	must.Do(os.Chtimes(filepath.Join(tree, "cache.yaml"), later, later))
	must.Do(os.RemoveAll(must.Get(filepath.Glob(filepath.Join(tree, "0*")))[0]))
	expectFetch(t, server.address, out, 0, "removed 5 files")

	save("2*/volume.yaml", "protocol: [")
	expectFetch(t, server.address, out, 0, "is up to date")
	server.kill()
	if count := strings.Count(server.log.String(), "volume.yaml"); count != 1 {
		t.Errorf("the fault is logged %d times:\n%s", count, &server.log)
	}
}

func TestFetchNamesWhatIsMissing(t *testing.T) {
	t.Parallel()
	cache, dir := servetest.Sample(10).Cache(t, 0), t.TempDir()
	delete(cache, servetest.At(2, 3))
	delete(cache, servetest.At(2, 4))
	writeServedCache(t, dir, cache)
	expectFetch(t, startServing(t, dir).address, t.TempDir(), 2, "error: the server would not give 2 files: 2/3-4", "--timeout", "5s")
	expectFetch(t, startServing(t, dir, "--build", "2").address, t.TempDir(), 2, "wrong build (status 6)")
}

func TestFetchResumesAfterAKill(t *testing.T) {
	t.Parallel()
	cache, dir, out := servetest.Sample(1000).Cache(t, 0), t.TempDir(), t.TempDir()
	writeServedCache(t, dir, cache)
	server, relay := startServing(t, dir), servetest.Listen(t)
	first := boundedCommand(t, "fetch", relay.Addr().String(), out, "--build", "1")
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	near, err := relay.Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = near.Close() }()
	far, err := net.Dial("tcp", server.address)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = far.Close() }()
	go func() { _, _ = io.Copy(far, near) }()
	// A megabyte is several windows, so most of it has been taken in by the time that the rest is asked for.
	if _, err := io.CopyN(near, far, 1<<20); err != nil {
		t.Fatal(err)
	}
	if err := first.Process.Kill(); err != nil || first.Wait() == nil {
		t.Fatal("fetch was not killed")
	}
	if left, _ := os.ReadDir(out); len(left) != 1 || !safefile.IsReserved(left[0].Name()) {
		t.Errorf("publish would ship %v", left)
	}

	output, err := boundedCommand(t, "fetch", server.address, out, "--build", "1", "--json").Output()
	var result struct{ Files struct{ Downloaded int } }
	if err := errors.Join(err, json.Unmarshal(output, &result)); err != nil || result.Files.Downloaded > 1700 {
		t.Errorf("the second run downloads %d of 2,000 files (%v)", result.Files.Downloaded, err)
	}
	if writeServedCache(t, out, cache).Changed {
		t.Error("the mirror is not the cache")
	}
}
