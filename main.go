// Command cachetool turns RuneScape JS5 caches into source code and back. Start with "cachetool help".
package main

import (
	"os"

	"cachetool/internal/cli"
)

func main() { os.Exit(cli.Main()) }
