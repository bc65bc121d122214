package publish

import (
	"context"
	"os"
	"slices"

	"cachetool/internal/base/parallel"
	"cachetool/internal/base/progress"
	"cachetool/internal/release/site"
	"cachetool/internal/release/site/audio"
)

// publishFiles describes ordinary files, and writes objects for the pieces that are new.
func (p *publisher) publishFiles(ctx context.Context, sources []sourceFile) ([]site.File, error) {
	files, err := p.describeFiles(ctx, sources, p.previous.Files)
	if err != nil {
		return nil, err
	}
	if err := p.refuseSecretContent(ctx, sources, files); err != nil {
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

// describeFiles returns the manifest's entries. Only files that are not as before need cutting, which takes longer than checking.
func (p *publisher) describeFiles(ctx context.Context, sources []sourceFile, previous []site.File) (files []site.File, _ error) {
	before := make(map[string]*site.File, len(previous))
	for i := range previous {
		before[previous[i].Path] = &previous[i]
	}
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
