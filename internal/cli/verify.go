package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/prose"
	"cachetool/internal/verify"

	"cachetool/internal/source"
)

func verifyCommand() *cli.Command {
	return &cli.Command{
		Name:      "verify",
		Usage:     "check a cache against its tables, or that a tree would pack",
		ArgsUsage: "SOURCE",
		Description: `Checks blocks, containers, archives, CRCs, digests, lengths and revisions, and exits with 1 if any is wrong.
Locked, absent and unlisted files are counted, and are not faults.

Example:
   cachetool verify out`,
		Flags:  []cli.Flag{keysFlag(), buildCacheFlag(), jsonFlag()},
		Action: runVerify,
	}
}

func runVerify(c *cli.Context) error {
	progress, erase := startProgress()
	report, err := verify.Run(c.Context, c.Args().First(), source.Options{Keys: c.StringSlice("keys"), BuildCache: c.String("build-cache"), Progress: progress})
	erase()
	if err != nil {
		return err
	}
	printWarnings(report.Warnings)
	if c.Bool("json") {
		err = printJSON(report)
	} else {
		printVerified(c.Args().First(), report)
	}
	if err == nil && !report.OK {
		return errAnswerIsNo
	}
	return err
}

func printVerified(name string, report *verify.Report) {
	printError(report.PathFaults)
	if report.Files == 0 && len(report.PathFaults) > 0 {
		printResult("%s would not pack: %s", name, prose.Count(len(report.PathFaults), "fault"))
		return
	}
	for _, f := range report.Faults {
		printResult("volume %d, file %d: %s: %s", f.Volume, f.File, f.Kind, f.Cause)
	}
	verdict := "no faults"
	if !report.OK {
		verdict = prose.Count(len(report.Faults)+len(report.PathFaults), "fault")
	}
	printResult("Verified %s in %s: %s", prose.Count(report.Files, "file"), name, verdict)
	printCount(len(report.Locked), "locked: no key, so only the encrypted bytes were checked"+firstFew(report.Locked))
	printCount(len(report.Absent), "absent: listed but not stored"+firstFew(report.Absent))
	printCount(len(report.Unlisted), "unlisted: stored but in no table"+firstFew(report.Unlisted))
}

func firstFew(findings []verify.Finding) string {
	const few = 3
	var words []string
	for _, f := range findings[:min(len(findings), few)] {
		words = append(words, fmt.Sprintf("%d/%d", f.Volume, f.File))
	}
	if len(findings) > few {
		words = append(words, "...")
	}
	return " (" + strings.Join(words, ", ") + ")"
}
