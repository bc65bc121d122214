// Package build turns a tree into a cache that reads like any other.
//
// [Tree] makes every container and table, and leaves the containers in the build cache,
// so that memory does not grow with them. Reading fetches them from there.
// [Open] reads one file of a tree, and compresses only if it is asked for the container.
package build

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/check"
	"cachetool/internal/index"
	"cachetool/internal/js5"
	"cachetool/internal/keyring"
	"cachetool/internal/names"
	"cachetool/internal/tree/buildcache"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// Options adjust a build. None of them changes a byte.
type Options struct {
	// Volumes limits the build to these. Nil means all.
	Volumes []uint8
	// Admit, unless nil, refuses a file of this stored size that the output cannot hold.
	Admit    func(address js5.Address, size int) error
	Progress progress.Func
	// AcceptFaults builds a tree whose coded faults are not known.
	AcceptFaults bool
	// Opened are volumes of the tree that the caller has open, and keeps open, by id. It and Written may be nil.
	Opened  map[uint8]*layout.Volume
	Written *Written
}

// A Cache is a built tree. It implements store.Reader.
type Cache struct {
	Tree *layout.Tree

	buildCache *buildcache.Cache
	options    Options
	volumes    [js5.TableVolume + 1]*volume
	master     []byte

	faults, coded, warnings fault.Collector
}

// Tree builds a tree, or reports all its faults. Tree and buildCache must stay open until the result is closed.
// If an unpack overlaps it, it starts again or fails.
func Tree(ctx context.Context, tree *layout.Tree, buildCache *buildcache.Cache, options Options) (*Cache, error) {
	const mostTries = 3
	for range mostTries {
		c := &Cache{Tree: tree, buildCache: buildCache, options: options}
		err := c.build(ctx)
		changed := ctx.Err() == nil && tree.Changed()
		if err == nil && !changed {
			return c, nil
		}
		if _ = c.Close(); !changed {
			return nil, err
		}
		if tree, err = layout.Open(tree.Folder, tree.Path); err != nil {
			return nil, err
		} else if tree.Unfinished {
			break
		}
	}
	return nil, fault.At(tree.Path, 0, "was being written while it was read, so the result would be a mix").
		WithHint("wait until unpack, or whatever else is writing it, has finished")
}

func (c *Cache) build(ctx context.Context) error {
	err := c.eachFile(ctx, func(v *volume, i int) error {
		c.faults.Add(c.buildFile(v, i))
		if int(v.done.Add(1)) == len(v.Files) && c.faults.Err() == nil {
			_ = v.finish() // while the other cores have files left; its error counts only if none of those has a fault
		}
		return nil
	})
	if err != nil {
		return err
	}
	if c.faults.Err() == nil {
		for _, v := range c.opened() {
			c.faults.Add(v.finish())
		}
	}
	x := c.index()
	if c.faults.Err() == nil && c.options.Volumes == nil { // what did not parse would seem to be missing
		var found fault.List
		found, err = check.Index(ctx, x)
		c.coded.Add(fault.In(c.Tree.Path, found))
	}
	errs, warnings := c.Tree.Classify(c.Faults())
	if !c.options.AcceptFaults {
		c.faults.AddAll(errs)
	}
	c.warnings.AddAll(warnings)
	if err = cmp.Or(err, c.faults.Err()); err == nil && c.Tree.Master && c.options.Volumes == nil {
		c.master, err = c.makeMaster()
	}
	return err
}

func (c *Cache) opened() []*volume {
	return slices.DeleteFunc(slices.Clone(c.volumes[:]), func(v *volume) bool { return v == nil })
}

// eachFile opens the volumes, and does some work on each of their files.
func (c *Cache) eachFile(ctx context.Context, work func(v *volume, file int) error) error {
	ids := slices.DeleteFunc(c.Tree.Volumes(), func(id uint8) bool {
		return c.options.Volumes != nil && !slices.Contains(c.options.Volumes, id)
	})
	c.faults.AddAll(c.Tree.Faults)
	c.coded.AddAll(c.Tree.Coded)
	c.warnings.AddAll(c.Tree.Warnings)
	c.buildCache.Preload()
	if err := c.each(ctx, len(ids), func(i int) error { return c.openVolume(ids[i]) }); err != nil {
		return err
	}

	type job struct {
		volume *volume
		file   int
	}
	volumes, files := c.opened(), 0
	for _, v := range volumes {
		files += len(v.Files)
	}
	jobs := make([]job, 0, files)
	for _, archives := range []bool{true, false} { // a large archive must not be the last thing running
		for _, v := range volumes {
			for i := range v.Files {
				if (v.Files[i].Form() == layout.Split) == archives {
					jobs = append(jobs, job{v, i})
				}
			}
		}
	}
	if _, remote := c.Tree.Folder.(folder.Remote); remote {
		if err := c.each(ctx, len(jobs), func(i int) error { c.wantUnknown(jobs[i].volume, jobs[i].file); return nil }); err != nil {
			return err
		}
	}
	meter := progress.Start(c.options.Progress, "building", int64(len(jobs)))
	return c.each(ctx, len(jobs), func(i int) error {
		defer meter.Add(1)
		return work(jobs[i].volume, jobs[i].file)
	})
}

// each carries on past faults, so that one run finds them all.
func (c *Cache) each(ctx context.Context, n int, work func(i int) error) error {
	return parallel.ForEach(ctx, n, func(i int) error {
		c.faults.Add(work(i))
		return nil
	})
}

func (c *Cache) admit(address js5.Address, size int) error {
	if c.options.Admit == nil {
		return nil
	}
	return c.options.Admit(address, size)
}

func (c *Cache) openVolume(id uint8) (err error) {
	v := c.options.Opened[id]
	if v == nil || v.Tree != c.Tree {
		if v, err = c.Tree.OpenVolume(id); err != nil {
			return err
		}
	}
	c.faults.AddAll(v.Faults)
	c.coded.AddAll(v.Coded)
	c.warnings.AddAll(v.Warnings)
	c.volumes[id] = &volume{Volume: v, built: make([]builtFile, len(v.Files)), entries: make([]js5.Entry, len(v.Files))}
	c.volumes[id].indexed = make([]index.File, len(v.Files))
	c.volumes[id].finish = sync.OnceValue(func() error { return c.finish(c.volumes[id]) })
	return v.SidecarErr
}

// Faults returns all the tree's coded faults, known or not.
func (c *Cache) Faults() fault.List { return c.coded.List() }

// Warnings returns what the user should know, though the tree built.
func (c *Cache) Warnings() fault.List { return c.warnings.List() }

// Compressed returns how many files the build cache did not have.
// Two files with the same content count once, however the work was shared out.
func (c *Cache) Compressed() int {
	distinct := map[buildcache.Key]bool{}
	for _, v := range c.opened() {
		for _, built := range v.built {
			if built.compressed {
				distinct[built.key] = true
			}
		}
	}
	return len(distinct)
}

// Absent returns how many files the tables list, and the tree does not store.
func (c *Cache) Absent() (count int) {
	for _, v := range c.opened() {
		for _, built := range v.built {
			if built.listed && !built.stored && !v.NoTable {
				count++
			}
		}
	}
	return count
}

// CollectKeysAndNames adds the keys and names in the sidecars to those that are known.
func (c *Cache) CollectKeysAndNames(keys *keyring.Ring, book *names.Book) {
	for _, v := range c.opened() {
		v.CollectKeysAndNames(keys, book)
	}
}
