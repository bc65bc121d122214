package unpack_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"cachetool/unpack"
)

func ExampleRun() {
	tree, err := os.MkdirTemp("", "cachesrc")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(tree) }()

	result, err := unpack.Run(context.Background(), "../golden/cache", tree, unpack.Options{
		Keys:       []string{"../golden/keys.json"},
		Decode:     true,
		BuildCache: "off",
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Files, "files,", result.Locked, "locked")
	// Output: 46 files, 0 locked
}
