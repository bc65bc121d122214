package export

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/source"
)

// assetsByID lists the assets of the request's kinds by ascending id. The parts of a map square come together.
func (r request) assetsByID() (groups [][]*source.Asset, err error) {
	byID := map[uint32][]*source.Asset{}
	for _, kind := range r.kinds {
		assets, err := r.source.Assets(kind)
		if err != nil {
			return nil, err
		}
		for _, a := range assets {
			byID[a.ID] = append(byID[a.ID], a)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		groups = append(groups, byID[id])
	}
	return groups, nil
}

// writeFolder writes each asset of a kind to a file that is named by its id alone, so that programs can find it.
func (r request) writeFolder(f format, result *Result) error {
	groups, err := r.assetsByID()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(r.Out, 0o777); err != nil {
		return err
	}
	meter := progress.Start(r.Progress, "exporting", int64(len(groups)))
	var written atomic.Int64
	err = parallel.ForEach(r.ctx, len(groups), func(i int) error {
		defer meter.Add(1)
		id := groups[i][0].ID
		each := request{job: r.job, assets: groups[i], stem: fmt.Sprint(id)}
		if source.IsSquare(r.kinds[0]) {
			each.stem = asset.SquareName(id)
		}
		each.what = r.What + "/" + each.stem
		files, err := f.write(each)
		if err != nil {
			if r.skipped.Add(1); !errors.As(err, new(nothing)) {
				r.warnings.Add(fault.In(each.what, err))
			}
			return nil
		}
		written.Add(int64(len(files)))
		return save(filepath.Join(r.Out, each.stem+"."+f.name), files, os.WriteFile)
	})
	result.Files = int(written.Load())
	if err == nil && result.Files == 0 {
		return append(r.warnings.List(), fault.New("no %s of %s has anything to write as %s", r.What, r.source.Name, f.name))
	}
	return err
}
