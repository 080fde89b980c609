package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// dependencyLicences gathers the licence files of Go and of every module that is
// linked into the program or its plugins, which ask to travel with a binary.
func dependencyLicences(e edition, t target) ([]byte, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	host, err := output(t.env(), "go", "list", "-deps", "-tags="+e.tags, "-f", format, "./cmd/wtk")
	if err != nil {
		return nil, err
	}
	plugins, err := output(target{"wasip1", "wasm"}.env(), "go", "list", "-deps", "-f", format, "./plugins/...")
	if err != nil {
		return nil, err
	}
	goroot, err := output(nil, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := strings.FieldsFunc(host+"\n"+plugins+"\nGo\t"+goroot, func(c rune) bool { return c == '\n' })
	slices.Sort(modules)
	var text []byte
	for _, module := range slices.Compact(modules) {
		name, dir, _ := strings.Cut(module, "\t")
		if text, err = appendLicences(text, name, dir); err != nil {
			return nil, err
		}
	}
	return text, nil
}

var licenceName = regexp.MustCompile(`(?i)^(.*-)?(licen[cs]e|copying|notice)(-[\w-]+)?(\.md|\.txt)?$`)

func appendLicences(text []byte, module, dir string) ([]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return entry.IsDir() || !licenceName.MatchString(entry.Name()) })
	if len(entries) == 0 {
		return nil, fmt.Errorf("%s has no licence file in %s, so it cannot be shipped", module, dir)
	}
	for _, entry := range entries {
		licence, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "==== %s: %s ====\n\n%s\n", module, entry.Name(), licence)
	}
	return text, nil
}
