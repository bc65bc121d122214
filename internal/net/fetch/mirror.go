package fetch

import (
	"bytes"
	"context"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/js5"
	"cachetool/internal/store"
)

// A mirror gathers one version of the server's cache.
type mirror struct {
	*downloader
	*target
	contents map[js5.Address]location
	result   *Result
	budget   js5.Budget
}

// gather fills contents. It fails with errNewVersion if the server moves on meanwhile.
func (m *mirror) gather(ctx context.Context) error {
	tables, err := m.wantedTables()
	if err != nil {
		return err
	}
	if err := m.obtain(ctx, "tables", tables, &m.result.Tables); err != nil {
		return err
	}
	var files []*wantedFile
	for _, table := range tables {
		listed, err := m.wantedFiles(table)
		if err != nil {
			return err
		}
		files = append(files, listed...)
	}
	if err := m.obtain(ctx, "files", files, &m.result.Files); err != nil {
		return err
	}
	for _, w := range slices.Concat(files, tables) {
		if w.failure != 0 && !w.childless {
			m.result.miss(w.address, w.failure)
			m.keep(w.address)
		}
	}
	if slices.ContainsFunc(tables, func(w *wantedFile) bool { return w.failure == Refused }) {
		m.keepUnlistedVolumes(tables) // it may be the master index that was misread
	}
	return m.refreshMaster()
}

func (m *mirror) wantedTables() ([]*wantedFile, error) {
	format := m.dialect().Master
	entries, err := js5.ParseMaster(format, m.master)
	if err != nil {
		return nil, m.wrongFormat(err.Error())
	}
	var tables []*wantedFile
	for volume := range entries {
		entry := &entries[volume]
		if entry.CRC == 0 && entry.Revision == 0 {
			continue
		}
		w := &wantedFile{address: js5.TableAddress(uint8(volume)), crc: entry.CRC}
		if format.Signed() {
			w.digest = &entry.Digest
		}
		tables = append(tables, w)
	}
	if len(tables) == 0 {
		return nil, fault.At(m.Server, 0, "the master index lists no volume")
	}
	return tables, nil
}

func (m *mirror) wrongFormat(problem string) error {
	return fault.At(m.Server, 0, "%s", problem).
		WithHint("check --build, or if the server's master index is not %s, give its format with --master-format", m.dialect().Master)
}

// wantedFiles lists a volume. One that has no table to go by stays as it was.
func (m *mirror) wantedFiles(table *wantedFile) ([]*wantedFile, error) {
	volume := uint8(table.address.File)
	if table.failure == Corrupt {
		return nil, m.wrongFormat("table " + table.address.String() + " does not match the master index")
	} else if table.failure != 0 {
		m.keepVolume(volume)
		return nil, nil
	}
	stored, err := m.read(m.contents[table.address].origin, table.address)
	if err != nil {
		return nil, err
	}
	listing, err := m.budget.DecodeTable(volume, stored)
	if js5.OverBudget(err) {
		return nil, fault.In(m.Server, err)
	} else if err != nil {
		table.failure = Unreadable
		m.keepVolume(volume)
		return nil, nil
	}
	files := make([]*wantedFile, len(listing.Entries))
	for i := range listing.Entries {
		entry := &listing.Entries[i]
		files[i] = &wantedFile{
			address: js5.Address{Volume: volume, File: entry.ID}, crc: entry.CRC, revision: entry.Revision,
			childless: len(entry.Children) == 0,
		}
		if listing.Flags.Has(js5.HasDigests) {
			files[i].digest = new(entry.Digest)
		}
	}
	return files, nil
}

// obtain downloads those files that are not here already.
func (m *mirror) obtain(ctx context.Context, noun string, files []*wantedFile, counts *Counts) error {
	found := make([]location, len(files))
	meter := progress.Start(m.Progress, "checking "+noun, int64(len(files)))
	err := parallel.ForEach(ctx, len(files), func(i int) (err error) {
		found[i], err = m.locate(files[i])
		meter.Add(1)
		return err
	})
	if err != nil {
		return err
	}
	var lacking []*wantedFile
	counts.Listed = len(files)
	for i, w := range files {
		switch {
		case found[i].origin != nowhere:
			m.contents[w.address] = found[i]
		case !m.dialect().Framing.CanAddress(w.address):
			w.failure = OutOfReach
		default:
			lacking = append(lacking, w)
		}
	}
	meter = progress.Start(m.Progress, "fetching "+noun, int64(len(lacking)))
	err = m.get(ctx, lacking, meter, func(w *wantedFile, container js5.Container) error {
		counts.Downloaded++
		counts.Bytes += int64(len(container))
		m.contents[w.address] = location{origin: inJournal}
		return m.journal.add(w.address, append(container, m.trailer(w)...))
	})
	if err != nil {
		return err
	}
	return m.journal.flush()
}

// locate goes by the stored bytes and not by the old tables, which know nothing of damage.
// A trailer of the wrong width is mended. One of another revision marks a stale file, even if the CRC is the same.
func (m *mirror) locate(w *wantedFile) (location, error) {
	for _, from := range []origin{inOld, inJournal} {
		stored, err := m.read(from, w.address)
		if store.IsMissing(err) {
			continue
		} else if err != nil {
			return location{}, err
		}
		container, trailer, err := js5.Cut(stored)
		if err != nil || !js5.TrailerAgrees(trailer, w.revision) || !w.fits(container) {
			continue
		}
		if !m.layout().OmitsTrailers() && !m.profile().AcceptsTrailer(trailer, w.revision) {
			return location{from, m.trailer(w)}, nil
		}
		return location{origin: from}, nil
	}
	return location{}, nil
}

// trailer returns what the client wants after the file on disk. That is nil for a table.
func (m *mirror) trailer(w *wantedFile) []byte {
	if w.address.Volume == js5.TableVolume {
		return nil
	}
	return js5.AppendTrailer(nil, w.revision, m.profile().TrailerWidth(w.revision))
}

// keep holds on to the old bytes of a file for which there are no new ones.
func (m *mirror) keep(address js5.Address) {
	if _, stored := slices.BinarySearch(m.old.Files(address.Volume), address.File); stored && m.contents[address].origin == nowhere {
		m.contents[address] = location{origin: inOld}
	}
}

func (m *mirror) keepVolume(volume uint8) {
	m.keep(js5.TableAddress(volume))
	for _, id := range m.old.Files(volume) {
		m.keep(js5.Address{Volume: volume, File: id})
	}
}

func (m *mirror) keepUnlistedVolumes(tables []*wantedFile) {
	for volume := range uint8(js5.TableVolume) {
		if !slices.ContainsFunc(tables, func(w *wantedFile) bool { return w.address == js5.TableAddress(volume) }) {
			m.keepVolume(volume)
		}
	}
}

// refreshMaster stores the master index only in a cache that had one. Clients do not save it.
func (m *mirror) refreshMaster() error {
	if m.keep(js5.MasterAddress); m.contents[js5.MasterAddress].origin == nowhere {
		return nil
	}
	if stored, err := m.old.Read(js5.MasterAddress); err == nil && bytes.Equal(stored, m.master) {
		return nil
	}
	m.contents[js5.MasterAddress] = location{origin: inJournal}
	return m.journal.add(js5.MasterAddress, m.master)
}
