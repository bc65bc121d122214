package cli

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"cachetool/internal/dev/cachetest"
	"cachetool/internal/dev/corpus"
	"cachetool/internal/dev/must"
	"cachetool/internal/dev/testfile"
)

func workflowPath(t *testing.T) string {
	return filepath.Join(corpus.ModuleRoot(t), "examples", "github-workflow.yml")
}

func TestWorkflowPassesActionlint(t *testing.T) {
	if _, err := exec.LookPath("actionlint"); err != nil {
		t.Skip("needs actionlint on the PATH")
	}
	if out, err := exec.Command("actionlint", workflowPath(t)).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

// An actionsRunner runs the workflow's shell steps on clones of origin, as GitHub would.
type actionsRunner struct {
	*testing.T
	origin   string
	settings map[string]string // what users put under env
	head     string            // the repository that a pull request comes from
	restored string            // a build cache, or ""
}

// fakeGH stands for gh api. It keeps the comments of pull request 7 in the file $COMMENTS.
const fakeGH = `#!/bin/bash
set -e
edit() { jq --rawfile body "${2#body=@}" "$1" "$COMMENTS" > "$COMMENTS.new"; mv "$COMMENTS.new" "$COMMENTS"; }
case "$2 $3 $4" in
  "repos/team/game/issues/7/comments --paginate --jq") jq "$5" "$COMMENTS" ;;
  "repos/team/game/issues/7/comments --method POST") edit '. + [{id: length, user: {login: "github-actions[bot]"}, body: $body}]' "$6" ;;
  "repos/team/game/issues/comments/"*" --method PATCH") edit ".[${2##*/}].body = \$body" "$6" ;;
  *) exit 1 ;;
esac
`

func (r actionsRunner) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r actionsRunner) shell(dir string, env map[string]string, script string) (string, error) {
	cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "no_proxy=127.0.0.1", "GIT_NO_LAZY_FETCH=0")
	for key, value := range env {
		cmd.Env = append(cmd.Env, key+"="+value)
	}
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", script, err, out)
	}
	return strings.TrimSpace(string(out)), err
}

func (r actionsRunner) inOrigin(script string) string {
	r.Helper()
	out, err := r.shell(r.origin, map[string]string{"EXAMPLE": filepath.Join(corpus.ModuleRoot(r), "golden", "oddities", "tree")}, script)
	r.check(err)
	return out
}

// run returns the job summary and RUNNER_TEMP, which has the clone in work.
func (r actionsRunner) run(event, before string) (summary, temp string, err error) {
	var workflow struct {
		Env  map[string]string
		Jobs map[string]struct {
			Steps []struct {
				Run string
				Env map[string]string
			}
		}
	}
	text, err := os.ReadFile(workflowPath(r.T))
	r.check(err)
	r.check(yaml.Unmarshal(text, &workflow))
	temp = r.TempDir()
	steps, work, env := workflow.Jobs["pack"].Steps, filepath.Join(temp, "work"), workflow.Env
	r.check(os.Mkdir(work, 0o777))
	if r.restored != "" {
		r.check(os.CopyFS(filepath.Join(temp, "build-cache"), os.DirFS(r.restored)))
	}
	env["GITHUB_SERVER_URL"], env["GITHUB_SHA"] = "file://"+filepath.Dir(filepath.Dir(r.origin)), r.inOrigin("git rev-parse HEAD")
	maps.Copy(env, r.settings)
	env["RUNNER_TEMP"], env["GITHUB_EVENT_NAME"], env["PATH"] = temp, event, r.settings["PATH"]
	expressions := strings.NewReplacer("${{ github.event.before }}", before, "${{ github.event.pull_request.number }}", "7",
		"${{ github.event.pull_request.head.repo.full_name }}", r.head, "${{ steps.report.outputs.artifact-url }}", "artifacts/1")
	take := func(name string) string {
		data, _ := os.ReadFile(env[name])
		_ = os.Remove(env[name])
		return strings.TrimSpace(string(data))
	}
	for _, name := range []string{"GITHUB_PATH", "GITHUB_ENV", "GITHUB_STEP_SUMMARY"} {
		env[name] = filepath.Join(temp, name)
	}
	for _, step := range steps {
		if strings.Contains(step.Run, "${{") {
			r.Errorf("an expression is pasted into a script: %s", step.Run)
		}
		for key, value := range step.Env {
			env[key] = expressions.Replace(value)
		}
		if _, err := r.shell(work, env, step.Run); err != nil {
			return "", temp, err
		}
		if dir := take("GITHUB_PATH"); dir != "" {
			env["PATH"] = dir + ":" + env["PATH"]
		}
		if key, value, ok := strings.Cut(take("GITHUB_ENV"), "="); ok {
			env[key] = value
		}
	}
	return take("GITHUB_STEP_SUMMARY"), temp, nil
}

