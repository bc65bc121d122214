package keyring

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/lines"
	"cachetool/internal/base/yamldoc"
	"cachetool/internal/js5"
	"cachetool/xtea"
)

const (
	keySize  = 16
	gridSize = 128 * 128 * keySize
	keyHint  = "a key is four 32-bit numbers, or 32 hex digits"
)

// parse reads a key file of any form. nameHash is the guess for keys that come without one.
func parse(data []byte, nameHash int32) (listings []listing, err error) {
	text := lines.UTF8(data)
	if start := bytes.TrimSpace(text); bytes.HasPrefix(start, []byte("[")) || bytes.HasPrefix(start, []byte("{")) {
		listings, err = parseJSON(text, nameHash)
	} else {
		listings, err = parseLines(string(text), nameHash)
	}
	// Records have no magic number, and can start like any text.
	if (err != nil || len(listings) == 0) && isBinary(text) {
		return parseRecords(data)
	}
	return listings, err
}

func isBinary(text []byte) bool {
	odd := 0
	for _, r := range string(text) {
		if r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) {
			odd++
		}
	}
	return odd > len(text)/10 // half the bytes of a key are odd; an accent in another code page is not enough
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// parseLines reads keys written one to a line, or one key written a word to a line.
func parseLines(text string, nameHash int32) ([]listing, error) {
	var listings []listing
	var loose []string
	number, looseLine := 0, 0
	for line := range strings.Lines(lineEnds.Replace(text)) {
		number++
		line, _, _ = strings.Cut(line, "#")
		words := splitWords(line)
		if key, ok := keyOf(words); ok {
			listings = append(listings, listing{key, nameHash})
			continue
		}
		for _, word := range words {
			if _, ok := wordOf(word); !ok || len(loose) == len(xtea.Key{}) {
				return listings, fault.At("", number, "this line is not a key, or one of a key's four numbers").WithHint(keyHint)
			}
			loose, looseLine = append(loose, word), number
		}
	}
	if key, ok := keyOf(loose); ok {
		listings = append(listings, listing{key, nameHash})
	} else if len(loose) > 0 {
		return listings, fault.At("", looseLine, "the key ends after %d of its 4 numbers", len(loose)).WithHint(keyHint)
	}
	return listings, nil
}

func splitWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;"`, r) })
}

func keyOf(words []string) (key xtea.Key, ok bool) {
	if len(words) == 1 {
		raw, err := hex.DecodeString(strings.TrimPrefix(words[0], "0x"))
		if err != nil || len(raw) != keySize {
			return key, false
		}
		return keyOfBytes(raw), true
	}
	if len(words) != len(key) {
		return key, false
	}
	for i, word := range words {
		if key[i], ok = wordOf(word); !ok {
			return key, false
		}
	}
	return key, true
}

// wordOf reads 32 bits, written signed, unsigned or in hex.
func wordOf(text string) (uint32, bool) {
	value, ok := yamldoc.ParseInt(text)
	return uint32(value), ok && math.MinInt32 <= value && value <= math.MaxUint32
}

func keyOfBytes(raw []byte) (key xtea.Key) {
	for i := range key {
		key[i] = binary.BigEndian.Uint32(raw[4*i:])
	}
	return key
}

func nameHashOfSquare(text string) int32 {
	square, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return js5.NoName
	}
	return squareHash(uint16(square))
}

// parseRecords reads keys that each follow a square of 2 or 4 bytes, or a grid of bare keys.
func parseRecords(data []byte) ([]listing, error) {
	var size int
	switch {
	case len(data) == gridSize:
		size = keySize
	case hasWideSquares(data):
		size = 4 + keySize
	case len(data)%(2+keySize) == 0:
		size = 2 + keySize
	default:
		return nil, fault.New("not a key file: it is neither text nor whole records of 18 or 20 bytes").
			WithHint("check the path, and that the file was copied whole")
	}
	listings := make([]listing, 0, len(data)/size)
	for ; len(data) > 0; data = data[size:] {
		l := listing{keyOfBytes(data[size-keySize:]), js5.NoName}
		if size > keySize {
			l.nameHash = squareHash(binary.BigEndian.Uint16(data[size-keySize-2:]))
		}
		listings = append(listings, l)
	}
	return listings, nil
}

// hasWideSquares goes by the high half of every square being zero, as some lengths suit both record sizes.
func hasWideSquares(data []byte) bool {
	for len(data) >= 4+keySize && data[0] == 0 && data[1] == 0 {
		data = data[4+keySize:]
	}
	return len(data) == 0
}
