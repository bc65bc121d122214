package cli

import (
	"bufio"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
	"cachetool/internal/release/site"
)

const mingw = "x86_64-w64-mingw32-gcc"

// processPrng is the source of bcryptprimitives.dll, which Go's runtime needs and Wine 8 lacks.
const processPrng = `#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }
`

// A windowsBox is a workspace with the Windows build, and a Wine installation of its own.
type windowsBox struct{ *workspace }

func newWindowsBox(t *testing.T) windowsBox {
	for _, program := range []string{"wine", "wineserver", mingw} {
		if _, err := exec.LookPath(program); err != nil || runtime.GOARCH != "amd64" || testing.Short() {
			t.Skip("is slow, and needs Wine and " + mingw)
		}
	}
	t.Parallel()
	w := windowsBox{newWorkspace(t)}
	w.env = []string{"WINEPREFIX=" + w.path("wine"), "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", "DISPLAY=", "LC_ALL=C.UTF-8", "CACHETOOL_BUILD_CACHE="}
	testfile.Check(t, os.Mkdir(w.path("wine"), 0o777))

	// These leave processes behind, which would hold a pipe open.
	testfile.Check(t, w.command("wineserver", "--persistent=120").Run())
	t.Cleanup(func() {
		for _, option := range []string{"--kill", "--wait"} {
			stop := exec.Command("wineserver", option) // which reaches only the server of this prefix
			stop.Env = append(os.Environ(), w.env...)
			_ = stop.Run()
		}
	})
	boot := w.command("wine", "wineboot")
	testfile.Check(t, boot.Start())
	w.run("env", "GOOS=windows", "go", "build", "-C", corpus.ModuleRoot(t), "-buildvcs=false", "-o", w.path("cachetool.exe"), ".")
	testfile.Check(t, boot.Wait())
	testfile.Write(t, w.path("prng.c"), processPrng)
	w.run(mingw, "-shared", "-o", "wine/drive_c/windows/system32/bcryptprimitives.dll", "prng.c")
	return w
}

func (w windowsBox) cachetool(args string) *exec.Cmd {
	return w.command("wine", append([]string{"cachetool.exe"}, strings.Fields(args)...)...)
}

// expect runs the Windows build, and demands a status and some of its output.
func (w windowsBox) expect(status int, args, pattern string) {
	w.t.Helper()
	command := w.cachetool(args)
	out, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != status || !regexp.MustCompile(pattern).Match(out) {
		w.t.Errorf("cachetool %s: status %d, want %d and %q:\n%.2000s", args, got, status, pattern, out)
	}
}

// both runs a command under Wine in the folder win, and natively in the folder unix, and demands the same files of them.
// Its paths start with @, for that folder.
func (w windowsBox) both(args, pattern string) {
	w.t.Helper()
	w.expect(0, strings.ReplaceAll(strings.ReplaceAll(args, "@/", `win\`), "@", "win"), pattern)
	w.run("cachetool", append(strings.Fields(strings.ReplaceAll(args, "@", "unix")), "--build-cache=off")...)
	w.same("unix", "win")
}

func (w windowsBox) same(want, got string) {
	w.t.Helper()
	if paths := w.differences(w.path(want), w.path(got)); len(paths) > 0 {
		w.t.Errorf("%s and %s differ in %q", want, got, paths)
	}
}

func (w windowsBox) copy(from, to string) {
	w.t.Helper()
	testfile.Check(w.t, os.CopyFS(w.path(to), os.DirFS(filepath.Join(corpus.ModuleRoot(w.t), from))))
}

func TestMainWorkflowUnderWine(t *testing.T) {
	w := newWindowsBox(t)
	w.copy("examples/cachesrc", "example")
	w.copy("golden", "golden")
	w.expect(0, "pack example out", "")
	w.same("golden/cache", "out")
	w.expect(0, "verify out --keys golden/keys.json", "")

	const unpack, lantern = "unpack golden/oddities/cache @/src --keys golden/oddities/keys.json --names golden/oddities/names.txt", "src/2-config/10-obj/1-brass_lantern.yaml"
	w.both(unpack+" --game osrs --decode", "")
	w.both("upgrade @/src --build 208", "")
	// A pack over its own output makes no backup, which would be a difference from the golden cache.
	w.expect(0, `pack win\src out`, "")
	w.expect(0, "pack example out", "")
	w.same("golden/cache", "out")

	// Notepad's line ends change nothing, and an edit that keeps the size is seen.
	w.expect(0, `pack win\src before`, "")
	for _, side := range []string{"win/", "unix/"} {
		testfile.Write(t, w.path(side+lantern), strings.ReplaceAll(testfile.Read(t, w.path(side+lantern)), "\n", "\r\n"))
		testfile.Replace(t, w.path(side+lantern), "120", "150")
	}
	w.expect(0, `diff before win\src`, "obj 1 Brass lantern: cost 120 → 150")
	w.expect(2, strings.ReplaceAll(unpack, "@", "win"), "1-brass_lantern.yaml")
	w.both(unpack+" --force", "")

	w.both("cp @/src obj/1 @/src --label gold_lantern", "1 asset copied")
	w.both("mv @/src obj/gold_lantern 40", "")
	w.both("export @/src sprite/0 @/art/lantern.png", "")
	w.both("import @/art/lantern.png @/src sprite/new-lamp", "Imported")
	testfile.Write(t, w.path("art/sail.obj"), "mtllib sail.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
	testfile.Write(t, w.path("art/sail.mtl"), "newmtl red\nKd 1 0 0\n")
	w.both("import art/sail.obj @/src model/new-sail", "Imported")
	w.both("export @/src model/sail @/art/sail.glb", "")
	w.both("export @/src model/sail @/art/sail.png", "")
	w.both("pack @/src @/cache", "")

	serveUnderWine(w)
	updateUnderWine(w)
}

// serveUnderWine has a cache replaced while it is served, which Windows forbids for a file that is open.
func serveUnderWine(w windowsBox) {
	server := w.cachetool("serve out --listen 127.0.0.1:0 --framing wide")
	server.WaitDelay = time.Second
	log := must.Get(server.StdoutPipe())
	testfile.Check(w.t, server.Start())
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	line, err := bufio.NewReader(log).ReadString('\n')
	testfile.Check(w.t, err)
	fetch := "fetch " + strings.TrimSpace(line[strings.LastIndex(line, " "):]) + " mirror --build 1 --framing wide"
	w.expect(0, fetch, "Fetched")
	w.expect(0, "diff out mirror --content --keys golden/keys.json", "No changes")
	w.expect(0, `pack win\src out`, "")
	w.expect(0, fetch, "Fetched")
	w.expect(0, "diff out mirror --content --keys golden/oddities/keys.json", "No changes")
}

func updateUnderWine(w windowsBox) {
	host := httptest.NewServer(site.Handler(w.path("site")))
	defer host.Close()
	release := func(tree, news string) {
		testfile.Write(w.t, w.path("game/"+news), news)
		w.expect(0, "pack "+tree+` game\cache`, "")
		w.expect(0, "publish game site --key key", "Published")
		w.expect(0, "update "+host.URL+" player --public-key key.pub", "")
		w.same("game/cache", "player/cache")
		w.same("game/news", "player/news")
		testfile.Check(w.t, os.RemoveAll(w.path("game/news")))
	}
	release("example", "news/old/café.txt")
	release(`win\src`, "news/new.txt")
}