func (r actionsRunner) expect(event, before, inSummary string, outputs ...string) (temp string) {
	r.Helper()
	summary, temp, err := r.run(event, before)
	r.check(err)
	if !strings.Contains(summary, inSummary) {
		r.Errorf("the summary lacks %q:\n%s", inSummary, summary)
	}
	for _, name := range append(outputs, "cache/main_file_cache.dat2", "build-cache") {
		_, err := os.Stat(filepath.Join(temp, name))
		r.check(err)
	}
	return temp
}

// newActionsRunner has an origin with no commits.
func newActionsRunner(t *testing.T) actionsRunner {
	for _, program := range []string{"curl", "jq"} {
		if _, err := exec.LookPath(program); err != nil || runtime.GOOS != "linux" {
			t.Skip("needs Linux, curl and jq, as GitHub's runners have")
		}
	}
	r := actionsRunner{T: t, origin: filepath.Join(t.TempDir(), "team", "game")}
	r.check(os.MkdirAll(r.origin, 0o777))
	path, err := exec.LookPath("cachetool")
	r.check(err)
	program, err := os.ReadFile(path)
	r.check(err)
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(program) }))
	t.Cleanup(host.Close)
	r.settings = map[string]string{"CACHETOOL_URL": host.URL, "CACHETOOL_SHA256": fmt.Sprintf("%x", sha256.Sum256(program))}
	bin := t.TempDir()
	r.check(os.WriteFile(filepath.Join(bin, "gh"), []byte(fakeGH), 0o755))
	r.settings["PATH"], r.settings["COMMENTS"], r.settings["GITHUB_REPOSITORY"] = bin+":"+os.Getenv("PATH"), filepath.Join(bin, "comments"), "team/game"
	testfile.Write(t, r.settings["COMMENTS"], `[{"id": 0, "user": {"login": "someone"}, "body": "<!-- cachetool --> mine"}]`)
	r.inOrigin(`git init -q -b main; git config user.name Test; git config user.email test@example.com; git config uploadpack.allowFilter true`)
	return r
}

func TestWorkflowFetchesWhatChanged(t *testing.T) {
	t.Parallel()
	r := newActionsRunner(t)
	r.inOrigin(`cp -r ` + filepath.Join(corpus.ModuleRoot(t), "examples", "cachesrc") + ` .
		for id in {100..999}; do echo "name: Item $id" > cachesrc/2-config/10-obj/$id.yaml; done`)
	for id := range 100 {
		testfile.Write(t, fmt.Sprintf("%s/cachesrc/10-binary/%d.dat", r.origin, 100+id), string(cachetest.Noise(uint32(id), 30_000)))
	}
	// commit runs the job on a change. Git keeps each answer as a pack, and the first has the commits and trees.
	commit := func(script, inSummary string, mostRequests int, mostBytes int64) (temp string) {
		t.Helper()
		r.inOrigin(script + `; git add .; git commit -qm change`)
		temp = r.expect("pull_request", "", inSummary)
		packs, size := must.Get(filepath.Glob(filepath.Join(temp, "work/.git/objects/pack/*.pack"))), int64(0)
		for _, pack := range packs {
			size += must.Get(os.Stat(pack)).Size()
		}
		if len(packs) > mostRequests || size > mostBytes {
			t.Errorf("after %s, %d requests fetched %d bytes", script, len(packs), size)
		}
		r.restored = filepath.Join(temp, "build-cache")
		return temp
	}
	commit("true", "no earlier tree", 3, 4_000_000)
	commit(`sed -i 's/^name: .*/name: Gold lantern/' cachesrc/2-config/10-obj/*[0-9]-brass_lantern.yaml`, "Gold lantern", 4, 100_000)
	warm := commit(`sed -i s/Item/Thing/ cachesrc/2-config/10-obj/?00.yaml; sed -i '$d' cachesrc/5-maps/*-l50_50.txt`, "Thing 900", 4, 200_000)

	// What came from the build cache is what the files would have given.
	want := t.TempDir()
	r.inOrigin(`export CACHETOOL_BUILD_CACHE=off; cachetool pack cachesrc ` + want + `/cache
		cachetool diff "$(git rev-parse --short HEAD^):cachesrc" HEAD:cachesrc --format html > ` + want + `/changes.html`)
	testfile.Same(t, filepath.Join(want, "cache"), filepath.Join(warm, "cache"))
	if report := testfile.Read(t, filepath.Join(warm, "changes.html")); report != testfile.Read(t, filepath.Join(want, "changes.html")) || !strings.Contains(report, "data:image/") {
		t.Error("the report is not that of a whole clone, or has no picture")
	}

	answer, err := r.shell(filepath.Join(warm, "work"), map[string]string{"GH_TOKEN": "made-up"}, `echo url=https://example.com | git credential fill`)
	if err != nil || !strings.HasSuffix(answer, "username=x-access-token\npassword=made-up") {
		t.Errorf("git is not given the job's token: %q, %v", answer, err)
	}
}

