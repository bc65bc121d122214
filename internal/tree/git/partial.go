package git

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cachetool/internal/tree/folder"
)

// The first requests take only the files that are read or wanted, as a small change needs few. Later ones take the whole
// volume that the files are in, and the last takes all that is left. So any job costs a bounded number of requests.
const exactRequests, volumeRequests = 6, 2

// A partialClone fetches the blobs that a clone made with --filter lacks. Left to itself, git makes a request for each.
type partialClone struct {
	ctx     context.Context
	remotes []string
	root    *tree
	matters func(name string) bool

	mu       sync.RWMutex
	present  map[string]bool // nil until the first listing
	wanted   []string
	requests int   // under fetching
	failure  error // likewise; a remote that has failed is not asked again for each file
}

// A remoteTree is a tree in a partial clone.
type remoteTree struct{ *tree }

func (t *tree) folder() folder.Folder {
	if t.partial != nil {
		return remoteTree{t}
	}
	return t
}

func (t remoteTree) Lacks(name string) bool {
	id, err := t.id(name, folder.File)
	return err == nil && len(t.partial.missing([]string{id})) > 0
}

func (t remoteTree) Want(name string) {
	if id, err := t.id(name, folder.File); err == nil {
		t.partial.mu.Lock()
		defer t.partial.mu.Unlock()
		t.partial.wanted = append(t.partial.wanted, id)
	}
}

// fetching keeps two revisions that are read together from both fetching what they share.
var fetching sync.Mutex

// openPartialClone returns nil if the repository has all its objects, or may not fetch them.
func openPartialClone(ctx context.Context, root *tree, matters func(string) bool) *partialClone {
	if forbidden, _ := strconv.ParseBool(os.Getenv("GIT_NO_LAZY_FETCH")); forbidden {
		return nil
	}
	settings, _ := output(ctx, "", "", "config", "--type=bool", "--get-regexp", `^remote\..*\.promisor$`) // which fails if there are none
	var remotes []string
	for line := range strings.Lines(settings) {
		if key, ok := strings.CutSuffix(line, ".promisor true\n"); ok {
			remotes = append(remotes, strings.TrimPrefix(key, "remote."))
		}
	}
	if remotes == nil {
		return nil
	}
	return &partialClone{ctx: ctx, remotes: remotes, root: root, matters: matters}
}

// need makes sure of some blobs in a volume, which is the id of a folder at the top, or "".
func (p *partialClone) need(ids []string, volume string) error {
	if p == nil || len(p.missing(ids)) == 0 {
		return nil
	}
	fetching.Lock()
	defer fetching.Unlock()
	if len(p.missing(ids)) == 0 {
		return nil
	} else if p.failure != nil {
		return p.failure
	}
	if err := p.listPresent(); err != nil || len(p.missing(ids)) == 0 {
		return err
	}
	ahead, err := p.readAhead(volume)
	if err != nil {
		return err
	}
	p.mu.Lock()
	ahead, p.wanted = append(ahead, p.wanted...), nil
	p.mu.Unlock()
	p.failure = p.fetch(p.missing(append(ahead, ids...)))
	return p.failure
}

func (p *partialClone) missing(ids []string) (missing []string) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	for _, id := range ids {
		if !p.present[id] {
			missing = append(missing, id)
		}
	}
	return missing
}

// listPresent lists the objects that are here. To ask about a single one would fetch it.
func (p *partialClone) listPresent() error {
	listing, err := output(p.ctx, "", "", "cat-file", "--batch-all-objects", "--unordered", "--buffer", "--batch-check=%(objectname)")
	p.add(strings.Fields(listing))
	return err
}

func (p *partialClone) add(ids []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.present == nil {
		p.present = make(map[string]bool, len(ids))
	}
	for _, id := range ids {
		p.present[id] = true
	}
}

// readAhead returns the blobs that the next request takes besides those that are asked for.
func (p *partialClone) readAhead(volume string) (ids []string, err error) {
	for _, top := range p.root.entries() {
		var more []string
		switch {
		case !p.matters(top.Name):
		case top.Kind == folder.File:
			more = []string{top.Hash}
		case top.Kind != folder.Subfolder:
		case p.requests >= exactRequests+volumeRequests || p.requests >= exactRequests && top.Hash == volume:
			more, err = p.blobsUnder(top.Hash)
		case p.requests == 0:
			more, err = p.settingsIn(top.Hash)
		}
		if ids = append(ids, more...); err != nil {
			return nil, err
		}
	}
	return ids, nil
}

// settingsIn returns the sidecars and tables in a folder, which every job reads. Unlike assets, they have no id in their name.
func (p *partialClone) settingsIn(id string) (ids []string, err error) {
	t := &tree{pool: p.root.pool}
	if err := t.load(id); err != nil {
		return nil, err
	}
	for _, e := range t.entries() {
		if e.Kind == folder.File && strings.IndexAny(e.Name, "0123456789") != 0 {
			ids = append(ids, e.Hash)
		}
	}
	return ids, nil
}

func (p *partialClone) blobsUnder(id string) (ids []string, err error) {
	listing, err := output(p.ctx, "", "", "ls-tree", "-r", "-z", "--full-tree", id)
	for record := range strings.SplitSeq(listing, "\x00") {
		details, _, _ := strings.Cut(record, "\t")
		if _, id, ok := strings.Cut(details, " blob "); ok {
			ids = append(ids, id)
		}
	}
	return ids, err
}

// fetch makes the request that git itself would, which changes no ref.
func (p *partialClone) fetch(ids []string) (err error) {
	p.requests++
	slices.Sort(ids)
	ids = slices.Compact(ids)
	for _, remote := range p.remotes {
		_, err = output(p.ctx, "", strings.Join(ids, "\n")+"\n",
			"-c", "fetch.negotiationAlgorithm=noop", "-c", "maintenance.auto=false",
			"fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin", "--", remote)
		if err == nil {
			p.add(ids)
			return nil
		}
	}
	return fmt.Errorf("this partial clone lacks it, and %w", err)
}
