package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cachetool/internal/asset"
	"cachetool/internal/js5"
	"cachetool/internal/tree/folder"
)

// SharedID is the Field of the fault for two assets with one id, as when two branches each took the next.
// Its Asset is KIND/ID, and it has no Code.
const SharedID = "id"

// failShared is [Listing.failDuplicate], with the mv that parts them where they are assets of a known kind.
func (c *Contents) failShared(a Asset, in *Listing, child uint32) {
	c.failDuplicate(a)
	t, v := c.Volume.Tree, c.Volume
	other := a.rival()
	if other < 0 || idOf(a.Entries[0]) != idOf(a.Entries[other]) {
		return
	}
	// What upstream has added is the likelier to have no label, and should keep its id. A copy of a path has a longer name.
	stays, moves := a.Entries[0], a.Entries[other]
	if strings.HasPrefix(stemOf(stays), stemOf(moves)) {
		stays, moves = moves, stays
	}
	f, place := c.Faults[len(c.Faults)-1], asset.Place{Volume: v.ID, File: c.File.ID, Child: child}
	codec, id := t.AllCodecs.Identify(place)
	if codec == nil {
		place.Name = Asset{Entries: []folder.Entry{moves}}.Label()
		if square, _ := t.AllCodecs.Identify(place); square == nil {
			return
		} else if free, found := v.freeID(in, "map", c.File.ID); found {
			f.WithHint("keep either side of a conflict in %s; then cachetool mv %s map/%s %d moves that file, and each keeps its name and key; %s",
				SidecarName, t.pathWord(), stemOf(moves), free, orMove("map/"+stemOf(stays)))
		}
		return
	}
	f.Asset, f.Field = fmt.Sprintf("%s/%d", codec.Name, id), SharedID
	if free, found := v.freeID(in, codec.Name, id); found && id == idOf(moves) {
		other := stemOf(stays)
		if !strings.Contains(other, "-") { // the bare id would stand for both
			other = stays.Name
		}
		f.WithHint("cachetool mv %s %s %d moves that one, with the references that mean it; %s",
			t.pathWord(), shellWord(codec.Name+"/"+stemOf(moves)), free, orMove(codec.Name+"/"+other))
	}
}

// orMove ends a hint. Only the user knows which asset servers and later releases count on.
func orMove(other string) string {
	return "but if it is upstream's or already released, move " + shellWord(other) + " instead"
}

// pathWord stands for the tree in a command that edits it, which a revision in git cannot.
func (t *Tree) pathWord() string {
	if _, onDisk := t.Folder.(*folder.Disk); !onDisk {
		return "TREE"
	}
	return shellWord(t.Path)
}

func stemOf(e folder.Entry) string { return Asset{Entries: []folder.Entry{e}}.Stem() }

func shellWord(word string) string {
	if strings.ContainsAny(word, " \t'&;()$<>|*?#") {
		return `"` + word + `"`
	}
	return word
}

// freeID returns an id for one of two paths in a folder that share one. Each shared id gets another.
func (v *Volume) freeID(in *Listing, kind string, shared uint32) (uint32, bool) {
	free, known := v.freeIDs.Load(in.Path)
	if !known {
		free, _ = v.freeIDs.LoadOrStore(in.Path, v.findFreeIDs(in, cmp.Or(v.Tree.NewIDs[kind], IDRange{Last: js5.MaxID})))
	}
	id, found := free.(map[uint32]uint32)[shared]
	return id, found
}

func (v *Volume) findFreeIDs(in *Listing, ids IDRange) map[uint32]uint32 {
	var used, shared []uint32
	for _, a := range in.Assets {
		for i, e := range a.Entries {
			if used = append(used, idOf(e)); i > 0 && idOf(e) == idOf(a.Entries[i-1]) && stemOf(e) != stemOf(a.Entries[i-1]) {
				shared = append(shared, idOf(e))
			}
		}
	}
	for i := 0; in == &v.Listing && v.ChildBits == 0 && i < len(v.Lines); i++ {
		used = append(used, v.Lines[i].ID)
	}
	const most = 100 // more than are shown, and each takes a pass
	free := map[uint32]uint32{}
	for _, id := range slices.Compact(shared[:min(len(shared), most)]) {
		if next, found := ids.Next(used, func(uint32) bool { return true }); found {
			free[id], used = next, append(used, next)
		}
	}
	return free
}
