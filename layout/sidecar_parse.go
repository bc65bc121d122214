package layout

import (
	"cmp"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"cachetool/hashing"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
	"cachetool/internal/js5"
)

var (
	sidecarKeys = append([]string{"protocol", "revision", "wide_ids", "whole", "child_bits", "table", "table_locked_for", "defaults", "files"}, js5.FlagNames...)
	lineKeys    = keysOf(allSettings, "name", "name_hash", "children", "child_names", "child_name_hashes", "absent", "hidden", "stale", "original", "last_key")
	tableKeys   = keysOf(encodingSettings, "original")
	staleKeys   = append([]string{"for", "trailer", "unlisted"}, sumKeys[:]...)
)

type sidecarReader struct {
	yamldoc.Reader
	Sidecar
	sidecarContext
	children   int64 // a short range can stand for very many
	overBudget error
}

// A sidecarContext is what reading a sidecar needs to know of its tree.
type sidecarContext struct {
	format int
	volume uint8
	budget *js5.Budget
}

// parseSidecar reads a volume.yaml. Its faults have a line and no path. It may also return a [js5.BudgetError].
func parseSidecar(text []byte, context sidecarContext) (Sidecar, error) {
	r := sidecarReader{Sidecar: NewSidecar(), sidecarContext: context}
	r.Table.Untagged, r.Defaults.Untagged = r.format == 1, r.format == 1
	if err := CheckGitArtifacts(text); err != nil {
		return r.Sidecar, err
	}
	head, batches := cutBatches(text)
	var empty bool
	err := yamldoc.ParseWith(head, func(root *yamldoc.Node) {
		if empty = root == nil; !empty {
			r.head(root, len(batches)*batchLines)
		}
	})
	if empty {
		err = missingSidecar("is empty")
	}
	for i := 0; err == nil && i < len(batches); i++ {
		err = yamldoc.ParseAfter(batches[i].linesBefore, batches[i].text, r.lines)
	}
	if err != nil {
		return r.Sidecar, err
	}
	r.sortLines()
	return r.Sidecar, cmp.Or(r.overBudget, r.Err())
}

// head reads all that comes before the batches, and leaves room for so many more lines.
func (r *sidecarReader) head(root *yamldoc.Node, more int) {
	var files, revision *yamldoc.Node
	for key, value := range r.Fields(root, "the sidecar", sidecarKeys...) {
		switch key {
		case "protocol":
			r.Protocol = uint8(r.Int(value, key, js5.MinProtocol, js5.MaxProtocol))
		case "revision":
			r.Revision, revision = r.Word(value, key), value
		case "wide_ids":
			r.WideIDs = r.Bool(value, key)
		case "whole":
			r.Whole = r.Bool(value, key)
		case "child_bits":
			r.ChildBits = uint8(r.Int(value, key, 1, 16))
		case "table":
			if r.NoTable = strings.EqualFold(value.Value, "none"); !r.NoTable {
				r.settings(&r.Table, value, key, tableKeys)
				r.checkKey(&r.Table, value)
			}
		case "table_locked_for":
			r.TableLockedFor = strings.ToLower(r.Text(value, key))
		case "defaults":
			r.settings(&r.Defaults, value, key, keysOf(allSettings))
			r.checkKey(&r.Defaults, value)
		case "files":
			files = value // read last, as they start from the defaults
		default:
			if r.Bool(value, key) {
				r.Flags |= 1 << slices.Index(js5.FlagNames, key)
			}
		}
	}
	if r.Protocol == 5 && r.Revision != 0 {
		r.Fail(revision, "a table of protocol 5 has no revision").WithHint("set protocol: 6, or remove the revision")
	}
	if files != nil {
		r.Lines = make([]Line, 0, len(files.Content)/2+more)
	}
	r.lines(files)
}

// missingSidecar is a fault because defaults would quietly drop the volume's names and keys.
func missingSidecar(problem string) error {
	return fault.New("%s", problem).WithHint("restore it, or for a new volume write the line \"protocol: 6\" in it")
}

func (r *sidecarReader) settings(into *Settings, n *yamldoc.Node, what string, keys []string) {
	for key, value := range r.Fields(n, what, keys...) {
		into.read(&r.Reader, key, value)
	}
}

func (r *sidecarReader) checkKey(s *Settings, n *yamldoc.Node) {
	if s.Compression == js5.None && !s.Key.IsZero() {
		// Clients decrypt the trailer too, which garbles the end of anything but a compressed stream.
		r.Fail(n, "a file with a key must be compressed, or clients misread it").WithHint("set compression: gzip, or remove the key")
	}
}

func (r *sidecarReader) id(n *yamldoc.Node, what string) uint32 {
	return uint32(r.Int(n, what, 0, js5.MaxID))
}

func (r *sidecarReader) lines(files *yamldoc.Node) {
	for key, value := range r.Pairs(files, "files") {
		line := Line{ID: r.id(key, "the file id"), Settings: r.Defaults, number: key.Line}
		if _, ok := yamldoc.ParseInt(key.Value); ok {
			r.line(&line, value)
			r.Lines = append(r.Lines, line)
		}
	}
}

func (r *sidecarReader) sortLines() {
	slices.SortStableFunc(r.Lines, func(a, b Line) int { return cmp.Compare(a.ID, b.ID) })
	r.Lines = slices.CompactFunc(r.Lines, func(a, b Line) bool {
		if a.ID == b.ID {
			r.Fail(&yamldoc.Node{Line: max(a.number, b.number)}, "file %d is also on line %d", a.ID, min(a.number, b.number)).WithHint("merge the two lines")
		}
		return a.ID == b.ID
	})
}

