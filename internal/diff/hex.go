package diff

import "fmt"

// Hex is a short view of bytes that no codec explains.
type Hex struct {
	Rows []HexRow `json:"rows"`
	// More is set if bytes after the last row differ too.
	More bool `json:"more,omitempty"`
}

// A HexRow is the bytes of each side at one offset, as in "00 1f a0".
type HexRow struct {
	Offset int    `json:"offset"`
	Old    string `json:"old,omitempty"`
	New    string `json:"new,omitempty"`
}

const hexRows, hexRowSize = 4, 16

// compareBytes shows the first stretches that differ. Where sizes differ it leaves out the common end,
// so that an insertion shows as itself and not as everything after it having moved.
func compareBytes(old, new []byte, rows int) *Hex {
	offset := commonPrefix(old, new)
	old, new = old[offset:], new[offset:]
	for len(old) > 0 && len(new) > 0 && old[len(old)-1] == new[len(new)-1] {
		old, new = old[:len(old)-1], new[:len(new)-1]
	}
	if len(old)+len(new) == 0 {
		return nil
	}
	view := &Hex{}
	for ; rows > 0 && len(old)+len(new) > 0; rows-- {
		a, b := old[:min(len(old), hexRowSize)], new[:min(len(new), hexRowSize)]
		old, new = old[len(a):], new[len(b):]
		skip := commonPrefix(old, new)
		old, new = old[skip:], new[skip:]
		for len(a) == len(b) && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
		view.Rows = append(view.Rows, HexRow{offset, spaced(a), spaced(b)})
		offset += hexRowSize + skip
	}
	view.More = len(old)+len(new) > 0
	return view
}

func commonPrefix(a, b []byte) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func spaced(data []byte) string { return fmt.Sprintf("% x", data) }
