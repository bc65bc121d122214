package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/prose"
	"cachetool/internal/export"
	"cachetool/internal/source"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		Usage:     "write an asset, a kind, keys or symbols in another program's format",
		ArgsUsage: "SOURCE WHAT OUT",
		Description: `WHAT is an asset, a kind, keys or symbols. OUT's extension picks the format. OUT can be - for standard output.
A model, or an obj, npc or loc assembled and recoloured, can be .glb, .gltf or .obj. Whatever has a picture can be .png.
Any asset or kind can be .json. Keys are in OpenRS2's form. Symbols fill a folder with sym, rscm or json files.

Examples:
   cachetool export cachesrc model/5412 whip.glb
   cachetool export cachesrc npc/hans hans.png
   cachetool export cachesrc obj icons --format png
   cachetool export cachesrc obj items.json
   cachetool export cachesrc keys keys.json
   cachetool export cachesrc symbols symbols --format rscm`,
		Flags: sourceFlags(
			&cli.StringFlag{Name: "format", Usage: "write `FORMAT`", DefaultText: "OUT's extension"},
			switchFlag("short", "leave the id out of each symbol whose label is unique"),
		),
		Action: runExport,
	}
}

func runExport(c *cli.Context) error {
	options := export.Options{What: c.Args().Get(1), Out: c.Args().Get(2), Format: c.String("format"), Short: c.Bool("short"), Progress: showProgress()}
	result, err := readSource(c, func(s *source.Source) (*export.Result, error) {
		return export.Run(c.Context, s, options)
	})
	if err != nil {
		return err
	}
	printWarnings(result.Warnings)
	switch {
	case options.Out == export.Stdout:
		printBytes(result.Data)
		return nil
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
