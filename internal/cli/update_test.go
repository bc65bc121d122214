package cli

import (
	"bufio"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/js5"
	"cachetool/internal/release/site"
	"cachetool/internal/store"
)

// A studio is a folder in which a program publishes game/ as site/, and installs that as player/.
type studio struct {
	testing.TB
	program, dir, url string
}

func newStudio(t testing.TB) *studio {
	s := &studio{TB: t, program: "cachetool", dir: t.TempDir()}
	server := httptest.NewServer(site.Handler(s.path("site")))
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *studio) path(name string) string { return filepath.Join(s.dir, name) }

func (s *studio) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir = s.dir
	return command
}

func (s *studio) publish() *exec.Cmd {
	return s.command(s.program, "publish", "game", "site", "--key", "key")
}

func (s *studio) update(flags ...string) *exec.Cmd {
	return s.command(s.program, append([]string{"update", s.url, "player", "--public-key", "key.pub"}, flags...)...)
}

// expect runs a command, and returns how long it took.
func (s *studio) expect(command *exec.Cmd, status int, pattern string) time.Duration {
	s.Helper()
	start := time.Now()
	output, err := command.CombinedOutput()
	took := time.Since(start)
	if command.ProcessState.ExitCode() != status || !regexp.MustCompile(pattern).Match(output) {
		s.Fatalf("%v: %v, want status %d and %q\n%s", command.Args, err, status, pattern, output)
	}
	return took
}

// develop gives the game some changed files, one that replaces another, and a changed cache.
func (s *studio) develop(version int) {
	testfile.Check(s, os.RemoveAll(s.path("game")))
	cache := store.Memory{}
	for i := range uint32(300) {
		cache[js5.Address{Volume: uint8(i % 5), File: i}] = make([]byte, 2000)
		_, _ = rand.NewChaCha8([32]byte{byte(i), byte(version * int(i%30/29))}).Read(cache[js5.Address{Volume: uint8(i % 5), File: i}])
	}
	_, err := store.Write(s.Context(), s.path("game/cache"), store.Disk, cache, nil)
	testfile.Check(s, err)
	for i := range 20 {
		testfile.Check(s, os.WriteFile(s.path(fmt.Sprint("game/día ", version+i)), fmt.Append(nil, version, i), 0o666))
	}
}

func (s *studio) digests(folder string) map[string]string {
	digests, files := map[string]string{}, os.DirFS(s.path(folder))
	testfile.Check(s, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, site.StateFolder+"/") {
			return err
		}
		data, err := fs.ReadFile(files, name)
		digests[name] = site.Sum(data).String()
		return err
	}))
	return digests
}

func (s *studio) expectGame() {
	s.Helper()
	if diff := cmp.Diff(s.digests("game"), s.digests("player")); diff != "" {
		s.Fatal(diff)
	}
}

func TestUpdateFromAPlainStaticServer(t *testing.T) {
	t.Parallel()
	if exec.Command("python3", "-c", "import http.server").Run() != nil {
		t.Skip("needs python3")
	}
	s := newStudio(t)
	server := s.command("python3", "-u", "-m", "http.server", "--bind", "127.0.0.1", "0")
	greeting, err := server.StdoutPipe()
	testfile.Check(s, err)
	testfile.Check(s, server.Start())
	stop := func() { _, _ = server.Process.Kill(), server.Wait() }
	defer stop()
	line, err := bufio.NewReader(greeting).ReadString('\n')
	testfile.Check(s, err)
	s.url = regexp.MustCompile(`http://[\d.:]+`).FindString(line) + "/site/"

	s.develop(1)
	s.expect(s.publish(), 0, "Published")
	s.expect(s.update("--check"), 1, `(?s)^add    cache/main_file_cache.dat2\n.*: 26 to add, 0 to change, 0 to remove\n$`)
	if _, err := os.Stat(s.path("player")); err == nil {
		t.Error("--check created the folder")
	}
	s.expect(s.update(), 0, `^Updated to the release of .*: 26 added, 0 changed, 0 removed; .* in \d+ requests\n$`)
	s.expectGame()
	s.expect(s.update("--check"), 0, "^Up to date")
	s.expect(s.update("--json"), 0, `"differences": \[\],\s+"requests": 1,`)

	s.develop(2)
	s.expect(s.publish(), 0, "Published")
	s.expect(s.update("--check", "--json"), 1, `"path": "día 1",\s+"action": "remove"`)
	s.expect(s.update(), 0, "1 added, 20 changed, 1 removed")
	s.expectGame()

	stop()
	s.expect(s.update(), 2, `^error: cannot get http://.*/site/manifest: .*\n  hint: the game is unchanged`)
	s.expectGame()
}

