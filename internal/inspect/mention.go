package inspect

import (
	"errors"

	"cachetool/internal/base/fault"
	"cachetool/internal/index"
	"cachetool/internal/source"
)

// A Mention is an asset in an answer.
type Mention struct {
	// Asset is KIND/ID. The terrain and the locations of a square are both map/X_Z.
	Asset string `json:"asset"`
	Name  string `json:"name,omitempty"`
	Label string `json:"label,omitempty"`
	// Path is the asset's main path in a tree.
	Path string `json:"path,omitempty"`
	// Missing is set if the source should list the asset, and does not.
	Missing bool `json:"missing,omitempty"`
}

func mention(a *index.Asset) Mention {
	return Mention{Asset: source.AssetName(a.Kind(), a.ID), Name: a.Name(), Label: a.Label, Path: a.Path()}
}

func mentionID(x *index.Index, kind string, id uint32) Mention {
	if a := x.Asset(kind, id); a != nil {
		return mention(a)
	}
	return Mention{Asset: source.AssetName(kind, id), Missing: x.Kind(kind).Complete}
}

// indexOf makes warnings of a tree's faults, as people look things up most while they are mending one.
func indexOf(s *source.Source, skip index.Skip) (*index.Index, fault.List, error) {
	x, err := s.Index(skip)
	if faults, ok := errors.AsType[source.TreeFaults](err); ok && x != nil {
		incomplete := fault.New("the answer may be incomplete, as the tree has faults").WithHint("cachetool verify %s lists them", s.Name)
		return x, append(fault.List{incomplete}, fault.Split(faults.Unwrap())...), nil
	}
	return x, nil, err
}
