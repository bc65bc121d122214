package check

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"cachetool/hashing"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/prose"
	"cachetool/internal/game"
	"cachetool/internal/index"
	"cachetool/internal/js5"
)

func exceeds(n, limit int64) bool { return limit > 0 && n > limit }

func lacks(known []int, n int) bool { return known != nil && !slices.Contains(known, n) }

// orChange ends a hint with the other way out.
func orChange(hint, key string) string {
	return fmt.Sprintf("%s; or change %s in codecs/client.yaml, if your client differs", hint, key)
}

// inVolume reports a fault in a setting of a volume or, unless it is nil, of a file. Accepting it accepts it for the volume.
func (c *checker) inVolume(v *index.Volume, file *index.File, f *fault.Fault) {
	f.Asset, f.Path = strconv.Itoa(int(v.ID)), fmt.Sprint("volume ", v.ID)
	if v.Locate != nil {
		f.Path, f.Line = v.Locate(file, f.Field)
	}
	c.faults.Add(f)
}

func (c *checker) inFile(file *index.File, f *fault.Fault) {
	f.Asset = file.String()
	f.Path = cmp.Or(file.Path(), f.Asset)
	c.faults.Add(f)
}

func (c *checker) checkLimits() {
	var dat2 int64
	for _, v := range c.Volumes {
		if v.Table != nil {
			c.checkTable(v)
			c.checkFiles(v)
		}
		dat2 += onDisk(0, v.TableFile.Size)
		for i := range v.Files {
			dat2 += onDisk(v.Files[i].File, v.Files[i].Size)
		}
	}
	for kind, most := range c.client.MaxIDs {
		for _, a := range c.Kind(kind).Assets {
			if exceeds(int64(a.ID), most) {
				c.faults.Add(Place(a, fault.New("a server cannot send this client %s %d, whose id would be cut short and taken for another", kind, a.ID).
					WithCode(idTooHigh, "", "").WithHint("%s", orChange(fmt.Sprintf("give it an id up to %d with cachetool mv", most), "max_ids"))))
			}
		}
	}
	if exceeds(dat2, c.client.MaxDat2) {
		f := fault.New("the cache takes %s bytes on disk, and the client deletes one of more than %s as it starts", prose.Number(dat2), prose.Number(c.client.MaxDat2))
		c.faults.Add(f.WithCode("cache-too-large", "", "").WithHint("%s", orChange("remove some content", "max_dat2")))
	}
}

// onDisk returns what a file takes of main_file_cache.dat2.
func onDisk(id uint32, size uint32) int64 {
	const block = 520
	room := uint32(512)
	if id > 0xffff {
		room = 510
	}
	return int64((size+room-1)/room) * block
}

func (c *checker) checkTable(v *index.Volume) {
	if protocol := v.Table.Protocol; exceeds(int64(protocol), c.client.MaxProtocol) {
		c.inVolume(v, nil, fault.New("the table has protocol %d, on which the client crashes at every start", protocol).
			WithCode("table-protocol", "protocol", fmt.Sprint(protocol)).WithHint("%s", orChange(fmt.Sprint("set protocol: ", c.client.MaxProtocol), "max_protocol")))
	}
	for bit, key := range js5.FlagNames {
		if v.Table.Flags.Has(1<<bit) && lacks(c.client.Columns, bit) {
			c.inVolume(v, nil, fault.New("the table has the column %s, which the client would misread, and crash on", key).
				WithCode("table-column", key, "").WithHint("%s", orChange("remove "+key, "columns")))
		}
	}
	if lacks(c.client.Compressions, int(v.TableFile.Compression)) {
		c.inVolume(v, nil, unreadCompression("the table", "table", v.TableFile.Compression))
	}
	if size := int64(v.TableFile.Size); exceeds(size, c.client.MaxTable) {
		c.inVolume(v, nil, tooLarge("table", size, c.client.MaxTable).WithHint("%s", orChange("compress it, or remove some files", "max_table")))
	}
}

