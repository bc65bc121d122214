package song

import (
	"bytes"
	"encoding/binary"
	"errors"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/fault"
)

const headerChunk, trackChunk = "MThd", "MTrk"

// The statuses that only a MIDI file has, and the types of meta event that matter.
const (
	sysex, escape, meta          = 0xf0, 0xf7, 0xff
	portMeta, endMeta, tempoMeta = 0x21, 0x2f, 0x51
)

const saveAgain = "open the song in a sequencer, and save it again as a standard MIDI file of format 0 or 1"

// An extra is an event of a MIDI file that the game does not store.
type extra struct {
	head   []byte // the status, and the type of a meta event
	body   []byte
	offset int
}

func (k kind) readMIDI(data []byte) (asset.Value, error) {
	if len(data) > maxBytes {
		return nil, fault.New("the file is over the limit of %d MiB", maxBytes>>20).WithHint("shorten the song")
	}
	r := packet.NewReader(data)
	name := r.Bytes(4)
	header := packet.NewReader(r.Bytes(int(r.Uint(4))))
	format, tracks, division := header.Uint(2), int(header.Uint(2)), header.Uint(2)
	switch {
	case string(name) != headerChunk || header.Failed():
		return nil, fault.New("this is not a standard MIDI file, which starts with an %s header", headerChunk).
			WithHint("%s; if it holds the game's own bytes, name it .dat", saveAgain)
	case format > 1:
		return nil, fault.New("the file is of MIDI format %d, and the game plays all tracks at once", format).WithHint(saveAgain)
	case tracks == 0 || tracks > maxTracks:
		return nil, fault.New("the song has %d tracks, and the game holds 1 to %d", tracks, maxTracks).
			WithHint("save it as MIDI format 0, which has one track")
	}

	s := k.newSong(min(len(data)/2, maxEvents+1)) // an event takes two bytes or more
	s.format, s.division = uint16(format), uint16(division)
	for len(s.tracks) < tracks {
		start := r.Offset()
		name, size := r.Bytes(4), int(r.Uint(4))
		if r.Bytes(size); r.Failed() {
			return nil, trackFault(len(s.tracks), start, "the file is cut short").WithHint("copy the file again, or %s", saveAgain)
		}
		if string(name) != trackChunk {
			s.rest = append(s.rest, data[start:r.Offset()]...)
			continue
		}
		track := packet.NewReader(data[:r.Offset()]) // so that offsets are those of the file
		track.Bytes(r.Offset() - size)
		if err := s.readTrack(&track); err != nil {
			return nil, err
		}
	}
	if at := bytes.Index(r.Rest(), []byte(trackChunk)); at >= 0 {
		return nil, trackFault(tracks, r.Offset()+at, "the header does not count this track").WithHint(saveAgain)
	}
	if s.rest = append(s.rest, r.Rest()...); k.plain {
		return plainSong{midi: data, song: s}, nil
	}
	return s, nil
}

// trackFault numbers tracks from 1, as sequencers do.
func trackFault(track, offset int, format string, args ...any) *fault.Fault {
	return fault.New("track %d, at offset %d: "+format, append([]any{track + 1, offset}, args...)...)
}

func (s *song) readTrack(r *packet.Reader) error {
	track, count := s.memory[len(s.memory):cap(s.memory)], 0
	var tick uint32
	var status, running byte
	for ; status != endOfTrack; count++ {
		start, e := r.Offset(), &track[count]
		e.status, e.data = endOfTrack, [3]byte{} // for a track that just stops
		if len(r.Rest()) > 0 {
			tick += r.Varint()
			// Clients rebuild a song with no status on an end that follows a tempo, and some tools save that.
			if status == tempo && bytes.Equal(r.Rest(), []byte{endMeta, 0}) {
				r.Bytes(2)
			} else {
				s.readEvent(r, e, &running)
			}
		}
		if r.Failed() {
			problem, _ := errors.AsType[*packet.Error](r.Err())
			return trackFault(len(s.tracks), start, "%s", problem.Problem).WithHint(saveAgain)
		}
		if e.tick, status = tick, e.status; len(s.memory)+count >= maxEvents || tick > maxTick {
			return trackFault(len(s.tracks), start, "the song is over the limit of %d events or %d ticks", maxEvents, maxTick).WithHint("shorten it")
		}
	}
	if len(bytes.TrimLeft(r.Rest(), "\x00")) > 0 {
		return trackFault(len(s.tracks), r.Offset(), "events follow the end of the track").WithHint(saveAgain)
	}
	s.addTrack(count)
	return nil
}

