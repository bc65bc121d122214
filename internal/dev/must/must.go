// Package must is for tests and development tools, where an error that should not happen may end the run.
package must

// Get returns value, and panics if err is not nil.
func Get[T any](value T, err error) T {
	Do(err)
	return value
}

// Do panics if err is not nil.
func Do(err error) {
	if err != nil {
		panic(err)
	}
}
