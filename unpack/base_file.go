package unpack

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/js5"
	"cachetool/internal/source"
	"cachetool/internal/tree/build"
	"cachetool/layout"
)

// A fileMerge is one file that differs between the base and the source, which is theirs.
type fileMerge struct {
	*threeWay
	volume       *volume
	address      js5.Address
	named        bool
	base, theirs source.StoredFile
	// ours is nil if the tree does not have the file.
	ours *build.File
	// line is the file's line as it is to be, or nil if the file is to go.
	line  *layout.Line
	edits []edit
}

func (m *threeWay) planFile(v *volume, base *source.Volume, id uint32) (err error) {
	f := &fileMerge{threeWay: m, volume: v, address: js5.Address{Volume: v.ID, File: id}, named: v.named(base)}
	if differs, err := f.read(base); err != nil || !differs {
		return err
	}
	var was *layout.Line
	if old := v.old.File(id); old != nil {
		if f.ours, err = build.Open(m.buildCache, v.old, old); err != nil {
			return err
		}
		defer func() { _ = f.ours.Close() }()
		if len(f.ours.Faults) > 0 {
			return f.ours.Faults
		}
		was, f.line = old.Line, new(*old.Line)
	}
	if was != nil && f.base.Entry == nil { // it may have been stored and not listed
		f.line.Stale = nil
	}
	if err := f.plan(); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.edits[v] = append(m.edits[v], f.edits...); !reflect.DeepEqual(was, f.line) {
		if m.lines[v][id] = f.line; f.line != nil {
			f.line.ID = id
		}
	}
	return nil
}

// read reports whether the file was edited. Another compression, key or revision is no edit.
func (f *fileMerge) read(base *source.Volume) (differs bool, err error) {
	if f.base, err = base.Read(f.address.File); err != nil {
		return false, err
	}
	if f.theirs, err = f.volume.Read(f.address.File); err != nil {
		return false, err
	}
	was, now := f.base.Entry, f.theirs.Entry
	if was == nil && now == nil {
		return false, nil
	}
	sameEntry := was != nil && now != nil && slices.Equal(was.Children, now.Children) &&
		(!f.named || was.NameHash == now.NameHash && slices.Equal(was.ChildNames, now.ChildNames))
	// A client stores only some of the files that it lists.
	if sameEntry && (bytes.Equal(f.base.Container, f.theirs.Container) || was.CRC == now.CRC && (!f.base.IsStored() || !f.theirs.IsStored())) {
		return false, nil
	}
	base.Decode(&f.base)
	if f.volume.Decode(&f.theirs); now != nil && f.theirs.State < source.Locked {
		f.conflict(f.path(), fmt.Sprint("the source has it ", f.theirs.State), false)
		return false, nil
	} else if now != nil && len(now.Children) > 1 && !distinct(now.Children) {
		f.conflict(f.path(), "the source lists a child of it twice", false)
		return false, nil
	}
	return !sameEntry || f.base.State != source.Opened || f.theirs.State != source.Opened || !sameChildren(openedChildren(&f.base), openedChildren(&f.theirs)), nil
}

func openedChildren(f *source.StoredFile) []asset.Child {
	if f.Entry == nil || f.State != source.Opened {
		return nil
	}
	return asset.Children(f.Entry.Children, f.Children)
}

func sameChildren(a, b []asset.Child) bool {
	return slices.EqualFunc(a, b, func(a, b asset.Child) bool { return a.ID == b.ID && bytes.Equal(a.Data, b.Data) })
}

func (f *fileMerge) conflict(path, problem string, markers bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.conflicts = append(f.conflicts, Conflict{path, problem, markers})
}

// path names the whole file.
func (f *fileMerge) path() string {
	old := f.volume.old.File(f.address.File)
	if old == nil || len(old.Entries) == 0 || old.Flat() {
		return f.address.String()
	}
	return f.volume.output.name + "/" + old.Entries[0].Name
}

func (f *fileMerge) relative(path string) string {
	path, _ = filepath.Rel(f.unpacker.path, path)
	return filepath.ToSlash(path)
}

func (f *fileMerge) plan() error {
	var mine []asset.Child
	var problem string
	var locked []byte
	state := build.Missing
	if f.ours != nil {
		state = f.ours.State()
	}
	switch state {
	case build.Readable:
		ids, err := f.ours.ChildIDs()
		data, readErr := f.ours.Children(nil)
		if err = cmp.Or(err, readErr); err != nil {
			return err
		}
		mine = asset.Children(ids, data)
	case build.Locked:
		var err error
		if locked, err = f.ours.Container(); err != nil {
			return err
		}
	}
	switch {
	case state == build.Locked && f.theirs.Entry != nil && bytes.Equal(locked, f.theirs.Container), state == build.Missing && f.theirs.Entry == nil:
		return nil
	case state == build.Missing && f.base.Entry != nil:
		problem = deletedInTree
	case state == build.Locked && !bytes.Equal(locked, f.base.Container):
		problem = "changed on both sides, and locked"
	case f.isRenamedTwice():
		problem = "has another name on each side"
	case mine == nil:
		return f.takeTheirs()
	case f.theirs.State == source.Locked:
		problem = "no key opens the source's: give it with --keys"
	case f.theirs.Entry == nil && !sameChildren(mine, openedChildren(&f.base)):
		problem = deletedInSource
	default:
		return f.mergeOpened(mine)
	}
	f.conflict(f.path(), problem, false)
	return nil
}

