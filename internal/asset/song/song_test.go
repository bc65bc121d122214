package song

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cachetool/internal/asset"
	"cachetool/internal/dev/assettest"
	"cachetool/internal/dev/must"
)

var songs, plainSongs = assettest.Codec(Family, "loads_by_track: true"), assettest.Codec(Family, "plain: true")

const end = " 00 ff2f00"

// midi returns a file of format 1 with 480 ticks to a quarter note, and these tracks in hex.
func midi(tracks ...string) []asset.Part { return midiWith("0001", "01e0", tracks...) }

func midiWith(format, division string, tracks ...string) []asset.Part {
	digits := fmt.Sprintf("4d546864 00000006 %s %04x %s", format, len(tracks), division)
	for _, track := range tracks {
		digits += fmt.Sprintf("4d54726b %08x %s", len(assettest.Hex(track)), track)
	}
	return []asset.Part{{Ext: ext, Data: assettest.Hex(digits)}}
}

func pack(parts []asset.Part) []byte { return must.Get(assettest.Pack(songs, parts)) }

func field(value asset.Value, key string) string {
	fields := value.Fields()
	return fields[slices.IndexFunc(fields, func(f asset.Field) bool { return f.Key == key })].Value
}

func renumber(value asset.Value, to func(uint32) uint32) {
	for _, ref := range value.Refs() {
		ref.ID = to(ref.ID)
	}
}

var everyMessage = midi(
	"00 ff5103 0f4240"+end,
	"00 b2 0001 00 0764 00 c2 05 00 92 3c64 8360 3c00 00 e2 7f3f 00 0140 00 d2 10 00 a2 3c20 00 99 2450 8360 89 2440"+end,
)

// The bytes that a file gives are frozen.
func TestStoredBytes(t *testing.T) {
	want := assettest.Hex("1707 22020600000303 0405b00107" + // opcodes
		"0000 00000000836000000000008360 00" + // waits
		"0007 20 10 3f00 64 3c00006800 641c50 40 0105 7f02" + // columns
		"0f4240 02 01e0")
	if got := pack(everyMessage); !bytes.Equal(got, want) {
		t.Errorf("got  %x\nwant %x", got, want)
	}
	if parts, _ := assettest.Unpack(songs, want); len(parts) != 1 || !bytes.Equal(parts[0].Data, everyMessage[0].Data) {
		t.Errorf("it unpacks as %x", parts)
	}
	value := must.Get(songs.Decode(asset.One(want)))
	for key, want := range map[string]string{"tracks": "2", "length": "2s", "tempo": "60", "notes": "2", "instruments": "[128, 16389]"} {
		if got := field(value, key); got != want {
			t.Errorf("%s is %s, want %s", key, got, want)
		}
	}
}

func TestSequencersFiles(t *testing.T) {
	want := pack(midi("00 90 3c64 20 90 3c00 00 ff5103 0f4240" + end))
	foreign := midi("00 903c64 20 3c00 00 ff51030f4240" + end)
	foreign[0].Data = slices.Concat(foreign[0].Data[:14], []byte("XFIH\x00\x00\x00\x01x"), foreign[0].Data[14:], []byte{0x1a})
	for name, parts := range map[string][]asset.Part{
		"format 0":         midiWith("0000", "01e0", "00 903c64 20 3c00 00 ff51030f4240"+end),
		"text":             midi("00 ff03 02 6869 00 903c64 10 ff06 00 10 3c00 00 ff51030f4240 00 ff58 04 04021808" + end),
		"reset":            midi("00 f0 05 7e7f0901f7 00 ff21 01 00 00 903c64 20 3c00 00 ff51030f4240" + end),
		"padded":           midi("8000 903c64 808020 3c00 00 ff51030f4240" + end + "0000"),
		"no end":           midi("00 903c64 20 3c00 00 ff51030f4240"),
		"as a client dump": midi("00 903c64 20 3c00 00 ff51030f4240 00 2f00"),
		"other chunks":     foreign,
	} {
		value := must.Get(songs.Parse(parts))
		if got := pack(parts); !bytes.Equal(got, want) || !bytes.Equal(pack(value.Format()), want) || value.(asset.Checker).Check() != nil {
			t.Errorf("%s: got %x, want %x, with faults %v", name, got, want, value.(asset.Checker).Check())
		}
	}
}

