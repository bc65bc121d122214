package folder

// A Remote is a folder whose files may have to be fetched, a request at a time. So are its subfolders.
type Remote interface {
	Folder
	// Lacks reports whether reading a file would take a request.
	Lacks(name string) bool
	// Want adds a file to the next request, if there is one.
	Want(name string)
}

// WantDifferences wants the files of dir, as far as their names matter, that other does not have in the same place.
// Other may be nil. What cannot be listed is left for the reader to find.
func WantDifferences(dir Remote, other Folder, matters func(name string) bool) {
	hashes := map[string]string{}
	if other != nil {
		entries, _ := other.List()
		for _, e := range entries {
			hashes[e.Name] = e.Hash
		}
	}
	entries, _ := dir.List()
	for _, e := range entries {
		switch {
		case hashes[e.Name] == e.Hash || !matters(e.Name):
		case e.Kind == File:
			dir.Want(e.Name)
		case e.Kind == Subfolder:
			var theirs Folder
			if other != nil {
				theirs, _ = other.Open(e.Name)
			}
			if mine, err := dir.Open(e.Name); err == nil {
				WantDifferences(mine.(Remote), theirs, func(string) bool { return true })
				_ = mine.Close()
			}
			if theirs != nil {
				_ = theirs.Close()
			}
		}
	}
}
