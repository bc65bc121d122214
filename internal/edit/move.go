package edit

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/check"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// A Pair is an asset as it was, and as it is in the tree. Each is KIND/ID.
type Pair struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// A Place is where a reference stands.
type Place struct {
	Asset string `json:"asset"`
	Field string `json:"field,omitempty"`
	Path  string `json:"path"`
	Line  int    `json:"line,omitempty"`
}

// Moved is what [Tree.Move] has staged.
type Moved struct {
	Moved []Pair `json:"moved"`
	// Rewritten are the references that follow the asset. Unsure may be references too, and stay as they are.
	Rewritten []Place `json:"rewritten"`
	Unsure    []Place `json:"unsure"`
	// Unread are assets that could refer to it, but are absent, locked or not understood.
	Unread []Place `json:"unread"`
	// Adopted are references that led nowhere, and now lead to the asset.
	Adopted []Place `json:"adopted"`
}

// Move stages a new id for an asset, and for every reference that means it.
func (t *Tree) Move(name, target string) (*Moved, error) {
	m := &mover{Tree: t, result: &Moved{Rewritten: []Place{}, Unsure: []Place{}, Unread: []Place{}, Adopted: []Place{}}, edited: map[string]*user{}}
	if isMap(name) {
		return m.result, m.moveMap(name, target)
	}
	from, err := t.find(name)
	if err != nil {
		return nil, err
	} else if t.isSquare(from.Kind) {
		return nil, fault.New("a map square moves as a whole").WithHint("name it as %s", t.nameOf(from.Key))
	}
	id, label, err := parseTarget(from.Kind, target)
	if err != nil {
		return nil, err
	} else if label != "" && label != from.label() {
		return nil, fault.New("mv changes an id, and keeps the label").WithHint("give the id alone: %d", id)
	}
	moving := []*slot{from}
	for _, kind := range t.partners(from.Kind) {
		s, err := t.slot(Key{kind, from.ID})
		if err != nil {
			return nil, err
		}
		for _, partner := range s.twins() {
			if s.exists() && (t.isAlone(from) && t.isAlone(s) || partner.label() == from.label()) {
				moving = append(moving, partner)
			}
		}
	}
	m.id = id
	for _, s := range moving {
		if err := cmp.Or(m.checkFree(s), s.closed()); err != nil {
			return nil, err
		} else if err := m.followRefs(s); err != nil {
			return nil, err
		}
	}
	t.unproved = t.unproved || len(m.result.Adopted) > 0
	return m.result, m.finish(moving)
}

func (t *Tree) isAlone(s *slot) bool {
	_, err := t.single(s.Key)
	return err == nil
}

type mover struct {
	*Tree
	id     uint32
	result *Moved
	// edited are the assets that have been read, by path and key.
	edited map[string]*user
}

// A user is an asset that may refer to one that moves.
type user struct {
	*slot
	content
	changed bool
	// faults are those that it had.
	faults fault.List
}

func (m *mover) checkFree(s *slot) error {
	to, err := m.slot(Key{s.Kind, m.id})
	if err != nil {
		return err
	} else if !to.exists() {
		return cmp.Or(to.closed(), m.checkStorable(to))
	}
	f := fault.At(to.path(), 0, "is %s already", to.Key)
	if free, err := m.NewID(s.Kind); err == nil {
		f.WithHint("the next free id is %d", free)
	}
	return f
}

func (m *mover) user(s *slot) (u *user, err error) {
	key := s.path() + " " + s.String()
	if u = m.edited[key]; u == nil {
		u = &user{slot: m.withOwnLine(s)}
		if u.content, err = u.load(); err != nil {
			return nil, err
		}
		u.faults, m.edited[key] = check.Value(u.Value), u
	}
	return u, nil
}

// followRefs renumbers the references to an asset.
func (m *mover) followRefs(moving *slot) error {
	users, err := m.usersOf(moving.Key, m.id, m.result)
	if err != nil {
		return err
	}
	j, err := m.newJudge(moving)
	if err != nil {
		return err
	}
	var undecided fault.List
	for _, s := range users {
		u, err := m.user(s)
		if err != nil {
			return err
		}
		means := j.about(u)
		count := u.rewrite(m.Source, s.codec, func(field string, ref *asset.Ref) {
			if ref.Kind != moving.Kind || ref.ID != moving.ID {
				return
			}
			at := Place{s.String(), field, s.path(), ref.Line}
			if ref.Unsure {
				m.result.Unsure = append(m.result.Unsure, at)
			} else if mine, sure := means(field, ref); !sure {
				undecided = append(undecided, j.undecided(at, u.parts != nil))
			} else if mine {
				ref.ID, m.result.Rewritten = m.id, append(m.result.Rewritten, at)
			}
		})
		u.changed = u.changed || count > 0
	}
	if undecided != nil {
		return undecided
	}
	return nil
}

