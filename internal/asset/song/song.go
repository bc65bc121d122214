// Package song reads songs and jingles, whose editable form is a standard MIDI file.
//
// The bytes that a MIDI file gives never change: docs/assets.md has the rule.
package song

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"time"

	"cachetool/internal/asset"
	"cachetool/internal/asset/packet"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
)

const ext = ".mid"

// Limits on a song, in either form.
const (
	maxBytes  = 16 << 20
	maxEvents = 1 << 20
	maxTracks = 255
	maxTick   = 1<<28 - 1 // the longest wait that MIDI can write
)

// Family reads tables of kind song.
var Family = &asset.Family{Name: "song", Extensions: []string{ext}, Keys: []string{"plain", "loads_by_track"}, New: func(r *yamldoc.Reader, table asset.Table) asset.Kind {
	return kind{table.Flag(r, "plain"), table.Flag(r, "loads_by_track")}
}}

type kind struct {
	// plain is set if the MIDI file is stored as it is, for the computer's own synthesizer to play.
	plain bool
	// loadsByTrack is set if the client finds the instruments to load in the order stored, not the order played.
	loadsByTrack bool
}

type song struct {
	asset.Bare
	kind
	format   uint16
	division uint16 // ticks to a quarter note
	tracks   [][]event

	// These are for a song that was read from MIDI. The game stores neither, but Format keeps them.
	extras []extra
	rest   []byte // the chunks that are not tracks

	memory []event // that the tracks were read into
	marked []cue   // nil until [song.marks] is asked
	played []use   // and likewise for [song.uses]

	// err is set by a renumbering that the song cannot hold.
	err error
}

var released asset.Pool[song]

// newSong has memory for so many events.
func (k kind) newSong(events int) *song {
	s := released.Get()
	*s = song{kind: k, memory: slices.Grow(s.memory[:0], events)}
	return s
}

// addTrack takes a track's events from the song's memory.
func (s *song) addTrack(events int) {
	start := len(s.memory)
	s.memory = s.memory[:start+events]
	s.tracks = append(s.tracks, slices.Clip(s.memory[start:]))
}

// Release implements [asset.Releaser].
func (s *song) Release() { released.Put(s) }

// An event is a channel message, whose status holds its channel, or one of tempo, endOfTrack and extraEvent.
type event struct {
	tick   uint32 // from the start of the song
	status byte
	data   [3]byte
}

// The statuses of events.
const (
	tempo      = 1 // data is the microseconds in a quarter note
	endOfTrack = 2
	extraEvent = 3 // data is an index into extras

	noteOff         = 0x80
	noteOn          = 0x90
	keyPressure     = 0xa0
	control         = 0xb0
	program         = 0xc0
	channelPressure = 0xd0
	pitchBend       = 0xe0
)

func (e *event) message() byte { return e.status & 0xf0 }
func (e *event) channel() byte { return e.status & 0x0f }
func (e *event) number() int   { return int(e.data[0])<<16 | int(e.data[1])<<8 | int(e.data[2]) }
func (e *event) sounds() bool  { return e.message() == noteOn && e.data[1] > 0 }

// Decode implements [asset.Kind].
func (k kind) Decode(children []asset.Child) (asset.Value, error) {
	if k.plain {
		return k.readMIDI(children[0].Data)
	}
	return k.decode(children[0].Data)
}

// Parse implements [asset.Kind].
func (k kind) Parse(parts []asset.Part) (asset.Value, error) {
	files, err := asset.Pick(parts, ext)
	if err != nil {
		return nil, err
	}
	value, err := k.readMIDI(files[0])
	return value, fault.In(ext, err)
}

// Fields implements [asset.Value]. A track's checksum shows a change that no count does.
func (s *song) Fields() []asset.Field {
	length, tempos := s.timing()
	instruments := slices.Compact(slices.Sorted(slices.Values(s.instruments())))
	var tracks []asset.Field
	total := 0
	for i, track := range s.tracks {
		var stored []byte
		notes, events := 0, 0
		for _, e := range track {
			if e.sounds() {
				notes++
			}
			if e.status != extraEvent {
				events++
				stored = append(append(packet.AppendVarint(stored, e.tick), e.status), e.data[:]...)
			}
		}
		total += notes
		tracks = append(tracks, asset.Field{
			Key:   fmt.Sprint("track.", i+1),
			Value: fmt.Sprintf("{notes: %d, events: %d, checksum: 0x%08x}", notes, events, crc32.ChecksumIEEE(stored)),
		})
	}
	const microsecondsPerMinute = 60e6
	return append([]asset.Field{
		{Key: "tracks", Value: strconv.Itoa(len(s.tracks))},
		{Key: "length", Value: length.Round(time.Millisecond).String()},
		{Key: "tempo", Value: fmt.Sprintf("%.5g", microsecondsPerMinute/float64(tempos[0]))},
		{Key: "tempo_changes", Value: strconv.Itoa(len(tempos) - 1)},
		{Key: "resolution", Value: strconv.Itoa(int(s.division))},
		{Key: "notes", Value: strconv.Itoa(total)},
		{Key: "instruments", Value: strings.ReplaceAll(fmt.Sprint(instruments), " ", ", ")},
	}, tracks...)
}

// timing returns how long the song plays, and the tempos that it takes, from the one at its start.
func (s *song) timing() (length time.Duration, tempos []int) {
	tempos = []int{500_000}
	var last uint32
	var total int64 // in microseconds, times the division
	for _, c := range s.marks() {
		if c.status != tempo && c.status != endOfTrack {
			continue
		}
		now := tempos[len(tempos)-1]
		total, last = total+int64(c.tick-last)*int64(now), c.tick
		if c.status == tempo && c.tick == 0 {
			tempos[0] = c.number()
		} else if c.status == tempo && c.number() != now {
			tempos = append(tempos, c.number())
		}
	}
	return time.Duration(total/max(int64(s.division), 1)) * time.Microsecond, tempos
}

// A plainSong is a MIDI file that is stored as it is. Its programs are not the game's instruments.
type plainSong struct {
	asset.Bare
	midi []byte
	song *song
}

func (p plainSong) Encode() ([]asset.Child, error) { return asset.One(p.midi), nil }
func (p plainSong) Format() []asset.Part           { return []asset.Part{{Ext: ext, Data: p.midi}} }
func (p plainSong) Fields() []asset.Field          { return p.song.Fields() }
