package asset

import "bytes"

// A cursor reads big-endian values. Past the end it sets failed and gives zeros.
type cursor struct {
	rest   []byte
	failed bool
}

func (c *cursor) fail() {
	c.rest, c.failed = nil, true
}

// finished reports whether the data was read to its end, and no further.
func (c *cursor) finished() bool {
	return !c.failed && len(c.rest) == 0
}

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.rest) {
		c.fail()
		return nil
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) unsigned(width int) (n int64) {
	for _, b := range c.take(width) {
		n = n<<8 | int64(b)
	}
	return n
}

func (c *cursor) signed(width int) int64 {
	spare := 64 - 8*width
	return c.unsigned(width) << spare >> spare
}

// smart reads a number of width bytes, or of twice as many if its top bit is set.
func (c *cursor) smart(width int) int64 {
	if len(c.rest) > 0 && c.rest[0] >= 0x80 {
		return c.unsigned(2*width) &^ (1 << (16*width - 1))
	}
	return c.unsigned(width)
}

// terminated reads up to a zero byte, and drops that.
func (c *cursor) terminated() []byte {
	text := c.take(bytes.IndexByte(c.rest, 0))
	c.take(1)
	return text
}

const maxSmart = 1<<15 - 1

func appendInt(out []byte, n int64, width int) []byte {
	for shift := 8 * (width - 1); shift >= 0; shift -= 8 {
		out = append(out, byte(n>>shift))
	}
	return out
}

func appendSmart(out []byte, n int64) []byte {
	if n < 0x80 {
		return append(out, byte(n))
	}
	return appendInt(out, n|0x8000, 2)
}
