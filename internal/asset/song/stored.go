package song

import (
	"bytes"
	"cmp"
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
	noColumn // for the second byte of a message that has only one
	columnCount
)

// controlColumns has the column for the values of each controller, or 0 for otherControls.
var controlColumns = [128]uint8{
	bankHigh: programs, bankLow: programs, 1: modulationHigh, 33: modulationLow, 7: volumeHigh, 39: volumeLow,
	10: panHigh, 42: panLow, 99: nrpnHigh, 98: nrpnLow, 101: rpnHigh, 100: rpnLow,
	64: switches, 65: switches, 120: switches, 121: switches, 123: switches,
}

// The low half of an opcode is an index into messages, and the high half is the channel XOR the one before.
var messages = [...]byte{noteOn, noteOff, control, pitchBend, channelPressure, keyPressure, program}

// indexes is the inverse of messages, by the high half of a status.
var indexes = [16]byte{noteOff >> 4: 1, control >> 4: 2, pitchBend >> 4: 3, channelPressure >> 4: 4, keyPressure >> 4: 5, program >> 4: 6}

// messageColumns has, for each of messages, the columns of its two bytes. That of a controller's value depends on the controller.
var messageColumns = [...][2]uint8{
	{keys, onVelocities}, {keys, offVelocities}, {controlNumbers, noColumn}, {bendLow, bendHigh}, {channelPressures, noColumn},
	{keys, keyPressures}, {programs, noColumn},
}

const (
	endOpcode, tempoOpcode = 7, 23
	trailerSize            = 3
)

// A slot says how the second byte of a message is stored. It is a table, as the order of messages is too random for branches.
type slot struct {
	column uint8
	last   uint8 // the place in a [history] of the value before
	mask   byte  // 0 if there is no such byte
	carry  byte  // all ones for a pitch bend, which is one difference of 14 bits
}

// slots has those of each message, by its first byte.
var slots = func() (slots [len(messages)][128]slot) {
	for i, message := range messages {
		for first := range uint8(128) {
			s := slot{column: messageColumns[i][1], last: messageColumns[i][1], mask: 0x7f}
			switch {
			case message == control:
				s.column, s.last = cmp.Or(controlColumns[first], otherControls), columnCount+first
			case message == pitchBend:
				s.carry = 0xff
			case s.column == noColumn:
				s.mask = 0
			}
			slots[i][first] = s
		}
	}
	return slots
}()

// A history has the last value of each column, and then of each controller. All but programs and tempos are stored as
// the difference from that, modulo 128, even across tracks.
type history [256]byte

// carried returns what the first byte of a message adds to its second. Clients read that byte as signed.
func (s slot) carried(last, difference byte) byte {
	return byte((int(last)+int(int8(difference)))>>7) & s.carry
}

func (k kind) decode(data []byte) (asset.Value, error) {
	switch {
	case len(data) > maxBytes:
		return nil, fmt.Errorf("it is over the limit of %d MiB", maxBytes>>20)
	case bytes.HasPrefix(data, []byte(headerChunk)):
		return nil, errors.New("it is a plain MIDI file, which this build's client does not read")
	case len(data) < trailerSize || data[len(data)-trailerSize] == 0:
		return nil, errors.New("it has no tracks")
	}
	r, trailer := packet.NewReader(data[:len(data)-trailerSize]), packet.NewReader(data[len(data)-trailerSize:])
	s, tracks := k.newSong(min(len(data), maxEvents)), int(trailer.Uint(1))
	s.format, s.division = uint16(min(tracks-1, 1)), uint16(trailer.Uint(2))

	sizes := s.readOpcodes(&r, tracks)
	s.readTicks(&r)
	var starts [columnCount]int
	for column := range noColumn {
		starts[column] = r.Offset()
		if stored := r.Bytes(sizes[column]); column == controlNumbers {
			var number byte
			for _, difference := range stored {
				number += difference
				sizes[slots[indexes[control>>4]][number&0x7f].column]++
			}
		}
	}
	if err := r.End(); err != nil {
		s.Release()
		return nil, err
	}
	s.readColumns(data, starts)
	return s, nil
}

