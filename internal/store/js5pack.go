package store

import (
	"errors"
	"fmt"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/base/safefile"
	"cachetool/internal/js5"
)

// A .js5 pack is a volume's table and then every file that it lists, as bare containers.
var packFormat = format{
	layout:  JS5,
	listTop: topFiles(isPackName, isPackName),
	read: func(p root, members []string) (Reader, error) {
		r := &volumeFileReader{layout: JS5, decode: func(container []byte) ([]byte, error) { return container, nil }}
		var budget js5.Budget
		return r.load(p, members, packSuffix, func(b *volumeFile, path string) error { return scanPack(b, path, &budget) })
	},
	write: func(txn *safefile.Txn, _ Reader, width TrailerWidth) (sink, error) {
		return &volumeFileSink{txn: txn, layout: JS5, suffix: packSuffix, start: packWriter{width: width}.start}, nil
	},
}

const packSuffix = ".js5"

func isPackName(name string) bool {
	_, ok := volumeOfFile(name, packSuffix)
	return ok
}

func scanPack(b *volumeFile, path string, budget *js5.Budget) error {
	at, err := containerAt(b.openFile, 0)
	if b.damage = at.damage; err != nil || b.damage != "" {
		return err
	}
	if b.table, err = b.openFile.read(0, at.size); err != nil {
		return err
	}
	table, err := budget.DecodeTable(b.volume, b.table)
	if _, tooLarge := errors.AsType[*js5.BudgetError](err); tooLarge {
		return fault.In(path, err)
	} else if err != nil {
		b.warnings = append(b.warnings, fault.At(path, 0, "the files of this pack are left out, as its table cannot be read: %v", err))
		return nil
	}
	for _, e := range table.Entries {
		// Only its own header says where a container ends, so one that is broken takes the rest with it.
		if at.damage != "" {
			at.damage = "it follows a broken container in its pack"
		} else if at, err = containerAt(b.openFile, at.offset+at.size); err != nil {
			return err
		}
		at.revision = e.Revision
		b.files.add(e.ID, at)
	}
	if extra := b.openFile.Size() - at.offset - at.size; at.damage == "" && extra > 0 {
		b.warnings = append(b.warnings, fault.At(path, 0, "ignoring %s after the last file", prose.Count(extra, "byte")))
	}
	return nil
}

func containerAt(pack *openFile, offset int64) (extent, error) {
	const cutShort = "its pack is cut short"
	if offset+js5.HeaderSize > pack.Size() {
		return extent{damage: cutShort}, nil
	}
	header, err := pack.read(offset, js5.HeaderSize)
	if err != nil {
		return extent{}, err
	}
	size, err := js5.ContainerLength(header)
	if err != nil {
		return extent{damage: err.Error()}, nil
	} else if offset+int64(size) > pack.Size() {
		return extent{damage: cutShort}, nil
	}
	return extent{offset: offset, size: int64(size)}, nil
}

type packWriter struct {
	out   *output
	width TrailerWidth
}

func (w packWriter) start(out *output, table js5.Container, _ *js5.Table) (volumeFileWriter, error) {
	out.buffer = append(out.buffer, table...)
	return packWriter{out, w.width}, nil
}

func (w packWriter) entry(_ js5.Address, e *js5.Entry, stored []byte) ([]byte, error) {
	if stored == nil {
		return nil, errors.New("is listed in its table, but absent or damaged")
	}
	container, trailer, err := js5.Cut(stored)
	if err != nil {
		return nil, fmt.Errorf("is not a container (%w)", err)
	} else if !js5.TrailerAgrees(trailer, e.Revision) {
		return nil, errors.New("has a trailer that disagrees with its table")
	}
	w.out.buffer = append(w.out.buffer, container...)
	if len(trailer) == w.width(e.Revision) {
		return stored, nil
	}
	return w.width.addTo(container, e.Revision), nil
}

func (packWriter) finish() error { return nil }
