package cli

import (
	"bytes"
	"encoding/hex"
	"os"
	"unicode"
	"unicode/utf8"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/inspect"
	"cachetool/internal/source"
)

func catCommand() *cli.Command {
	return &cli.Command{
		Name:      "cat",
		Usage:     "print an asset, a file or a child, decrypted and decompressed",
		ArgsUsage: "SOURCE ASSET",
		Description: `ASSET is KIND/ID, KIND/LABEL or VOLUME/FILE[/CHILD]. Give each part by id, name or label, or as it stands in a tree.
A pipe or file gets the exact bytes. A terminal gets text as it is, and the start of anything else as a hex dump.
With --json the bytes are in base64.

Examples:
   cachetool cat downloads/cache maps/l50_50 > l50_50.dat
   cachetool cat cachesrc obj/4151 --decode`,
		Flags:  sourceFlags(switchFlag("decode", "print the asset's editable form, or describe it if it has none")),
		Action: runCat,
	}
}

func runCat(c *cli.Context) error {
	item, err := readSource(c, func(s *source.Source) (*inspect.Item, error) {
		return inspect.Cat(s, c.Args().Get(1), c.Bool("decode"))
	})
	if err != nil {
		return err
	}
	printWarnings(item.Warnings)
	switch {
	case c.Bool("json"):
		return printJSON(item)
	case !isTerminal(os.Stdout) || isPlainText(item.Data):
		printBytes(item.Data)
	default:
		const screen = 20 * 16
		printBytes([]byte(hex.Dump(item.Data[:min(len(item.Data), screen)])))
		printWarnings(fault.List{fault.New("this is binary (%s), so it is shown as a hex dump of at most %d bytes", prose.Count(len(item.Data), "byte"), screen).
			WithHint("redirect to a file or pipe for the bytes themselves, or add --decode")})
	}
	return nil
}

// isPlainText reports whether a terminal would show all of data, and obey none of it.
func isPlainText(data []byte) bool {
	return utf8.Valid(data) && bytes.Count(data, []byte("\r")) == bytes.Count(data, []byte("\r\n")) &&
		!bytes.ContainsFunc(data, func(r rune) bool { return !unicode.IsGraphic(r) && r != '\n' && r != '\r' && r != '\t' })
}
