package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/unpack"
)

func unpackCommand() *cli.Command {
	return &cli.Command{
		Name:      "unpack",
		Usage:     "explode a cache into a tree, or bring a tree up to date",
		ArgsUsage: "SOURCE TREE",
		Description: `Over an existing tree, only what differs is written; labels, comments, keys, names and options stay.
Nothing changes if that would lose uncommitted work, or assets that a damaged or partial source lacks.
With --base, only what differs between the two caches is merged into the tree, and a conflict exits with 1.

Examples:
   cachetool unpack downloads/cache cachesrc --keys keys.json --decode
   cachetool unpack edited cachesrc --base out`,
		Flags: []cli.Flag{
			keysFlag(),
			namesFlag(),
			gameFlag(),
			buildFlag("the tree is for the client of build `N`", "the oldest that reads the most of the cache"),
			&cli.StringSliceFlag{Name: "whole", Usage: "keep the archives of these `VOLUMES` unsplit, as in 0,3"},
			switchFlag("decode", "write assets in editable forms"),
			switchFlag("repair", "drop stale table values, and give every file the trailer that its client wants"),
			&cli.StringFlag{Name: "base", Usage: "SOURCE is an edited copy of this `CACHE`: merge only the edits"},
			switchFlag("dry-run", "with --base, list what would change, and change nothing"),
			switchFlag("force", "go ahead even if uncommitted work, or assets that the source lacks, would be lost"),
			buildCacheFlag(),
			jsonFlag(),
		},
		Action: runUnpack,
	}
}

func gameFlag() cli.Flag {
	return &cli.StringFlag{Name: "game", Usage: "the tree is for `GAME`: osrs, rs2 or rs3", DefaultText: "told from the cache"}
}

func runUnpack(c *cli.Context) error {
	options := unpack.Options{
		Keys: c.StringSlice("keys"), Names: c.StringSlice("names"), Game: strings.ToLower(c.String("game")), Build: c.Int("build"),
		Decode: c.Bool("decode"), Repair: c.Bool("repair"), Force: c.Bool("force"), BuildCache: c.String("build-cache"),
		Base: c.String("base"), DryRun: c.Bool("dry-run"), Progress: showProgress(),
	}
	if c.IsSet("base") && options.Base == "" { // an unset shell variable must not turn a merge into an overwrite
		return usageError(c.Command, "--base is empty")
	}
	for _, list := range c.StringSlice("whole") {
		for word := range strings.SplitSeq(list, ",") {
			id, err := strconv.ParseUint(strings.TrimSpace(word), 10, 8)
			if err != nil {
				return fault.New("--whole: %q is not a volume id", word).WithHint("give numbers up to 254, as in --whole 0,3")
			}
			options.Whole = append(options.Whole, uint8(id))
		}
	}
	tree := c.Args().Get(1)
	result, err := unpack.Run(c.Context, c.Args().First(), tree, options)
	if err != nil {
		return err
	}
	printWarnings(faultsOf(result.Warnings))
	if result.Merged != nil {
		return reportMerge(c, result)
	} else if c.Bool("json") {
		return printJSON(result)
	}
	printResult("Unpacked %s with %s from %s into %s: %s",
		prose.Count(result.Files, "file"), prose.Count(result.Children, "child"), prose.Count(result.Volumes, "volume"), tree, describeChange(result))
	if result.ChangedAssets+result.RemovedAssets > 0 {
		printResult("  %s changed and %s removed, as the tree now holds just what the source does; --base would keep your own edits",
			prose.Count(result.ChangedAssets, "asset"), prose.Number(result.RemovedAssets))
	}
	if result.Builds != nil {
		printBuild(result)
	}
	printBinary(result)
	printKnownFaults(result, !result.New)
	printCount(result.Absent, "absent: listed but not stored, so only the table's entry is kept")
	printCount(result.Kept, "kept: absent or damaged in the source, and the tree has the copy that the table lists")
	printCount(result.Locked, "locked: kept encrypted, until --keys brings the key")
	printCount(result.Damaged, "damaged: cachetool verify lists the causes")
	printCount(result.Stale, "stale: the table or trailer disagrees, and that is kept until an edit or --repair")
	printCount(result.Exact, "irregular: the original bytes are kept as .exact until an edit")
	return nil
}

func reportMerge(c *cli.Context, r unpack.Result) (err error) {
	if len(r.Merged.Conflicts) > 0 {
		err = errAnswerIsNo
	}
	if c.Bool("json") {
		return cmp.Or(printJSON(r), err)
	}
	verb := "Merged"
	if c.Bool("dry-run") {
		verb = "Dry run of merging"
	}
	printResult("%s the edits in %s into %s: %s", verb, c.Args().First(), c.Args().Get(1), describeChange(r))
	printEach("  write", r.Merged.Written)
	printEach("  remove", r.Merged.Removed)
	for _, conflict := range r.Merged.Conflicts {
		outcome := "the tree's side stays"
		if conflict.Markers {
			outcome = "resolve the markers"
		}
		printResult("CONFLICT %s: %s; %s", conflict.Path, conflict.Problem, outcome)
	}
	return err
}

func describeChange(r unpack.Result) string {
	switch {
	case r.Removed > 0:
		return prose.Count(r.Written, "path") + " written, " + prose.Number(r.Removed) + " removed"
	case r.Written == 0 && r.Merged != nil:
		return "nothing to write"
	case r.Written > 0:
		return prose.Count(r.Written, "path") + " written"
	}
	return "already up to date"
}

func printBuild(r unpack.Result) {
	build := strings.TrimSpace(fmt.Sprintf("%s build %d", r.Game, r.Build))
	if r.Builds == nil || r.Builds.Oldest == r.Builds.Newest {
		printResult("  for %s", build)
	} else {
		printResult("  for %s, the oldest of builds %d to %d, which read the most of it; upgrade --build picks another", build, r.Build, r.Builds.Newest)
	}
}

func printBinary(r unpack.Result) {
	var kinds []string
	for _, kind := range slices.Sorted(maps.Keys(r.Binary)) {
		kinds = append(kinds, prose.Number(r.Binary[kind])+" "+kind)
	}
	if kinds != nil {
		printResult("  binary: %s; cachetool cat --decode says why", strings.Join(kinds, ", "))
	}
}

// printKnownFaults counts the faults that were accepted. It lists them if the tree had been checked before, as they are then news.
func printKnownFaults(r unpack.Result, checkedBefore bool) {
	const most = 100 // a cache for a later build can bring a hundred thousand
	if len(r.KnownFaults) == 0 {
		return
	}
	printResult("  %s added to known-faults.txt", prose.Count(len(r.KnownFaults), "fault"))
	if !checkedBefore {
		return
	}
	for _, f := range r.KnownFaults[:min(len(r.KnownFaults), most)] {
		printResult("    %s [%s]", f.Problem, f.Code)
	}
	if len(r.KnownFaults) > most {
		printResult("    and %s more", prose.Number(len(r.KnownFaults)-most))
	}
	printResult("  pack lets a known fault through to players; delete its line to have pack refuse it until it is mended")
}
