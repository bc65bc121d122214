package build

import (
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/varint"
	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
	"cachetool/layout"
)

// A result is what the assets of one file come to. The container itself waits in the build cache.
type result struct {
	key  buildcache.Key
	size uint32
	sums js5.Sums
	analysis
	// compressed is set if the build cache did not have the container.
	compressed bool
}

func (res *result) marshal() []byte {
	w := append(make(varint.Writer, 0, 64+len(res.records)), res.key[:]...)
	w.Numbers(res.size, uint32(res.sums.CRC), uint32(res.sums.Length), uint32(res.sums.ContentCRC), uint32(res.sums.ContentLength))
	w.Text(string(res.sums.Digest))
	res.write(&w)
	return w
}

func unmarshalResult(data []byte) *result {
	res, r := &result{key: buildcache.Key(data)}, varint.NewReader(data[len(buildcache.Key{}):])
	res.size = r.Number()
	res.sums = js5.Sums{CRC: int32(r.Number()), Length: int32(r.Number()), ContentCRC: int32(r.Number()), ContentLength: int32(r.Number())}
	res.sums.Digest = js5.Digest(r.Next())
	res.read(&r)
	return res
}

// build does as little as it can. It reads nothing if the files' stamps are known, parses nothing if their
// bytes are, and compresses nothing if the content is.
func (f *File) build() (_ *result, err error) {
	if f.result != nil {
		return f.result, nil
	}
	batches := f.batches(f.cache.Persistent()) // stamped before reading, so that an edit in between spoils the stamps
	key, stamped := f.stampsKey(batches)
	if stamped {
		if f.result = f.cachedResult(key); f.result != nil {
			return f.result, nil
		}
	}
	if f.result, err = f.buildFromBytes(batches); stamped && err == nil {
		f.cache.Put(key, f.result.marshal())
	}
	return f.result, err
}

func (f *File) cachedResult(key buildcache.Key) *result {
	if data, ok := f.cache.Get(key); ok {
		if res := unmarshalResult(data); f.cache.Touch(res.key) {
			return res
		}
	}
	return nil
}

// settingsKey starts a key with all that decides the result, apart from the bytes of the files.
func (f *File) settingsKey(kind string) *buildcache.Hasher {
	line := f.File.Line
	key := f.withCodecs(newKey(kind, &line.Settings))
	if ids := f.Contents.Children; len(ids) == 1 && f.decoder(ids[0]) != nil { // which can depend on the file's name
		key.Text(f.decoder(ids[0]).Name)
	}
	return key.Numbers(f.Contents.Children...).
		Numbers(uint32(f.Volume.ID), f.File.ID, uint32(f.File.Form()), uint32(f.Volume.ChildBits), uint32(f.Volume.Flags), uint32(line.Striping))
}

func (f *File) stampsKey(batches []batch) (buildcache.Key, bool) {
	if slices.ContainsFunc(batches, func(b batch) bool { return b.stamps == nil }) {
		return buildcache.Key{}, false
	}
	key, trusted := f.settingsKey("stamps"), true
	for _, b := range batches {
		key.Bytes(b.stamps)
	}
	if f.File.Exact != nil {
		var stamp []byte
		stamp, trusted = f.Volume.Folder.AppendStamp(nil, f.File.Exact.Name)
		key.Bytes(stamp)
	}
	return key.Key(), trusted
}

func (f *File) readExact() ([]byte, error) {
	if f.File.Exact == nil {
		return nil, nil
	}
	return f.Volume.ReadFile(f.File.Exact.Name)
}

func (f *File) buildFromBytes(batches []batch) (*result, error) {
	exact, err := f.readExact()
	if err != nil {
		return nil, err
	}
	if len(batches) == 1 && f.parses(f.Assets) {
		return f.buildFromSources(exact)
	}
	e, err := f.encodeBatches(batches)
	if err != nil {
		return nil, err
	}
	res, _, err := f.assemble(e, exact)
	return res, err
}

// buildFromSources serves a file of one batch. Its result is all that is kept, as its children would double the build cache.
func (f *File) buildFromSources(exact []byte) (*result, error) {
	loaded, err := f.Load(f.Assets)
	if err != nil {
		return nil, err
	}
	key := withSources(f.settingsKey("sources").Bytes(exact), f.Assets, loaded)
	if res := f.cachedResult(key); res != nil {
		return res, nil
	}
	e, err := f.encode(f.Assets, loaded, true)
	if err != nil {
		return nil, err
	}
	res, _, err := f.assemble(e, exact)
	if err == nil {
		f.cache.Put(key, res.marshal())
	}
	return res, err
}

// assemble returns the result and the container of all the file's assets.
func (f *File) assemble(e *encoded, exact []byte) (*result, []byte, error) {
	settings := &f.File.Line.Settings
	if exact != nil {
		if content, ok := exactHolds(exact, settings, e.children); ok {
			container, _, _ := js5.Cut(exact)
			return f.asStored(e, container, content), container, nil
		} else if err := layout.CheckGitArtifacts(exact); err != nil {
			return nil, nil, fault.In(f.Volume.PathOf(f.File.Exact.Name), err)
		}
	}
	if err := f.checkRaw(f.Assets, e.children); err != nil {
		return nil, nil, err
	}
	if f.State() == Locked {
		return f.asStored(e, e.children[0], nil), e.children[0], nil
	} else if f.Whole && !f.Spans() {
		if _, err := f.split(e.children[0]); err != nil {
			return nil, nil, err
		}
	}
	content := js5.Join(e.children, settings.Striping)
	if len(content) > js5.MaxContent {
		return nil, nil, layout.TooLarge(f.Volume.FilePath(f.File))
	}
	res := &result{key: containerKey(content, settings), analysis: e.analysis}
	var container []byte
	if container, res.compressed = encode(f.cache, res.key, content, settings); res.compressed {
		f.cache.Put(res.key, container)
	}
	res.size, res.sums = uint32(len(container)), js5.Sum(container, content, f.Volume.Flags)
	return res, container, nil
}

func (f *File) asStored(e *encoded, container, content []byte) *result {
	key := buildcache.NewKey("as stored").Bytes(container).Key()
	if _, ok := f.cache.Get(key); !ok {
		f.cache.Put(key, container)
	}
	return &result{key: key, size: uint32(len(container)), sums: js5.Sum(container, content, f.Volume.Flags), analysis: e.analysis}
}

// checkRaw refuses conflict markers and LFS pointers among the assets that are bytes. Parsing refuses them in the others.
func (f *File) checkRaw(assets []layout.Asset, children [][]byte) error {
	var faults fault.Collector
	for i, a := range assets {
		if err := layout.CheckGitArtifacts(children[i]); err != nil && f.Codec(a) == nil {
			faults.Add(fault.In(f.PathOf(a.Entries[0].Name), err))
		}
	}
	return faults.Err()
}
