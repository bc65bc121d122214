// Command bench times the real program, in turn with stand-ins that anyone can run, and holds the ratios to
// their targets. Run it as "make bench". A missed target is only reported; a job that fails makes the status 1.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"cachetool/internal/dev/must"
)

type group struct {
	name, about string
	run         func(*bench)
}

// groups returns those that run on a game's real cache.
func (g game) groups() []group {
	on := func(name, about string, run func(game)) group {
		return group{g.name + "-" + name, g.cache + ": " + about, func(b *bench) {
			g.bench = b
			run(g)
		}}
	}
	return []group{
		on("pack", "pack with no build cache, and verify", game.pack),
		on("unpack", "unpack into an empty folder", game.unpack),
		on("incremental", "pack, unpack and read a decoded tree with little or nothing to do", func(g game) { g.incremental(decoded) }),
		on("diff", "diff between git revisions and between caches", game.diff),
		on("edit", "cp and mv", game.edit),
		on("pictures", "export and the HTML report", game.pictures),
	}
}

var groups = slices.Concat(osrs.groups(), rs2.groups(), []group{
	{"raw", "as osrs-incremental, on a raw tree", func(b *bench) {
		g := osrs
		g.bench = b
		g.incremental(raw)
	}},
	{"encoders", "DEFLATE and bzip2 against the C libraries", (*bench).encoders},
	{"network", "the Go benchmarks of serve, publish and update", (*bench).network},
	{"scale-example", "every command on examples/cachesrc", (*bench).scaleExample},
	{"scale-real", "every command on the real caches", (*bench).scaleReal},
	{"scale-large", "every command on a few very large files", (*bench).scaleLarge},
	{"scale-digests", "every command on a table with digests and distinct revisions", (*bench).scaleDigests},
	{"scale-10x", "every command on a generated cache, and on one ten times its size", (*bench).scaleTenfold},
	{"scale-decoded", "every command on osrs-1, and on ten copies of its assets, decoded", (*bench).scaleDecoded},
})

func main() {
	var err error
	if len(os.Args) > 1 && tasks[os.Args[1]] != nil {
		err = attempt(func() { tasks[os.Args[1]](os.Args[2:]) })
	} else {
		err = attempt(runGroups)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func runGroups() {
	program := flag.String("program", "cachetool", "the `FILE` to measure")
	only := flag.String("only", "", "run these `GROUPS`, as in osrs-pack,diff; one word of a name means every group that has it")
	jobs := flag.String("jobs", "", "measure only the rows that match this `REGEXP`")
	skip := flag.String("skip", "^$", "leave out the rows that match this `REGEXP`")
	runs := flag.Int("runs", 3, "take the median of `N` runs")
	size := flag.Float64("size", 1, "scale the generated caches by `FACTOR`, for a quick trial")
	work := flag.String("work", "", "keep trees and generated caches in `DIR`, for the next run")
	flag.Usage = usage
	flag.Parse()
	chosen := choose(*only)
	if *runs < 1 || *size <= 0 {
		failf("-runs and -size must be above 0")
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	b := &bench{
		ctx: ctx, runs: *runs, size: *size, jobs: must.Get(regexp.Compile(*jobs)), skip: must.Get(regexp.Compile(*skip)),
		program: must.Get(filepath.Abs(*program)), self: must.Get(os.Executable()),
		corpus: must.Get(filepath.Abs(cmp.Or(os.Getenv("CACHETOOL_CORPUS"), "../shared/corpus"))),
	}
	if *work != "" {
		b.work = must.Get(filepath.Abs(*work))
		must.Do(os.MkdirAll(b.work, 0o777))
	}
	// Nothing is deleted before the end, because a file system that is still deleting is slow to create.
	b.scratch = must.Get(os.MkdirTemp(b.work, "cachetool-bench-"))
	defer func() {
		fmt.Fprintln(os.Stderr, "removing", b.scratch)
		must.Do(os.RemoveAll(b.scratch))
	}()
	b.work = cmp.Or(b.work, b.scratch)

	fmt.Printf("%s, %s, %s/%s, %d cores, median of %d\n", strings.TrimSpace(b.cachetool("--version").output()),
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.runs)
	for _, g := range chosen {
		fmt.Printf("\n## %s: %s\n", g.name, g.about)
		start := time.Now()
		b.note(g.name, attempt(func() { g.run(b) }))
		must.Do(ctx.Err())
		fmt.Printf("(took %s)\n", time.Since(start).Round(time.Second))
	}
	if b.failures > 0 {
		failf("%d failed", b.failures)
	}
}

func choose(only string) []group {
	switch only {
	case "":
		return groups
	case "help":
		usage()
		os.Exit(0)
	}
	var chosen []group
	for word := range strings.SplitSeq(only, ",") {
		matches := slices.DeleteFunc(slices.Clone(groups), func(g group) bool { return !strings.Contains("-"+g.name+"-", "-"+word+"-") })
		if len(matches) == 0 {
			failf("no group %q: make bench ONLY=help lists them", word)
		}
		chosen = append(chosen, matches...)
	}
	return chosen
}

func usage() {
	fmt.Fprintln(os.Stderr, "make bench ONLY=GROUPS BENCHFLAGS=FLAGS\n\nGroups:")
	for _, g := range groups {
		fmt.Fprintf(os.Stderr, "  %-20s %s\n", g.name, g.about)
	}
	fmt.Fprintln(os.Stderr, "\nFlags:")
	flag.PrintDefaults()
}
