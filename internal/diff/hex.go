package diff

import "fmt"

// Hex is a short view of bytes that no codec explains.
type Hex struct {
	Rows []HexRow `json:"rows"`
	// More is set if bytes that differ were left out.
	More bool `json:"more,omitempty"`
}

// A HexRow is bytes of the old side, as in "00 1f a0", and those that take their place.
type HexRow struct {
	Offset    int    `json:"offset"`
	NewOffset int    `json:"new_offset"`
	Old       string `json:"old,omitempty"`
	New       string `json:"new,omitempty"`
	// OldText and NewText have a dot for each byte that is not printable ASCII.
	OldText string `json:"old_text,omitempty"`
	NewText string `json:"new_text,omitempty"`
}

const hexRows, hexRowSize = 32, 16

// compareBytes shows the first stretches that differ. It lines the sides up again after each,
// so that an insertion shows as itself and not as everything after it having moved.
func compareBytes(old, new []byte, rows int) *Hex {
	at := commonPrefix(old, new)
	for min(len(old), len(new)) > at && old[len(old)-1] == new[len(new)-1] {
		old, new = old[:len(old)-1], new[:len(new)-1]
	}
	if len(old) == at && len(new) == at {
		return nil
	}
	view := &Hex{}
	for i, j := at, at; i < len(old) || j < len(new); {
		if len(view.Rows) == rows {
			view.More = true
			break
		}
		n, m := realign(old[i:], new[j:])
		// A long stretch leaves half of the rows for those after it.
		room := rows - len(view.Rows)
		if i+n < len(old) {
			room = (room + 1) / 2
		}
		view.More = view.More || max(n, m) > room*hexRowSize
		for done := 0; done < min(max(n, m), room*hexRowSize); done += hexRowSize {
			from, to := i+min(done, n), j+min(done, m)
			a, b := old[from:i+min(done+hexRowSize, n)], new[to:j+min(done+hexRowSize, m)]
			view.Rows = append(view.Rows, HexRow{from, to, spaced(a), spaced(b), dotted(a), dotted(b)})
		}
		same := commonPrefix(old[i+n:], new[j+m:])
		i, j = i+n+same, j+m+same
	}
	return view
}

// The sides line up where anchorSize bytes are the same, which is looked for within maxShift bytes.
// A diff by bytes would match at random within new data, and cost too much for a whole volume.
const anchorSize, maxShift = 8, 16 << 10

// realign returns the fewest bytes to skip of a and of b for them to go on alike, or else their lengths.
func realign(a, b []byte) (n, m int) {
	if min(len(a), len(b)) >= anchorSize {
		inA, inB := map[[anchorSize]byte]int{}, map[[anchorSize]byte]int{}
		for skip := 0; skip <= min(max(len(a), len(b))-anchorSize, maxShift); skip++ {
			if m, found := noteAnchor(a, skip, inA, inB); found {
				return skip, m
			} else if n, found := noteAnchor(b, skip, inB, inA); found {
				return n, skip
			}
		}
	}
	return len(a), len(b)
}

// noteAnchor records where data first has the bytes at an offset, and looks for them among those of the other side.
func noteAnchor(data []byte, offset int, own, others map[[anchorSize]byte]int) (there int, found bool) {
	if offset+anchorSize > len(data) {
		return 0, false
	}
	anchor := [anchorSize]byte(data[offset:])
	if _, seen := own[anchor]; !seen {
		own[anchor] = offset
	}
	there, found = others[anchor]
	return there, found
}

func commonPrefix(a, b []byte) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func spaced(data []byte) string { return fmt.Sprintf("% x", data) }

func dotted(data []byte) string {
	text := make([]byte, len(data))
	for i, b := range data {
		if text[i] = b; b < ' ' || b > '~' {
			text[i] = '.'
		}
	}
	return string(text)
}
