package layout

import "bytes"

// batchLines bounds the memory of parsing: YAML's nodes take a kilobyte a line, and a volume can have half a million.
const batchLines = 2048

// A batch is whole lines from the end of a sidecar, which are a YAML mapping by themselves.
type batch struct {
	linesBefore int
	text        []byte
}

// cutBatches cuts up the run of one-line entries that a sidecar ends in, as any does that unpack wrote.
// The head keeps the start of the run, so the rest goes on with whatever mapping that belongs to.
func cutBatches(text []byte) (head []byte, batches []batch) {
	type cut struct{ offset, line int }
	var cuts []cut
	var at cut
	run := 0
	for line := range bytes.Lines(text) {
		switch trimmed := bytes.TrimSpace(line); {
		case isOneLineEntry(line):
			if run++; run%batchLines == 0 {
				cuts = append(cuts, at)
			}
		case len(trimmed) > 0 && trimmed[0] != '#':
			cuts, run = nil, 0
		}
		at = cut{at.offset + len(line), at.line + 1}
	}
	cuts = append(cuts, at)
	for i, c := range cuts[:len(cuts)-1] {
		batches = append(batches, batch{c.line, text[c.offset:cuts[i+1].offset]})
	}
	return text[:cuts[0].offset], batches
}

func isOneLineEntry(line []byte) bool {
	entry, indented := bytes.CutPrefix(line, []byte("  "))
	value := bytes.TrimLeft(entry, "0123456789")
	return indented && len(value) < len(entry) && bytes.HasPrefix(value, []byte(": {"))
}
