package layout

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cachetool/hashing"
	"cachetool/internal/base/yamldoc"
	"cachetool/internal/js5"
)

// Render returns the sidecar's text, with these lines in place of its own.
// Each file that differs from the defaults gets one line, which git merges well.
func (s *Sidecar) Render(lines iter.Seq[*Line]) []byte {
	var out []byte
	writeIf := func(wanted bool, line string) {
		if wanted {
			out = append(append(out, line...), '\n')
		}
	}
	standard := Standard()
	writeIf(s.NoTable, "table: none")
	writeIf(s.TableLockedFor != "", "table_locked_for: "+strconv.Quote(s.TableLockedFor))
	if !s.NoTable {
		writeIf(true, fmt.Sprint("protocol: ", s.Protocol))
		writeIf(s.Protocol >= 6, fmt.Sprint("revision: ", s.Revision))
		for bit, key := range js5.FlagNames {
			writeIf(s.Flags.Has(1<<bit), key+": true")
		}
		writeIf(s.WideIDs, "wide_ids: true")
		table := s.Table.appendDifferences(nil, &standard, Opened|Gzipped)
		writeIf(len(table) > 0, "table: "+flow(table))
	}
	writeIf(s.Whole, "whole: true")
	writeIf(s.ChildBits > 0, fmt.Sprint("child_bits: ", s.ChildBits))

	// These two are always shown, as they are what a new file gets.
	standard.Compression, standard.Revision = ^s.Defaults.Compression, ^s.Defaults.Revision
	writeIf(true, "defaults: "+flow(s.Defaults.appendDifferences(nil, &standard, ^Traits(0))))

	heading := true
	for line := range lines {
		if pairs := line.pairs(&s.Defaults); len(pairs) > 0 {
			writeIf(heading, "files:")
			writeIf(true, "  "+strconv.Itoa(int(line.ID))+": "+flow(pairs))
			heading = false
		}
	}
	return out
}

func flow(pairs []string) string { return "{" + strings.Join(pairs, ", ") + "}" }

// Differs reports whether a sidecar with these defaults needs the line.
func (l *Line) Differs(defaults *Settings) bool { return len(l.pairs(defaults)) > 0 }

func (l *Line) pairs(defaults *Settings) []string {
	pairs := l.Name.appendPairs(nil, "name", "name_hash")
	if l.LastKey {
		pairs = append(l.appendDifferences(pairs, defaults, l.Traits&^Opened), "last_key: "+formatKey(l.Key))
	} else {
		pairs = l.appendDifferences(pairs, defaults, l.Traits)
	}
	if !slices.Equal(l.ChildIDs(), onlyChild) {
		pairs = append(pairs, "children: "+ranges(l.Children))
	}
	var texts, hashes []string
	for _, id := range slices.Sorted(maps.Keys(l.ChildNames)) {
		texts = l.ChildNames[id].appendPairs(texts, strconv.Itoa(int(id)), "")
		hashes = l.ChildNames[id].appendPairs(hashes, "", strconv.Itoa(int(id)))
	}
	if texts != nil {
		pairs = append(pairs, "child_names: "+flow(texts))
	}
	if hashes != nil {
		pairs = append(pairs, "child_name_hashes: "+flow(hashes))
	}
	if l.Absent != nil {
		pairs = append(pairs, "absent: "+flow(l.Absent.appendPairs(nil)))
	}
	if l.Hidden != nil {
		pairs = append(pairs, "hidden: "+flow(l.Hidden.appendPairs(nil)))
	}
	if l.Stale != nil {
		pairs = append(pairs, "stale: "+flow(l.Stale.pairs()))
	}
	return pairs
}

// appendPairs writes the text where it is known, and the hash where the text does not give it.
func (n Name) appendPairs(pairs []string, textKey, hashKey string) []string {
	if n.Given && textKey != "" && n.Text != "" {
		pairs = append(pairs, textKey+": "+yamldoc.Quote(n.Text))
	}
	if n.Given && hashKey != "" && (n.Text == "" || hashing.Name(n.Text) != n.Hash) {
		pairs = append(pairs, hashKey+": "+strconv.Itoa(int(n.Hash)))
	}
	return pairs
}

func ranges(ids []uint32) string {
	var items []string
	for len(ids) > 0 {
		n := 1
		for n < len(ids) && ids[n] == ids[n-1]+1 {
			n++
		}
		item := strconv.Itoa(int(ids[0]))
		if n > 1 {
			item += "-" + strconv.Itoa(int(ids[n-1]))
		}
		items, ids = append(items, item), ids[n:]
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (s *Sums) appendPairs(pairs []string) []string {
	for i, word := range words(&s.values) {
		if s.given[i] {
			pairs = append(pairs, sumKeys[i]+": "+strconv.Itoa(int(*word)))
		}
	}
	if s.given[digestIndex] {
		pairs = append(pairs, fmt.Sprintf(`digest: "%x"`, s.values.Digest.Bytes()))
	}
	return pairs
}

func (s *Stale) pairs() []string {
	pairs := s.Sums.appendPairs([]string{"for: " + strconv.Quote(s.For)})
	if s.Trailer != nil {
		pairs = append(pairs, fmt.Sprintf(`trailer: "%x"`, s.Trailer))
	}
	if s.Unlisted {
		pairs = append(pairs, "unlisted: true")
	}
	return pairs
}
