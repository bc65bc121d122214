package layout

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/yamldoc"
	"cachetool/internal/js5"
	"cachetool/xtea"
)

// Settings are what a volume's defaults can give a file.
type Settings struct {
	js5.Encoding
	Striping js5.Striping
	// Trailer is how many bytes of the revision follow the container.
	Trailer uint8
	// FlatcacheTrailer matters only to the text of the flatcache layout.
	FlatcacheTrailer TrailerForm
	// Untagged is set throughout a tree of format 1, whose bytes are promised. No sidecar states it.
	Untagged bool
	Revision int32
	// UnnamedChildHash is given to the children that have no name of their own, in a named volume.
	UnnamedChildHash int32
	Key              xtea.Key

	// Original is the [ContentFingerprint] of the one content that gets no tag, so that it keeps the bytes it came with.
	// Defaults never give one.
	Original string
}

// MayTag reports whether these settings ever tag a container (see [js5.Container.Tag]).
// An encrypted one needs no tag, as the cipher spreads every edit.
func (s *Settings) MayTag() bool { return !s.Untagged && s.Key.IsZero() }

// Tags reports whether content gets a tag if its container needs one.
func (s *Settings) Tags(content []byte) bool {
	return s.MayTag() && (s.Original == "" || s.Original != ContentFingerprint(content))
}

// A TrailerForm says whether a .flatcache holds a file's trailer, or leaves it to the reader.
type TrailerForm uint8

// The forms.
const (
	TrailerWritten TrailerForm = iota
	TrailerImplied
)

// Standard returns the settings for keys that a sidecar leaves out.
func Standard() Settings { return Settings{Encoding: js5.Jagex(js5.Gzip), Trailer: 2} }

// Traits say which settings matter to a file. The others are never written for it.
type Traits uint8

// The traits.
const (
	Stored        Traits = 1 << iota // it is not absent
	Opened                           // it is not locked
	Gzipped                          // it is opened, and its compression is gzip
	Striped                          // it is a folder of several children
	NamesChildren                    // some child has no name, in a named volume
)

// A setting describes one number in Settings, for reading, writing and choosing defaults alike.
type setting struct {
	key       string
	needs     Traits
	words     []string // what the values are called, if they are not numbers
	low, high int64
	get       func(*Settings) int32
	set       func(*Settings, int32)
}

func field[T ~uint8 | ~int32](s setting, of func(*Settings) *T) setting {
	s.get = func(in *Settings) int32 { return int32(*of(in)) }
	s.set = func(in *Settings, value int32) { *of(in) = T(value) }
	return s
}

var (
	encodingSettings = []setting{
		field(setting{key: "compression", needs: Opened, words: js5.CompressionNames}, func(s *Settings) *js5.Compression { return &s.Compression }),
		field(setting{key: "gzip_level", needs: Gzipped, low: js5.MinLevel, high: js5.MaxLevel}, func(s *Settings) *uint8 { return &s.Level }),
		field(setting{key: "gzip_os", needs: Gzipped, high: math.MaxUint8}, func(s *Settings) *uint8 { return &s.OS }),
		field(setting{key: "gzip_xfl", needs: Gzipped, high: math.MaxUint8}, func(s *Settings) *uint8 { return &s.ExtraFlags }),
	}
	allSettings = append(encodingSettings[:len(encodingSettings):len(encodingSettings)],
		field(setting{key: "revision", low: math.MinInt32, high: math.MaxUint32}, func(s *Settings) *int32 { return &s.Revision }),
		field(setting{key: "trailer", needs: Stored, words: []string{0: "0", 2: "2", 4: "4"}}, func(s *Settings) *uint8 { return &s.Trailer }),
		field(setting{key: "flatcache_trailer", needs: Stored, words: []string{"written", "implied"}}, func(s *Settings) *TrailerForm { return &s.FlatcacheTrailer }),
		field(setting{key: "stripes", needs: Striped, words: js5.StripingNames}, func(s *Settings) *js5.Striping { return &s.Striping }),
		field(setting{key: "unnamed_child_hash", needs: NamesChildren, low: math.MinInt32, high: math.MaxUint32}, func(s *Settings) *int32 { return &s.UnnamedChildHash }),
	)
)

// keysOf lists the keys of settings, with the XTEA key's and any others.
func keysOf(settings []setting, others ...string) []string {
	keys := append(others, "key")
	for _, s := range settings {
		keys = append(keys, s.key)
	}
	return keys
}

// read sets the setting that key names.
func (s *Settings) read(r *yamldoc.Reader, key string, value *yamldoc.Node) {
	switch key {
	case "key":
		s.Key = readKey(r, value)
	case "original":
		s.Original = strings.ToLower(r.Text(value, key))
	}
	for _, known := range allSettings {
		if known.key != key {
			continue
		}
		// A value that is at fault must not cause further faults.
		if before, read := len(fault.Split(r.Err())), known.read(r, value); len(fault.Split(r.Err())) == before {
			known.set(s, read)
		}
	}
}

func (s setting) read(r *yamldoc.Reader, value *yamldoc.Node) int32 {
	if s.words == nil {
		return int32(r.Int(value, s.key, s.low, s.high))
	}
	var words []string
	var values []int32
	for i, word := range s.words {
		if word != "" {
			words, values = append(words, word), append(values, int32(i))
		}
	}
	return values[r.Choice(value, s.key, words...)]
}

// readKey never quotes the value, so that a key which is nearly right stays out of logs.
func readKey(r *yamldoc.Reader, value *yamldoc.Node) (key xtea.Key) {
	var quiet yamldoc.Reader
	words := quiet.Items(value, "")
	for i := range min(len(words), len(key)) {
		key[i] = uint32(quiet.Word(words[i], ""))
	}
	if len(words) != len(key) || quiet.Err() != nil {
		r.Fail(value, "not an XTEA key").WithHint("write four 32-bit numbers, signed, unsigned or hex, as in key: [1, -2, 3, 0x4]")
	}
	return key
}

// appendDifferences adds a "key: value" for each setting that matters to a file and differs from base.
func (s *Settings) appendDifferences(pairs []string, base *Settings, traits Traits) []string {
	for _, known := range allSettings {
		if value := known.get(s); known.needs&^traits == 0 && value != known.get(base) {
			pairs = append(pairs, known.pair(value))
		}
	}
	if traits&Opened != 0 && s.Key != base.Key {
		pairs = append(pairs, "key: "+formatKey(s.Key))
	}
	if traits&Opened != 0 && s.Original != "" {
		pairs = append(pairs, "original: "+strconv.Quote(s.Original))
	}
	return pairs
}

func formatKey(key xtea.Key) string {
	return fmt.Sprintf("[%d, %d, %d, %d]", int32(key[0]), int32(key[1]), int32(key[2]), int32(key[3]))
}

func (s setting) pair(value int32) string {
	if s.words != nil {
		return s.key + ": " + s.words[value]
	}
	return s.key + ": " + strconv.Itoa(int(value))
}

// CommonSettings returns the defaults that make these lines shortest.
func CommonSettings(lines iter.Seq[*Line]) Settings {
	common := Standard()
	for _, known := range allSettings {
		votes := map[int32]int{}
		for line := range lines {
			if value := known.get(&line.Settings); known.needs&^line.Traits == 0 {
				if votes[value]++; votes[value] > votes[known.get(&common)] {
					known.set(&common, value)
				}
			}
		}
	}
	return common
}