func (m *mover) finish(moving []*slot) error {
	for _, u := range m.edited {
		if !u.changed {
			continue
		} else if _, err := u.Encode(); err != nil {
			return fault.MapPaths(err, func(string) string { return u.path() })
		} else if added := check.Added(u.faults, check.Value(u.Value)); len(added) > 0 {
			return fault.MapPaths(added, func(string) string { return u.path() })
		} else if u.parts != nil {
			m.overwrite(u.slot, u.parts)
		} else if err := m.store(u.slot, "", u.content); err != nil {
			return err
		}
	}
	for _, from := range moving {
		to, err := m.slot(Key{from.Kind, m.id})
		if err != nil {
			return err
		}
		alone := m.isAlone(from)
		if from = from.whole(); from.ownsFile {
			err = m.moveFile(from, to)
		} else {
			err = m.moveChild(from, to, alone)
		}
		if err != nil {
			return err
		}
		m.carryKnown(from, to, !alone)
		m.result.Moved = append(m.result.Moved, Pair{from.String(), to.String()})
	}
	return nil
}

// overwrite stages the parts of an editable form at the paths that they were read from.
func (t *Tree) overwrite(s *slot, parts []asset.Part) {
	for _, e := range s.entries {
		if i := slices.IndexFunc(parts, func(p asset.Part) bool { return p.Ext == layout.Extension(e) }); i >= 0 {
			t.write(s.dir+"/"+e.Name, parts[i].Data)
		}
	}
}

// renumbered returns a path element with another id.
func renumbered(e folder.Entry, id uint32) string {
	return layout.Stem(id, "") + strings.TrimLeft(e.Name, "0123456789")
}

func (m *mover) moveFile(from, to *slot) error {
	v, entries := from.volume, slices.Clone(from.entries)
	stay := from.otherEntries()
	if exact := from.file.Exact; exact != nil && (len(stay) == 0 || labelOf(*exact) == from.label()) {
		entries = append(entries, *exact)
	}
	for _, e := range entries {
		if err := m.rename(v.dir+"/"+e.Name, v.dir+"/"+renumbered(e, to.fileID)); err != nil {
			return err
		}
	}
	if !from.file.Line.InSidecar() {
		return nil
	} else if own, other, found := m.linesBeforeMerge(from); found {
		own.ID, v.lines[to.fileID], v.lines[from.fileID] = to.fileID, &own, &other
		return nil
	}
	// Two that share an id share a line, and otherwise only its name or its children can say whose it is.
	line := v.line(from.fileID)
	takes, leaves := true, false
	if len(stay) > 0 && line.Name.Text != "" {
		takes = layout.Label(line.Name.Text) == from.label()
		leaves = !takes
	} else if len(stay) > 0 {
		takes = line.Children != nil && layout.Extension(entries[0]) == layout.RawExt
		leaves = !takes || layout.Extension(stay[0]) == layout.RawExt
	}
	if !leaves {
		v.lines[from.fileID] = nil
	}
	if line.ID = to.fileID; takes {
		v.lines[to.fileID] = &line
	}
	return nil
}

func (m *mover) moveChild(from, to *slot, alone bool) (err error) {
	v := from.volume
	if alone {
		v.noteChild(from.fileID, from.child, false)
		v.moveChildName(from, to)
	}
	if from.archived() || to.archived() {
		u, err := m.user(from)
		if err != nil {
			return err
		}
		return cmp.Or(m.clear(from), m.store(to, from.label(), u.content))
	}
	v.noteChild(to.fileID, to.child, true)
	stem, err := m.childStem(to, "")
	for _, e := range from.entries {
		if data, staged := m.staged[from.dir+"/"+e.Name]; staged && data == nil { // it was a lone child, and has been given a folder
			m.staged[path.Dir(stem)+"/"+layout.Stem(from.child, "")+path.Ext(e.Name)] = nil
		}
		rest := strings.TrimLeft(e.Name, "0123456789")
		if from.file.Form() == layout.Loose { // the label is the file's
			rest = path.Ext(e.Name)
		}
		err = cmp.Or(err, m.rename(from.dir+"/"+e.Name, stem+rest))
	}
	return err
}

func (v *volume) moveChildName(from, to *slot) {
	if name, named := from.file.Line.ChildNames[from.child]; named {
		line := v.line(to.fileID)
		if line.ChildNames == nil {
			line.ChildNames = map[uint32]layout.Name{}
		}
		line.ChildNames[to.child], v.lines[to.fileID] = name, &line
	}
}
