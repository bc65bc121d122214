package publish

import (
	"context"
	"crypto/sha256"
	"os"

	"cachetool/internal/fault"
	"cachetool/internal/parallel"
	"cachetool/internal/progress"
	"cachetool/internal/site"
	"cachetool/internal/site/audio"
)

// publishFiles describes ordinary files, and writes objects for the pieces that are new.
func (p *publisher) publishFiles(ctx context.Context, sources []sourceFile) ([]site.File, error) {
	files, err := describeFiles(ctx, sources, p.previous.Files)
	if err != nil {
		return nil, err
	}
	type job struct{ file, piece int }
	var jobs []job
	var total int64
	for f, file := range files {
		for i, piece := range file.Pieces {
			var known bool
			if file.Pieces[i], known = p.objects.find(piece.Content); !known {
				jobs, total = append(jobs, job{f, i}), total+piece.Size
			}
		}
	}
	meter := progress.Start(p.Progress, "compressing", total)
	return files, parallel.ForEach(ctx, len(jobs), func(j int) (err error) {
		source, index := sources[jobs[j].file], jobs[j].piece
		defer meter.Add(source.pieces[index].Size)
		files[jobs[j].file].Pieces[index], err = p.objects.put(source.pieces[index], func() (encoded, error) { return source.encode(index) })
		return err
	})
}

// describeFiles returns the manifest's entries, with pieces that have no objects yet.
func describeFiles(ctx context.Context, sources []sourceFile, previous []site.File) (files []site.File, _ error) {
	before := make(map[string]*site.File, len(previous))
	for i := range previous {
		before[previous[i].Path] = &previous[i]
	}
	files = append(files, make([]site.File, len(sources))...)
	return files, parallel.ForEach(ctx, len(sources), func(i int) (err error) {
		source, file := sources[i], &files[i]
		*file = site.File{Path: source.path, Size: source.disk.Size, Executable: source.executable}
		for _, piece := range source.pieces {
			file.Pieces = append(file.Pieces, site.Blob{Content: piece})
		}
		switch old := before[source.path]; {
		case len(source.pieces) == 1:
			file.SHA256 = source.pieces[0].SHA256
		case old != nil && old.Holds(source.pieces):
			file.SHA256 = old.SHA256
		default:
			file.SHA256, err = source.digest()
		}
		return err
	})
}

func (s sourceFile) digest() (site.Digest, error) {
	hash := sha256.New()
	for index := range s.pieces {
		data, err := s.read(index)
		if err != nil {
			return site.Digest{}, err
		}
		hash.Write(data)
	}
	return site.Digest(hash.Sum(nil)), nil
}

func (s sourceFile) read(index int) ([]byte, error) {
	data, err := site.Piece{File: s.disk, Index: index}.Read()
	if err == nil && site.Describe(data) != s.pieces[index] {
		return nil, fault.At(s.disk.Path, 0, "changed while it was being published").Hint("publish again once nothing writes to it")
	}
	return data, err
}

func (s sourceFile) encode(index int) (encoded, error) {
	data, err := s.read(index)
	if err != nil {
		return encoded{}, err
	}
	file, err := os.Open(s.disk.Path)
	if err != nil {
		return encoded{}, err
	}
	if layout, ok := audio.Find(file, s.disk.Size); ok {
		return encodeAudio(data, layout, site.Piece{Index: index}.Offset()), file.Close()
	}
	return encodeGeneral(data, leastGain), file.Close()
}
