package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"cachetool/internal/base/safefile"
	"cachetool/internal/js5"
)

const (
	receiptAttribute = "cachetool.packed"
	receiptName      = OwnFolder + "/packed.json"
)

// setAttribute is replaced by tests, to stand for a file system that has no attributes.
var setAttribute = safefile.SetAttribute

// A receipt says which cache [Replace] last wrote in a folder: a fingerprint of each volume's table.
// A game client that adds files to the cache does not change it, and an editor does.
//
// People compare a packed folder with the original, so the receipt is an attribute of the folder and not a file.
// It is a file too where there are no attributes, or where [OwnFolder] exists anyway.
type receipt map[uint8]string

func receiptOf(cache Reader, layout Layout) receipt {
	r := receipt{}
	for volume := range uint8(js5.TableVolume) {
		table, ids := containerOf(cache, js5.TableAddress(volume)), cache.Files(volume)
		if table == nil && len(ids) == 0 {
			continue
		}
		sum := sha256.New()
		sum.Write(table)
		if table == nil || layout == Flat { // no client writes there, so a new file is someone's work
			_ = binary.Write(sum, binary.BigEndian, ids)
		}
		r[volume] = hex.EncodeToString(sum.Sum(nil)[:6])
	}
	return r
}

// readReceipts returns one, or two if a write was cut short. Having none at worst costs a needless backup.
func readReceipts(dir string) (r []receipt) {
	data, err := os.ReadFile(filepath.Join(dir, receiptName))
	if err != nil {
		data, _ = safefile.Attribute(dir, receiptAttribute)
	}
	_ = json.Unmarshal(data, &r)
	return r
}

// commitWith commits the transaction, and leaves the receipt.
// An attribute is no part of the transaction, so until that has ended it holds the receipts of both caches.
func (w *writer) commitWith(ctx context.Context, old, next receipt, hasBackup bool) (changed bool, err error) {
	data, _ := json.Marshal([]receipt{next})
	both, _ := json.Marshal([]receipt{old, next})
	_, statErr := w.dir.view.Stat(OwnFolder)
	if hasBackup || statErr == nil || setAttribute(w.dir.dir, receiptAttribute, both) != nil {
		if err := w.txn.WriteFile(receiptName, data, filePerm); err != nil {
			return false, err
		}
	}
	if changed, err = w.txn.Commit(ctx, w.format.last...); err == nil {
		_ = setAttribute(w.dir.dir, receiptAttribute, data)
	}
	return changed, err
}

// wroteOld reports whether what is being replaced is all the work of [Replace].
// A client may since have downloaded some of the tables that are about to be written.
func (w *writer) wroteOld(old Reader, recorded, next receipt) bool {
	found := receiptOf(old, old.Traits().Layout)
	if w.oldMatch == nil || len(recorded) == 0 || len(found) < len(recorded) {
		return false
	}
	for volume, fingerprint := range found {
		if fingerprint != recorded[volume] && fingerprint != next[volume] {
			return false
		}
	}
	// The folder may hold a second cache, in another layout, that was hidden by the first.
	members, err := w.oldMatch.format.members(w.dir, w.oldMatch.topNames)
	return err == nil && len(slices.DeleteFunc(slices.Clone(members), w.isStray)) == len(w.old)
}

// losesHandEdit reports whether a file that is about to go has been changed without its table.
// In the disk layout, that is only a download that a client did not finish.
func (w *writer) losesHandEdit(old *decodedTables, source Reader) bool {
	layout := old.Traits().Layout
	if layout == Disk {
		return false
	}
	for _, volume := range old.Volumes() {
		for _, id := range old.Files(volume) {
			address := js5.Address{Volume: volume, File: id}
			if layout == Flat && w.txn.Keeps(flatName(address)) {
				continue
			}
			if e := old.table(volume).Entry(id); e != nil && js5.CRC(containerOf(old, address)) != e.CRC {
				before, _ := old.Read(address)
				if after, _ := source.Read(address); !bytes.Equal(before, after) {
					return true
				}
			}
		}
	}
	return false
}
