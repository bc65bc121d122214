package diff

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/source"
)

// batchSize is how many children are described at once, and how many files may wait for their turn in the report.
const batchSize = 128

// A task is a file to compare.
type task struct {
	volumes, stored [2]*source.Volume
	file            uint32
	same            bool
	// found takes the file's changes, which wait there for their turn in the report.
	found chan []*Change
}

func (t *task) emit(changes ...*Change) { t.found <- changes }

// eachFile emits what compare finds in the files of the volumes, in order. It skips those that are the same in stored,
// which are these volumes or their packed forms. It carries on past faults, so that one run finds them all.
func (j *job) eachFile(volumes, stored [2][]*source.Volume, compare func(*task) error) error {
	var tasks []task
	for i, old := range volumes[0] {
		for _, file := range union(old.Files, volumes[1][i].Files) {
			tasks = append(tasks, task{volumes: [...]*source.Volume{old, volumes[1][i]}, stored: [...]*source.Volume{stored[0][i], stored[1][i]}, file: file})
		}
	}
	meter := progress.Start(j.Progress, "comparing", int64(len(tasks)))
	if err := parallel.ForEach(j.ctx, len(tasks), func(i int) error {
		t := &tasks[i]
		if t.same = t.stored[0].SameFile(t.stored[1], t.file); t.same {
			meter.Add(1)
		}
		return nil
	}); err != nil {
		return err
	}

	tasks = slices.DeleteFunc(tasks, func(t task) bool { return t.same })
	j.fewFiles = len(tasks) < batchSize

	todo, queue := make(chan *task, batchSize), make(chan *task, batchSize)
	go func() {
		defer close(todo)
		defer close(queue)
		for _, t := range tasks {
			t.found = make(chan []*Change, 2)
			queue <- &t
			todo <- &t
		}
	}()
	var faults fault.Collector
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for t := range todo {
				if j.ctx.Err() == nil {
					faults.Add(compare(t))
					meter.Add(1)
				}
				close(t.found)
			}
		}()
	}
	var changes []*Change
	for t := range queue {
		for more := range t.found {
			// Pictures are drawn for many changes at once, on all cores.
			if changes = append(changes, more...); len(changes) < batchSize {
				continue
			} else if faults.Err() == nil {
				j.emit(changes...)
			}
			changes = nil
		}
	}
	if err := cmp.Or(j.ctx.Err(), faults.Err()); err != nil {
		return err
	}
	j.emit(changes...)
	return j.ctx.Err()
}

func (j *job) compareFile(t *task) error {
	var files [2]*source.File
	err := onBothSides(j.fewFiles, func(side int) (err error) {
		if files[side], err = t.volumes[side].Open(t.file); files[side] != nil && !opened(files[side]) {
			stored, _ := files[side].Stored() // it was read as it was opened
			j.warnOfDamage(side, stored)
		}
		return err
	})
	defer files[0].Close()
	defer files[1].Close()
	if err != nil || files == [2]*source.File{} {
		return err
	}
	return (&pair{job: j, old: files[0], new: files[1]}).compare(t.emit)
}

// onBothSides works on the old side and the new, and returns the faults of both.
func onBothSides(atOnce bool, work func(side int) error) error {
	var faults fault.Collector
	var old sync.WaitGroup
	if atOnce {
		old.Go(func() { faults.Add(work(0)) })
	} else {
		faults.Add(work(0))
	}
	faults.Add(work(1))
	old.Wait()
	return faults.Err()
}

// union merges two ascending lists.
func union[T cmp.Ordered](a, b []T) []T {
	all := slices.Clone(a)
	if !slices.Equal(a, b) {
		all = append(all, b...)
		slices.Sort(all)
	}
	return slices.Compact(all)
}
