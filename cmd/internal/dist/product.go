package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An edition's files are all named after its program, so both install side by side.
type edition struct {
	name, program, tags, licence string
	formulaClass                 string            // as Homebrew derives it from program
	ownLicences                  map[string]string // by their names in a release
}

var editions = []edition{{
	name: "full", program: "wtk", licence: "Apache-2.0 AND BUSL-1.1", formulaClass: "Wtk",
	ownLicences: map[string]string{"LICENSE": "LICENSE", "NOTICE": "NOTICE", "LICENSE-engine": "plugins/engine/LICENSE"},
}, {
	name: "oss", program: "wtk-oss", tags: "oss", licence: "Apache-2.0", formulaClass: "WtkOss",
	ownLicences: map[string]string{"LICENSE": "LICENSE", "NOTICE": "NOTICE"},
}}

type target struct{ os, arch string }

func parseTargets(names []string) ([]target, error) {
	var targets []target
	for _, name := range names {
		system, arch, _ := strings.Cut(name, "/")
		if !slices.Contains([]string{"linux", "darwin", "windows"}, system) || arch != "amd64" && arch != "arm64" {
			return nil, fmt.Errorf("%q is not a target; write linux, darwin or windows, then /amd64 or /arm64", name)
		}
		targets = append(targets, target{system, arch})
	}
	if len(targets) == 0 {
		return nil, errors.New("name a target, such as linux/amd64")
	}
	return targets, nil
}

func (t target) env() []string {
	return []string{"GOOS=" + t.os, "GOARCH=" + t.arch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0", "GOWORK=off"}
}

// A product is one edition for one target.
type product struct {
	edition
	target
	version string
	files   []file
	archive string // its path, once it is written
}

type file struct {
	source    string
	archived  string // its name in an archive
	installed string // where a package puts it; "" if nowhere
	mode      fs.FileMode
}

func buildProgram(e edition, t target, path string) error {
	_, err := output(t.env(), "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -checklinkname=0",
		"-tags=runtimesignals,"+e.tags, "-o", path, "./cmd/wtk")
	return err
}

// assemble builds a product's files in scratch.
func assemble(e edition, t target, scratch string) (p product, err error) {
	p = product{edition: e, target: t}
	base, binary := filepath.Join(scratch, e.program), e.program
	if t.os == "windows" {
		binary += ".exe"
	}
	if err := buildProgram(e, t, base); err != nil {
		return p, err
	}
	if p.version, err = output(nil, "go", "run", "./host/internal/cli/helpfiles", e.name, e.program, scratch); err != nil {
		return p, err
	}
	licences, err := dependencyLicences(e, t)
	if err != nil {
		return p, err
	}
	docs := "/usr/share/doc/" + e.program + "/"
	p.files = []file{
		{base, binary, "/usr/bin/" + e.program, 0o755},
		{base + ".1", "man/" + e.program + ".1", "/usr/share/man/man1/" + e.program + ".1", 0o644},
		{base + ".bash", "completions/" + e.program + ".bash", "/usr/share/bash-completion/completions/" + e.program, 0o644},
		{base + ".fish", "completions/" + e.program + ".fish", "/usr/share/fish/vendor_completions.d/" + e.program + ".fish", 0o644},
		{base + ".zsh", "completions/_" + e.program, zshFolder + "_" + e.program, 0o644},
		{base + ".ps1", "completions/" + e.program + ".ps1", "", 0o644},
		{base + ".licences", "LICENSE-dependencies", docs + "LICENSE-dependencies", 0o644},
	}
	for name, source := range e.ownLicences {
		p.files = append(p.files, file{source, name, docs + name, 0o644})
	}
	slices.SortFunc(p.files, func(a, b file) int { return strings.Compare(a.archived, b.archived) })
	return p, os.WriteFile(base+".licences", licences, 0o644)
}