func TestWorkflowSteps(t *testing.T) {
	t.Parallel()
	r := newActionsRunner(t)
	expectComments := func(want string) {
		t.Helper()
		got, err := r.shell(filepath.Dir(r.settings["COMMENTS"]), nil, `jq -r '.[].body' comments | grep -o -e mine -e 'cost 120 → [0-9]*' -e artifacts/1 | paste -sd,`)
		if err != nil || got != want {
			t.Errorf("the comments have %q, and not %q: %v", got, want, err)
		}
	}

	const lantern = "cachesrc/2-config/10-obj/1-brass_lantern.yaml"

	first := r.inOrigin(`git commit -q --allow-empty -m empty; git rev-parse HEAD`)
	imported := r.inOrigin(`cp -r "$EXAMPLE" cachesrc; git add .; git commit -qm import; git rev-parse HEAD`)
	r.expect("push", strings.Repeat("0", 40), "no earlier tree")
	r.expect("push", first, "no earlier tree")

	r.inOrigin(`git switch -qc 'x$(false)'; sed -i s/120/150/ ` + lantern + `; git commit -qam price
		git switch -q main; git commit -q --allow-empty -m other; git merge -q --no-ff -m merge 'x$(false)'`)
	r.head = "fork/game"
	r.expect("pull_request", first, "obj 1 Brass lantern: cost 120 → 150", "changes.html")
	expectComments("mine")
	r.head = "team/game"
	r.expect("pull_request", first, "cost 120 → 150")
	expectComments("mine,cost 120 → 150,artifacts/1")
	testfile.Write(t, r.settings["COMMENTS"], strings.ReplaceAll(string(must.Get(os.ReadFile(r.settings["COMMENTS"]))), "150", "149"))
	r.expect("pull_request", first, "cost 120 → 150")
	expectComments("mine,cost 120 → 150,artifacts/1")
	r.head = ""
	r.inOrigin(`git commit -q --allow-empty -m one; git commit -q --allow-empty -m two`)
	r.expect("push", imported, "cost 120 → 150", "changes.html")

	broken := r.inOrigin(`sed -i s/150/dear/ ` + lantern + `; git commit -qam break; git rev-parse HEAD`)
	if _, _, err := r.run("push", imported); err == nil || !strings.Contains(err.Error(), "1-brass_lantern.yaml:4") {
		t.Errorf("a tree that does not pack gave %v", err)
	}
	r.inOrigin(`git revert --no-edit HEAD`)
	r.expect("push", broken, "could not be compared")

	r.settings["CACHETOOL_SHA256"] = strings.Repeat("0", 64)
	if _, _, err := r.run("push", broken); err == nil || !strings.Contains(err.Error(), "FAILED") {
		t.Errorf("a wrong checksum gave %v", err)
	}
}
