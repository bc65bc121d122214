package publish

import (
	"cmp"
	"context"
	"crypto/sha256"
	"io"
	"os"
	"slices"

	"cachetool/internal/base/fault"
	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/release/site"
	"cachetool/internal/release/site/audio"
)

// publishFiles describes ordinary files, and writes objects for the pieces that are new.
func (p *publisher) publishFiles(ctx context.Context, sources []sourceFile) ([]site.File, error) {
	files, err := p.describeAndSearch(ctx, sources)
	if err != nil {
		return nil, err
	}
	type job struct {
		source sourceFile
		piece  site.Piece
		blob   *site.Blob
	}
	var jobs []job
	var total int64
	for f, file := range files {
		for i, piece := range file.PiecesAt(sources[f].onDisk) {
			if blob, known := p.objects.find(file.Pieces[i].Content); known {
				file.Pieces[i] = blob
			} else {
				jobs, total = append(jobs, job{sources[f], piece, &file.Pieces[i]}), total+piece.Size
			}
		}
	}
	meter := progress.Start(p.Progress, "compressing", total)
	return files, parallel.ForEach(ctx, len(jobs), func(i int) (err error) {
		j := jobs[i]
		defer meter.Add(j.piece.Size)
		*j.blob, err = p.objects.put(j.blob.Content, func() (encoded, error) { return j.source.encode(j.piece, j.blob.Content) })
		return err
	})
}

// isSmall reports whether a file is searched even if the last release had it. Key files are small.
func (s sourceFile) isSmall() bool { return s.size <= 32<<10 }

// describeAndSearch returns the manifest's entries, unless a file that is new or small holds a secret.
func (p *publisher) describeAndSearch(ctx context.Context, sources []sourceFile) ([]site.File, error) {
	before := make(map[string]*site.File, len(p.previous.Files))
	for i, file := range p.previous.Files {
		before[file.Path] = &p.previous.Files[i]
	}
	large, err := p.describeFiles(ctx, slices.DeleteFunc(slices.Clone(sources), sourceFile.isSmall), before)
	if err != nil {
		return nil, err
	}
	files := make([]site.File, len(sources))
	for i, source := range sources {
		if !source.isSmall() {
			files[i], large = large[0], large[1:]
		}
	}
	var faults fault.Collector
	meter := progress.Start(p.Progress, "searching", int64(len(sources)))
	err = parallel.ForEach(ctx, len(sources), func(i int) (err error) {
		if source, old := sources[i], before[sources[i].path]; source.isSmall() {
			files[i], err = p.describeSmall(ctx, source)
		} else if old == nil || old.SHA256 != files[i].SHA256 {
			err = p.search(ctx, source, io.Discard)
		}
		faults.Add(err)
		meter.Add(1)
		return ctx.Err()
	})
	return files, cmp.Or(err, faults.Err())
}

// describeSmall hashes a file as it is searched, since opening it costs more than either.
func (p *publisher) describeSmall(ctx context.Context, source sourceFile) (site.File, error) {
	hash := sha256.New()
	err := p.search(ctx, source, hash)
	file := site.File{Path: source.path, Size: source.size, SHA256: site.Digest(hash.Sum(nil)), Executable: source.executable}
	if file.Size > 0 {
		file.Pieces = []site.Blob{{Content: site.Content{Size: file.Size, SHA256: file.SHA256}}}
	}
	return file, err
}

// describeFiles returns the manifest's entries. Only files that are not as before need cutting, which takes longer than checking.
func (p *publisher) describeFiles(ctx context.Context, sources []sourceFile, before map[string]*site.File) (files []site.File, _ error) {
	pieces := make([][]site.Piece, len(sources))
	for i, source := range sources {
		if old := before[source.path]; old != nil && old.Size == source.size {
			pieces[i] = old.PiecesAt(source.onDisk)
		}
	}
	found, err := site.Scan(ctx, pieces, p.Progress)
	if err != nil {
		return nil, err
	}
	var changed []int
	var total int64
	for i, source := range sources {
		var file site.File
		if old := before[source.path]; old != nil && old.Matches(source.size, found[i]) {
			file = *old
			file.Executable, file.Pieces = source.executable, slices.Clone(old.Pieces)
		} else {
			changed, total = append(changed, i), total+source.size
		}
		files = append(files, file)
	}
	meter := progress.Start(p.Progress, "reading", total)
	return files, parallel.ForEach(ctx, len(changed), func(i int) (err error) {
		files[changed[i]], err = sources[changed[i]].cut(ctx, meter)
		return err
	})
}

func (s sourceFile) encode(piece site.Piece, content site.Content) (encoded, error) {
	data, err := piece.Read()
	if err != nil {
		return encoded{}, err
	} else if site.ContentOf(data) != content {
		return encoded{}, s.changed()
	}
	file, err := os.Open(s.onDisk)
	if err != nil {
		return encoded{}, err
	}
	if layout, ok := audio.Find(file, s.size); ok {
		return encodeAudio(data, layout, piece.Offset), file.Close()
	}
	return encodeGeneral(data, minGain), file.Close()
}
