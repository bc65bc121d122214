package js5

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Striping says how an archive interleaves its children.
type Striping uint8

// The regular ways to stripe.
const (
	// OneStripe lays the children end to end.
	OneStripe Striping = iota
	// NoStripes is the lone zero byte that OpenRS2 writes while every child is empty; otherwise one stripe.
	NoStripes
	// FrameStripes is Jagex's rule for animation frames: 3 bytes, as many as the third one says, the rest.
	FrameStripes
)

// StripingNames is indexed by [Striping].
var StripingNames = []string{"1", "0", "frames"}

// StripingOf returns the striping that an archive's stripe count suggests.
func StripingOf(archive []byte) Striping {
	if len(archive) == 0 {
		return OneStripe
	}
	switch archive[len(archive)-1] {
	case 0:
		return NoStripes
	case 3:
		return FrameStripes
	}
	return OneStripe
}

// Split returns the children in a file's content, given how many its table lists. They may share its memory.
func Split(content []byte, count int) ([][]byte, error) {
	switch {
	case count == 0:
		return nil, nil
	case count == 1:
		return [][]byte{content}, nil
	case count > MaxArchive:
		return nil, fmt.Errorf("the file has %d children, and the limit is %d", count, MaxArchive)
	case len(content) == 0:
		return nil, errors.New("the archive is empty")
	}
	stripes := int(content[len(content)-1])
	if int64(stripes)*int64(count) > int64(len(content)-1)/4 {
		return nil, fmt.Errorf("%d bytes cannot hold %d stripes of %d children", len(content), stripes, count)
	}
	end := len(content) - 1 - 4*stripes*count
	pieces, footer := content[:end], content[end:len(content)-1]
	children := make([][]byte, count)
	if stripes == 1 {
		if err := eachPiece(pieces, footer, count, func(i int, piece []byte) { children[i] = piece }); err != nil {
			return nil, err
		}
		return children, nil
	}
	// Measuring first lets the children be gathered in one block.
	sizes := make([]int, count)
	if err := eachPiece(pieces, footer, count, func(i int, piece []byte) { sizes[i] += len(piece) }); err != nil {
		return nil, err
	}
	block := make([]byte, len(pieces))
	for i, size := range sizes {
		children[i], block = block[:0:size], block[size:]
	}
	return children, eachPiece(pieces, footer, count, func(i int, piece []byte) { children[i] = append(children[i], piece...) })
}

// eachPiece visits the pieces in stored order. In the footer, each length is a step from the last one of its stripe.
func eachPiece(pieces, footer []byte, count int, visit func(child int, piece []byte)) error {
	for len(footer) > 0 {
		var length int32
		for child := range count {
			length += int32(binary.BigEndian.Uint32(footer))
			footer = footer[4:]
			if length < 0 || int(length) > len(pieces) {
				return fmt.Errorf("the archive gives a piece of %d bytes where %d are left", length, len(pieces))
			}
			visit(child, pieces[:length:length])
			pieces = pieces[length:]
		}
	}
	return nil
}

// Join undoes [Split].
func Join(children [][]byte, striping Striping) []byte {
	if len(children) == 1 {
		return children[0]
	}
	size := 0
	for _, child := range children {
		size += len(child)
	}
	stripes := 1
	if striping == FrameStripes {
		stripes = 3
	} else if striping == NoStripes && size == 0 {
		stripes = 0
	}
	content := make([]byte, size, size+4*stripes*len(children)+1)
	at := 0
	for stripe := range stripes {
		previous := 0
		for _, piece := range children {
			if striping == FrameStripes {
				piece = framePiece(piece, stripe)
			}
			at += copy(content[at:], piece)
			content = binary.BigEndian.AppendUint32(content, uint32(len(piece)-previous))
			previous = len(piece)
		}
	}
	return append(content, byte(stripes))
}

func framePiece(frame []byte, stripe int) []byte {
	head, flags := len(frame), len(frame)
	if len(frame) >= 3 {
		head, flags = 3, min(3+int(frame[2]), len(frame))
	}
	bounds := [...]int{0, head, flags, len(frame)}
	return frame[bounds[stripe]:bounds[stripe+1]]
}
