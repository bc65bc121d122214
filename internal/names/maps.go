package names

import (
	"strconv"
	"sync"

	"cachetool/hashing"
)

const mapVolume = 5

// mapKinds start the names <kind><x>_<z>. Where two collide, the earlier kind wins.
var mapKinds = []string{"m", "l", "n", "um", "ul", "e", "t", "w", "wm"}

// A mapIndex inverts the hashes of over half a million names without listing them. Each is a stem and a number
// below 256, so its hash is the stem's, multiplied by 31 for each digit, plus the number's, which is below 2^16.
type mapIndex struct {
	stems   map[uint16][]stem // by the high half of the hashes that they can give
	numbers map[int32]string
}

type stem struct {
	text   string
	digits int
	base   int32
}

var mapNames = sync.OnceValue(func() *mapIndex {
	index := &mapIndex{stems: map[uint16][]stem{}, numbers: map[int32]string{}}
	for n := range 256 {
		index.numbers[hashing.Name(strconv.Itoa(n))] = strconv.Itoa(n)
	}
	for _, kind := range mapKinds {
		for x := range 256 {
			index.addStem(kind + strconv.Itoa(x) + "_")
		}
	}
	index.addStem("wa") // world areas have an id and no square
	return index
})

func (m *mapIndex) addStem(text string) {
	base := hashing.Name(text)
	for digits := 1; digits <= 3; digits++ {
		base *= 31
		for carry := range uint16(2) {
			high := uint16(base>>16) + carry
			m.stems[high] = append(m.stems[high], stem{text, digits, base})
		}
	}
}

func (m *mapIndex) lookup(hash int32) (string, bool) {
	for _, s := range m.stems[uint16(hash>>16)] {
		if number := m.numbers[hash-s.base]; len(number) == s.digits {
			return s.text + number, true
		}
	}
	return "", false
}
