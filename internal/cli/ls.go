package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"cachetool/internal/base/prose"
	"cachetool/internal/inspect"
	"cachetool/internal/source"
)

func lsCommand() *cli.Command {
	return &cli.Command{
		Name:      "ls",
		Usage:     "list the volumes of a source, the files of a volume, the children of a file, or the assets of a kind",
		ArgsUsage: "SOURCE [VOLUME[/FILE]|KIND[/ID]]",
		Description: `Give each part by id, name or label, or as it stands in a tree. Volume 255 holds the tables.
Sizes are in bytes. A name that is known only by its hash is shown as #HASH: --names can supply the text.
The files of a tree have CRCs and stored sizes only with --json, which compresses them.

Examples:
   cachetool ls downloads/cache maps
   cachetool ls downloads/cache obj`,
		Flags:  sourceFlags(),
		Action: runLs,
	}
}

func runLs(c *cli.Context) error {
	listing, err := readSource(c, func(s *source.Source) (*inspect.Listing, error) {
		return inspect.List(c.Context, s, c.Args().Get(1), inspect.ListOptions{Compress: c.Bool("json"), Progress: showProgress()})
	})
	if err != nil {
		return err
	}
	printWarnings(listing.Warnings)
	if c.Bool("json") {
		return printJSON(listing)
	}
	printBytes(listingColumns(listing).render())
	return nil
}

func listingColumns(listing *inspect.Listing) (rows *columns) {
	switch {
	case listing.Volumes != nil:
		rows = newColumns(">VOLUME", "LABEL", ">FILES", ">STORED")
		for _, v := range listing.Volumes {
			rows.add(fmt.Sprint(v.ID), v.Label, prose.Number(v.Files), prose.Number(v.Stored))
		}
	case listing.Files != nil:
		rows = newColumns(">FILE", "NAME", ">REVISION", ">CRC", ">CHILDREN", "COMPRESSION", ">STORED", ">SIZE", "NOTES")
		for _, f := range listing.Files {
			entry := make([]string, 3)
			if f.Entry != nil {
				entry = []string{fmt.Sprint(f.Revision), "", prose.Number(f.Children)}
				if f.CRC != nil {
					entry[1] = fmt.Sprint(*f.CRC)
				}
			}
			rows.add(fmt.Sprint(f.ID), shownName(f.Identity), entry[0], entry[1], entry[2], f.Compression, shownSize(f.StoredSize), shownSize(f.Size), fileNotes(f))
		}
	case listing.Assets != nil:
		rows = newColumns("KIND", ">ID", "LABEL", "NAME", "PLACE")
		for _, a := range listing.Assets {
			place := fmt.Sprintf("%d/%d", a.Volume, a.File)
			if a.Child != nil {
				place += fmt.Sprint("/", *a.Child)
			}
			rows.add(a.Kind, fmt.Sprint(a.ID), a.Label, a.Name, place)
		}
	default:
		rows = newColumns(">CHILD", "NAME", ">SIZE")
		for _, child := range listing.Children {
			rows.add(fmt.Sprint(child.ID), shownName(child.Identity), shownSize(child.Size))
		}
	}
	return rows
}

func shownName(i source.Identity) string {
	if name := cmp.Or(i.Name, i.Label); name != "" || i.NameHash == nil {
		return name
	}
	return fmt.Sprint("#", *i.NameHash)
}

func shownSize(size *int) string {
	if size == nil {
		return ""
	}
	return prose.Number(*size)
}

func fileNotes(f inspect.File) string {
	var notes []string
	if f.Encrypted && f.State != source.Locked.String() {
		notes = append(notes, "encrypted")
	}
	if f.Cause != "" {
		notes = append(notes, f.State+": "+f.Cause)
	} else if f.State != source.OK {
		notes = append(notes, f.State)
	}
	return strings.Join(notes, ", ")
}
