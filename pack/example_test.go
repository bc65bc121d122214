package pack_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"cachetool/pack"
)

func ExampleRun() {
	out, err := os.MkdirTemp("", "cache")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(out) }()

	result, err := pack.Run(context.Background(), "../examples/cachesrc", out, pack.Options{BuildCache: "off"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Files, "files")
	// Output: 62 files
}
