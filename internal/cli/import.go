package cli

import (
	"github.com/urfave/cli/v2"

	"cachetool/internal/edit"
)

func importCommand() *cli.Command {
	return &cli.Command{
		Name:      "import",
		Usage:     "make a model of a glTF or OBJ file, or a sprite of a picture",
		ArgsUsage: "FILE TREE ASSET",
		Description: `ASSET exists and is replaced, or is a free id, or is model/new-LABEL or sprite/new-LABEL, which takes the next.
FILE is a .glb, .gltf or .obj in which a tile is 1 metre wide, or a PNG, GIF, JPEG or WebP. Import says what it rounded or dropped.

Examples:
   cachetool import whip.glb cachesrc model/new-lava_whip
   cachetool import logo.png cachesrc sprite/logo`,
		Flags:  sourceFlags(dryRunFlag()),
		Action: runImport,
	}
}

func runImport(c *cli.Context) error {
	file := c.Args().First()
	result, changes, err := editTree(c, c.Args().Get(1), func(t *edit.Tree) (*edit.Imported, error) {
		return t.Import(file, c.Args().Get(2))
	})
	if err != nil {
		return err
	} else if c.Bool("json") {
		return printJSON(struct {
			*edit.Imported
			edit.Changes
		}{result, changes})
	}
	for _, note := range result.Notes {
		printResult("%s", note)
	}
	if result.Size != "" {
		printResult("the model is %s", result.Size)
	}
	printChanges(c, changes, "Imported "+file+" as "+result.Asset)
	return nil
}
