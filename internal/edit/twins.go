package edit

import (
	"path"
	"slices"
	"strings"
	"sync"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
	"cachetool/internal/tree/folder"
	"cachetool/internal/tree/git"
	"cachetool/layout"
)

// twins returns a slot for each of the assets that have the id. There are two after some merges.
func (s *slot) twins() (twins []*slot) {
	isPart := func(e folder.Entry) bool { return slices.Contains(s.codec.Family.Extensions, layout.Extension(e)) }
	extensions := map[string]bool{}
	for _, e := range s.entries {
		if isPart(e) {
			extensions[layout.Extension(e)] = true
		}
	}
	if len(s.entries) < 2 || len(extensions) == len(s.entries) {
		return []*slot{s}
	}
	for _, e := range s.entries {
		one := *s
		one.entries = []folder.Entry{e}
		i := slices.IndexFunc(twins, func(other *slot) bool { return other.label() == one.label() && isPart(e) && isPart(other.entries[0]) })
		if i >= 0 {
			twins[i].entries = append(twins[i].entries, e)
		} else {
			twins = append(twins, &one)
		}
	}
	return twins
}

func (s *slot) isShared() bool { return len(s.twins()) > 1 }

// A judge tells which references mean an asset, where a merge has left others with the same id.
type judge struct {
	*Tree
	moving *slot
	others []*slot
	// sides returns the parents of that merge, first the one that had the moving asset, or nil if git cannot tell.
	sides func() []*git.Revision
}

func (t *Tree) newJudge(moving *slot) *judge {
	others := slices.DeleteFunc(t.slot(moving.Key).twins(), func(s *slot) bool { return s.element() == moving.element() })
	return &judge{t, moving, others, sync.OnceValue(func() []*git.Revision {
		if len(others) != 1 {
			return nil
		}
		return git.MergeSides(t.ctx, t.Name, moving.dir+"/"+moving.element(), others[0].dir+"/"+others[0].element())
	})}
}

// about returns what judges the references in one asset. It must be called before they are changed.
func (j *judge) about(u *user) func(field string, ref *asset.Ref) (mine, sure bool) {
	if len(j.others) == 0 {
		return func(string, *asset.Ref) (bool, bool) { return true, true }
	}
	now := j.marksOf(u.content)
	var then []*marks
	return func(field string, ref *asset.Ref) (mine, sure bool) {
		if ref.Unsure { // it is to a component of the user itself
			return u.element() == j.moving.element(), true
		}
		hasLabel := func(s *slot) bool { return ref.Label != "" && strings.EqualFold(s.label(), ref.Label) }
		if mine := hasLabel(j.moving); mine != slices.ContainsFunc(j.others, hasLabel) {
			return mine, true
		}
		for _, side := range j.sides()[len(then):] {
			then = append(then, j.marksAt(side, u))
		}
		if len(then) == 0 {
			return false, false
		}
		// A line that both sides have says nothing: two components of an interface can have the same.
		text := now.text(ref.Line)
		telling := then[0].texts[text] != then[1].texts[text]
		had := func(m *marks) bool {
			return m.opaque || telling && m.texts[text] || now.fields[field] == 1 && m.fields[field] > 0
		}
		return had(then[0]), had(then[0]) != had(then[1])
	}
}

// linesBeforeMerge returns the sidecar lines of two files that share an id, if each parent of the merge had one.
// The sidecar can have kept only one of them.
func (t *Tree) linesBeforeMerge(s *slot) (own, other layout.Line, found bool) {
	others := s.otherEntries()
	if len(others) == 0 || !s.file.Line.InSidecar() {
		return own, other, false
	}
	v := s.volume
	sides := git.MergeSides(t.ctx, t.Name, v.dir+"/"+s.element(), v.dir+"/"+others[0].Name)
	if sides == nil {
		return own, other, false
	}
	own, hasOwn := v.LineIn(sides[0].Read(v.dir+"/"+layout.SidecarName), s.fileID)
	other, hasOther := v.LineIn(sides[1].Read(v.dir+"/"+layout.SidecarName), s.fileID)
	return own, other, hasOwn && hasOther
}

// otherEntries returns the paths of other assets that have the id of one which owns its file.
func (s *slot) otherEntries() []folder.Entry {
	if !s.ownsFile || s.file == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.file.Entries), func(e folder.Entry) bool { return slices.Contains(s.entries, e) })
}

// marks are what tells apart the references to the contested id, in one version of an asset.
type marks struct {
	fields map[string]int
	// texts are the lines that they are on, out of rows.
	texts map[string]bool
	rows  []lines.Line
	// opaque is set for a version that exists, and cannot be read by itself.
	opaque bool
}

func (m *marks) text(line int) string {
	if line < 1 || line > len(m.rows) {
		return ""
	}
	return strings.Join(strings.Fields(m.rows[line-1].Text), " ")
}

func (j *judge) marksOf(c content) *marks {
	m := &marks{fields: map[string]int{}, texts: map[string]bool{}}
	if len(c.parts) == 1 {
		m.rows = slices.Collect(lines.Hash.All(c.parts[0].Data))
	}
	for field, ref := range c.eachRef(j.Source) {
		if ref.Kind == j.moving.Kind && ref.ID == j.moving.ID && !ref.Unsure {
			m.fields[field]++
			m.texts[m.text(ref.Line)] = m.text(ref.Line) != ""
		}
	}
	return m
}

func (j *judge) marksAt(side *git.Revision, u *user) *marks {
	if len(u.entries) == 0 {
		return &marks{opaque: side.Has(u.volume.dir + "/" + u.file.Entries[0].Name)}
	}
	name := j.nameAt(side, u.slot)
	if name == "" {
		return &marks{}
	}
	data, c := side.Read(u.dir+"/"+name), content{}
	if len(u.parts) == 1 {
		c.parts = []asset.Part{{Ext: u.parts[0].Ext, Data: data}}
		c.Value, _ = u.codec.Parse(c.parts)
	} else if u.parts == nil && !u.codec.Family.SpansFile {
		c, _ = u.decode(asset.One(data))
	}
	if c.Value == nil {
		return &marks{opaque: true}
	}
	return j.marksOf(c)
}

// nameAt returns the name that an asset's path had in a revision, or "". An earlier mv may have changed its id since.
func (j *judge) nameAt(side *git.Revision, s *slot) (found string) {
	names, own := side.List(s.dir), s.element()
	if slices.Contains(names, own) {
		return own
	}
	for _, name := range names {
		if renumbered(name, 0) == renumbered(own, 0) && !j.hasPath(path.Join(s.dir, name)) {
			if found != "" {
				return ""
			}
			found = name
		}
	}
	return found
}

func (j *judge) undecided(at Place, editable bool) *fault.Fault {
	f := fault.At(at.Path, at.Line, "%s refers to %s, and neither a label nor a merge says whether that is %s or %s",
		at.Field, j.moving.Key, j.moving.element(), j.others[0].element())
	if label := j.moving.label(); editable && label != "" && path.Ext(at.Path) == ".yaml" {
		return f.WithHint("write %s if it means that one, or else the other's id and label; then run this again", layout.Stem(j.moving.ID, label))
	}
	return f.WithHint("give it an id that it can have for now, run this again, and then give it the id that it means")
}
