package store

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"cachetool/internal/base/progress"
	"cachetool/internal/js5"
)

// A batch is some of a volume's files, on their way from the reading goroutine to the writing one.
type batch struct {
	volume uint8
	ids    []uint32
	stored [][]byte
	last   bool // of its volume
}

const batchSize = 256 << 10

func transfer(ctx context.Context, from Reader, layout Layout, out sink, report progress.Func) (Written, error) {
	volumes, total := slices.Clone(from.Volumes()), 0
	if i := slices.Index(volumes, js5.TableVolume); i >= 0 {
		volumes = slices.Insert(slices.Delete(volumes, i, i+1), 0, js5.TableVolume)
	}
	for _, volume := range volumes {
		total += len(from.Files(volume))
	}
	if total > maxFiles {
		return Written{}, tooManyFiles()
	}
	var written Written
	meter := progress.Start(report, "writing", int64(total))
	batches := make(chan batch, 2)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		written.Skipped, err = readBatches(ctx, from, volumes, batches)
		if err == nil {
			close(batches)
		}
		return err
	})
	group.Go(func() error { return written.writeBatches(ctx, batches, layout, out, meter) })
	if err := group.Wait(); err != nil {
		return Written{}, err
	}
	meter.Add(int64(total - written.Files))
	return written, out.close()
}

func readBatches(ctx context.Context, from Reader, volumes []uint8, batches chan<- batch) (skipped []*DamageError, err error) {
	for _, volume := range volumes {
		for ids, last := from.Files(volume), false; !last; {
			b := batch{volume: volume}
			for size := 0; len(ids) > 0 && size < batchSize && len(b.ids) < 256; ids = ids[1:] {
				stored, err := from.Read(js5.Address{Volume: volume, File: ids[0]})
				if damage, ok := errors.AsType[*DamageError](err); ok {
					skipped = append(skipped, damage)
				} else if err == nil {
					b.ids, b.stored, size = append(b.ids, ids[0]), append(b.stored, stored), size+len(stored)
				} else if !errors.Is(err, ErrAbsent) {
					return nil, err
				}
			}
			last = len(ids) == 0
			b.last = last
			select {
			case batches <- b:
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
	}
	return skipped, nil
}

func (w *Written) writeBatches(ctx context.Context, batches <-chan batch, layout Layout, out sink, meter *progress.Meter) error {
	digest, label := sha256.New(), make([]byte, 9)
	for fresh := true; ; {
		var b batch
		var more bool
		select {
		case b, more = <-batches:
		case <-ctx.Done():
			return ctx.Err()
		}
		if !more {
			digest.Sum(w.Digest[:0])
			return nil
		}
		if fresh {
			if err := out.begin(b.volume); err != nil {
				return err
			}
		}
		for i, id := range b.ids {
			address := js5.Address{Volume: b.volume, File: id}
			if err := layout.Check(address, len(b.stored[i])); err != nil {
				return err
			}
			kept, err := out.put(address, b.stored[i])
			if err != nil {
				return err
			}
			label[0] = b.volume
			binary.BigEndian.PutUint32(label[1:], id)
			binary.BigEndian.PutUint32(label[5:], uint32(len(kept)))
			digest.Write(label)
			digest.Write(kept)
			w.Files, w.Bytes = w.Files+1, w.Bytes+int64(len(kept))
		}
		meter.Add(int64(len(b.ids)))
		if fresh = b.last; fresh {
			if err := out.end(b.volume); err != nil {
				return err
			}
		}
	}
}
