package main

import (
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cachetool/internal/dev/corpus"
)

func TestVerdicts(t *testing.T) {
	took := func(megabytes int64, times ...time.Duration) *job {
		j := &job{}
		for _, wall := range times {
			j.samples = append(j.samples, sample{wall: wall * time.Second, peak: megabytes * 1e6})
		}
		return j
	}
	for _, c := range []struct {
		row            row
		ratio, verdict string
	}{
		{row{job: took(9, 90, 1, 2), standIn: took(1, 3, 5), ratio: .5, megabytes: 9}, "0.50 x", "yes"},
		{row{job: took(9, 3), standIn: took(1, 4), ratio: .5, megabytes: 8}, "0.75 x", "NO: ratio, memory"},
		{row{job: took(9, 3), time: 2 * time.Second}, "", "NO: time"},
		{row{job: took(9, 3), standIn: took(1, 2)}, "1.50 x", ""},
		{row{job: took(9, 3), standIn: took(1), ratio: 1}, "", "FAILED"},
	} {
		if cells := c.row.cells(); cells[6] != c.ratio || cells[8] != c.verdict {
			t.Errorf("got %q, want ratio %q and verdict %q", cells, c.ratio, c.verdict)
		}
	}
}

func TestJobsTakeTurnsAndFailAlone(t *testing.T) {
	var order []string
	named := func(name string) *job {
		return &job{name: name, prepare: func() func() sample {
			if order = append(order, name); name == "broken" {
				failf("as this test intends")
			}
			return func() sample { return sample{} }
		}}
	}
	b := &bench{ctx: context.Background(), runs: 2, jobs: regexp.MustCompile(""), skip: regexp.MustCompile("skipped")}
	tar, slow := named("tar"), named("slow")
	slow.once = true
	b.measure(row{job: named("broken"), standIn: tar}, row{job: slow, standIn: tar}, row{job: named("skipped")}, row{job: named("last")})
	if want := []string{"tar", "broken", "slow", "last", "tar", "last"}; !slices.Equal(order, want) || b.failures != 1 {
		t.Errorf("ran %q with %d failures, want %q with 1", order, b.failures, want)
	}
}

// TestEveryCommandIsDrivenRightly keeps the jobs in step with the command line. It asks nothing of their speed.
func TestEveryCommandIsDrivenRightly(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the program, and waits for its tree to settle")
	}
	program := filepath.Join(t.TempDir(), "cachetool.exe")
	var output []byte
	for _, args := range [][]string{
		{"build", "-o", program, "."},
		{"run", "./internal/dev/bench", "-program", program, "-only", "scale-example", "-runs", "1"},
	} {
		command := exec.Command("go", args...)
		command.Dir = corpus.ModuleRoot(t)
		var err error
		if output, err = command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
		}
	}
	for name := range strings.FieldsSeq("unpack pack verify info ls cat diff serve fetch publish update") {
		if !regexp.MustCompile(`(?m)^example ` + name + `\b.* \d+ ms`).Match(output) {
			t.Errorf("no time for %s in:\n%s", name, output)
		}
	}
}