func (r *sidecarReader) line(line *Line, n *yamldoc.Node) {
	var name, hash, childNames, childHashes, lastKey *yamldoc.Node
	keyGiven := false
	for key, value := range r.Fields(n, "a file's line", lineKeys...) {
		keyGiven = keyGiven || key == "key"
		switch key {
		case "last_key":
			lastKey = value
		case "name":
			name = value
		case "name_hash":
			hash = value
		case "child_names":
			childNames = value
		case "child_name_hashes":
			childHashes = value
		case "children":
			line.Children = r.ranges(value)
		case "absent":
			line.Absent = r.sums(value, key, sumKeys[:])
		case "hidden":
			line.Hidden = r.sums(value, key, sumKeys[2:digestIndex])
		case "stale":
			line.Stale = r.stale(value)
		default:
			line.read(&r.Reader, key, value)
		}
	}
	if lastKey != nil && !keyGiven {
		line.Key, line.LastKey = readKey(&r.Reader, lastKey), true
		if line.Compression == js5.None { // the line of a locked file cannot say how to compress
			line.Compression = js5.Gzip
		}
	}
	if line.Settings != r.Defaults {
		r.checkKey(&line.Settings, n)
	}
	line.Name = r.name(name, hash)
	if childNames != nil || childHashes != nil {
		line.ChildNames = map[uint32]Name{}
		texts, hashes := r.byID(childNames, "child_names"), r.byID(childHashes, "child_name_hashes")
		for _, given := range []map[uint32]*yamldoc.Node{texts, hashes} {
			for id := range given {
				line.ChildNames[id] = r.name(texts[id], hashes[id])
			}
		}
	}
}

func (r *sidecarReader) byID(n *yamldoc.Node, what string) map[uint32]*yamldoc.Node {
	nodes := map[uint32]*yamldoc.Node{}
	for key, value := range r.Pairs(n, what) {
		id := r.id(key, "the child id")
		if nodes[id] != nil {
			r.Fail(key, "child %d is given twice", id).WithHint("keep one")
		}
		nodes[id] = value
	}
	return nodes
}

// name takes both a text and a hash only where an editor hashed the text without lower-casing it.
func (r *sidecarReader) name(text, hash *yamldoc.Node) (name Name) {
	given := cmp.Or(text, hash)
	if given == nil {
		return name
	}
	if !r.Flags.Has(js5.HasNames) {
		r.Fail(given, "a name in a volume whose table has none").WithHint("set named: true, or remove the name")
	}
	name.Given = true
	if text != nil {
		name = nameOf(r.Text(text, "the name"))
	}
	if hash != nil {
		stated := r.Word(hash, "the name's hash")
		if text != nil && stated != name.Hash && stated != hashing.NameWithCase(name.Text) {
			r.Fail(hash, "%d is not the hash of %q", stated, name.Text).WithHint("remove the hash, or the name")
		}
		name.Hash = stated
	}
	return name
}

func (r *sidecarReader) ranges(n *yamldoc.Node) []uint32 {
	ids := []uint32{}
	for _, item := range r.Items(n, "children") {
		from, to, isRange := strings.Cut(item.Value, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.ParseUint(strings.TrimSpace(from), 10, 31)
		last, lastErr := strconv.ParseUint(strings.TrimSpace(to), 10, 31)
		if firstErr != nil || lastErr != nil || first > last || len(ids) > 0 && uint32(first) < ids[len(ids)-1] {
			r.Mismatch(item, "a child id", "ids and ranges in ascending order, as in children: [0-27, 30]")
			continue
		}
		if r.children+int64(last-first) >= js5.MaxChildren {
			r.Fail(item, "the volume has more than %d children", js5.MaxChildren).WithHint("shorten the range")
			continue
		}
		r.children += int64(last-first) + 1
		if r.overBudget = r.budget.ReserveChildren(r.volume, r.children); r.overBudget != nil {
			continue
		}
		ids = slices.Grow(ids, int(last-first)+1)
		for id := first; id <= last; id++ {
			ids = append(ids, uint32(id))
		}
	}
	return ids
}

func (r *sidecarReader) sums(n *yamldoc.Node, what string, keys []string) *Sums {
	var sums Sums
	for key, value := range r.Fields(n, what, keys...) {
		r.sum(&sums, key, value)
	}
	return &sums
}

func (r *sidecarReader) sum(sums *Sums, key string, value *yamldoc.Node) {
	i := slices.Index(sumKeys[:], key)
	sums.given[i] = true
	if i < digestIndex {
		*words(&sums.values)[i] = r.Word(value, key)
	} else if digest := r.hex(value, key); len(digest) == 64 {
		sums.values.Digest = js5.DigestFrom([64]byte(digest))
	} else {
		r.Mismatch(value, key, "128 hex digits")
	}
}

func (r *sidecarReader) hex(n *yamldoc.Node, what string) []byte {
	data, err := hex.AppendDecode([]byte{}, []byte(r.Text(n, what)))
	if err != nil {
		r.Mismatch(n, what, "pairs of hex digits")
	}
	return data
}

func (r *sidecarReader) stale(n *yamldoc.Node) *Stale {
	var stale Stale
	for key, value := range r.Fields(n, "stale", staleKeys...) {
		switch key {
		case "for":
			stale.For = strings.ToLower(r.Text(value, key))
		case "trailer":
			stale.Trailer = r.hex(value, key)
		case "unlisted":
			stale.Unlisted = r.Bool(value, key)
		default:
			r.sum(&stale.Sums, key, value)
		}
	}
	if stale.For == "" {
		r.Fail(n, "stale does not say what it is for").WithHint("remove it: only unpack can write one")
	}
	return &stale
}
