package song

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
)

// An instrument's id is 7 bits each of these two controllers, then 7 of the program.
const (
	bankHigh, bankLow = 0, 32
	maxInstrument     = 1<<21 - 1
	programBits       = 0x7f
)

// Channel 10 starts in the bank of drum kits, and the others in bank 0. All start on program 0.
const drumChannel, drumBank = 9, 128

// A cue is an event, and where it is.
type cue struct {
	event
	track, index int
}

// marks returns the few events that are not plain notes or controls, in the order that clients play them: by tick, then by track.
func (s *song) marks() []cue {
	if s.marked != nil {
		return s.marked
	}
	for t, track := range s.tracks {
		for i := range track {
			if e := &track[i]; e.status < noteOff || e.message() == program || e.selectsBank() {
				s.marked = append(s.marked, cue{*e, t, i})
			}
		}
	}
	slices.SortFunc(s.marked, cue.compare)
	return s.marked
}

func (c cue) compare(d cue) int {
	if c.tick != d.tick {
		return cmp.Compare(c.tick, d.tick)
	}
	return cmp.Or(cmp.Compare(c.track, d.track), cmp.Compare(c.index, d.index))
}

// A use is the notes that a channel plays from one program change to the next.
type use struct {
	// cue is the program change or, for a channel that has had none, its first note.
	cue
	instrument uint32
	bank       uint32 // of the channel, at the cue
	outerBank  uint32 // the same, two bank selects earlier
	first      bool   // no program change comes before it on the channel
}

// uses returns those that have notes, in the order that they start to sound.
func (s *song) uses() []use {
	if s.played != nil {
		return s.played
	}
	var channels [16]struct {
		use
		banks          [3]uint32 // the present one first
		changed, heard bool
	}
	channels[drumChannel].banks[0] = drumBank
	for _, c := range s.choices() {
		switch ch := &channels[c.channel()]; {
		case c.selectsBank():
			ch.banks = [3]uint32{c.applyTo(ch.banks[0]), ch.banks[0], ch.banks[1]}
		case c.message() == program:
			ch.use = use{c, ch.banks[0] | uint32(c.data[0]), ch.banks[0], ch.banks[2], !ch.changed}
			ch.changed, ch.heard = true, false
		case !ch.heard:
			if !ch.changed {
				ch.use = use{cue: c, instrument: startsOn(c.channel()), bank: ch.banks[0]}
			}
			s.played, ch.heard = append(s.played, ch.use), true
		}
	}
	return s.played
}

// choices returns, in order, the bank selects, the program changes, and the notes that may be the first after one.
// Notes are most of a song, so a track gives only its first on each channel, and its first after each program change.
func (s *song) choices() []cue {
	cues := slices.DeleteFunc(slices.Clone(s.marks()), func(c cue) bool { return c.status < noteOff })
	var changes [16][]cue
	for _, c := range cues {
		if c.message() == program {
			changes[c.channel()] = append(changes[c.channel()], c)
		}
	}
	for t, track := range s.tracks {
		ahead, heard := changes, [16]bool{}
		var quietUntil [256]uint32 // by status: the tick before which no event can be one of those notes
		for status := range quietUntil {
			if status&0xf0 != noteOn {
				quietUntil[status] = math.MaxUint32
			}
		}
		for i := range track {
			e := &track[i]
			if e.tick < quietUntil[e.status] || !e.sounds() {
				continue
			}
			ch := e.channel()
			for len(ahead[ch]) > 0 && ahead[ch][0].tick <= e.tick && ahead[ch][0].compare(cue{*e, t, i}) < 0 {
				ahead[ch], heard[ch] = ahead[ch][1:], false
			}
			if !heard[ch] {
				cues, heard[ch] = append(cues, cue{*e, t, i}), true
			}
			if quietUntil[e.status] = math.MaxUint32; len(ahead[ch]) > 0 {
				quietUntil[e.status] = ahead[ch][0].tick
			}
		}
	}
	slices.SortFunc(cues, cue.compare)
	return cues
}

func startsOn(channel byte) uint32 {
	if channel == drumChannel {
		return drumBank
	}
	return 0
}

