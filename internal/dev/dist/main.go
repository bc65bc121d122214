// Command dist builds the release archives and their checksums. Run it as "make dist".
//
// The same commit and the same Go release give the same bytes on any machine.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "what --version prints")
	out := flag.String("out", "dist", "the folder to write to")
	platforms := flag.String("platforms", "", "what to build for, as in linux/amd64,darwin/arm64")
	flag.Parse()
	if err := release(*version, *out, strings.Split(*platforms, ",")); err != nil {
		log.Fatal("dist: ", err)
	}
}

func release(version, out string, platforms []string) error {
	if version == "" {
		return errors.New("no version: run make dist in a git checkout")
	}
	scratch, err := os.MkdirTemp("", "cachetool-dist-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	common, err := commonEntries(scratch)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, name := range platforms {
		system, processor, _ := strings.Cut(name, "/")
		target := platform{system, processor}
		own, err := target.entries(version, scratch)
		if err != nil {
			return err
		}
		folder := fmt.Sprintf("cachetool-%s-%s-%s", version, system, processor)
		file, write := folder+".tar.gz", tarGzip
		if system == "windows" {
			file, write = folder+".zip", zipped
		}
		archive, err := write(folder, slices.Concat(own, common))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(out, file), archive, 0o666); err != nil {
			return err
		}
		fmt.Println(filepath.Join(out, file))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), file)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}
