package inspect

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/js5"

	"cachetool/internal/source"
)

// A Listing is one level of a source. Exactly one of its lists is not nil.
type Listing struct {
	Volumes  []Volume   `json:"volumes,omitzero"`
	Files    []File     `json:"files,omitzero"`
	Children []Child    `json:"children,omitzero"`
	Assets   []Asset    `json:"assets,omitzero"`
	Warnings fault.List `json:"-"`
}

// A Volume is a row of a listing.
type Volume struct {
	source.Identity
	// Files are listed, stored or both.
	Files  int `json:"files"`
	Stored int `json:"stored"`
}

// A File is a row of a listing. What could not be learned is left out.
type File struct {
	source.Identity
	State string `json:"state"`
	Cause string `json:"cause,omitempty"`
	*Entry
	Compression string `json:"compression,omitempty"`
	Encrypted   bool   `json:"encrypted"`
	StoredSize  *int   `json:"stored_size,omitempty"`
	Size        *int   `json:"size,omitempty"`
}

// An Entry is what a table says of a file.
type Entry struct {
	Revision int32  `json:"revision"`
	CRC      *int32 `json:"crc,omitempty"`
	Children int    `json:"children"`
}

// A Child is a row of a listing. It has no size if its file cannot be opened.
type Child struct {
	source.Identity
	Size *int `json:"size,omitempty"`
}

// An Asset is a row of a listing. It has no Child if it is all of its file.
type Asset struct {
	Kind string `json:"kind"`
	ID   uint32 `json:"id"`
	// Name is the asset's own, or else that of its file.
	Name   string  `json:"name,omitempty"`
	Label  string  `json:"label,omitempty"`
	Volume uint8   `json:"volume"`
	File   uint32  `json:"file"`
	Child  *uint32 `json:"child,omitempty"`
}

// ListOptions adjust [List].
type ListOptions struct {
	// Compress gives the files of a tree their CRCs and stored sizes, as those of a cache have.
	Compress bool
	Progress progress.Func
}

// List lists the volumes of a source if path is empty, or else what is in the volume, file or kind that it names.
func List(ctx context.Context, s *source.Source, path string, options ListOptions) (*Listing, error) {
	if strings.Trim(filepath.ToSlash(path), "./") == "" {
		return listVolumes(ctx, s)
	}
	t, err := s.Locate(path)
	if err != nil {
		return nil, err
	}
	defer t.File.Close()
	switch {
	case t.Volume == nil || t.Square:
		return listAssets(s, t)
	case t.File == nil:
		describe := describeStored
		if s.Tree != nil && !options.Compress {
			describe = describeContent
		}
		return listFiles(ctx, t.Volume, describe, options.Progress)
	}
	return listChildren(t.File, t.Child)
}

func listVolumes(ctx context.Context, s *source.Source) (*Listing, error) {
	volumes, err := s.Volumes(slices.Compact(append(s.VolumeIDs(), js5.TableVolume)))
	if err != nil {
		return nil, err
	}
	rows := make([]Volume, len(volumes))
	err = parallel.ForEach(ctx, len(rows), func(i int) (err error) {
		rows[i].Identity = s.Identify(volumes[i].ID)
		rows[i].Files, rows[i].Stored, err = volumes[i].Count()
		return err
	})
	tables := &rows[len(rows)-1]
	if s.Tree != nil { // which keeps its tables with their volumes
		for _, v := range volumes {
			if v.TableFile.State != source.Absent || v.ID == js5.TableVolume && s.MasterIndex() != "" {
				tables.Stored++
			}
		}
	}
	tables.Files = tables.Stored
	return &Listing{Volumes: rows}, err
}

// listFiles leaves out the files for which describe gives no state.
func listFiles(ctx context.Context, v *source.Volume, describe func(*source.Volume, uint32) (File, error), report progress.Func) (*Listing, error) {
	rows := make([]File, len(v.Files))
	meter := progress.Start(report, "reading", int64(len(v.Files)))
	err := parallel.ForEach(ctx, len(rows), func(i int) (err error) {
		defer meter.Add(1)
		rows[i], err = describe(v, v.Files[i])
		return err
	})
	return &Listing{Files: slices.DeleteFunc(rows, func(row File) bool { return row.State == "" })}, err
}

// describeContent is [describeStored] without the CRC and the stored size. It compresses only a file that may be stale.
func describeContent(v *source.Volume, id uint32) (row File, err error) {
	f, err := v.Open(id)
	if f == nil {
		return row, err
	}
	defer f.Close()
	if f.State != source.Opened || !f.Listed || f.MayBeStale() {
		if row, err = describeStored(v, id); row.Entry != nil {
			row.CRC = nil
		}
		row.StoredSize = nil
		return row, err
	}
	content, err := f.Content()
	return File{
		Identity: f.Identity, State: source.OK, Entry: &Entry{Revision: f.Revision, Children: len(f.Children)},
		Compression: f.Storage.Compression.String(), Encrypted: !f.Storage.Key.IsZero(), Size: new(len(content)),
	}, err
}

func describeStored(v *source.Volume, id uint32) (File, error) {
	f, err := v.Stored(id)
	if f == nil {
		return File{}, err
	}
	row := File{Identity: v.Identify(id), Encrypted: f.State == source.Locked || !f.Key.IsZero()}
	row.State, row.Cause = f.Condition(v.Flags())
	if f.Entry != nil {
		row.Entry = &Entry{f.Entry.Revision, new(f.Entry.CRC), len(f.Entry.Children)}
	}
	if f.IsStored() {
		row.StoredSize = new(len(f.Stored))
	}
	if f.IsStored() && !f.IsDamaged() {
		row.Compression = f.Container.Compression().String()
	}
	if f.State == source.Opened {
		row.Size = new(len(f.Content))
	}
	return row, nil
}

// listChildren lists only one child, unless that is nil.
func listChildren(f *source.File, only *uint32) (*Listing, error) {
	ids := f.Children
	if only != nil {
		ids = slices.DeleteFunc(slices.Clone(ids), func(id uint32) bool { return id != *only })
	}
	identities, children, err := f.Describe(ids)
	listing := &Listing{Children: make([]Child, len(identities))}
	for i, identity := range identities {
		if listing.Children[i].Identity = identity; f.State == source.Opened {
			listing.Children[i].Size = new(len(children[i]))
		}
	}
	if f.State != source.Opened {
		listing.Warnings = fault.List{f.WhyClosed()}
	}
	return listing, err
}

func listAssets(s *source.Source, t source.Target) (*Listing, error) {
	for i := 0; t.Volume == nil && i < len(t.Kinds); i++ {
		assets, err := s.NamedAssets(t.Kinds[i])
		if err != nil {
			return nil, err
		}
		t.Assets = append(t.Assets, assets...)
	}
	slices.SortStableFunc(t.Assets, func(a, b *source.Asset) int { return cmp.Compare(a.ID, b.ID) })
	rows := make([]Asset, len(t.Assets))
	for i, a := range t.Assets {
		if rows[i] = (Asset{a.Kind, a.ID, cmp.Or(a.Title, a.Name), a.Label, a.Place.Volume, a.Place.File, nil}); !a.WholeFile {
			rows[i].Child = &a.Place.Child
		}
	}
	return &Listing{Assets: rows}, nil
}
