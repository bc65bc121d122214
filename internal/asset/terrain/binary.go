package terrain

import (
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

// read returns how many bytes the level takes, or more than there are. A cache has millions of tiles,
// so it does without a packet.Reader.
func (l *Level) read(data []byte, width int) (at int) {
	next := func(width int) uint16 {
		switch at += width; {
		case at > len(data):
			return opEnd
		case width == 1:
			return uint16(data[at-1])
		}
		return uint16(data[at-2])<<8 | uint16(data[at-1])
	}
	for i := range Size * Size {
		t := &l[i/Size][i%Size]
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
func (s *Square) Encode() ([]asset.Child, error) {
	k := s.kind
	out := make([]byte, 0, 2*k.width*len(s.Levels)*Size*Size)
	put := func(n uint16) {
		if k.width == 2 {
			out = append(out, byte(n>>8))
		}
		out = append(out, byte(n))
	}
	for level := range s.Levels {
		for i := range Size * Size {
			t := &s.Levels[level][i/Size][i%Size]
			if int(t.Overlay) > k.maxOverlay() || int(t.Underlay) > k.maxUnderlay() {
				return nil, fault.At(k.ext, 0, "tile %d %d %d has a floor whose id this terrain cannot store", level, i/Size, i%Size).
					WithHint("use overlays up to %d, and underlays up to %d", k.maxOverlay()-1, k.maxUnderlay()-1)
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
		if level == surfaceLevels-1 && (s.saysSeabed || len(s.Levels) > surfaceLevels) {
			out = append(out, byte(len(s.Levels)-surfaceLevels))
		}
	}
	if s.Extras == nil {
		return asset.One(out), nil
	}
	extras, err := s.Extras.Encode()
	if err != nil {
		return nil, k.inOwnPart(err)
	}
	return asset.One(append(out, extras[0].Data...)), nil
}
