package bundle

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	sourceFile = "source.json"
	// modulePlaceholder stands in import paths for the module of whoever copies the source.
	modulePlaceholder = "@MODULE@"
)

// A Source is a bundled plugin's code as a Go module of its own, which imports abi and sdk.
type Source struct {
	Files    map[string]string // by slash-separated path
	Requires []string          // "MODULE VERSION" of each third-party module
}

// ReadSource returns the source in a bundled plugin's folder, as the module of that path.
func ReadSource(folder fs.FS, module string) (source Source, err error) {
	data, err := fs.ReadFile(folder, sourceFile)
	if err == nil {
		err = json.Unmarshal(data, &source)
	}
	for name, text := range source.Files {
		source.Files[name] = strings.ReplaceAll(text, `"`+modulePlaceholder+"/", `"`+module+"/")
	}
	return source, err
}

// A goPackage is what `go list` says of one.
type goPackage struct {
	ImportPath, Dir           string
	GoFiles, EmbedFiles, Deps []string
	Module                    *struct { // nil for the standard library
		Path, Version string
		Main          bool
	}
}

// listPackages returns the packages of the source folders and all that they import, by import path.
func listPackages(root string, sources []string) (map[string]goPackage, error) {
	if len(sources) == 0 {
		return nil, nil
	}
	list := goCommand(root, sources, "list", "-deps", "-json=ImportPath,Dir,GoFiles,EmbedFiles,Deps,Module")
	list.Stderr = os.Stderr
	output, err := list.Output()
	packages := map[string]goPackage{}
	for decoder := json.NewDecoder(bytes.NewReader(output)); err == nil && decoder.More(); {
		var p goPackage
		err = decoder.Decode(&p)
		packages[p.ImportPath] = p
	}
	if err != nil {
		return nil, fmt.Errorf("listing the plugins' packages: %w", err)
	}
	return packages, nil
}

// encodeSource returns the sourceFile of the plugin in folder, which is a path from root.
func encodeSource(root, folder string, packages map[string]goPackage) ([]byte, error) {
	var source Source
	copied := map[string]string{} // the file to read, by its name in the copy
	var imports []string          // each import path that changes, and its replacement
	for _, p := range packagesOf(folder, packages) {
		inside := strings.TrimPrefix(p.ImportPath, p.Module.Path+"/")
		top, _, _ := strings.Cut(inside, "/")
		switch {
		case !p.Module.Main:
			source.Requires = append(source.Requires, p.Module.Path+" "+p.Module.Version)
			copied["go.sum"] = filepath.Join(root, "go.sum")
		case top != "abi" && top != "sdk":
			home := copiedFolder(inside, folder)
			imports = append(imports, `"`+p.ImportPath+`"`, `"`+path.Join(modulePlaceholder, home)+`"`)
			for _, name := range slices.Concat(p.GoFiles, p.EmbedFiles) {
				copied[path.Join(home, name)] = filepath.Join(p.Dir, name)
			}
		}
	}
	for _, name := range []string{"LICENSE", "NOTICE"} {
		for _, file := range []string{filepath.Join(root, name), filepath.Join(root, folder, name)} { // its own wins
			if _, err := os.Stat(file); err == nil {
				copied[name] = file
			}
		}
	}
	source.Files, source.Requires = map[string]string{}, slices.Compact(slices.Sorted(slices.Values(source.Requires)))
	replacer := strings.NewReplacer(imports...)
	for name, file := range copied {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		source.Files[name] = replacer.Replace(string(text))
	}
	return json.Marshal(source)
}

// packagesOf returns the main package in folder and what it imports, without the standard library.
func packagesOf(folder string, packages map[string]goPackage) (all []goPackage) {
	for _, main := range packages {
		if main.Module == nil || main.ImportPath != path.Join(main.Module.Path, folder) {
			continue
		}
		for _, name := range append([]string{main.ImportPath}, main.Deps...) {
			if packages[name].Module != nil {
				all = append(all, packages[name])
			}
		}
	}
	return all
}

// copiedFolder returns where a package goes in the copy: the plugin's own keep
// their place, and those that it shares with others go under internal.
func copiedFolder(packageFolder, pluginFolder string) string {
	if below, own := strings.CutPrefix(packageFolder+"/", pluginFolder+"/"); own {
		return path.Clean(below)
	}
	return strings.TrimPrefix(packageFolder, "plugins/")
}
