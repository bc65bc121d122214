package update

import (
	"context"
	"os"
	"path"

	"golang.org/x/sync/errgroup"

	"cachetool/internal/base/progress"
	"cachetool/internal/release/site"
)

func (u *updater) downloadPath(object site.Content) string {
	return u.onDisk(path.Join(downloadsFolder, object.SHA256.String()))
}

// download fetches the objects that no earlier run has. They are checked whenever read, so a torn one does no harm.
func (u *updater) download(ctx context.Context, stage string, blobs []site.Blob) error {
	objects := map[site.Content]bool{}
	var total int64
	for _, blob := range blobs {
		if object := blob.Object(); !objects[object] {
			objects[object], total = true, total+object.Size
		}
	}
	meter := progress.Start(u.Progress, stage, total)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(connections)
	for object := range objects {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			defer meter.Add(object.Size)
			if kept, err := os.ReadFile(u.downloadPath(object)); err == nil && site.ContentOf(kept) == object {
				return nil
			}
			data, err := u.client.object(ctx, object)
			if err != nil {
				return err
			}
			_ = os.Remove(u.downloadPath(object)) // if something is there, it could be a link
			return os.WriteFile(u.downloadPath(object), data, 0o666)
		})
	}
	return group.Wait()
}

// downloaded returns the content of a blob that download has fetched.
func (u *updater) downloaded(blob site.Blob) ([]byte, error) {
	object, err := os.ReadFile(u.downloadPath(blob.Object()))
	if err != nil {
		return nil, err
	}
	return blob.Decode(object)
}
