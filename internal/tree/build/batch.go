package build

import (
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/base/fault"
	"cachetool/internal/base/varint"
	"cachetool/internal/check"
	"cachetool/internal/index"
	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
	"cachetool/layout"
)

// batchSize is how many ids share an entry in the build cache, and so the most assets that one edit has parsed again.
// An entry for each asset would make the index, which every run reads, several times as large.
const batchSize = 64

// manyBatches is where even a folder of raw children is quicker to look up than to read.
const manyBatches = 32

// A batch is the assets of a file whose ids are in one run of [batchSize], so that a new id moves no other asset.
type batch struct {
	assets []layout.Asset
	// stamps are the names and stamps of all the entries, or nil if one cannot be trusted.
	stamps []byte
}

func (f *File) batches(stamp bool) (batches []batch) {
	for assets := f.Assets; len(assets) > 0; {
		n := 1
		for n < len(assets) && assets[n].ID/batchSize == assets[0].ID/batchSize {
			n++
		}
		b := batch{assets: assets[:n]}
		if stamp {
			b.stamps = f.stamps(b.assets)
		}
		batches, assets = append(batches, b), assets[n:]
	}
	return batches
}

func (f *File) stamps(assets []layout.Asset) []byte {
	stamps := make([]byte, 0, 80*len(assets))
	for _, a := range assets {
		for _, e := range a.Entries {
			var trusted bool
			if stamps, trusted = f.Folder.AppendStamp(append(append(stamps, e.Name...), 0), e.Name); !trusted {
				return nil
			}
		}
	}
	return stamps
}

func (f *File) parses(assets []layout.Asset) bool {
	return slices.ContainsFunc(assets, func(a layout.Asset) bool { return f.Codec(a) != nil })
}

// encoded is what some assets of a file give, before they are joined.
type encoded struct {
	children [][]byte
	analysis
}

// encodeBatches encodes and analyzes all the file's assets, and reports every one that is at fault.
// With such faults it may still return the records of the others, and nothing else of use.
func (f *File) encodeBatches(batches []batch) (*encoded, error) {
	e, err := f.joinBatches(batches)
	if err == nil {
		f.analyzeWhole(e)
	}
	return e, err
}

func (f *File) joinBatches(batches []batch) (*encoded, error) {
	if len(batches) == 1 {
		return f.loadAndEncode(batches[0].assets, true)
	}
	all, size := &encoded{children: make([][]byte, 0, len(f.Assets))}, 0
	var faults fault.Collector
	for _, b := range batches {
		var e *encoded
		var err error
		if f.cache.Persistent() && (len(batches) >= manyBatches || f.parses(b.assets)) {
			e, err = f.cachedBatch(b)
		} else {
			e, err = f.loadAndEncode(b.assets, true)
		}
		if faults.Add(err); e == nil {
			continue
		}
		for _, child := range e.children {
			size += len(child)
		}
		if size > js5.MaxContent {
			return nil, layout.TooLarge(f.Volume.FilePath(f.File))
		}
		all.children = append(all.children, e.children...)
		all.faults, all.records = append(all.faults, e.faults...), append(all.records, e.records...)
	}
	return all, faults.Err()
}

// cachedBatch goes from the stamps to the key of the sources, and from that to what they give.
func (f *File) cachedBatch(b batch) (*encoded, error) {
	var stampsKey buildcache.Key
	if b.stamps != nil {
		stampsKey = f.batchStampsKey(b)
		if key, ok := f.cache.Get(stampsKey); ok {
			if data, ok := f.cache.Get(buildcache.Key(key)); ok {
				return unmarshalEncoded(data), nil
			}
		}
	}
	loaded, err := f.Load(b.assets)
	if err != nil {
		return nil, err
	}
	key := withSources(f.batchKey("batch sources"), b.assets, loaded)
	if b.stamps != nil {
		f.cache.Put(stampsKey, key[:])
	}
	if data, ok := f.cache.Get(key); ok {
		return unmarshalEncoded(data), nil
	}
	e, err := f.encode(b.assets, loaded, true)
	if err == nil {
		f.cache.Put(key, e.marshal())
	}
	return e, err
}

func (f *File) batchStampsKey(b batch) buildcache.Key {
	return f.batchKey("batch stamps").Bytes(b.stamps).Key()
}

func (f *File) batchKey(kind string) *buildcache.Hasher {
	return f.withCodecs(buildcache.NewKey(kind)).Numbers(uint32(f.Volume.ID), f.File.ID, uint32(f.Volume.ChildBits))
}

// withCodecs adds to a key all that chooses the tree's codecs, its own and the built-in ones.
func (f *File) withCodecs(key *buildcache.Hasher) *buildcache.Hasher {
	tree := f.Volume.Tree
	return key.Bytes(tree.CodecsDigest[:]).Text(string(tree.Game)).Numbers(uint32(tree.Build))
}

// withSources ends a key with the bytes of assets. Their labels change nothing, and are left out.
func withSources(key *buildcache.Hasher, assets []layout.Asset, loaded [][]byte) buildcache.Key {
	for _, a := range assets {
		for _, e := range a.Entries {
			key.Numbers(a.ID).Text(layout.Extension(e)).Bytes(loaded[0])
			loaded = loaded[1:]
		}
	}
	return key.Key()
}

func (f *File) loadAndEncode(assets []layout.Asset, analyze bool) (*encoded, error) {
	loaded, err := f.Load(assets)
	if err != nil {
		return nil, err
	}
	return f.encode(assets, loaded, analyze)
}

// encode turns what was loaded into children and, if it is to analyze the assets, into an analysis.
func (f *File) encode(assets []layout.Asset, loaded [][]byte, analyze bool) (*encoded, error) {
	e := &encoded{children: make([][]byte, 0, len(assets))}
	var faults fault.Collector
	var records index.Recorder
	for _, a := range assets {
		parts := loaded[:len(a.Entries)]
		loaded = loaded[len(parts):]
		if f.Codec(a) == nil {
			if e.children = append(e.children, parts[0]); analyze {
				e.addFaults(a.ID, f.checkBytes(parts[0]))
				if codec := f.decoder(a.ID); codec != nil && !f.Whole && !codec.Family.SpansFile {
					e.decode(&records, codec, []asset.Child{{ID: a.ID, Data: parts[0]}})
				}
			}
			continue
		}
		var children []asset.Child
		value, err := f.Parse(a, parts)
		if err == nil {
			children, err = f.EncodeValue(a, value)
		}
		if faults.Add(err); err != nil {
			continue
		}
		for _, child := range children {
			if e.children = append(e.children, child.Data); f.Spans() {
				e.ids = append(e.ids, child.ID)
			}
		}
		if analyze {
			records.Add(a.ID, value)
			e.addFaults(a.ID, check.Value(value))
		}
		asset.Release(value)
	}
	if err := faults.Err(); err != nil && !analyze {
		return nil, err
	}
	e.records = records.AppendTo(nil)
	return e, faults.Err()
}

func (e *encoded) marshal() []byte {
	var w varint.Writer
	e.write(&w)
	for _, child := range e.children {
		w.Bytes(child)
	}
	return w
}

func unmarshalEncoded(data []byte) *encoded {
	e, r := &encoded{children: make([][]byte, 0, batchSize)}, varint.NewReader(data)
	for e.read(&r); r.More(); {
		e.children = append(e.children, slices.Clip(r.Next()))
	}
	return e
}
