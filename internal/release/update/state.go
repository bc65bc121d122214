package update

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"cachetool/internal/base/fault"
	"cachetool/internal/release/site"
)

const (
	// recordPath holds the installed release's manifest, which changes in one transaction with the files.
	recordPath      = site.StateFolder + "/installed"
	downloadsFolder = site.StateFolder + "/downloads"
	scratchFolder   = site.StateFolder + "/scratch"
	asideFolder     = site.StateFolder + "/set-aside"
)

type release struct {
	*site.Manifest
	signed []byte
}

func (r release) is(other release) bool { return bytes.Equal(r.signed, other.signed) }

func (u *updater) onDisk(name string) string { return filepath.Join(u.Dir, filepath.FromSlash(name)) }

// readInstalled loads the record, and refuses to go back in time.
func (u *updater) readInstalled() (err error) {
	u.installed.Manifest = &site.Manifest{}
	if u.installed.signed, err = os.ReadFile(u.onDisk(recordPath)); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if u.installed.is(u.release) {
		u.installed = u.release
		return nil
	}
	manifest, err := site.ParseTrusted(u.installed.signed)
	if err != nil {
		u.warnings = append(u.warnings, fault.At(u.onDisk(recordPath), 0, "this record is damaged, so files that only its release had will stay"))
		return nil
	}
	u.installed.Manifest = manifest
	if manifest.Published.After(u.release.Published) {
		return fault.New("refusing a rollback: the site has %s, and %s is installed",
			site.ReleaseName(u.release.Published), site.ReleaseName(manifest.Published)).
			WithHint("a mirror may be behind, so try later; to go back on purpose, publish the old files as a new release")
	}
	return nil
}