// readEvent lets a running status outlast other events, which the standard forbids and players allow.
func (s *song) readEvent(r *packet.Reader, e *event, running *byte) {
	start, rest := r.Offset(), r.Rest()
	if e.status = *running; len(rest) == 0 || rest[0] >= 0x80 {
		e.status = byte(r.Uint(1))
	}
	switch {
	case e.status < 0x80:
		r.Fail("an event has no status")
	case e.status < sysex:
		*running = e.status
		for i, b := range r.Bytes(e.size()) {
			e.data[i] = b
		}
		if (e.data[0]|e.data[1])&0x80 != 0 {
			r.Fail("the message 0x%02x has a value over 127", e.status)
		}
	case e.status == meta:
		switch kind, body := r.Uint(1), r.Bytes(int(r.Varint())); {
		case r.Failed():
		case kind == endMeta:
			e.status = endOfTrack
		case kind != tempoMeta:
			s.addExtra(e, extra{rest[:2], body, start})
		case len(body) != len(e.data):
			r.Fail("a tempo has %d bytes, and should have 3", len(body))
		default:
			e.status, e.data = tempo, [3]byte(body)
		}
	case e.status == sysex || e.status == escape:
		s.addExtra(e, extra{rest[:1], r.Bytes(int(r.Varint())), start})
	default:
		r.Fail("a file cannot hold the status 0x%02x", e.status)
	}
}

func (s *song) addExtra(e *event, x extra) {
	index := len(s.extras)
	e.status, e.data, s.extras = extraEvent, [3]byte{byte(index >> 16), byte(index >> 8), byte(index)}, append(s.extras, x)
}

// size returns how many bytes of data a channel message has.
func (e *event) size() int {
	if e.message() == program || e.message() == channelPressure {
		return 1
	}
	return 2
}

// Format implements [asset.Value].
func (s *song) Format() []asset.Part {
	if s.err != nil {
		return nil
	}
	return []asset.Part{{Ext: ext, Data: asset.Append(s.appendMIDI)}}
}

func (s *song) appendMIDI(out []byte) []byte {
	out = append(out, headerChunk+"\x00\x00\x00\x06"...)
	for _, n := range []uint16{s.format, uint16(len(s.tracks)), s.division} {
		out = binary.BigEndian.AppendUint16(out, n)
	}
	for _, track := range s.tracks {
		out = append(out, trackChunk+"size"...)
		start := len(out)
		last := &event{}
		for i := range track {
			e := &track[i]
			out = packet.AppendVarint(out, e.tick-last.tick)
			switch e.status {
			case endOfTrack:
				out = append(out, meta, endMeta, 0)
			case tempo:
				out = append(append(out, meta, tempoMeta, 3), e.data[:]...)
			case extraEvent:
				x := s.extras[e.number()]
				out = append(packet.AppendVarint(append(out, x.head...), uint32(len(x.body))), x.body...)
			case last.status:
				out = append(out, e.data[0], e.data[1])[:len(out)+e.size()]
			default:
				out = append(out, e.status, e.data[0], e.data[1])[:len(out)+1+e.size()]
			}
			last = e
		}
		binary.BigEndian.PutUint32(out[start-4:], uint32(len(out)-start))
	}
	return append(out, s.rest...)
}