func TestAKilledPublishOrUpdateIsMended(t *testing.T) {
	t.Parallel()
	s, temporary := newStudio(t), t.TempDir()
	s.develop(0)
	publishing, updating := s.expect(s.publish(), 0, ""), s.expect(s.update(), 0, "")
	kill := func(command *exec.Cmd, after time.Duration) {
		command.Env = append(os.Environ(), "TMPDIR="+temporary)
		testfile.Check(s, command.Start())
		defer time.AfterFunc(after, func() { _ = command.Process.Kill() }).Stop()
		_ = command.Wait()
	}
	const rounds = 12
	for round := range time.Duration(rounds) {
		s.develop(int(round) + 1)
		kill(s.publish(), publishing*round/rounds)
		if round%2 == 0 { // the site holds one release or the other, whole
			s.expect(s.command(s.program, "update", s.url, fmt.Sprint("newcomer", int(round)), "--public-key", "key.pub"), 0, "")
		}
		s.expect(s.publish(), 0, "")
		kill(s.update(), updating*round/rounds)
		s.expect(s.update(), 0, "^Up") // with no warning
		s.expectGame()
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("left in the temporary folder: %v", left)
	}
}

// BenchmarkUnchanged times the real program on an unchanged folder, as a share of sha256sum's time.
func BenchmarkUnchanged(b *testing.B) {
	if _, err := exec.LookPath("sha256sum"); err != nil {
		b.Skip("needs sha256sum")
	}
	b.Run("osrs-1", func(b *testing.B) {
		s := newStudio(b)
		testfile.Check(s, os.CopyFS(s.path("game/cache"), os.DirFS(corpus.Path(b, "osrs-1"))))
		testfile.Check(s, os.Remove(s.path("game/cache/keys.json")))
		benchmarkUnchanged(b, s)
	})
	b.Run("small-files", func(b *testing.B) {
		s := newStudio(b)
		for i := range 5000 {
			testfile.Write(b, s.path(fmt.Sprintf("game/%d/%d", i/100, i)), string(cachetest.Noise(uint32(i), 4000)))
		}
		benchmarkUnchanged(b, s)
	})
}

func benchmarkUnchanged(b *testing.B, s *studio) {
	s.program = s.path("cachetool.exe")
	s.expect(s.command("go", "build", "-C", corpus.ModuleRoot(b), "-o", s.program, "."), 0, "")
	s.expect(s.publish(), 0, "Published")
	s.expect(s.update(), 0, "Updated")
	var files []string
	for name := range s.digests("game") {
		files = append(files, filepath.Join("game", name))
	}
	measure := func(name string, command func(*studio) *exec.Cmd, output string) {
		b.Run(name, func(b *testing.B) {
			s := &studio{b, s.program, s.dir, s.url}
			var ours, theirs time.Duration
			for b.Loop() {
				ours += s.expect(command(s), 0, output)
				b.StopTimer()
				theirs += s.expect(s.command("sha256sum", files...), 0, "")
				b.StartTimer()
			}
			b.ReportMetric(float64(ours)/float64(theirs), "x-sha256sum")
		})
	}
	measure("publish", (*studio).publish, "^Unchanged")
	measure("update", func(s *studio) *exec.Cmd { return s.update() }, "^Up to date")
}
