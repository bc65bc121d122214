package source

import (
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// remote returns the top of a tree in a partial clone, or nil.
func (s *Source) remote() folder.Remote {
	if s.Tree == nil {
		return nil
	}
	remote, _ := s.Tree.Folder.(folder.Remote)
	return remote
}

// WantDifferences has the files in which s differs from o fetched together, if both are in a partial clone.
func (s *Source) WantDifferences(o *Source) {
	if s.remote() != nil && o.remote() != nil {
		folder.WantDifferences(s.remote(), o.remote(), layout.MayMatter)
	}
}
