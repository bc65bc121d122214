package asset

import "sync"

// A Releaser is a [Value] whose memory can serve another: see [Release].
type Releaser interface{ Release() }

// Release says that a value, which may be nil, will not be used again. What its methods have returned stays valid.
// It is optional, and spares a job that reads every asset most of its garbage.
func Release(value Value) {
	if r, ok := value.(Releaser); ok {
		r.Release()
	}
}

// A Pool holds things that are no longer used. The zero value is ready.
type Pool[T any] struct{ pool sync.Pool }

// Get returns one as it was put, or else a zero one.
func (p *Pool[T]) Get() *T {
	if x, ok := p.pool.Get().(*T); ok {
		return x
	}
	return new(T)
}

// Put gives one up.
func (p *Pool[T]) Put(x *T) { p.pool.Put(x) }

var buffers Pool[[]byte]

// Append returns what write appends to an empty buffer, in one allocation of that size.
func Append(write func(out []byte) []byte) []byte {
	buffer := buffers.Get()
	defer buffers.Put(buffer)
	*buffer = write((*buffer)[:0])
	return append([]byte{}, *buffer...)
}
