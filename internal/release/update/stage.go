package update

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/base/safefile"
	"cachetool/internal/release/site"
)

// stage gives the transaction a checked copy of every file that the plan writes. The game does not change yet.
func (u *updater) stage(ctx context.Context, p *plan) error {
	if len(p.write)+len(p.merge) == 0 {
		return nil
	}
	if err := safefile.RemoveAll(u.onDisk(scratchFolder)); err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(u.onDisk(downloadsFolder), 0o777), os.MkdirAll(u.onDisk(scratchFolder), 0o777)); err != nil {
		return err
	}
	if err := u.gather(ctx, p); err != nil {
		return err
	}
	var small, large []*site.File
	var total int64
	for _, file := range p.write {
		if total += file.Size; len(file.Pieces) > 1 {
			large = append(large, file)
		} else {
			small = append(small, file)
		}
	}
	meter := progress.Start(u.Progress, "unpacking", total)
	for _, file := range large { // each keeps all cores busy
		if err := u.stageFile(ctx, file, p.local, meter); err != nil {
			return err
		}
	}
	return parallel.ForEach(ctx, len(small), func(i int) error { return u.stageFile(ctx, small[i], p.local, meter) })
}

// gather downloads and rebuilds, until every piece to be written is either in p.local or in a downloaded object.
// Merged caches have no pieces, so it stages those itself.
func (u *updater) gather(ctx context.Context, p *plan) (err error) {
	var needed []site.Blob
	rebuilds := map[*site.Cache]*rebuild{}
	defer func() {
		for _, r := range rebuilds {
			err = errors.Join(err, r.Close())
		}
	}()
	for _, file := range p.write {
		lacking := slices.DeleteFunc(slices.Clone(file.Pieces), func(piece site.Blob) bool {
			_, have := p.local[piece.Content]
			return have
		})
		if cache := u.release.CacheOf(file.Path); cache == nil {
			needed = append(needed, lacking...)
		} else if len(lacking) > 0 && rebuilds[cache] == nil {
			rebuilds[cache] = u.openRebuild(cache)
		}
	}
	for _, cache := range p.merge {
		rebuilds[cache] = u.openRebuild(cache)
		rebuilds[cache].keepAdditions(u.installed.Cache(cache.Folder))
	}
	for _, r := range rebuilds {
		if err := u.findStaleBundles(ctx, r); err != nil {
			return err
		}
		needed = append(needed, r.staleBlobs()...)
	}
	if err := u.download(ctx, "downloading", needed); err != nil {
		return err
	}
	for cache, r := range rebuilds {
		dir, err := u.finishRebuild(ctx, r)
		if err != nil {
			return err
		}
		if !slices.Contains(p.merge, cache) {
			p.local.addCache(cache, dir)
		} else if err := u.stageMerged(ctx, cache, dir); err != nil {
			return err
		}
	}
	return nil
}

func (local localPieces) addCache(cache *site.Cache, dir string) {
	for _, file := range cache.Files {
		for i, piece := range file.PiecesAt(filepath.Join(dir, path.Base(file.Path))) {
			local[file.Pieces[i].Content] = piece
		}
	}
}

func (u *updater) stageFile(ctx context.Context, file *site.File, local localPieces, meter *progress.Meter) error {
	perm := fs.FileMode(0o666)
	if file.Executable {
		perm = 0o777
	}
	out, err := u.txn.Create(file.Path, perm)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(file.Pieces, runtime.GOMAXPROCS(0)) {
		contents := make([][]byte, len(batch))
		if err := parallel.ForEach(ctx, len(batch), func(i int) (err error) {
			contents[i], err = u.content(batch[i], local)
			return err
		}); err != nil {
			return fault.In(u.onDisk(file.Path), err)
		}
		for i, content := range contents {
			if content == nil {
				err = out.Skip(batch[i].Size)
			} else {
				err = out.WriteSparse(content)
			}
			if err != nil {
				return err
			}
			meter.Add(batch[i].Size)
		}
	}
	return out.Close()
}

// content returns a blob's checked bytes, or nil if they are a hole.
func (u *updater) content(blob site.Blob, local localPieces) ([]byte, error) {
	piece, have := local[blob.Content]
	if !have {
		return u.downloaded(blob)
	}
	if piece.IsHole() && site.Zeros(piece.Size) == blob.Content {
		return nil, nil
	}
	data, err := piece.Read()
	if err == nil && site.ContentOf(data) != blob.Content {
		return nil, changedMeanwhile()
	}
	return data, err
}

func changedMeanwhile() error {
	return fault.New("a file that it is made from changed during the update").WithHint("close the game and update again")
}