// isRenamedTwice is also true where each side has added a file of its own under one id.
func (f *fileMerge) isRenamedTwice() bool {
	if !f.named || f.ours == nil || f.theirs.Entry == nil {
		return false
	}
	mine, now := f.line.Name.Hash, f.theirs.Entry.NameHash
	return mine != now && (f.base.Entry == nil || f.base.Entry.NameHash != mine && f.base.Entry.NameHash != now)
}

// takeTheirs is for a file of which the tree has nothing to keep. It gets the volume's defaults, but for its name and key.
func (f *fileMerge) takeTheirs() error {
	if f.theirs.Entry == nil {
		return f.write(nil, nil)
	}
	names, line := f.theirLine(), *cmp.Or(f.line, &layout.Line{}) // a copy of the old line keeps its comments
	line.ID, line.Settings, line.Name, line.ChildNames = f.address.File, f.volume.treeSidecar().Defaults, names.Name, names.ChildNames
	line.Children, line.Absent, line.Hidden, line.Stale, line.LastKey = nil, nil, nil, nil, false
	if f.line = &line; f.theirs.State == source.Opened {
		line.Compression, line.Key = f.theirs.Container.Decrypt(f.theirs.Key).Compression(), f.theirs.Key
		return f.write(nil, openedChildren(&f.theirs))
	}
	file := newFile(f.volume, f.theirs)
	file.line = line
	edits, err := f.planStored(file)
	f.edits, f.line = edits, &file.line
	return err
}

func (f *fileMerge) theirLine() (line layout.Line) {
	if f.named && f.theirs.Entry != nil {
		line = f.startLine(f.volume, &f.theirs, f.volume.old.File(f.address.File))
	}
	return line
}

func (f *fileMerge) mergeOpened(mine []asset.Child) error {
	sides := [3][]asset.Child{openedChildren(&f.base), mine, openedChildren(&f.theirs)}
	if f.theirs.Entry == nil {
		return f.write(mine, nil)
	}
	merged, ok := f.mergeSpanning(sides)
	if !ok {
		merged = f.mergeEachChild(sides)
	}
	f.mergeNames(merged)
	return f.write(mine, merged)
}

// mergeNames takes those that the source has changed.
func (f *fileMerge) mergeNames(children []asset.Child) {
	was, now := cmp.Or(f.base.Entry, &js5.Entry{}), f.theirLine()
	names := map[uint32]layout.Name{}
	for _, child := range children {
		name, ok := f.line.ChildNames[child.ID]
		before, after := childName(was, child.ID), childName(f.theirs.Entry, child.ID)
		if f.named && before != after && f.line.ChildName(child.ID).Hash != after {
			name, ok = now.ChildNames[child.ID]
		}
		if ok {
			names[child.ID] = name
		}
	}
	if !maps.Equal(names, f.line.ChildNames) {
		f.line.ChildNames = names
	}
	if f.named && was.NameHash != f.theirs.Entry.NameHash {
		f.line.Name = now.Name
	}
}

// childName returns 0 for a child that has none.
func childName(e *js5.Entry, id uint32) int32 {
	if i, found := slices.BinarySearch(e.Children, id); found && i < len(e.ChildNames) && e.ChildNames[i] != js5.NoName {
		return e.ChildNames[i]
	}
	return 0
}

// write plans the paths that turn the children that the tree has into others, as a plain unpack would.
func (f *fileMerge) write(old, children []asset.Child) (err error) {
	entry, data := &js5.Entry{}, make([][]byte, len(children))
	for i, child := range children {
		entry.Children, data[i] = append(entry.Children, child.ID), child.Data
	}
	file := newFile(f.volume, source.StoredFile{Address: f.address, Entry: entry, State: source.Opened, Children: data})
	var edits []edit
	if len(children) == 0 {
		f.line = nil
		edits, err = removeEntries(f.volume.old, f.address.File, file.oldEntries)
	} else if file.line = *f.line; !sameChildren(old, children) || file.changesNames() {
		file.Content = js5.Join(data, f.line.Striping)
		p := file.newPaths()
		_, err = f.putContent(file, p)
		if f.line.Children = nil; !file.splits() && !file.spans {
			f.line.Children = file.children
		}
		removals, finishErr := file.finish(p)
		edits, err = removals, cmp.Or(err, finishErr)
	}
	f.edits = append(f.edits, edits...)
	return err
}
