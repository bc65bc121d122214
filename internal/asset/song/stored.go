package song

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
)

// The game stores a song as an opcode for each event, the wait before each, columns of like values, and a trailer.
// These are the columns, in stored order.
const (
	controlNumbers = iota
	switches
	keyPressures
	channelPressures
	bendHigh
	modulationHigh
	volumeHigh
	panHigh
	keys
	onVelocities
	otherControls
	offVelocities
	modulationLow
	volumeLow
	panLow
	programs // and banks
	bendLow
	nrpnHigh
	nrpnLow
	rpnHigh
	rpnLow
	tempos
	columnCount
)

// controlColumns has the column for the values of each controller.
var controlColumns = func() (columns [128]uint8) {
	for i := range columns {
		columns[i] = otherControls
	}
	for number, column := range map[int]uint8{
		bankHigh: programs, bankLow: programs, 1: modulationHigh, 33: modulationLow, 7: volumeHigh, 39: volumeLow,
		10: panHigh, 42: panLow, 99: nrpnHigh, 98: nrpnLow, 101: rpnHigh, 100: rpnLow,
		64: switches, 65: switches, 120: switches, 121: switches, 123: switches,
	} {
		columns[number] = column
	}
	return columns
}()

// The low half of an opcode is an index into messages, and the high half is the channel XOR the one before.
var messages = []byte{noteOn, noteOff, control, pitchBend, channelPressure, keyPressure, program}

// messageColumns has, for each of messages, the columns that it takes a byte of. A controller's value is left out.
var messageColumns = [][]int{
	{keys, onVelocities}, {keys, offVelocities}, {controlNumbers}, {bendLow, bendHigh}, {channelPressures}, {keys, keyPressures}, {programs},
}

const (
	endOpcode, tempoOpcode = 7, 23
	trailerSize            = 3
)

// A coder moves the data of events into columns or, if it is decoding, out of them.
// Most values are stored as the difference from the one before, modulo 128, even across tracks.
type coder struct {
	decoding bool
	columns  [columnCount][]byte
	last     [columnCount]byte
	controls [128]byte // the last value of each
}

func (c *coder) difference(column int, last, value *byte) {
	if stored := &c.columns[column]; c.decoding {
		*value, *stored = (*last+(*stored)[0])&0x7f, (*stored)[1:]
	} else {
		*stored = append(*stored, (*value-*last)&0x7f)
	}
	*last = *value
}

// message codes the data of a channel message, which is messages[index].
func (c *coder) message(index int, data *[3]byte) {
	switch messages[index] {
	case program:
		c.difference(programs, new(byte), &data[0])
	case control:
		c.difference(controlNumbers, &c.last[controlNumbers], &data[0])
		c.difference(int(controlColumns[data[0]]), &c.controls[data[0]], &data[1])
	case pitchBend: // one difference of 14 bits, so the low half carries into the high
		if c.decoding {
			c.last[bendHigh] -= c.columns[bendLow][0] >> 7 // clients read a signed byte
		}
		low := c.last[bendLow]
		if c.difference(bendLow, &c.last[bendLow], &data[0]); data[0] < low {
			c.last[bendHigh]++
		}
		c.difference(bendHigh, &c.last[bendHigh], &data[1])
	default:
		for i, column := range messageColumns[index] {
			c.difference(column, &c.last[column], &data[i])
		}
	}
}

