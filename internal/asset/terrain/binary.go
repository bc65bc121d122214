package terrain

import (
	"bytes"
	"fmt"
	"math"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/fault"
)

// A tile is a run of opcodes, which opEnd or opHeight ends. Those from opOverlay on carry a value in the opcode itself.
const (
	opEnd      = 0
	opHeight   = 1
	opOverlay  = 2  // plus 4 * shape + rotation
	opFlags    = 49 // plus the flags, from 1
	opUnderlay = 81 // plus the underlay, from 1

	maxShape = (opFlags - opOverlay) / 4
	maxFlags = opUnderlay - opFlags
)

// maxBytes is several times what a square with every tile full takes.
const maxBytes = 1 << 20

// maxOverlay and maxUnderlay are the most that a [Tile] can have and be stored.
// Clients keep 15 bits of a wide one.
func (k *kind) maxOverlay() int  { return min(1<<(8*k.width)-1, math.MaxInt16) }
func (k *kind) maxUnderlay() int { return min(1<<(8*k.width)-1-opUnderlay, math.MaxInt16) }

func (k *kind) Decode(children []asset.Child) (asset.Value, error) {
	r := packet.NewReader(children[0].Data)
	if len(r.Rest()) > maxBytes {
		r.Fail("it is larger than %d MiB", maxBytes>>20)
	}
	s := k.newSquare()
	for i := range s.Levels {
		r.Bytes(s.Levels[i].read(r.Rest(), k.width))
	}
	if s.saysSeabed = k.seabed && len(r.Rest()) > 0; s.saysSeabed && r.Uint(1) != 0 {
		s.Levels = s.Levels[:surfaceLevels+1]
		r.Bytes(s.Levels[surfaceLevels].read(r.Rest(), k.width))
	}
	if k.extras == nil || len(r.Rest()) == 0 {
		if err := r.End(); err != nil {
			return nil, err
		}
		return s, nil
	}
	if err := s.setExtras(k.extras.Decode(asset.One(r.Rest()))); err != nil {
		return nil, fmt.Errorf("after the tiles, which end at offset %d: %w", r.Offset(), err)
	}
	return s, nil
}

// read returns how many bytes the level takes, or more than there are.
func (l *Level) read(data []byte, width int) (at int) {
	var last []byte // the row before
	for x := range l {
		if x > 0 && bytes.HasPrefix(data[at:], last) {
			l[x], at = l[x-1], at+len(last)
			continue
		}
		start := at
		if at += readRow(&l[x], data[at:], width); at > len(data) {
			break
		}
		last = data[start:at]
	}
	return at
}

// readRow does without a packet.Reader, as a cache has millions of tiles.
func readRow(row *[Size]Tile, data []byte, width int) (at int) {
	next := func(width int) uint16 {
		switch at += width; {
		case at > len(data):
			return opEnd
		case width == 1:
			return uint16(data[at-1])
		}
		return uint16(data[at-2])<<8 | uint16(data[at-1])
	}
	for z := range row {
		t := &row[z]
		op := next(width)
		for ; op > opHeight; op = next(width) {
			switch {
			case op <= opFlags:
				t.Overlay, t.Shape, t.Rotation = next(width), uint8(op-opOverlay)/4, uint8(op-opOverlay)%4
				t.hasOverlay = t.Overlay == 0
			case op <= opUnderlay:
				t.Flags = uint8(op - opFlags)
			default:
				t.Underlay = op - opUnderlay
			}
		}
		if op == opHeight {
			t.Height, t.HasHeight = uint8(next(1)), true
		}
	}
	return at
}

// Encode implements [asset.Value].
func (s *Square) Encode() (_ []asset.Child, err error) {
	data := asset.Append(func(out []byte) []byte {
		out, err = s.appendBytes(out)
		return out
	})
	if err != nil {
		return nil, s.kind.inOwnPart(err)
	}
	return asset.One(data), nil
}

func (s *Square) appendBytes(out []byte) ([]byte, error) {
	k := s.kind
	for level := range s.Levels {
		for x, times := range s.Levels[level].rows {
			start, z := len(out), 0
			if out, z = k.appendRow(out, &s.Levels[level][x]); z < Size {
				return out, fault.New("tile %d %d %d has a floor whose id this terrain cannot store", level, x, z).
					WithHint("use overlays up to %d, and underlays up to %d", k.maxOverlay()-1, k.maxUnderlay()-1)
			}
			for row := out[start:]; times > 1; times-- {
				out = append(out, row...)
			}
		}
		if level == surfaceLevels-1 && (s.saysSeabed || len(s.Levels) > surfaceLevels) {
			out = append(out, byte(len(s.Levels)-surfaceLevels))
		}
	}
	if s.Extras == nil {
		return out, nil
	}
	extras, err := s.Extras.Encode()
	if err != nil {
		return out, err
	}
	return append(out, extras[0].Data...), nil
}

// appendRow stops at a tile that cannot be stored, and returns how many it has appended.
func (k *kind) appendRow(out []byte, row *[Size]Tile) ([]byte, int) {
	wide, maxOverlay, maxUnderlay := k.width == 2, k.maxOverlay(), k.maxUnderlay()
	put := func(n uint16) {
		if wide {
			out = append(out, byte(n>>8))
		}
		out = append(out, byte(n))
	}
	for z := range row {
		t := &row[z]
		if int(t.Overlay) > maxOverlay || int(t.Underlay) > maxUnderlay {
			return out, z
		}
		if t.Overlay != 0 || t.hasOverlay {
			put(opOverlay + uint16(4*t.Shape+t.Rotation))
			put(t.Overlay)
		}
		if t.Flags != 0 {
			put(opFlags + uint16(t.Flags))
		}
		if t.Underlay != 0 {
			put(opUnderlay + t.Underlay)
		}
		if t.HasHeight {
			put(opHeight)
			out = append(out, t.Height)
		} else {
			put(opEnd)
		}
	}
	return out, Size
}
