package cli

import (
	"fmt"
	"os"
	"sync"

	"cachetool/internal/base/prose"
)

var upgradeNoted sync.Once

// printUpgradeNote is called for each tree of format 1 that a command reads, and speaks of the first.
func printUpgradeNote(tree string) {
	upgradeNoted.Do(func() {
		fmt.Fprintf(os.Stderr, "note: %s has tree format 1; cachetool upgrade keeps its bytes, makes every edit reach players, and checks content against the client\n", prose.Printable(tree))
	})
}