func decode(data []byte) (*song, error) {
	switch {
	case len(data) > maxBytes:
		return nil, fmt.Errorf("it is over the limit of %d MiB", maxBytes>>20)
	case bytes.HasPrefix(data, []byte(headerChunk)):
		return nil, errors.New("it is a plain MIDI file, which this build's client does not read")
	case len(data) < trailerSize || data[len(data)-trailerSize] == 0:
		return nil, errors.New("it has no tracks")
	}
	r, trailer := packet.NewReader(data[:len(data)-trailerSize]), packet.NewReader(data[len(data)-trailerSize:])
	s := &song{tracks: make([][]event, trailer.Uint(1)), division: uint16(trailer.Uint(2))}
	s.format = uint16(min(len(s.tracks)-1, 1))

	var sizes [columnCount]int
	opcodes := s.readOpcodes(&r, &sizes)
	s.readTicks(&r)
	c := coder{decoding: true}
	for column := range c.columns {
		if c.columns[column] = r.Bytes(sizes[column]); column == controlNumbers {
			var number byte
			for _, difference := range c.columns[column] {
				number += difference
				sizes[controlColumns[number&0x7f]]++
			}
		}
	}
	if err := r.End(); err != nil {
		return nil, err
	}

	var channel byte
	for _, track := range s.tracks {
		for i := range track {
			switch e, opcode := &track[i], opcodes[i]; opcode {
			case endOpcode:
				e.status = endOfTrack
			case tempoOpcode:
				e.status, e.data, c.columns[tempos] = tempo, [3]byte(c.columns[tempos]), c.columns[tempos][3:]
			default:
				channel ^= opcode >> 4
				e.status = messages[opcode&0x0f] | channel
				c.message(int(opcode&0x0f), &e.data)
			}
		}
		opcodes = opcodes[len(track):]
	}
	return s, nil
}

// readOpcodes makes room for the events of each track, and adds what they take to the sizes of the columns.
func (s *song) readOpcodes(r *packet.Reader, sizes *[columnCount]int) []byte {
	opcodes := r.Rest()
	for i := range s.tracks {
		count := bytes.IndexByte(r.Rest(), endOpcode) + 1
		if count == 0 || r.Offset()+count > maxEvents {
			r.Fail("track %d has no end within the limit of %d events", i+1, maxEvents)
			return nil
		}
		for at, opcode := range r.Rest()[:count-1] {
			switch {
			case opcode == tempoOpcode:
				sizes[tempos] += 3
			case int(opcode&0x0f) < len(messages):
				for _, column := range messageColumns[opcode&0x0f] {
					sizes[column]++
				}
			default:
				r.Bytes(at)
				r.Fail("track %d has the unknown opcode %d", i+1, opcode)
				return nil
			}
		}
		s.tracks[i] = make([]event, len(r.Bytes(count)))
	}
	return opcodes
}

func (s *song) readTicks(r *packet.Reader) {
	for i, track := range s.tracks {
		var tick uint32
		for j := range track {
			if tick += r.Varint(); tick > maxTick {
				r.Fail("track %d is longer than %d ticks", i+1, maxTick)
				return
			}
			track[j].tick = tick
		}
	}
}

// Encode implements [asset.Value].
func (s *song) Encode() ([]asset.Child, error) {
	if s.err != nil {
		return nil, s.err
	}
	var c coder
	var channel byte
	opcodes, waits := make([]byte, 0, s.events()), make([]byte, 0, 2*s.events())
	for _, track := range s.tracks {
		var tick uint32
		for _, e := range track {
			switch e.status {
			case extraEvent:
				continue
			case endOfTrack:
				opcodes = append(opcodes, endOpcode)
			case tempo:
				opcodes, c.columns[tempos] = append(opcodes, tempoOpcode), append(c.columns[tempos], e.data[:]...)
			default:
				index := slices.Index(messages, e.message())
				opcodes, channel = append(opcodes, (channel^e.channel())<<4|byte(index)), e.channel()
				c.message(index, &e.data)
			}
			waits, tick = packet.AppendVarint(waits, e.tick-tick), e.tick
		}
	}
	trailer := packet.AppendInt([]byte{byte(len(s.tracks))}, int64(s.division), 2)
	return asset.One(slices.Concat(slices.Concat([][]byte{opcodes, waits}, c.columns[:], [][]byte{trailer})...)), nil
}

func (s *song) events() (count int) {
	for _, track := range s.tracks {
		count += len(track)
	}
	return count
}
