package build

import (
	"encoding/binary"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
	"cachetool/internal/tree/buildcache"
	"cachetool/internal/tree/folder"
	"cachetool/layout"
)

// A Product is what the assets of one file come to. The container itself waits in the build cache.
type Product struct {
	key  buildcache.Key
	size uint32
	Sums js5.Sums
	// Compressed is set if the build cache did not have it.
	Compressed bool
}

func (p *Product) marshal() []byte {
	data := append(make([]byte, 0, 100), p.key[:]...)
	for _, word := range [...]int32{int32(p.size), p.Sums.CRC, p.Sums.Length, p.Sums.ContentCRC, p.Sums.ContentLength} {
		data = binary.LittleEndian.AppendUint32(data, uint32(word))
	}
	return append(data, p.Sums.Digest...)
}

func unmarshal(data []byte) Product {
	word := func(i int) int32 { return int32(binary.LittleEndian.Uint32(data[len(buildcache.Key{})+4*i:])) }
	p := Product{key: buildcache.Key(data), size: uint32(word(0))}
	p.Sums = js5.Sums{CRC: word(1), Length: word(2), ContentCRC: word(3), ContentLength: word(4)}
	p.Sums.Digest = js5.Digest(data[len(p.key)+4*5:])
	return p
}

// A Maker makes the container of one file of a tree, which must not be absent.
type Maker struct {
	Cache    *buildcache.Cache
	Tree     *layout.Tree
	Volume   *layout.Volume
	File     *layout.File
	Contents *layout.Contents
}

// Make does as little as it can. It reads nothing if the files' stamps are known, encodes nothing if their
// bytes are, and compresses nothing if the content is.
func (m Maker) Make() (Product, error) {
	stamps, stamped := m.stampsKey() // before reading, so that an edit in between spoils the stamps
	if stamped {
		if p, ok := m.recall(stamps); ok {
			return p, nil
		}
	}
	p, err := m.makeFromBytes()
	if stamped && err == nil {
		m.Cache.Put(stamps, p.marshal())
	}
	return p, err
}

// Container returns the container that [Maker.Make] made, making it again if the build cache has lost it.
func (m Maker) Container(p Product) ([]byte, error) {
	if container, ok := m.Cache.Get(p.key); ok {
		return container, nil
	}
	loaded, exact, err := m.load()
	if err != nil {
		return nil, err
	}
	again, container, err := m.assemble(loaded, exact)
	if err == nil && again.key != p.key {
		err = fault.At(m.Volume.FilePath(m.File), 0, "changed while it was being packed").WithHint("run the command again")
	}
	return container, err
}

func (m Maker) recall(key buildcache.Key) (Product, bool) {
	data, ok := m.Cache.Get(key)
	if !ok {
		return Product{}, false
	}
	p := unmarshal(data)
	return p, m.Cache.Touch(p.key)
}

// recipeKey starts a key with all that decides the product, apart from the bytes of the files.
func (m Maker) recipeKey(kind string) *buildcache.Hasher {
	line := m.File.Line
	return newKey(kind, &line.Settings).Bytes(m.Tree.CodecsDigest[:]).Numbers(m.Contents.Children...).
		Numbers(uint32(m.Volume.ID), m.File.ID, uint32(m.File.Form()), uint32(m.Volume.Flags), uint32(line.Striping))
}

func (m Maker) stampsKey() (buildcache.Key, bool) {
	key, stamp, trusted := m.recipeKey("stamps"), make([]byte, 0, 64), m.Cache.Persistent()
	add := func(in folder.Folder, name string) {
		if trusted {
			stamp, trusted = in.AppendStamp(stamp[:0], name)
			key.Text(name).Bytes(stamp)
		}
	}
	for _, a := range m.Contents.Assets {
		for _, e := range a.Entries {
			add(m.Contents.Folder, e.Name)
		}
	}
	if m.File.Exact != nil {
		add(m.Volume.Folder, m.File.Exact.Name)
	}
	return key.Key(), trusted
}

