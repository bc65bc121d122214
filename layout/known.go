package layout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
)

// KnownFaults is a known-faults.txt. Each line has a fault's code, asset, field and value. The zero value has none.
type KnownFaults struct {
	// notes has each line, as [knownLine] spells it, with its comments or nil.
	notes map[string]*note
	// heading is the comments that start the file, and ending those that follow its last line.
	heading, ending string
}

// A note is the comments above a line, and after it.
type note struct{ above, after string }

func (t *Tree) loadKnownFaults() error {
	if t.Format < 2 || !t.Has(KnownFaultsName) {
		return nil
	}
	text, err := t.ReadFile(KnownFaultsName)
	if err == nil {
		t.Known, err = parseKnownFaults(text)
	}
	return fault.In(t.PathOf(KnownFaultsName), err)
}

// Classify says what comes of coded faults. In a tree of format 1 they are warnings. Later, each is an error unless it is known.
func (t *Tree) Classify(coded fault.List) (errs, warnings fault.List) {
	if t.Format < 2 {
		return nil, coded
	}
	for _, f := range t.Known.Unknown(coded) {
		stop, accept := *f, fmt.Sprintf("if you mean it, add this line to %s: %s", KnownFaultsName, knownLine(f.Subject))
		if stop.Hint != "" {
			accept = stop.Hint + "; or " + accept
		}
		errs = append(errs, stop.WithHint("%s", accept))
	}
	return errs, nil
}

// Unknown returns the faults that are not listed.
func (k KnownFaults) Unknown(faults fault.List) fault.List {
	return slices.DeleteFunc(slices.Clone(faults), func(f *fault.Fault) bool {
		_, known := k.notes[knownLine(f.Subject)]
		return known
	})
}

// Carry lists the faults of one asset for another, and reports whether there were any.
// Unless keep is set they move, and so do those whose value is the asset, or a child of it.
func (k KnownFaults) Carry(from, to string, keep bool) (found bool) {
	for line, n := range maps.Clone(k.notes) {
		words, _ := splitWords(line)
		old := subjectOf(words)
		subject := old
		if subject.Asset == from {
			subject.Asset = to
		}
		if !keep && strings.HasPrefix(subject.Value+"/", from+"/") {
			subject.Value = to + subject.Value[len(from):]
		}
		if subject != old && !keep {
			delete(k.notes, line)
		}
		k.notes[knownLine(subject)], found = n, found || subject != old
	}
	return found
}

// With returns the text of a file that lists these faults too.
func (k KnownFaults) With(faults fault.List) []byte {
	all := slices.Collect(maps.Keys(k.notes))
	for _, f := range faults {
		all = append(all, knownLine(f.Subject))
	}
	slices.Sort(all)
	out := []byte(k.heading)
	for _, line := range slices.Compact(all) {
		n := cmp.Or(k.notes[line], &note{})
		out = fmt.Appendf(out, "%s%s%s\n", n.above, line, n.after)
	}
	return append(out, k.ending...)
}

func subjectOf(words []string) fault.Subject {
	var all [4]string
	copy(all[:], words)
	return fault.Subject{Code: all[0], Asset: all[1], Field: all[2], Value: all[3]}
}

func knownLine(s fault.Subject) string {
	words := []string{s.Code, s.Asset, s.Field, s.Value}
	for len(words) > 1 && words[len(words)-1] == "" {
		words = words[:len(words)-1]
	}
	for i, word := range words {
		if quoted := strconv.Quote(word); word == "" || word[0] == '#' || strings.Contains(word, " ") || quoted[1:len(quoted)-1] != word {
			words[i] = quoted
		}
	}
	return strings.Join(words, " ")
}

// parseKnownFaults gives faults that have a line and no path.
func parseKnownFaults(text []byte) (KnownFaults, error) {
	text = lines.UTF8(text)
	k := KnownFaults{notes: map[string]*note{}}
	if err := CheckGitArtifacts(text); err != nil {
		return k, err
	}
	var faults fault.Collector
	var comments strings.Builder
	for i, line := range strings.Split(string(text), "\n") {
		switch words, comment := splitWords(line); {
		case len(words) == 0 && comment == "":
		case len(words) == 0 && comment[0] == '#':
			comments.WriteString(comment + "\n")
		case len(words) > 4 || comment != "" && comment[0] != '#':
			faults.Add(fault.At("", i+1, "not a known fault").WithHint(`write a code, an asset, a field and a value, with "quotes" around any that has a space`))
		default:
			line := knownLine(subjectOf(words))
			n := *cmp.Or(k.notes[line], &note{})
			if len(k.notes) == 0 {
				k.heading = comments.String()
			} else {
				n.above += comments.String()
			}
			if comment != "" {
				n.after += " " + comment
			}
			if k.notes[line] = nil; n != (note{}) {
				k.notes[line] = new(n)
			}
			comments.Reset()
		}
	}
	if k.ending = comments.String(); len(k.notes) == 0 {
		k.heading, k.ending = k.ending, ""
	}
	return k, faults.Err()
}

// splitWords returns the bare or quoted words that a line starts with. The rest is a comment, or a quote that is not closed.
func splitWords(line string) (words []string, rest string) {
	for rest = strings.TrimSpace(line); rest != "" && rest[0] != '#'; rest = strings.TrimLeft(rest, " \t") {
		word := rest
		if rest[0] == '"' {
			quoted, err := strconv.QuotedPrefix(rest)
			if err != nil {
				break
			}
			word, _ = strconv.Unquote(quoted)
			rest = rest[len(quoted):]
		} else {
			if end := strings.IndexAny(rest, " \t"); end >= 0 {
				word = rest[:end]
			}
			rest = rest[len(word):]
		}
		words = append(words, word)
	}
	return words, rest
}
