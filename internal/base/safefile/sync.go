package safefile

import "golang.org/x/sync/errgroup"

// syncEach keeps many syncs in flight, so that the file system serves them with one journal write.
func syncEach(paths []string, sync func(path string) error) error {
	var group errgroup.Group
	group.SetLimit(32)
	for _, path := range paths {
		group.Go(func() error { return sync(path) })
	}
	return group.Wait()
}
