package main

import (
	"fmt"
	"runtime"
)

// attempt returns the error that work panics with. It ends one job or group, and the rest is still measured.
func attempt(work func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case runtime.Error:
			panic(cause)
		case error:
			err = cause
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

func failf(format string, args ...any) { panic(fmt.Errorf(format, args...)) }
