package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/verify"
)

var verifyFormats = []string{"text", "json", "github"}

func verifyCommand() *cli.Command {
	return &cli.Command{
		Name:      "verify",
		Usage:     "check a cache against its tables, or that a tree would pack",
		ArgsUsage: "SOURCE",
		Description: `Checks blocks, containers, archives, CRCs, digests, lengths and revisions, and exits with 1 if any is wrong.
Locked, absent and unlisted files are counted, and are not faults.
It also finds what would break the client, such as a reference to nothing. That is a warning in a cache,
and a fault in a tree unless its known-faults.txt lists it.

Examples:
   cachetool verify out
   cachetool verify cachesrc --format github`,
		Flags: []cli.Flag{
			switchFlag("accept", "add the tree's faults to its known-faults.txt, so that it packs"),
			&cli.StringFlag{Name: "format", Value: verifyFormats[0], Usage: "write the `FORMAT` " + strings.Join(verifyFormats, ", ")},
			keysFlag(), buildCacheFlag(), jsonFlag(),
		},
		Action: runVerify,
	}
}

func runVerify(c *cli.Context) error {
	format, err := chooseFormat(c, verifyFormats)
	if err != nil {
		return err
	}
	run := verify.Run
	if c.Bool("accept") {
		run = verify.Accept
	}
	report, err := run(c.Context, c.Args().First(), sourceOptions(c))
	if err != nil {
		return err
	}
	switch warnings := slices.Concat(report.Warnings, report.ContentWarnings); format {
	case "json":
		printWarnings(report.Warnings)
		err = printJSON(report)
	case "github":
		printAnnotations("warning", warnings)
		printAnnotations("error", report.PathFaults)
		for _, f := range report.Faults {
			printAnnotations("error", fault.List{fault.New("%s", f)})
		}
		printVerified(c.Args().First(), report)
	default:
		printWarnings(warnings)
		printError(report.PathFaults)
		printVerified(c.Args().First(), report)
	}
	if err == nil && !report.OK {
		return errAnswerIsNo
	}
	return err
}

func printVerified(name string, report *verify.Report) {
	for _, f := range report.Accepted {
		printResult("accepted: %s", f.Summary())
	}
	if report.Files == 0 && len(report.PathFaults) > 0 {
		printResult("%s would not pack: %s", name, prose.Count(len(report.PathFaults), "fault"))
		return
	}
	for _, f := range report.Faults {
		printResult("%s", f)
	}
	verdict := "no faults"
	if !report.OK {
		verdict = prose.Count(len(report.Faults)+len(report.PathFaults), "fault")
	}
	printResult("Verified %s in %s: %s", prose.Count(report.Files, "file"), name, verdict)
	if n := report.Known + len(report.Accepted); n > 0 {
		printResult("  %s: listed in known-faults.txt", prose.Count(n, "known fault"))
	}
	if n := len(report.ContentWarnings); n > 0 {
		printResult("  %s: content that may break the client, all listed by --json", prose.Count(n, "warning"))
	}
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

// What ends or starts an escape in a workflow command's message, and in its properties.
var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// printAnnotations writes faults as the workflow commands of GitHub Actions.
func printAnnotations(level string, faults fault.List) {
	for _, f := range faults {
		properties, message := []string{"title=" + escapeProperty.Replace(cmp.Or(f.Code, "cachetool"))}, prose.Printable(f.Summary())
		if _, err := os.Lstat(f.Path); err == nil {
			properties, message = append(properties, "file="+escapeProperty.Replace(filepath.ToSlash(f.Path))), prose.Printable(f.Problem)
			if f.Line > 0 {
				properties = append(properties, fmt.Sprint("line=", f.Line))
			}
		}
		if f.Hint != "" {
			message += "\nhint: " + prose.Printable(f.Hint)
		}
		printResult("::%s %s::%s", level, strings.Join(properties, ","), escapeMessage.Replace(message))
	}
}
