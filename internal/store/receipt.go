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
	// stampAttribute holds the sizes and times that the files had when [Replace] left them.
	stampAttribute = "cachetool.stamp"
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
		_ = setAttribute(w.dir.dir, stampAttribute, takeSnapshot(w.dir.dir).stamp())
	}
	return changed, err
}

// ownReceipt returns the receipt of the old cache if that is all the work of [Replace], and otherwise nil.
func (w *writer) ownReceipt(old *decodedTables, source Reader, recorded []receipt, next receipt) receipt {
	found := receiptOf(old, old.Traits().Layout)
	for _, r := range recorded {
		if w.hasOwnTables(found, r, next) && (w.isUntouched() || !w.losesHandEdit(old, source, found, r)) {
			return r
		}
	}
	return nil
}

// hasOwnTables allows for a client that has since downloaded some of the tables that are about to be written.
func (w *writer) hasOwnTables(found, recorded, next receipt) bool {
	if w.oldMatch == nil || len(recorded) == 0 || len(found) < len(recorded) {
		return false
	}
	for volume, fingerprint := range found {
		if fingerprint != recorded[volume] && fingerprint != next[volume] {
			return false
		}
	}
	// The folder may hold a second cache, in another layout, that was hidden by the first.
	members, err := w.oldMatch.members()
	return err == nil && len(slices.DeleteFunc(slices.Clone(members), w.isStray)) == len(w.old)
}

// isUntouched spares most writes from reading the whole of the old cache.
func (w *writer) isUntouched() bool {
	left, err := safefile.Attribute(w.dir.dir, stampAttribute)
	return err == nil && len(left) > 0 && bytes.Equal(left, takeSnapshot(w.dir.dir).stamp())
}

// losesHandEdit reports whether a file that is about to go was changed, or added, without its table.
func (w *writer) losesHandEdit(old *decodedTables, source Reader, found, recorded receipt) bool {
	layout := old.Traits().Layout
	for _, volume := range old.Volumes() {
		// A client that has downloaded a newer table keeps each outdated file until it needs it.
		if volume == js5.TableVolume || layout == Disk && found[volume] != recorded[volume] {
			continue
		}
		for _, id := range old.Files(volume) {
			address := js5.Address{Volume: volume, File: id}
			if layout == Flat && w.txn.Keeps(flatName(address)) {
				continue
			}
			before, err := old.Read(address)
			container, _, _ := js5.Cut(before)
			if e := old.table(volume).Entry(id); err != nil || e != nil && js5.CRC(container) == e.CRC {
				continue
			}
			if after, _ := source.Read(address); !bytes.Equal(before, after) {
				return true
			}
		}
	}
	return false
}
