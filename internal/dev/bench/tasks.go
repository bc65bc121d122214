package main

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"cachetool/internal/dev/bench/generate"
	"cachetool/internal/dev/must"
	"cachetool/pack"
	"cachetool/unpack"
)

// tasks are what this program starts itself for, so that each has a peak memory of its own.
var tasks = map[string]func(args []string){
	"streams": func(args []string) { writeStreams(args[0], args[1]) },
	"encode":  func(args []string) { encodeStreams(args[0], args[1]) },
	"generate": func(args []string) {
		const seed = 1
		shape := shapes[args[0]](must.Get(strconv.ParseFloat(args[1], 64)))
		must.Do(generate.Write(context.Background(), args[2], shape, seed))
	},
	"repeat": func(args []string) {
		must.Do(generate.Repeat(context.Background(), args[2], args[0], must.Get(strconv.Atoi(args[1]))))
	},
	"pack": func(args []string) {
		start := time.Now()
		must.Get(pack.Run(context.Background(), args[0], args[1], pack.Options{}))
		fmt.Println(time.Since(start))
	},
	"unpack": func(args []string) {
		start := time.Now()
		must.Get(unpack.Run(context.Background(), args[0], args[1], unpack.Options{}))
		fmt.Println(time.Since(start))
	},
}

var shapes = map[string]func(scale float64) generate.Shape{
	"generated": generate.OldSchool, "large": generate.LargeFiles, "digests": generate.Digests,
}
