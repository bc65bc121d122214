package packet

// The range of a signed smart.
const (
	MinSignedSmart = -1 << 14
	MaxSignedSmart = 1<<14 - 1
)

// SignedSmart reads one byte that stands for -64 to 63, or two if its top bit is set.
func (r *Reader) SignedSmart() int64 {
	if r.offset < len(r.data) && r.data[r.offset] < 0x80 {
		r.offset++
		return int64(r.data[r.offset-1]) - 0x40
	}
	return r.Uint(2) - 0xc000
}

// SignedSmartAt returns the signed smart at an offset of data, which must have two bytes there, and its size.
// It does not branch, as the sizes in a model follow no pattern.
func SignedSmartAt(data []byte, at int) (n int32, size int) {
	long := int32(data[at] >> 7)
	return (int32(data[at])<<8|int32(data[at+1]))>>(8&(long-1)) - 0x40 - (0xc000-0x40)&-long, 1 + int(long)
}

// AppendSignedSmart appends a number in as few bytes as it takes.
func AppendSignedSmart(out []byte, n int64) []byte {
	if -0x40 <= n && n < 0x40 {
		return append(out, byte(n+0x40))
	}
	return AppendInt(out, n+0xc000, 2)
}
