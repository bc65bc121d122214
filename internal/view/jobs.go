package view

import (
	"context"

	"cachetool/internal/base/parallel"
)

// Volumes reads the table of every volume.
func (c *Cache) Volumes(ctx context.Context) ([]*Volume, error) {
	ids := c.VolumeIDs()
	volumes := make([]*Volume, len(ids))
	err := parallel.ForEach(ctx, len(ids), func(i int) (err error) {
		volumes[i], err = c.Volume(ids[i])
		return err
	})
	return volumes, err
}

// A Job is one file, as indexes into a list of volumes and that volume's Files.
type Job struct{ Volume, File int }

// Jobs lists every file for parallel work. Archives go first: a large one must not be the last thing running.
func Jobs(volumes []*Volume) []Job {
	var archives, others []Job
	for i, v := range volumes {
		for j, id := range v.Files {
			if entry := v.Table.Entry(id); entry != nil && len(entry.Children) > 1 {
				archives = append(archives, Job{i, j})
			} else {
				others = append(others, Job{i, j})
			}
		}
	}
	return append(archives, others...)
}
