// Command dist builds the release files of both editions: archives, deb and rpm packages, an install
// script and their checksums; npm packages, Homebrew formulae and a marketplace for Claude Code; and an
// index of the plugins. `make dist` runs it once the bundles are built.
package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// An object is one of JSON.
type object = map[string]any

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
	var products []product
	for _, e := range editions {
		built, err := r.buildEdition(e, targets)
		if err != nil {
			return err
		}
		products = append(products, built...)
	}
	return errors.Join(
		announce(r.writeInstallScript(products)), announce(r.writeClaudeMarketplace()), announce(r.writeIndex()),
		announce(r.writeChecksums()),
	)
}

// buildEdition writes the files of each target, and those that stand for all of them.
func (r release) buildEdition(e edition, targets []target) (products []product, err error) {
	for _, t := range targets {
		p, err := r.buildProduct(e, t)
		if err != nil {
			return nil, fmt.Errorf("%s for %s/%s: %w", e.program, t.os, t.arch, err)
		}
		products = append(products, p)
	}
	return products, errors.Join(announce(r.writeNpmLauncher(products)), announce(r.writeFormula(products)))
}

func (r release) buildProduct(e edition, t target) (product, error) {
	p, err := assemble(e, t, r.scratch)
	if err != nil {
		return p, err
	}
	p.archive, err = r.writeArchive(p)
	err = errors.Join(announce(p.archive, err), announce(r.writeNpmBinary(p)))
	if t.os == "linux" {
		err = errors.Join(err, r.writePackages(p))
	}
	return p, err
}

// announce prints the path of what was written, or returns why it was not.
func announce(path string, err error) error {
	if err == nil {
		fmt.Println(path)
	}
	return err
}

func releaseDate() (time.Time, error) {
	committed, _ := output(nil, "git", "log", "-1", "--format=%ct")
	seconds, err := strconv.ParseInt(cmp.Or(os.Getenv("SOURCE_DATE_EPOCH"), committed), 10, 64)
	if err != nil {
		return time.Time{}, errors.New("the release has no date; " +
			"run in a git checkout, or set SOURCE_DATE_EPOCH to a number of seconds")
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
