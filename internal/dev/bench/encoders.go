package main

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"time"

	"cachetool/internal/dev/must"
	"cachetool/internal/js5"
	"cachetool/internal/js5/bzip2"
	"cachetool/internal/js5/deflate"
	"cachetool/internal/keyring"
	"cachetool/internal/store"
)

//go:embed encoders.py
var pythonEncoders string

// encoders gives each side one core and every stream of the complete cache, and demands the same output.
func (b *bench) encoders() {
	cache := b.realCache(osrs.cache)
	streams := b.fixture("streams", func(dir string) { b.task("streams", cache, dir).run() })
	pair := func(compression, library string) row {
		path, checksum := filepath.Join(streams, compression), ""
		return row{
			standIn: &job{name: library, prepare: func() func() sample {
				return func() sample {
					python := b.command("python3", "-c", pythonEncoders, compression, path)
					s := python.runSelfTimed()
					checksum = strings.Fields(string(python.stdout))[1]
					return s
				}
			}},
			job: &job{name: "encode " + compression, prepare: func() func() sample {
				return b.task("encode", compression, path).with("GOMAXPROCS=1").saying(checksum).runSelfTimed
			}},
		}
	}
	rows := b.measure(pair("gzip", "C zlib"), pair("bzip2", "libbzip2"))
	if len(rows) == 2 {
		rows = append(rows, row{job: sum("both encoders", rows[0].job, rows[1].job), standIn: sum("both libraries", rows[0].standIn, rows[1].standIn), ratio: 1 / 1.25})
	}
	printRows(os.Stdout, rows)
}

func sum(name string, first, second *job) *job {
	total := &job{name: name}
	if first.measured() && second.measured() {
		a, b := first.typical(), second.typical()
		total.samples = []sample{{wall: a.wall + b.wall, cpu: a.cpu + b.cpu}}
	}
	return total
}

// writeStreams saves the content of a cache's containers, each after its length, in a file for each compression.
func writeStreams(cache, dir string) {
	reader, keys := must.Get(store.Open(cache)), &keyring.Ring{}
	must.Do(keys.LoadBeside(cache))
	streams := map[js5.Compression][]byte{}
	for _, volume := range reader.Volumes() {
		for _, id := range reader.Files(volume) {
			container, _, err := js5.Cut(must.Get(reader.Read(js5.Address{Volume: volume, File: id})))
			must.Do(err)
			content, _, err := keys.Unlock(container, js5.NoName)
			must.Do(err)
			kind := container.Compression()
			streams[kind] = append(binary.BigEndian.AppendUint32(streams[kind], uint32(len(content))), content...)
		}
	}
	must.Do(os.MkdirAll(dir, 0o777))
	for kind, data := range streams {
		must.Do(os.WriteFile(filepath.Join(dir, kind.String()), data, 0o666))
	}
}

// encodeStreams prints the time that encoding takes, and a checksum of the output.
func encodeStreams(compression, path string) {
	encode := bzip2.Append
	if compression == js5.Gzip.String() {
		encode = func(dst, src []byte) []byte { return deflate.Append(dst, src, deflate.DefaultLevel) }
	}
	var outputs [][]byte
	streams := must.Get(os.ReadFile(path))
	start := time.Now()
	for len(streams) > 0 {
		end := 4 + binary.BigEndian.Uint32(streams)
		outputs, streams = append(outputs, encode(nil, streams[4:end])), streams[end:]
	}
	elapsed := time.Since(start)
	var checksum uint32
	for _, output := range outputs {
		checksum = crc32.Update(checksum, crc32.IEEETable, output)
	}
	fmt.Printf("%s %08x\n", elapsed, checksum)
}