func (m Maker) load() (loaded [][]byte, exact []byte, err error) {
	if loaded, err = m.Contents.Load(m.Contents.Assets); err == nil && m.File.Exact != nil {
		exact, err = m.Volume.ReadFile(m.File.Exact.Name)
	}
	return loaded, exact, err
}

func (m Maker) makeFromBytes() (Product, error) {
	loaded, exact, err := m.load()
	if err != nil {
		return Product{}, err
	}
	if !slices.ContainsFunc(m.Contents.Assets, func(a layout.Asset) bool { return m.Contents.Codec(a) != nil }) {
		p, _, err := m.assemble(loaded, exact)
		return p, err
	}
	hasher, rest := m.recipeKey("sources").Bytes(exact), loaded
	for _, a := range m.Contents.Assets {
		for _, e := range a.Entries {
			hasher.Numbers(a.ID).Text(layout.Extension(e)).Bytes(rest[0])
			rest = rest[1:]
		}
	}
	key := hasher.Key()
	p, ok := m.recall(key)
	if !ok {
		if p, _, err = m.assemble(loaded, exact); err == nil {
			m.Cache.Put(key, p.marshal())
		}
	}
	return p, err
}

func (m Maker) assemble(loaded [][]byte, exact []byte) (Product, []byte, error) {
	settings := &m.File.Line.Settings
	children, err := m.Contents.Encode(m.Contents.Assets, loaded)
	if err != nil {
		return Product{}, nil, err
	}
	if exact != nil {
		if content, ok := exactHolds(exact, settings, children); ok {
			container, _, _ := js5.Cut(exact)
			return m.asStored(container, content), container, nil
		} else if err := layout.CheckGitArtifacts(exact); err != nil {
			return Product{}, nil, fault.In(m.Volume.PathOf(m.File.Exact.Name), err)
		}
	}
	if err := m.validate(children); err != nil {
		return Product{}, nil, err
	}
	if m.File.Form() == layout.Locked {
		return m.asStored(children[0], nil), children[0], nil
	}
	content := js5.Join(children, settings.Striping)
	if len(content) > js5.MaxContent {
		return Product{}, nil, layout.TooLarge(m.Volume.FilePath(m.File))
	}
	p := Product{key: containerKey(content, settings)}
	var container []byte
	if container, p.Compressed = encode(m.Cache, p.key, content, settings); p.Compressed {
		m.Cache.Put(p.key, container)
	}
	p.size, p.Sums = uint32(len(container)), js5.Sum(container, content, m.Volume.Flags)
	return p, container, nil
}

func (m Maker) asStored(container, content []byte) Product {
	key := buildcache.NewKey("as stored").Bytes(container).Key()
	if _, ok := m.Cache.Get(key); !ok {
		m.Cache.Put(key, container)
	}
	return Product{key: key, size: uint32(len(container)), Sums: js5.Sum(container, content, m.Volume.Flags)}
}

// validate refuses bytes that would pack, but cannot be what the user meant.
func (m Maker) validate(children [][]byte) error {
	var faults fault.Collector
	for i, a := range m.Contents.Assets {
		if m.Contents.Codec(a) != nil {
			continue // its sources were validated as they were encoded
		}
		if err := layout.CheckGitArtifacts(children[i]); err != nil {
			faults.Add(fault.In(m.Contents.PathOf(a.Entries[0].Name), err))
		}
	}
	if err := faults.Err(); err != nil || !m.Contents.Whole || m.File.Form() == layout.Locked {
		return err
	}
	if _, err := js5.Split(children[0], len(m.Contents.Children)); err != nil {
		return fault.At(m.Volume.FilePath(m.File), 0, "is not an archive of the %d children that %s gives it: %v",
			len(m.Contents.Children), layout.SidecarName, err).WithHint("correct children there, or remove it if this is a lone child")
	}
	return nil
}
