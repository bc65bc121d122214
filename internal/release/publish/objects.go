package publish

import (
	"context"
	"os"
	"path/filepath"
	"sync"

	"cachetool/internal/base/parallel"
	"cachetool/internal/base/safefile"
	"cachetool/internal/release/site"
)

// objects is a site's folder of objects. It is safe for concurrent use.
type objects struct {
	txn      *safefile.Txn
	dir      string
	reusable map[site.Content]site.Blob // of the previous release; never changed

	mu           sync.Mutex
	added        map[site.Content]func() (site.Blob, error)
	written      map[site.Digest]bool
	writtenBytes int64
}

// openObjects learns which of the previous release's objects can be used again. The rest will be written afresh.
func openObjects(ctx context.Context, txn *safefile.Txn, siteDir string, previous *site.Manifest) (*objects, error) {
	o := &objects{
		txn:      txn,
		written:  map[site.Digest]bool{},
		dir:      filepath.Join(siteDir, site.ObjectsFolder),
		reusable: map[site.Content]site.Blob{},
		added:    map[site.Content]func() (site.Blob, error){},
	}
	if err := txn.Mkdir(site.ObjectsFolder); err != nil {
		return nil, err
	}
	manifest, _ := os.Stat(filepath.Join(siteDir, site.ManifestName))
	blobs := previous.Blobs()
	return o, parallel.ForEach(ctx, len(blobs), func(i int) error {
		info, err := os.Stat(o.path(blobs[i]))
		reusable := err == nil && info.Size() == blobs[i].Object().Size
		if reusable && (manifest == nil || !info.ModTime().Before(manifest.ModTime())) { // touched since it was published
			_, err := o.get(blobs[i])
			reusable = err == nil
		}
		if reusable {
			o.mu.Lock()
			defer o.mu.Unlock()
			o.reusable[blobs[i].Content] = blobs[i]
		}
		return nil
	})
}

func (o *objects) path(blob site.Blob) string {
	return filepath.Join(o.dir, blob.Object().SHA256.String())
}

func (o *objects) find(content site.Content) (site.Blob, bool) {
	blob, ok := o.reusable[content]
	return blob, ok
}

func (o *objects) lacks(blob site.Blob) bool { return o.reusable[blob.Content] != blob }

func (o *objects) get(blob site.Blob) ([]byte, error) {
	object, err := os.ReadFile(o.path(blob))
	if err != nil {
		return nil, err
	}
	return blob.Decode(object)
}

// put returns the blob for some content, and calls encode only if the site has none.
func (o *objects) put(content site.Content, encode func() (encoded, error)) (site.Blob, error) {
	if blob, ok := o.find(content); ok {
		return blob, nil
	}
	o.mu.Lock()
	add := o.added[content]
	if add == nil {
		add = sync.OnceValues(func() (site.Blob, error) { return o.write(encode) })
		o.added[content] = add
	}
	o.mu.Unlock()
	return add()
}

func (o *objects) write(encode func() (encoded, error)) (site.Blob, error) {
	e, err := encode()
	if err != nil {
		return site.Blob{}, err
	}
	if name := e.blob.Object().SHA256; o.claim(name, len(e.object)) {
		err = o.txn.WriteFile(site.ObjectsFolder+"/"+name.String(), e.object, 0o666)
	}
	return e.blob, err
}

// claim reports whether an object is still to be written. One file's content may be another's object.
func (o *objects) claim(name site.Digest, size int) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.written[name] {
		return false
	}
	o.written[name], o.writtenBytes = true, o.writtenBytes+int64(size)
	return true
}

// prune removes the objects that none of some releases needs.
func (o *objects) prune(releases ...*site.Manifest) (pruned int, err error) {
	needed := map[string]bool{}
	for _, release := range releases {
		for _, blob := range release.Blobs() {
			needed[blob.Object().SHA256.String()] = true
		}
	}
	entries, err := os.ReadDir(o.dir)
	for _, entry := range entries {
		if site.IsObjectName(entry.Name()) && !needed[entry.Name()] {
			if err := os.Remove(filepath.Join(o.dir, entry.Name())); err != nil {
				return pruned, err
			}
			pruned++
		}
	}
	return pruned, err
}
