package publish

import (
	"crypto/ed25519"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/safefile"
	"cachetool/internal/release/site"
)

const changeKeyHint = "use the key that players trust; to start again with another, delete the site's manifest and give every player the new .pub"

// loadKey reads the private key or creates it, and sees that the public one lies beside it.
func (p *publisher) loadKey() (ed25519.PrivateKey, error) {
	key, err := site.ReadPrivateKey(p.Key)
	if errors.Is(err, fs.ErrNotExist) {
		key, err = p.createKey()
	}
	if err != nil {
		return nil, err
	}
	if public := p.Key + ".pub"; !exists(public) && isPlainFile(p.Key) {
		err := safefile.WriteFile(public, site.EncodePublicKey(key.Public().(ed25519.PublicKey)), 0o666)
		if p.result.CreatedKey { // one that CI is handed may well lie in a read-only folder
			return key, err
		}
	}
	return key, nil
}

func (p *publisher) createKey() (ed25519.PrivateKey, error) {
	if exists(p.manifestPath()) {
		return nil, fault.At(p.Key, 0, "no such key, and players of %s would refuse a new one", p.Site).WithHint(changeKeyHint)
	}
	if exists(p.Key + ".pub") {
		return nil, fault.At(p.Key, 0, "no such key, although its .pub is there").WithHint("restore the key, or delete the .pub to create a new pair")
	}
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(p.Key), 0o700); err != nil {
		return nil, err
	}
	p.result.CreatedKey = true
	return key, safefile.WriteFile(p.Key, site.EncodePrivateKey(key), 0o600)
}

// isPlainFile is false for a pipe, and for a link such as /dev/stdin.
func isPlainFile(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
