package prose

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the first of the known words, all lower case, that word is most likely a slip for, or "".
func Nearest(word string, known []string) (nearest string) {
	word = strings.ToLower(fmt.Sprintf("%.60s", word))
	least := len(word)/3 + 2
	for _, candidate := range known {
		if distance := levenshtein.ComputeDistance(word, candidate); distance < least {
			nearest, least = candidate, distance
		}
	}
	return nearest
}
