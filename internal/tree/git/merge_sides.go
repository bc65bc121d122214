package git

import (
	"context"
	"strings"
)

// A Revision is a commit, read by slash paths that count from one folder of the work tree.
// What git cannot give, it treats as missing.
type Revision struct {
	ctx     context.Context
	dir, id string
	lists   map[string][]string
}

// recentMerges bounds the search for the merge that brought two paths together.
const recentMerges = "--max-count=200"

// MergeSides returns two parents of the latest merge, finished or not, of which the first had only path a and the
// second only path b. The paths count from dir. It returns nil if there is no such merge, or no repository.
func MergeSides(ctx context.Context, dir, a, b string) []*Revision {
	merges, _ := output(ctx, dir, "", "log", "--merges", "--format=%P", "--no-show-signature", recentMerges, "HEAD", "--")
	for parents := range strings.Lines("HEAD MERGE_HEAD REBASE_HEAD CHERRY_PICK_HEAD\n" + merges) {
		sides := make([]*Revision, 2)
		for id := range strings.FieldsSeq(parents) {
			r := &Revision{ctx, dir, id, map[string][]string{}}
			if hasA, hasB := r.Has(a), r.Has(b); hasA && !hasB {
				sides[0] = r
			} else if hasB && !hasA {
				sides[1] = r
			}
		}
		if sides[0] != nil && sides[1] != nil {
			return sides
		}
	}
	return nil
}

func (r *Revision) ask(option, path string) (found header, content string) {
	if strings.ContainsAny(path, "\r\n") {
		return header{}, ""
	}
	answer, _ := output(r.ctx, r.dir, r.id+":./"+path+"\n", "cat-file", option)
	line, content, _ := strings.Cut(answer, "\n")
	return parseHeader(line), strings.TrimSuffix(content, "\n")
}

// Has reports whether the revision has a file or a folder.
func (r *Revision) Has(path string) bool {
	found, _ := r.ask("--batch-check", path)
	return found.kind != ""
}

// Read returns the content of a file.
func (r *Revision) Read(path string) []byte {
	_, content := r.ask("--batch", path)
	return []byte(content)
}

// List returns the names in a folder.
func (r *Revision) List(path string) []string {
	if _, listed := r.lists[path]; !listed {
		r.lists[path] = nil
		if found, content := r.ask("--batch", path); found.kind == "tree" {
			entries, _ := parseTree(content, len(found.id)/2)
			for _, e := range entries {
				r.lists[path] = append(r.lists[path], e.Name)
			}
		}
	}
	return r.lists[path]
}
