package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"strings"
	"testing/fstest"
)

const npmScope = "wtk-project"

// npmPlatform returns Node's names for a target.
func npmPlatform(t target) (system, cpu string) {
	return strings.Replace(t.os, "windows", "win32", 1), strings.Replace(t.arch, "amd64", "x64", 1)
}

// npmName returns the name, without the scope, of the package that holds a product's binary.
func npmName(p product) string {
	system, cpu := npmPlatform(p.target)
	return p.program + "-" + system + "-" + cpu
}

// writeNpmBinary writes the package of one platform.
func (r release) writeNpmBinary(p product) (string, error) {
	tree := fstest.MapFS{}
	for _, f := range p.files {
		name := f.archived
		if f.mode&0o111 != 0 {
			name = "bin/" + name
		} else if path.Dir(name) != "." {
			continue // npm has no place for the man page and completions
		}
		data, err := os.ReadFile(f.source)
		if err != nil {
			return "", err
		}
		tree[name] = &fstest.MapFile{Data: data, Mode: f.mode}
	}
	system, cpu := npmPlatform(p.target)
	return r.writeNpm(npmName(p), p.version, tree, object{
		"description": fmt.Sprintf("The binary of @%s/%s for %s on %s", npmScope, p.program, system, cpu),
		"license":     p.licence, "os": []string{system}, "cpu": []string{cpu}, "preferUnplugged": true,
	})
}

// writeNpmLauncher writes the package that users install, which depends on those of an edition's products.
func (r release) writeNpmLauncher(products []product) (string, error) {
	program, version := products[0].program, products[0].version
	values := map[string]any{
		"Program": program, "Package": "@" + npmScope + "/" + program, "Description": description, "Homepage": homepage,
	}
	tree := fstest.MapFS{}
	for name, source := range map[string]string{
		"bin/" + program: "launcher.js", "native.js": "native.js", "install.js": "install.js", "README.md": "README.md",
	} {
		data, err := render("npm/"+source, values)
		if err != nil {
			return "", err
		}
		tree[name] = &fstest.MapFile{Data: data, Mode: 0o644}
	}
	tree["bin/"+program].Mode = 0o755
	binaries := object{}
	for _, p := range products {
		binaries["@"+npmScope+"/"+npmName(p)] = version
	}
	return r.writeNpm(program, version, tree, object{
		"description": description, "license": products[0].licence, "engines": object{"node": ">=18"},
		"bin": object{program: "bin/" + program}, "scripts": object{"postinstall": "node install.js"},
		"optionalDependencies": binaries,
	})
}

// writeNpm packs files as `npm pack` would, with a package.json that has these fields.
func (r release) writeNpm(name, version string, files fstest.MapFS, fields object) (string, error) {
	fields["name"], fields["version"] = "@"+npmScope+"/"+name, version
	fields["homepage"], fields["repository"] = homepage, object{"type": "git", "url": "git+" + homepage + ".git"}
	manifest, err := json.MarshalIndent(fields, "", "  ")
	if err != nil {
		return "", err
	}
	files["package.json"] = &fstest.MapFile{Data: append(manifest, '\n'), Mode: 0o644}
	var archive bytes.Buffer
	if err := packTar(&archive, r.inFolder("package", files)); err != nil {
		return "", err
	}
	return r.write(fmt.Sprintf("npm/%s-%s-%s.tgz", npmScope, name, version), archive.Bytes())
}
