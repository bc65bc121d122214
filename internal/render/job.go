package render

import (
	"errors"
	"fmt"
	"slices"

	"cachetool/internal/asset"
	"cachetool/internal/asset/shape"
	"cachetool/internal/base/fault"
)

// Work is counted rather than timed, so that a picture stops at the same place everywhere. A unit is about one pixel drawn.
const (
	maxWork  = 100_000_000
	faceWork = 40
	loadWork = 4000
)

const maxOmitted = 20

var errTooMuch = errors.New("the rest, as the picture takes too much work")

// A job is the making of one picture.
type job struct {
	*Renderer
	subject Key
	work    int64
	loaded  map[Key]loaded
	omitted []string
	// textures has nil for one that cannot be read.
	textures map[int64]*Texture
}

func (r *Renderer) newJob(subject Key) *job {
	return &job{Renderer: r, subject: subject, loaded: map[Key]loaded{}, textures: map[int64]*Texture{}}
}

func (j *job) scene() (*scene, error) {
	if prepare := scenes[j.subject.Kind]; prepare != nil {
		s, err := prepare(j, j.subject)
		return s, j.failure(err)
	}
	return nil, fmt.Errorf("%v %w", j.subject, ErrNoPicture)
}

// failure returns the error that ends a job. It is [ErrMissing] only if the subject itself is missing.
func (j *job) failure(err error) error {
	if errors.Is(err, errTooMuch) {
		return fmt.Errorf("%v takes too much work to draw", j.subject)
	} else if errors.Is(err, ErrMissing) && j.loaded[j.subject].value != nil {
		return fmt.Errorf("%v cannot be drawn: %v", j.subject, err)
	}
	return err
}

func (j *job) finish(p *Picture) *Picture {
	p.Omitted = j.omissions()
	return p
}

// spend reports whether there is room for so much more work. Once there is not, there never is again.
func (j *job) spend(work int64) bool {
	j.work += work
	return j.work <= maxWork
}

// omit records why something is left out, and reports whether err is such a reason.
func (j *job) omit(err error) bool {
	if err == nil || errors.Is(err, errTooMuch) || len(j.omitted) > maxOmitted {
		return err != nil
	}
	text := err.Error()
	if f, ok := errors.AsType[*fault.Fault](err); ok {
		text = f.Summary()
	}
	if !slices.Contains(j.omitted, text) {
		j.omitted = append(j.omitted, text)
	}
	return true
}

func (j *job) omissions() []string {
	if len(j.omitted) > maxOmitted {
		j.omitted[maxOmitted] = "and more"
	}
	if j.work > maxWork {
		return append(j.omitted, errTooMuch.Error())
	}
	return j.omitted
}

// loaded is an asset, which is shared and must not be changed, or why it cannot be had.
type loaded struct {
	value asset.Value
	err   error
	size  int64
}

// load returns an asset whose value is a T.
func load[T any](j *job, kind string, id int64) (value T, err error) {
	key := Key{kind, uint32(id)}
	l, found := j.loaded[key]
	if !found {
		if !j.spend(loadWork) {
			return value, errTooMuch
		}
		l = j.cache.get(key, j.source)
		j.loaded[key] = l
		j.spend(l.size)
	}
	value, ok := l.value.(T)
	if l.err == nil && !ok {
		return value, fmt.Errorf("%v cannot be drawn, as its table is of another kind than usual", key)
	}
	return value, l.err
}

// config returns the root of an asset that a table describes.
func (j *job) config(kind string, id int64) (*shape.Node, error) {
	d, err := load[*shape.Document](j, kind, id)
	if err != nil {
		return nil, err
	} else if !j.spend(16 * int64(len(d.Root.Items()))) {
		// Each look at a key goes through all of them, and a config can repeat one without end.
		return nil, errTooMuch
	}
	return &d.Root, nil
}

// once returns what get gives for an id, which it asks at most once. The id is -1 for none.
func once[T any](j *job, known map[int64]T, id int64, get func(int64) (T, error)) T {
	value, found := known[id]
	if !found && id >= 0 {
		var err error
		value, err = get(id)
		j.omit(err)
		known[id] = value
	}
	return value
}

// first returns the first of these members that n has.
func first(n *shape.Node, keys ...string) *shape.Node {
	for _, key := range keys {
		if member := n.Get(key); member != nil {
			return member
		}
	}
	return nil
}

func isSet(n *shape.Node, key string) bool { return n.Get(key).Int(0) != 0 }
