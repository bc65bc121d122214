package song

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"

	"cachetool/internal/base/fault"
)

// maxDivision is the most that clients can multiply by a million in 32 bits.
const maxDivision = math.MaxInt32 / 1_000_000

// Check implements [asset.Checker]. It finds what would make the game play a song differently from a MIDI player.
func (s *song) Check() (faults fault.List) {
	add := func(f *fault.Fault) { f.Path, faults = ext, append(faults, f) }
	switch division := strconv.Itoa(int(s.division)); {
	case s.division&0x8000 != 0:
		add(fault.New("the song is timed in SMPTE frames, and the game counts beats").
			WithCode("midi-smpte", "resolution", division).WithHint("save it with a resolution in ticks per quarter note, such as 480"))
	case s.division == 0 || s.division > maxDivision:
		add(fault.New("the song has %s ticks to a quarter note, and the game keeps time with 1 to %d", division, maxDivision).
			WithCode("midi-resolution", "resolution", division).WithHint("save it with a resolution such as 480 or 960"))
	}
	if length, tempos := s.timing(); length == 0 && slices.Contains(tempos, 0) {
		add(fault.New("a tempo of 0 makes the song take no time, and a client that loops it hangs").
			WithCode("midi-tempo", "tempo", "0").WithHint("set a tempo in a sequencer"))
	}
	uses := s.uses()
	if i := slices.IndexFunc(uses, func(u use) bool { return u.channel() == drumChannel && u.instrument < drumBank }); i >= 0 {
		add(fault.New("track %d, at tick %d: channel 10 selects bank 0, so the game plays instrument %d where a MIDI player has drums",
			uses[i].track+1, uses[i].tick, uses[i].instrument).
			WithCode("midi-drums", "instruments", fmt.Sprint(uses[i].instrument)).
			WithHint("for drums, delete the channel's bank selects or set its controller 32 to 1; for a melody, use another channel"))
	}
	if s.loadsByTrack {
		loaded := s.loadedByTrack()
		if i := slices.IndexFunc(uses, func(u use) bool { return !loaded[u.instrument] }); i >= 0 {
			add(fault.New("track %d, at tick %d: the client would not load instrument %d, as it looks for them a track at a time, so its notes would be silent",
				uses[i].track+1, uses[i].tick, uses[i].instrument).WithCode("midi-tracks", "instruments", fmt.Sprint(uses[i].instrument)).
				WithHint("keep each channel's program changes and notes in one track, or save the song as MIDI format 0"))
		}
	}
	if len(s.extras) == 0 {
		return faults
	}

	notes := slices.DeleteFunc(s.choices(), func(c cue) bool { return !c.sounds() }) // the first of all among them
	var port []byte
	reported := map[string]bool{}
	for _, c := range s.marks() {
		if c.status != extraEvent {
			continue
		}
		var f *fault.Fault
		started := len(notes) > 0 && notes[0].compare(c) < 0
		switch x := s.extras[c.number()]; {
		case x.head[0] != meta && (started || !isReset(x.body)):
			f = trackFault(c.track, x.offset, "the game cannot hold the system exclusive message % .12x, so the song may sound different", x.body).
				WithCode("midi-sysex", "", "").WithHint("delete the track's system exclusive messages in a sequencer")
		case x.head[0] != meta || x.head[1] != portMeta:
		case port == nil:
			port = x.body
		case !bytes.Equal(port, x.body):
			f = trackFault(c.track, x.offset, "the song uses a second MIDI port, and the game has only the 16 channels of one").
				WithCode("midi-port", "", "").WithHint("move the track to a free channel of the first port")
		}
		if f != nil { // once for each track
			if f.Field = fmt.Sprint("track.", c.track+1); !reported[f.Code+f.Field] {
				reported[f.Code+f.Field] = true
				add(f)
			}
		}
	}
	return faults
}

// loadedByTrack returns the instruments that would sound if the tracks played one after another.
func (s *song) loadedByTrack() map[uint32]bool {
	loaded := map[uint32]bool{}
	var banks, instruments [16]uint32
	var heard [16]bool
	banks[drumChannel], instruments[drumChannel] = drumBank, drumBank
	for _, track := range s.tracks {
		for i := range track {
			switch e, ch := &track[i], track[i].channel(); {
			case !heard[ch] && e.sounds():
				loaded[instruments[ch]], heard[ch] = true, true
			case e.message() == program:
				instruments[ch], heard[ch] = banks[ch]|uint32(e.data[0]), false
			case e.selectsBank():
				banks[ch] = e.applyTo(banks[ch])
			}
		}
	}
	return loaded
}

// resets are the messages that put a synthesizer in the state that the game starts every song in, without their device byte.
var resets = []string{
	"\x7e\x09\x01\xf7", "\x7e\x09\x02\xf7", "\x7e\x09\x03\xf7", // General MIDI on, off, and level 2
	"\x41\x42\x12\x40\x00\x7f\x00\x41\xf7", // Roland GS
	"\x43\x4c\x00\x00\x7e\x00\xf7",         // Yamaha XG
}

func isReset(body []byte) bool {
	return len(body) > 2 && slices.Contains(resets, string(body[:1])+string(body[2:]))
}
