// Package names turns name hashes back into names.
package names

import (
	"sync"

	"cachetool/hashing"
	"cachetool/internal/js5"
)

// A Book holds names by their hashes. The zero value is ready, and knows the names of maps and of the files
// that clients load by name. Once it is filled, [Book.Lookup] is safe for concurrent use.
type Book struct {
	byHash         map[int32]string
	byHashWithCase map[int32]string
	lists          []*list
}

// Add adds a name. Of two names with one hash, the first stays.
func (b *Book) Add(name string) { b.add(name) }

func (b *Book) add(name string) (hash, hashWithCase int32) {
	if b.byHash == nil {
		b.byHash, b.byHashWithCase = map[int32]string{}, map[int32]string{}
	}
	hash, hashWithCase = hashing.Name(name), hashing.NameWithCase(name)
	addFirst(b.byHash, hash, name)
	if hashWithCase != hash {
		addFirst(b.byHashWithCase, hashWithCase, name)
	}
	return hash, hashWithCase
}

func addFirst(names map[int32]string, hash int32, name string) {
	if _, taken := names[hash]; !taken {
		names[hash] = name
	}
}

// Lookup returns a name that has this hash, for a file or child of the volume.
func (b *Book) Lookup(volume uint8, hash int32) (name string, ok bool) {
	if hash == 0 || hash == js5.NoName {
		return "", false
	}
	for _, l := range b.lists {
		if !l.matched.Load() && l.hashes[hash] {
			l.matched.Store(true)
		}
	}
	// Maps go first: a long list of other names has a fair chance of colliding with one of them.
	if volume == mapVolume {
		if name, ok := mapNames().lookup(hash); ok {
			return name, true
		}
	}
	for _, names := range []map[int32]string{b.byHash, b.byHashWithCase, wellKnown().byHash} {
		if name, ok := names[hash]; ok {
			return name, true
		}
	}
	return "", false
}

var wellKnown = sync.OnceValue(func() *Book {
	var b Book
	for _, name := range []string{
		"huffman", "title.jpg", "titlewide.jpg", "titlewide.png",
		"p11_full", "p12_full", "b12_full", "q8_full", "quill_oblique_large", "quill_caps_large",
		"lunar_alphabet", "lunar_alphabet_lrg", "barbassault_font", "surok_font",
		"verdana_11pt_regular", "verdana_11pt_bold", "verdana_13pt_regular", "verdana_13pt_bold", "verdana_15pt_regular",
		// The sprites of the title screen and the world list.
		"logo", "logo_deadman_mode", "logo_seasonal_mode", "logo_speedrunning", "logo_ugc_world", "play_now_text", "runes",
		"title_mute", "titlebg", "titlebox", "titlebutton", "titlebutton_large",
		"leftarrow", "rightarrow", "sl_arrows", "sl_back", "sl_button", "sl_flags", "sl_stars",
		// The sprites of the game screen.
		"compass", "cross", "floorshadows", "headicons_hint", "headicons_pk", "headicons_prayer", "hint_headicons",
		"hint_mapedge", "hint_mapmarkers", "hitbar_default", "hitmarks", "mapback", "mapdots", "mapedge", "mapflag",
		"mapfunction", "mapmarker", "mapscene", "mod_icons", "name_icons", "scrollbar",
	} {
		b.Add(name)
	}
	return &b
})
