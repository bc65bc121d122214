package publish

import (
	"os"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
)

// checkPlaces keeps the game, the site and the key apart.
func checkPlaces(o Options) error {
	if info, err := os.Stat(o.Dir); err != nil || !info.IsDir() {
		return fault.At(o.Dir, 0, "not a folder").WithHint("DIR is the game as players should get it")
	}
	for _, folder := range []string{o.Dir, o.Site} {
		if safefile.Within(o.Key, folder) {
			return fault.At(o.Key, 0, "the private key is inside %s, where players could get it", folder).WithHint("keep it in another folder")
		}
	}
	if safefile.Within(o.Site, o.Dir) || safefile.Within(o.Dir, o.Site) {
		return fault.New("%s and %s overlap", o.Dir, o.Site).WithHint("keep the site beside the game's folder")
	}
	return nil
}
