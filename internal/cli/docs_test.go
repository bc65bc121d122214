package cli

import (
	"bufio"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
)

// pages returns the text of the manual by path.
func pages(t *testing.T) map[string]string {
	root, texts := os.DirFS(corpus.ModuleRoot(t)), map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		for _, name := range must.Get(fs.Glob(root, pattern)) {
			texts[name] = string(must.Get(fs.ReadFile(root, name)))
		}
	}
	return texts
}

var (
	fencedBlock = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")
	prompt      = regexp.MustCompile(`(?m)^\$ `)
	address     = regexp.MustCompile(`127\.0\.0\.1:\d+`)
)

// A reader follows pages as a user would.
type reader struct {
	*workspace
	addresses []string // pairs of an address on the page and the free one that stands in for it
}

// newReader starts in a folder that has a clone of cachetool.
func newReader(t *testing.T) *reader {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs sh")
	}
	r := &reader{workspace: newWorkspace(t)}
	for _, folder := range []string{"examples", "golden"} {
		testfile.Check(t, os.CopyFS(r.path("cachetool/"+folder), os.DirFS(filepath.Join(corpus.ModuleRoot(t), folder))))
	}
	return r
}

// follow runs a page's console blocks, and applies its diff blocks.
func (r *reader) follow(page string) {
	steps := 0
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		switch block[1] {
		case "diff":
			r.run("sh", "-c", "git apply <<'END'\n"+block[2]+"END\n")
		case "console":
			for _, step := range prompt.Split(block[2], -1)[1:] {
				r.step(step)
				steps++
			}
		}
	}
	if steps == 0 {
		r.t.Fatal("the page has no commands")
	}
}

// step runs the command on the first line, and expects the other lines in order, among whatever else it prints.
// The command must fail if, and only if, an error is shown.
func (r *reader) step(step string) {
	command, shown, _ := strings.Cut(strings.NewReplacer(r.addresses...).Replace(step), "\n")
	if folder, ok := strings.CutPrefix(command, "cd "); ok {
		r.dir = r.path(folder)
		return
	}
	var printed string
	if server, ok := strings.CutSuffix(command, " &"); ok {
		printed = r.start(server)
	} else {
		out, err := r.command("sh", "-c", command).CombinedOutput()
		if printed = string(out); (err != nil) != strings.HasPrefix(shown, "error:") {
			r.t.Fatalf("$ %s\n%sended with: %v", command, printed, err)
		}
	}
	rest := printed
	for line := range strings.Lines(shown) {
		_, after, found := strings.Cut(rest, strings.TrimSuffix(line, "\n"))
		if !found {
			r.t.Fatalf("$ %s\n%sdoes not have %q", command, printed, line)
		}
		rest = after
	}
}

// start runs a server on a free port until the test ends, and returns its first line with the page's address.
func (r *reader) start(command string) string {
	shown := address.FindString(command)
	if shown == "" {
		r.t.Fatalf("%s: give --listen, so that the test can pick a free port", command)
	}
	words := strings.Fields(strings.Replace(command, shown, "127.0.0.1:0", 1))
	server := r.command(words[0], words[1:]...)
	out := must.Get(server.StdoutPipe())
	testfile.Check(r.t, server.Start())
	r.t.Cleanup(func() { _ = server.Wait() }) // the end of the test has killed it
	line, err := bufio.NewReader(out).ReadString('\n')
	testfile.Check(r.t, err)
	r.addresses = append(r.addresses, shown, address.FindString(line))
	return address.ReplaceAllString(line, shown)
}

func TestReadme(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	r.run("sh", "-c", "cp -r cachetool/golden/cache download && cp cachetool/golden/keys.json download")
	r.follow(pages(t)["README.md"])
	r.expect(testfile.Read(t, r.path("../comment.md")), "Brass lantern")
}

func TestGuides(t *testing.T) {
	t.Parallel()
	const setUp = "docs/guides/README.md"
	all := pages(t)
	for name, page := range all {
		if path.Dir(name) != path.Dir(setUp) || name == setUp {
			continue
		}
		t.Run(path.Base(name), func(t *testing.T) {
			t.Parallel()
			r := newReader(t)
			r.follow(all[setUp])
			r.follow(page)
		})
	}
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(page string) map[string]bool {
	names, punctuation := map[string]bool{}, regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
		names[strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-")] = true
	}
	return names
}

func TestLinksResolveAndReachEveryPage(t *testing.T) {
	all, linked := pages(t), map[string]bool{}
	links := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	for name, page := range all {
		for _, link := range links.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
			target := name
			if link[1] != "" {
				target = path.Join(path.Dir(name), link[1])
				linked[target] = true
			}
			if _, err := os.Stat(filepath.Join(corpus.ModuleRoot(t), target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, target)
			} else if link[2] != "" && !anchors(all[target])[link[2]] {
				t.Errorf("%s links to %s#%s, which is no heading", name, target, link[2])
			}
		}
	}
	for name := range all {
		if strings.HasPrefix(name, "docs/") && !linked[name] {
			t.Errorf("no page links to %s", name)
		}
	}
}

func TestEveryCommandHasAnExampleAndIsDocumented(t *testing.T) {
	all := pages(t)
	var docs string
	for name, page := range all {
		if strings.HasPrefix(name, "docs/") {
			docs += page
		}
	}
	for _, command := range commands() {
		if _, example, _ := strings.Cut(command.Description, "\nExample"); !strings.Contains(example, "cachetool "+command.Name) {
			t.Errorf("%s --help has no example", command.Name)
		}
		if !regexp.MustCompile("(?m)^\\| \\[?`" + command.Name + "[ `]").MatchString(all["docs/commands.md"]) {
			t.Errorf("docs/commands.md does not list %s", command.Name)
		}
		for _, flag := range command.Flags {
			if name := "--" + flag.Names()[0]; !strings.Contains(docs, name) {
				t.Errorf("no page mentions %s %s", command.Name, name)
			}
		}
	}
}