func unreadCompression(what, field string, compression js5.Compression) *fault.Fault {
	name := js5.CompressionNames[compression]
	return fault.New("%s has compression %s, which the client would take for gzip, and crash on", what, name).
		WithCode("unread-compression", field, name).WithHint("%s", orChange("set compression: gzip", "compressions"))
}

func tooLarge(what string, size, limit int64) *fault.Fault {
	return fault.New("the %s is stored in %s bytes, and more than %s breaks the client's disk cache at every start", what, prose.Number(size), prose.Number(limit)).
		WithCode(what+"-too-large", "", "")
}

// checkFiles names only the first file with a wrong setting or id, as thousands can have it for one cause.
func (c *checker) checkFiles(v *index.Volume) {
	var compressions [256]bool
	var id, revision bool
	for i := range v.Files {
		f := &v.Files[i]
		if exceeds(int64(f.Size), c.client.MaxFile) {
			c.inFile(f, tooLarge("file", int64(f.Size), c.client.MaxFile).WithHint("%s", orChange("make it smaller", "max_file")))
		}
		if !id && exceeds(int64(f.File), c.client.MaxFileID) {
			id = true
			c.inVolume(v, f, fault.New("file id %d does not fit the client's index file, so its disk cache would break", f.File).
				WithCode(idTooHigh, "", "").WithHint("%s", orChange(fmt.Sprint("use an id up to ", c.client.MaxFileID), "max_file_id")))
		}
		if !compressions[f.Compression] && f.Size > 0 && lacks(c.client.Compressions, int(f.Compression)) {
			compressions[f.Compression] = true
			c.inVolume(v, f, unreadCompression(fmt.Sprint("file ", f.File), "compression", f.Compression))
		}
		if !revision && exceeds(int64(uint32(f.Revision)), c.client.MaxRevision) {
			revision = true
			c.inVolume(v, f, fault.New("file %d has revision %d, so the client would download it again at every start", f.File, uint32(f.Revision)).
				WithCode("revision-too-high", "revision", "").WithHint("%s", orChange(fmt.Sprint("use revisions up to ", c.client.MaxRevision), "max_revision")))
		}
	}
}

// WithinLimits reports whether a file's id and settings are within a client's limits.
func WithinLimits(client *game.Client, f *index.File) bool {
	c, file := &checker{client: client}, *f
	file.Size = max(file.Size, 1)
	c.checkFiles(&index.Volume{Files: []index.File{file}})
	return c.faults.Err() == nil
}

// checkNames is for a whole game, which is one that has most of the files that the client loads by name.
func (c *checker) checkNames() {
	var missing fault.List
	wanted := 0
	for id, names := range c.client.Names {
		v, hashes := cmp.Or(c.Volume(id), &index.Volume{}), map[int32]bool{}
		for i := 0; v.Table != nil && v.Table.Flags.Has(js5.HasNames) && i < len(v.Files); i++ {
			hashes[v.Files[i].NameHash] = true
		}
		for _, name := range names {
			if wanted++; hashes[hashing.Name(name)] {
				continue
			}
			f := fault.At(fmt.Sprint("volume ", id), 0, "no file is named %q, which the client loads by name: it would crash, or never finish loading", name).
				WithCode("missing-name", "name", name).WithHint("%s", orChange("restore the file, or its name", "names"))
			if f.Asset = strconv.Itoa(int(id)); v.Locate != nil {
				f.Path, _ = v.Locate(nil, "")
			}
			missing = append(missing, f)
		}
	}
	if 2*len(missing) >= wanted {
		return
	}
	c.faults.AddAll(missing)
	for id := range c.client.Volumes {
		if c.Volume(uint8(id)) == nil {
			f := fault.New("there is no volume %d, without which the client would never finish loading", id).WithCode("missing-volume", "", "")
			f.Asset = fmt.Sprint(id)
			c.faults.Add(f.WithHint("%s", orChange("restore it", "volumes")))
		}
	}
}
