package update

import (
	"bytes"

	"cachetool/internal/base/safefile"
)

// emptyBlock is the least that becomes a hole.
var emptyBlock [32 << 10]byte

// writeSparse appends data to out, with holes for its long runs of zeros.
func writeSparse(out *safefile.File, data []byte) (err error) {
	startsEmpty := func(data []byte) bool { return bytes.HasPrefix(data, emptyBlock[:]) }
	for len(data) > 0 && err == nil {
		empty, end := startsEmpty(data), 0
		for end < len(data) && startsEmpty(data[end:]) == empty {
			end = min(end+len(emptyBlock), len(data))
		}
		if empty {
			err = out.Skip(int64(end))
		} else {
			_, err = out.Write(data[:end])
		}
		data = data[end:]
	}
	return err
}
