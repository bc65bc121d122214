package inspect

import (
	"context"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/js5"
	"cachetool/internal/view"
)

// A Listing is one level of a source. Exactly one of its lists is not nil.
type Listing struct {
	Volumes  []Volume   `json:"volumes,omitzero"`
	Files    []File     `json:"files,omitzero"`
	Children []Child    `json:"children,omitzero"`
	Warnings fault.List `json:"-"`
}

// A Volume is a row of a listing.
type Volume struct {
	Identity
	// Files are listed, stored or both.
	Files  int `json:"files"`
	Stored int `json:"stored"`
}

// A File is a row of a listing. What could not be learned is left out.
type File struct {
	Identity
	State State  `json:"state"`
	Cause string `json:"cause,omitempty"`
	*Entry
	Compression string `json:"compression,omitempty"`
	Encrypted   bool   `json:"encrypted"`
	StoredSize  *int   `json:"stored_size,omitempty"`
	Size        *int   `json:"size,omitempty"`
}

// An Entry is what a table says of a file.
type Entry struct {
	Revision int32 `json:"revision"`
	CRC      int32 `json:"crc"`
	Children int   `json:"children"`
}

// A Child is a row of a listing. It has no size if its file cannot be opened.
type Child struct {
	Identity
	Size *int `json:"size,omitempty"`
}

// List lists the volumes of a source if path is empty, or else what is in the VOLUME or VOLUME/FILE that it names.
func List(ctx context.Context, name, path string, options Options) (*Listing, error) {
	s, err := open(ctx, name, options)
	if err != nil {
		return nil, err
	}
	defer s.close()
	word, rest := cutPath(path)
	if word == "" {
		return s.listVolumes(ctx)
	}
	id, err := s.pickVolume(word)
	if err != nil {
		return nil, err
	}
	v, err := s.volume(ctx, id)
	if err != nil {
		return nil, err
	} else if rest == "" {
		return s.listFiles(ctx, v)
	}
	return s.listChildren(v, rest)
}

func (s *subject) listVolumes(ctx context.Context) (*Listing, error) {
	if err := s.load(ctx); err != nil {
		return nil, err
	}
	listing := &Listing{Warnings: s.source.Warnings()}
	for _, identity := range s.volumeChoices().all {
		v, err := s.volume(ctx, uint8(identity.ID))
		if err != nil {
			return nil, err
		}
		listing.Volumes = append(listing.Volumes, Volume{identity, len(v.Files), len(s.source.Files(v.ID))})
	}
	return listing, nil
}

func (s *subject) listFiles(ctx context.Context, v *view.Volume) (*Listing, error) {
	listing := &Listing{Files: make([]File, len(v.Files)), Warnings: s.warnings(v)}
	meter := progress.Start(s.options.Progress, "reading", int64(len(v.Files)))
	return listing, parallel.ForEach(ctx, len(v.Files), func(i int) error {
		defer meter.Add(1)
		f, err := s.openFile(v, v.Files[i])
		listing.Files[i] = describeFile(f, s.identifyFile(v, v.Files[i]), v.Flags())
		return err
	})
}

func describeFile(f *view.File, identity Identity, flags js5.Flags) File {
	row := File{Identity: identity, Encrypted: f.State == view.Locked || !f.Key.IsZero()}
	row.State, row.Cause = stateOf(f, flags)
	if f.Entry != nil {
		row.Entry = &Entry{f.Entry.Revision, f.Entry.CRC, len(f.Entry.Children)}
	}
	if f.IsStored() {
		row.StoredSize = new(len(f.Stored))
	}
	if f.IsStored() && !f.IsDamaged() {
		row.Compression = f.Container.Compression().String()
	}
	if f.State == view.Opened {
		row.Size = new(len(f.Content))
	}
	return row
}

func (s *subject) listChildren(v *view.Volume, rest string) (*Listing, error) {
	file, word, err := s.fileChoices(v).pickFile(rest)
	if err != nil {
		return nil, err
	}
	f, err := s.openFile(v, file.ID)
	if err != nil {
		return nil, err
	}
	children, err := s.childChoices(f, file)
	if err != nil {
		return nil, err
	}
	var only Identity
	if word != "" {
		if only, err = children.pick(word); err != nil {
			return nil, err
		}
	}
	listing := &Listing{Children: []Child{}, Warnings: s.warnings(v)}
	if f.State != view.Opened {
		listing.Warnings = append(listing.Warnings, whyClosed(f))
	}
	for i, identity := range children.all {
		child := Child{Identity: identity}
		if f.State == view.Opened {
			child.Size = new(len(f.Children[i]))
		}
		if word == "" || identity.ID == only.ID {
			listing.Children = append(listing.Children, child)
		}
	}
	return listing, nil
}
