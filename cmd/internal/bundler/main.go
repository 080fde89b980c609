// Command bundler builds the named bundles, "core" and "engine", by default into
// the folders that cmd/wtk embeds. Run it from the top of the repository.
package main

import (
	"flag"
	"fmt"
	"log"
	"path"
	"path/filepath"

	"github.com/wtk-project/wtk/internal/bundle"
)

func main() {
	log.SetFlags(0)
	out := flag.String("out", filepath.Join("cmd", "wtk", "bundle"), "put a folder for each bundle in this `folder`")
	work := flag.String("work", filepath.Join("bin", "modules"), "leave the compiled modules in this `folder`")
	progress := flag.Bool("progress", false, "print each plugin's name as it is compiled")
	flag.Parse()
	for _, name := range flag.Args() {
		sources, err := bundle.Sources(".", name)
		for i := 0; *progress && err == nil && i < len(sources); i++ {
			fmt.Print(" ", path.Base(sources[i]))
			err = bundle.Compile(".", sources[i:i+1], *work)
		}
		if err == nil {
			err = bundle.Build(".", sources, *work, filepath.Join(*out, name))
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
