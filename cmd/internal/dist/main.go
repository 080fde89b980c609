// Command dist builds the release files of both editions: archives, deb and rpm
// packages, their checksums, and an index of the plugins. `make dist` runs it once
// the bundles are built.
package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const checksumFile = "SHA256SUMS"

// A release is what all the files of one run share.
type release struct {
	out, scratch, nfpm string
	indexKey           string    // the file of the key that signs the plugin index, or ""
	date               time.Time // of every file in them, so that two runs give the same bytes
}

func main() {
	log.SetFlags(0)
	var r release
	flag.StringVar(&r.out, "out", "dist", "write into this `folder`")
	flag.StringVar(&r.nfpm, "nfpm", "nfpm", "the `program` that makes packages")
	flag.StringVar(&r.indexKey, "index-key", "", "sign the plugin index with the minisign secret key in this `file`")
	flag.Parse()
	if err := r.build(flag.Args()); err != nil {
		log.Fatal("dist: ", err)
	}
}

func (r release) build(names []string) (err error) {
	targets, err := parseTargets(names)
	if err != nil {
		return err
	}
	if r.date, err = releaseDate(); err != nil {
		return err
	}
	if r.scratch, err = os.MkdirTemp("", "wtk-dist"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(r.scratch) }()
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}
	var made []string
	for _, t := range targets {
		for _, e := range editions {
			files, err := r.buildOne(e, t)
			if err != nil {
				return fmt.Errorf("%s for %s/%s: %w", e.program, t.os, t.arch, err)
			}
			fmt.Println(strings.Join(files, "\n"))
			made = append(made, files...)
		}
	}
	index, err := r.writeIndex()
	if err != nil {
		return fmt.Errorf("the plugin index: %w", err)
	}
	fmt.Println(index)
	return r.writeChecksums(made)
}

// buildOne gives the paths of the files that it made.
func (r release) buildOne(e edition, t target) ([]string, error) {
	p, err := assemble(e, t, r.scratch)
	if err != nil {
		return nil, err
	}
	archive, err := r.writeArchive(p)
	if err != nil || t.os != "linux" {
		return []string{archive}, err
	}
	packages, err := r.writePackages(p)
	return append(packages, archive), err
}

func (r release) writeChecksums(paths []string) error {
	slices.Sort(paths)
	var list []byte
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		list = fmt.Appendf(list, "%x  %s\n", sha256.Sum256(data), filepath.Base(path))
	}
	return os.WriteFile(filepath.Join(r.out, checksumFile), list, 0o644)
}

func releaseDate() (time.Time, error) {
	committed, _ := output(nil, "git", "log", "-1", "--format=%ct")
	seconds, err := strconv.ParseInt(cmp.Or(os.Getenv("SOURCE_DATE_EPOCH"), committed), 10, 64)
	if err != nil {
		return time.Time{}, errors.New("the release has no date; run in a git checkout, or set SOURCE_DATE_EPOCH to a number of seconds")
	}
	return time.Unix(seconds, 0).UTC(), nil
}

// output runs a program with more variables, and gives what it prints.
func output(env []string, program string, args ...string) (string, error) {
	var diagnostics bytes.Buffer
	command := exec.Command(program, args...)
	command.Env, command.Stderr = append(os.Environ(), env...), &diagnostics
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", command, err, printed, &diagnostics)
	}
	return strings.TrimSpace(string(printed)), nil
}
