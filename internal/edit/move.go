package edit

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/check"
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
	// Unread are assets that could refer to it, but are absent, locked or not understood. Of a map square, they are
	// the files that no table reads, which stay.
	Unread []Place `json:"unread"`
	// Adopted are references that led nowhere, and now lead to the asset.
	Adopted []Place `json:"adopted"`
}

// Move stages a new id for an asset, and for every reference that means it.
func (t *Tree) Move(name, target string) (*Moved, error) {
	m := &mover{Tree: t, result: &Moved{Rewritten: []Place{}, Unsure: []Place{}, Unread: []Place{}, Adopted: []Place{}}, edited: map[string]*user{}}
	if isMap(name) {
		t.fail(m.moveMap(name, target))
	} else {
		t.fail(m.move(name, target))
	}
	return m.result, t.err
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

func (m *mover) move(name, target string) error {
	from, err := m.find(name)
	if err != nil {
		return err
	} else if isSquare(from.codec) {
		return fault.New("a map square moves as a whole").WithHint("name it as %s", m.nameOf(from.Key))
	}
	var label string
	if m.id, label, err = parseTarget(from.Kind, target); err != nil {
		return err
	} else if label != "" && label != from.label() {
		return fault.New("mv changes an id, and keeps the label").WithHint("give the id alone: %d", m.id)
	}
	moving := []*slot{from}
	for _, kind := range m.partners(from.Kind) {
		s := m.slot(Key{kind, from.ID})
		for _, partner := range s.twins() {
			if s.exists() && (!m.slot(from.Key).isShared() && !s.isShared() || partner.label() == from.label()) {
				moving = append(moving, partner)
			}
		}
	}
	for _, s := range moving {
		if m.fail(cmp.Or(m.checkFree(s), s.closed())) || m.fail(m.followRefs(s)) {
			return m.err
		}
	}
	m.unproved = len(m.result.Adopted) > 0
	for _, key := range slices.Sorted(maps.Keys(m.edited)) {
		if u := m.edited[key]; u.changed {
			m.fail(fault.MapPaths(m.stageUser(u), func(string) string { return u.path() }))
		}
	}
	for _, s := range moving {
		m.moveSlot(s)
	}
	return nil
}

func (m *mover) checkFree(s *slot) error {
	to := m.slot(Key{s.Kind, m.id})
	if !to.exists() {
		return cmp.Or(to.closed(), m.checkStorable(to))
	}
	f := fault.At(to.path(), 0, "is %s already", to.Key)
	if free, found := m.nextID(s.Kind, 0); found {
		f.WithHint("the next free id is %d", free)
	}
	return f
}

func (m *mover) user(s *slot) (u *user, err error) {
	key := s.path() + " " + s.String()
	if u = m.edited[key]; u != nil {
		return u, nil
	}
	if line, _, found := m.linesBeforeMerge(s); found { // the line that it shares may list the other's children
		s = new(*s)
		s.file = new(*s.file)
		s.file.Line = &line
	}
	u = &user{slot: s}
	if u.content, err = s.load(); err == nil {
		u.faults, m.edited[key] = check.Value(u.Value), u
	}
	return u, err
}

// followRefs renumbers the references to an asset.
func (m *mover) followRefs(moving *slot) error {
	var undecided fault.Collector
	j := m.newJudge(moving)
	for _, s := range m.usersOf(moving.Key) {
		u, err := m.user(s)
		if err != nil {
			return err
		}
		means := j.about(u)
		u.rewrite(m.Source, s.codec, func(field string, ref *asset.Ref) {
			if ref.Kind != moving.Kind || ref.ID != moving.ID {
				return
			}
			at := Place{m.nameOf(s.Key), field, s.path(), ref.Line}
			if !isSure(s.Key, u.Value, ref) {
				m.result.Unsure = append(m.result.Unsure, at)
			} else if mine, sure := means(field, ref); !sure {
				undecided.Add(j.undecided(at, u.parts != nil))
			} else if mine {
				ref.ID, u.changed, m.result.Rewritten = m.id, true, append(m.result.Rewritten, at)
			}
		})
	}
	return undecided.Err()
}

// stageUser stages an editable form at the paths that it was read from, which a twin's must keep.
func (m *mover) stageUser(u *user) error {
	if _, err := u.Encode(); err != nil {
		return err
	} else if added := check.Added(u.faults, check.Value(u.Value)); len(added) > 0 {
		return added
	} else if u.parts == nil {
		m.store(u.slot, "", u.content)
	} else if _, err := u.codec.Parse(u.parts); err != nil { // text may hold less than bytes do
		return err
	}
	for _, e := range u.entries {
		if i := partWith(u.parts, layout.Extension(e)); i >= 0 {
			m.write(u.dir+"/"+e.Name, u.parts[i].Data)
		}
	}
	return nil
}

func (m *mover) moveSlot(from *slot) {
	to, shared := m.slot(Key{from.Kind, m.id}), m.slot(from.Key).isShared()
	if from = from.whole(); from.ownsFile {
		m.moveFile(from, to)
	} else {
		m.moveChild(from, to, shared)
	}
	m.carryKnown(from, to, shared)
	m.result.Moved = append(m.result.Moved, Pair{from.String(), to.String()})
}

// renumbered returns a path element with another id.
func renumbered(name string, id uint32) string {
	return layout.Stem(id, "") + strings.TrimLeft(name, "0123456789")
}

func (m *mover) moveFile(from, to *slot) {
	v, entries := from.volume, slices.Clone(from.entries)
	stay := from.otherEntries()
	if exact := from.file.Exact; exact != nil && (len(stay) == 0 || labelOf(*exact) == from.label()) {
		entries = append(entries, *exact)
	}
	for _, e := range entries {
		m.rename(v.dir+"/"+e.Name, v.dir+"/"+renumbered(e.Name, to.fileID))
	}
	if !from.file.Line.InSidecar() {
		return
	} else if own, other, found := m.linesBeforeMerge(from); found {
		own.ID, v.lines[to.fileID], v.lines[from.fileID] = to.fileID, &own, &other
		return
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
		v.lines[to.fileID] = line
	}
}

// moveChild leaves the child of a shared id to the other asset.
func (m *mover) moveChild(from, to *slot, shared bool) {
	if name, named := from.file.Line.ChildNames[from.child]; named && !shared {
		line := to.volume.editLine(to.fileID)
		if line.ChildNames == nil {
			line.ChildNames = map[uint32]layout.Name{}
		}
		line.ChildNames[to.child] = name
	}
	if from.noteChild(shared); from.archived() || to.archived() {
		if u, err := m.user(from); !m.fail(err) {
			m.clear(from)
			m.store(to, from.label(), u.content)
		}
		return
	}
	to.noteChild(true)
	stem := m.childStem(to, "")
	for _, e := range from.entries {
		if data, staged := m.staged[from.dir+"/"+e.Name]; staged && data == nil { // it was a lone child, and has been given a folder
			m.staged[path.Dir(stem)+"/"+layout.Stem(from.child, "")+path.Ext(e.Name)] = nil
		}
		rest := strings.TrimLeft(e.Name, "0123456789")
		if from.file.Form() == layout.Loose { // the label is the file's
			rest = path.Ext(e.Name)
		}
		m.rename(from.dir+"/"+e.Name, stem+rest)
	}
}