// selectsBank tests for either controller in one step, as it is asked of every event.
func (e *event) selectsBank() bool { return (e.message()^control)|e.data[0]&^bankLow == bankHigh }

func bankShift(controller byte) int {
	if controller == bankHigh {
		return 14
	}
	return 7
}

// applyTo returns a bank as it is after a bank select.
func (e *event) applyTo(bank uint32) uint32 {
	shift := bankShift(e.data[0])
	return bank&^(0x7f<<shift) | uint32(e.data[1])<<shift
}

// instruments returns the ids of those that play a note, which are the ones that clients load, with repeats.
func (s *song) instruments() (ids []uint32) {
	for _, u := range s.uses() {
		ids = append(ids, u.instrument)
	}
	return ids
}

// Refs implements [asset.Value]. Each instrument comes once.
func (s *song) Refs() iter.Seq2[string, *asset.Ref] {
	return func(yield func(string, *asset.Ref) bool) {
		moves := asset.YieldDistinct(yield, "instruments", "instrument", s.instruments())
		for _, id := range slices.Sorted(maps.Keys(moves)) {
			if moves[id] > maxInstrument {
				s.err = fault.New("a song cannot select instrument %d", moves[id]).WithHint("use an id up to %d", maxInstrument)
				delete(moves, id)
			}
		}
		if len(moves) > 0 {
			s.renumber(moves)
		}
	}
}

// A program change to another bank is wrapped in bank selects that set it and put it back, so no other event changes.
// The order of the selects tells a program change that was added, so that renumbering back can take it out again.
var (
	wrapOwn   = [2]byte{bankHigh, bankLow}
	wrapAdded = [2]byte{bankLow, bankHigh}
)

// wrapped returns the events that give at's channel an instrument, and leave it in bank.
func wrapped(at event, instrument, bank uint32, order [2]byte) []event {
	selects := func(bank uint32) (events []event) {
		for _, controller := range order {
			events = append(events, event{at.tick, control | at.channel(), [3]byte{controller, byte(bank>>bankShift(controller)) & 0x7f}})
		}
		return events
	}
	change := event{at.tick, program | at.channel(), [3]byte{byte(instrument & programBits)}}
	return slices.Concat(selects(instrument), []event{change}, selects(bank))
}

// replacement returns the events that give a use another instrument, and the range of its track that they replace,
// which is not before start.
func (u use) replacement(track []event, instrument uint32, start int) (events []event, from, to int) {
	if u.sounds() {
		return wrapped(u.event, instrument, u.bank, wrapAdded), u.index, u.index
	}
	from, to, bank, order := u.index, u.index+1, u.bank, wrapOwn
	for _, known := range [][2]byte{wrapOwn, wrapAdded} {
		if u.index-2 >= start && u.index+3 <= len(track) && slices.Equal(track[u.index-2:u.index+3], wrapped(u.event, u.instrument, u.outerBank, known)) {
			from, to, bank, order = u.index-2, u.index+3, u.outerBank, known
		}
	}
	events = wrapped(u.event, instrument, bank, order)
	switch {
	case order == wrapAdded && u.first && instrument == startsOn(u.channel()):
		events = nil
	case order == wrapOwn && instrument&^programBits == bank:
		events = events[2:3]
	}
	return events, from, to
}

func (s *song) renumber(moves map[uint32]uint32) {
	uses := s.uses()
	s.marked, s.played = nil, nil
	slices.SortFunc(uses, func(a, b use) int { return a.compare(b.cue) })
	tracks, copied := make([][]event, len(s.tracks)), make([]int, len(s.tracks))
	for _, u := range uses {
		if instrument, moved := moves[u.instrument]; moved {
			t := u.track
			events, from, to := u.replacement(s.tracks[t], instrument, copied[t])
			tracks[t], copied[t] = append(append(tracks[t], s.tracks[t][copied[t]:from]...), events...), to
		}
	}
	events := 0
	for t := range tracks {
		s.tracks[t] = append(tracks[t], s.tracks[t][copied[t]:]...)
		events += len(s.tracks[t])
	}
	if events > maxEvents {
		s.err = fault.New("bank selects would take the song over the limit of %d events", maxEvents).WithHint("keep its instruments in their banks")
	}
}
