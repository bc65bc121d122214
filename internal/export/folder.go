package export

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/source"
)

// writeFolder writes each asset of a kind to a file that is named by its id alone, so that programs can find it.
func (r request) writeFolder(f format, result *Result) error {
	byID := map[uint32][]*source.Asset{}
	for _, kind := range r.kinds {
		assets, err := r.source.Assets(kind)
		if err != nil {
			return err
		}
		for _, a := range assets {
			byID[a.ID] = append(byID[a.ID], a)
		}
	}
	if err := os.MkdirAll(r.Out, 0o777); err != nil {
		return err
	}
	ids := slices.Sorted(maps.Keys(byID))
	meter := progress.Start(r.Progress, "Exporting", int64(len(ids)))
	var written, skipped atomic.Int64
	err := parallel.ForEach(r.ctx, len(ids), func(i int) error {
		defer meter.Add(1)
		each := request{job: r.job, assets: byID[ids[i]], stem: fmt.Sprint(ids[i])}
		if len(r.kinds) > 1 {
			each.stem = fmt.Sprintf("%d_%d", ids[i]>>8, ids[i]&0xff)
		}
		each.what = r.What + "/" + each.stem
		files, err := f.write(each)
		if err != nil {
			if skipped.Add(1); !errors.As(err, new(nothing)) {
				r.warnings.Add(fault.In(each.what, err))
			}
			return nil
		}
		written.Add(int64(len(files)))
		return save(filepath.Join(r.Out, each.stem+"."+f.name), files, os.WriteFile)
	})
	result.Files, result.Skipped = int(written.Load()), int(skipped.Load())
	if err == nil && result.Files == 0 {
		return errors.Join(r.warnings.Err(), fault.New("no %s of %s has anything to write as %s", r.What, r.source.Name, f.name))
	}
	return err
}
