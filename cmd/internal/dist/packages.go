package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// zshFolder is Debian's. Systems that use rpm call it site-functions.
const zshFolder = "/usr/share/zsh/vendor-completions/"

// writePackages has nfpm make a deb and an rpm, named as each system names them.
func (r release) writePackages(p product) error {
	rpmArch := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[p.arch]
	paths := []string{
		filepath.Join(r.out, fmt.Sprintf("%s_%s-1_%s.deb", p.program, p.version, p.arch)),
		filepath.Join(r.out, fmt.Sprintf("%s-%s-1.%s.rpm", p.program, p.version, rpmArch)),
	}
	for _, path := range paths {
		recipe := filepath.Join(r.scratch, "nfpm.yaml")
		text, err := json.Marshal(r.recipe(p, filepath.Ext(path) == ".rpm")) // JSON is YAML
		if err == nil {
			err = os.WriteFile(recipe, text, 0o644)
		}
		if err == nil {
			_, err = output(nil, r.nfpm, "package", "--config", recipe, "--target", path)
		}
		if err := announce(path, err); err != nil {
			return err
		}
	}
	return nil
}

func (r release) recipe(p product, isRPM bool) any {
	contents := []object{{"dst": "/usr/share/doc/" + p.program, "type": "dir", "file_info": object{"mode": 0o755, "mtime": r.date}}}
	for _, f := range p.files {
		if isRPM {
			f.installed = strings.Replace(f.installed, zshFolder, "/usr/share/zsh/site-functions/", 1)
		}
		if f.installed != "" {
			contents = append(contents, object{"src": f.source, "dst": f.installed, "file_info": object{"mode": f.mode, "mtime": r.date}})
		}
	}
	return object{
		"name": p.program, "version": p.version, "release": "1", "arch": p.arch, "platform": p.os, "license": p.licence,
		"section": "devel", "priority": "optional", "maintainer": "The wtk authors", "mtime": r.date, "contents": contents,
		"description": description + " (" + p.name + " edition)",
		"rpm":         object{"buildhost": "localhost"},
	}
}
