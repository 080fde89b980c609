package author

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/wtk-project/wtk/abi/cases"
)

const caseFile = "case.json"

// A Recording says what to keep of a run. Each field is optional.
type Recording struct {
	Name, Filter, ToolVersion string
	Keep                      []string
}

// Record runs argv and saves the run as a new case, still without its expected
// file. What can be refused beforehand is, so that the command does not run in vain.
func (ws *Workspace) Record(argv []string, r Recording) (cases.Case, error) {
	route := ws.Catalog.Route(argv)
	c := cases.Case{Schema: cases.Schema, Argv: route.Args, Keep: append([]string{}, r.Keep...)}
	var err error
	if c.Name, err = ws.caseName(r.Name, route.Tool); err != nil {
		return c, err
	}
	if err := ws.assignFilter(&c, r.Filter); err != nil && (r.Filter != "" || !route.Detect) {
		return c, err
	}
	if c.Output, c.Exit, err = Capture(argv); err != nil {
		return c, err
	}
	if err := ws.assignFilter(&c, r.Filter); err != nil {
		return c, err
	}
	if c.ToolVersion = r.ToolVersion; c.ToolVersion == "" {
		c.ToolVersion = toolVersion(argv[:len(argv)-len(route.Args)+1])
	}
	description, err := encodeCase(c)
	if err != nil {
		return c, err
	}
	return c, writeFiles(ws.caseDir(c), map[string][]byte{caseFile: description, "stdout": c.Output})
}

// assignFilter gives the case the named filter, or else the one that the manifest leads to.
func (ws *Workspace) assignFilter(c *cases.Case, filter string) error {
	matched, err := ws.MatchedFilters(c.Argv, c.Output)
	switch {
	case filter != "":
		c.Filter, c.Named = filter, !slices.Contains(matched, filter)
		return ws.checkFilterName(filter)
	case err != nil:
		return fmt.Errorf("%w; add a [[match]] for it, or name a filter with -f", err)
	}
	c.Filter = matched[0]
	return nil
}

// caseName checks the name that was asked for, or makes one that is free.
func (ws *Workspace) caseName(asked, tool string) (string, error) {
	taken := func(name string) bool {
		_, err := os.Lstat(ws.caseDir(cases.Case{Name: name}))
		return err == nil
	}
	switch {
	case asked != slug(asked):
		return "", fmt.Errorf("%q is not a name for a case; use lower-case letters, digits and inner hyphens", asked)
	case asked != "" && taken(asked):
		return "", fmt.Errorf("the case %s already exists; choose another name, or remove its folder", asked)
	}
	stem := cmp.Or(asked, slug(tool), "case")
	name := stem
	for n := 2; taken(name); n++ {
		name = stem + "-" + strconv.Itoa(n)
	}
	return name, nil
}

func slug(text string) string {
	separator := func(c rune) bool { return c > unicode.MaxASCII || !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), separator), "-")
}

// caseDir gives the folder of one of the plugin's cases.
func (ws *Workspace) caseDir(c cases.Case) string {
	return filepath.Join(ws.Plugin.Folder, cases.Dir, c.Name)
}

// writeExpected makes reply the content of the case's expected file.
func (ws *Workspace) writeExpected(c cases.Case, reply []byte) error {
	return writeFiles(ws.caseDir(c), map[string][]byte{"expected": reply})
}

func encodeCase(c cases.Case) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(c)
	return text.Bytes(), err
}