// readColumns gives the events their statuses and data. at has the offset of each column.
func (s *song) readColumns(data []byte, at [columnCount]int) {
	var last history
	var channel byte
	for i, opcode := range data[:len(s.memory)] {
		switch e := &s.memory[i]; opcode {
		case endOpcode:
			e.status, e.data = endOfTrack, [3]byte{}
		case tempoOpcode:
			e.status, e.data, at[tempos] = tempo, [3]byte(data[at[tempos]:]), at[tempos]+3
		default:
			index := opcode & 0x0f
			column := messageColumns[index][0]
			before, difference := last[column], data[at[column]]
			first := (before + difference) & 0x7f
			at[column]++
			next := slots[index][first]
			second := (last[next.last] + next.carried(before, difference) + data[at[next.column]]) & next.mask
			at[next.column] += int(next.mask & 1)
			last[column], last[next.last], last[programs] = first, second, 0
			channel ^= opcode >> 4
			e.status, e.data[0], e.data[1], e.data[2] = messages[index]|channel, first, second, 0
		}
	}
}

// readOpcodes adds the tracks, and returns the sizes of the columns, but for what the values of controllers take.
func (s *song) readOpcodes(r *packet.Reader, tracks int) (sizes [columnCount]int) {
	var counts [256]int
	for i := range tracks {
		count := bytes.IndexByte(r.Rest(), endOpcode) + 1
		if count == 0 || r.Offset()+count > maxEvents {
			r.Fail("track %d has no end within the limit of %d events", i+1, maxEvents)
			return sizes
		}
		for at, opcode := range r.Rest()[:count-1] {
			if counts[opcode]++; int(opcode&0x0f) >= len(messages) && opcode != tempoOpcode {
				r.Bytes(at)
				r.Fail("track %d has the unknown opcode %d", i+1, opcode)
				return sizes
			}
		}
		s.addTrack(len(r.Bytes(count)))
	}
	for opcode, count := range counts {
		if index := opcode & 0x0f; index < len(messages) {
			sizes[messageColumns[index][0]] += count
			sizes[messageColumns[index][1]] += count
		}
	}
	sizes[tempos] = 3 * counts[tempoOpcode]
	return sizes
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

// The parts of a stored song are its columns, and then these.
const opcodes, waits = columnCount, columnCount + 1

var encoders asset.Pool[[waits + 1][]byte]

// Encode implements [asset.Value].
func (s *song) Encode() ([]asset.Child, error) {
	if s.err != nil {
		return nil, s.err
	}
	c := encoders.Get()
	defer encoders.Put(c)
	for part := range c {
		c[part] = c[part][:0]
	}
	var last history
	var channel byte
	for _, track := range s.tracks {
		var tick uint32
		for i := range track {
			e := &track[i]
			switch e.status {
			case extraEvent:
				continue
			case endOfTrack:
				c[opcodes] = append(c[opcodes], endOpcode)
			case tempo:
				c[opcodes], c[tempos] = append(c[opcodes], tempoOpcode), append(c[tempos], e.data[:]...)
			default:
				index := indexes[e.status>>4]
				column, next := messageColumns[index][0], slots[index][e.data[0]]
				difference := (e.data[0] - last[column]) & 0x7f
				c[opcodes] = append(c[opcodes], (channel^e.channel())<<4|index)
				c[column] = append(c[column], difference)
				c[next.column] = append(c[next.column], (e.data[1]-last[next.last]-next.carried(last[column], difference))&0x7f)
				last[column], last[next.last], last[programs], channel = e.data[0], e.data[1], 0, e.channel()
			}
			c[waits], tick = packet.AppendVarint(c[waits], e.tick-tick), e.tick
		}
	}
	trailer := packet.AppendInt([]byte{byte(len(s.tracks))}, int64(s.division), 2)
	return asset.One(bytes.Join(slices.Concat(c[opcodes:], c[:noColumn], [][]byte{trailer}), nil)), nil
}
