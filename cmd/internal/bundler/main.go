// Command bundler builds the named bundles, "core" and "engine", into the
// folders that cmd/wtk embeds. Run it from the top of the repository.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/wtk-project/wtk/internal/bundle"
)

func main() {
	log.SetFlags(0)
	for _, name := range os.Args[1:] {
		sources, err := bundle.Sources(".", name)
		if err == nil {
			err = bundle.Build(".", sources, filepath.Join("bin", "modules"), filepath.Join("cmd", "wtk", "bundle", name))
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