func TestBadFiles(t *testing.T) {
	cut, uncounted := midi("00 903c64"+end), midi(end, end)
	cut[0].Data, uncounted[0].Data[11] = cut[0].Data[:25], 1
	for words, parts := range map[string][]asset.Part{
		"not a standard MIDI file":                      assettest.Text(ext, "RIFF"),
		"over the limit of 16 MiB":                      assettest.Text(ext, strings.Repeat(" ", maxBytes+1)),
		"format 2":                                      midiWith("0002", "01e0", end),
		"has 0 tracks":                                  midi(),
		"has 256 tracks":                                midi(slices.Repeat([]string{end}, 256)...),
		"track 1, at offset 14: the file is cut":        cut,
		"track 2, at offset 26: the header does not":    uncounted,
		"track 2, at offset 34: an event has no status": midi(end, "00 3c64"),
		"at offset 22: the message 0x90 has a value":    midi("00 903c80"),
		"at offset 22: the data is cut short":           midi("00 ff01 05 68"),
		"a tempo has 2 bytes":                           midi("00 ff51 02 0000"),
		"the status 0xf8":                               midi("00 f8"),
		"at offset 26: events follow the end":           midi(end + "00 903c64"),
		"a number is too large":                         midi("ffffffffff7f 903c64"),
		"at offset 28: the song is over the limit":      midi("ffffff7f c000 01 00"),
		"over the limit of 1048576 events":              midi("00 c0" + strings.Repeat("0000", maxEvents) + "00"),
	} {
		_, err := songs.Parse(parts)
		assettest.WantFault(t, err, ext, words)
	}
}

func TestCheck(t *testing.T) {
	for want, parts := range map[string][]asset.Part{
		"midi-smpte resolution":      midiWith("0001", "e728", end),
		"midi-resolution resolution": midiWith("0001", "0864", end),
		"midi-tempo tempo":           midi("00 ff5103 000000 10 ff2f00"),
		"midi-sysex track.1":         midi("00 f0 07 7f7f04010040f7 00 f0 07 7f7f04010020f7" + end),
		"midi-sysex track.2":         midi("00 903c64"+end, "10 f0 05 7e7f0901f7"+end),
		"midi-drums instruments":     midi("00 b9 2000 00 c9 00 00 993c64"),
		"midi-tracks instruments":    midi("10 903c64"+end, "00 c005"+end),
		"midi-port track.2":          midi("00 ff21 01 00"+end, "00 ff21 01 01"+end),
	} {
		faults := must.Get(songs.Parse(parts)).(asset.Checker).Check()
		if len(faults) != 1 || faults[0].Code+" "+faults[0].Field != want || faults[0].Hint == "" {
			t.Errorf("got %v, want %s", faults, want)
		}
	}
}

