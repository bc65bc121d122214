package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/progress"
	"cachetool/internal/base/prose"
	"cachetool/internal/export"
	"cachetool/internal/source"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		Usage:     "write an asset, or all of a kind, in another program's format",
		ArgsUsage: "SOURCE WHAT OUT",
		Description: `WHAT is an asset or a kind. OUT's extension picks the format. OUT can be - for standard output.
A model, or an obj, npc or loc assembled and recoloured, can be .glb, .gltf or .obj. Whatever has a picture can be .png.

Examples:
   cachetool export cachesrc model/5412 whip.glb
   cachetool export cachesrc npc/hans hans.png
   cachetool export cachesrc obj icons --format png`,
		Flags:  inspectFlags(&cli.StringFlag{Name: "format", Usage: "write `FORMAT`", DefaultText: "OUT's extension"}),
		Action: runExport,
	}
}

func runExport(c *cli.Context) error {
	options := export.Options{What: c.Args().Get(1), Out: c.Args().Get(2), Format: c.String("format")}
	result, err := readSource(c, func(s *source.Source, report progress.Func) (*export.Result, error) {
		options.Progress = report
		return export.Run(c.Context, s, options)
	})
	if err != nil {
		return err
	}
	printWarnings(result.Warnings)
	switch {
	case options.Out == export.Stdout:
		return printBytes(result.Data)
	case c.Bool("json"):
		return printJSON(result)
	}
	skipped := ""
	if result.Skipped > 0 {
		skipped = fmt.Sprintf(", and %s with nothing to write", prose.Count(result.Skipped, "asset"))
	}
	printResult("Exported %s to %s: %s%s", options.What, options.Out, prose.Count(result.Files, "file"), skipped)
	return nil
}
