// Command helpfiles writes an edition's man page and shell completions, from the
// commands themselves, and prints wtk's version.
//
//	helpfiles EDITION PROGRAM FOLDER
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/wtk-project/wtk/host/internal/cli"
	"github.com/wtk-project/wtk/host/internal/plugin/edition"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: helpfiles EDITION PROGRAM FOLDER")
	}
	os.Clearenv() // the builder's own settings must not become the flags' defaults
	program := os.Args[2]
	root := cli.Commands(edition.New(os.Args[1], nil))
	root.Use = program
	base := filepath.Join(os.Args[3], program)
	if err := errors.Join(
		os.WriteFile(base+".1", []byte(manPage(root)), 0o644),
		root.GenBashCompletionFileV2(base+".bash", true),
		root.GenZshCompletionFile(base+".zsh"),
		root.GenFishCompletionFile(base+".fish", true),
		root.GenPowerShellCompletionFileWithDesc(base+".ps1"),
	); err != nil {
		log.Fatal(err)
	}
	fmt.Println(edition.Version)
}