func TestInstruments(t *testing.T) {
	for want, parts := range map[string][]asset.Part{
		"[0, 128]": midi("00 903c64 00 993c64"),
		"[]":       midi("00 c005 00 903c00"),
		"[0]":      midi("00 b0 2003 00 903c64"), // a bank waits for a program change
		"[130]":    midi("00 b9 0000 00 c9 02 00 993c64"),
		"[2]":      midi("00 b9 2000 00 c9 02 00 993c64"),
		"[1, 3]":   midi("00 c001 20 c002 10 c003", "10 903c64 20 3c64"),
		"[0, 1]":   midi("00 903c64 01 3c64", "00 c001"),
	} {
		if got := field(must.Get(songs.Parse(parts)), "instruments"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// heard returns the instrument of each note, by playing every event.
func heard(s *song) (ids []uint32) {
	banks, instruments := [16]uint32{9: 128}, [16]uint32{9: 128}
	var all []cue
	for t, track := range s.tracks {
		for i, e := range track {
			all = append(all, cue{e, t, i})
		}
	}
	slices.SortFunc(all, cue.compare)
	for _, c := range all {
		switch channel := c.channel(); {
		case c.selectsBank():
			banks[channel] = c.applyTo(banks[channel])
		case c.message() == program:
			instruments[channel] = banks[channel] + uint32(c.data[0])
		case c.sounds():
			ids = append(ids, instruments[channel])
		}
	}
	return ids
}

// checkRenumbering moves every instrument of a song, some to other banks, and back.
func checkRenumbering(t *testing.T, data []byte) {
	t.Helper()
	move := func(id uint32) uint32 { return id ^ [...]uint32{0x4088, 8, 0x80}[id&7%3] }
	s := must.Get(kind{}.decode(data)).(*song)
	want := heard(s)
	for i, id := range want {
		want[i] = move(id)
	}
	renumber(s, move)
	if s = must.Get(kind{}.decode(pack(s.Format()))).(*song); !slices.Equal(heard(s), want) {
		t.Fatalf("renumbered, %.200x plays other instruments", data)
	}
	if renumber(s, move); !bytes.Equal(must.Get(s.Encode())[0].Data, data) {
		t.Fatalf("%.200x does not come back from renumbering", data)
	}
}

func TestRenumber(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		tracks := make([]string, 1+random.IntN(3))
		for i := range tracks {
			for range random.IntN(10) {
				message := []string{"9%x 3c %02x", "9%x 3c %02x", "c%x %02x", "b%x 00 %02x", "b%x 20 %02x"}[random.IntN(5)]
				tracks[i] += fmt.Sprintf("%02x"+message, random.IntN(2), 9*random.IntN(2), random.IntN(3))
			}
		}
		checkRenumbering(t, pack(midi(tracks...)))
	}

	value := must.Get(songs.Parse(midi("00 ff03 02 6869 00 c001 00 903c64" + end)))
	renumber(value, func(uint32) uint32 { return 2 })
	if got := value.Format()[0].Data; !bytes.Equal(got, midi("00 ff03 02 6869 00 c002 00 903c64" + end)[0].Data) {
		t.Errorf("the track's name is not kept: %x", got)
	}
	renumber(value, func(uint32) uint32 { return maxInstrument + 1 })
	if _, err := value.Encode(); err == nil || value.Format() != nil {
		t.Error("an id of 22 bits is taken")
	}
}

func TestPlain(t *testing.T) {
	file := midi("00 ff03 02 6869 00 903c64 00 903c00" + end)[0].Data
	if parts, ok := assettest.Unpack(plainSongs, file); !ok || !bytes.Equal(parts[0].Data, file) {
		t.Errorf("it unpacks as %x", parts)
	}
	if _, ok := assettest.Unpack(songs, file); ok {
		t.Error("a table that is not plain reads it")
	}
}

func TestRealSongs(t *testing.T) {
	for cache, want := range map[string]int{"osrs-1": 796, "rs2-530": 1004, "osrs-2022-client": 1} {
		exact, faults := 0, []string{}
		for _, volume := range []uint8{6, 11} {
			if volume == 11 && want == 1 {
				continue
			}
			for place, children := range assettest.Files(t, cache, volume) {
				value, _, err := songs.Unpack(children, nil)
				if err != nil {
					t.Errorf("%s: %d/%d: %v", cache, volume, place.File, err)
					continue
				}
				for _, f := range value.(asset.Checker).Check() {
					faults = append(faults, f.Code)
				}
				if exact++; exact%16 == 1 {
					checkRenumbering(t, children[0].Data)
				}
			}
		}
		if !slices.Equal(faults, map[string][]string{"rs2-530": slices.Repeat([]string{"midi-drums"}, 5)}[cache]) {
			t.Errorf("%s: the faults are %v", cache, faults)
		}
		if exact != want {
			t.Errorf("%s: %d come back, want %d", cache, exact, want)
		}
	}
}

func FuzzMIDI(f *testing.F) {
	f.Add(everyMessage[0].Data)
	f.Add(midi("00 ff03 02 6869 00 f0 05 7e7f0901f7 00 ff21 01 00 00 903c64")[0].Data)
	f.Fuzz(func(t *testing.T, data []byte) {
		parts := []asset.Part{{Ext: ext, Data: data}}
		assettest.CheckParts(t, songs, parts)
		if value, err := songs.Parse(parts); err == nil {
			_ = value.(asset.Checker).Check()
			if _, ok := assettest.Unpack(songs, pack(parts)); !ok || !bytes.Equal(pack(value.Format()), pack(parts)) {
				t.Fatal("it does not come back")
			}
		}
	})
}

func FuzzStored(f *testing.F) {
	f.Add(pack(everyMessage))
	f.Fuzz(func(t *testing.T, data []byte) {
		assettest.CheckBytes(t, songs, asset.One(data))
		if value, err := songs.Decode(asset.One(data)); err == nil {
			renumber(value, func(id uint32) uint32 { return id ^ 0x81 })
			pack(value.Format())
		}
	})
}
