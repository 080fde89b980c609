package store

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

const heading = "# Pinned by `wtk plugin install --project`. `wtk plugin sync` installs exactly these.\nschema = 1\n"

// SetPin gives the file with entry added or replaced. Comments and line ends stay.
func SetPin(data []byte, entry Pin) ([]byte, error) {
	if data == nil {
		data = []byte(heading)
	}
	wanted, err := ParseLock(data)
	if err != nil {
		return nil, err
	}
	text := split(data)
	at := FindPin(wanted, entry.Name)
	if at < 0 {
		at, wanted = len(wanted), append(wanted, entry)
		text.tables = append(text.tables, []string{"", "[[plugin]]"})
	}
	wanted[at] = entry
	if len(text.tables) == len(wanted)+1 {
		for _, field := range entry.fields() {
			text.tables[at+1] = setKey(text.tables[at+1], field[0], field[1])
		}
	}
	return text.join(wanted)
}

// DeletePin gives the file without the named entry.
func DeletePin(data []byte, name string) ([]byte, error) {
	entries, err := ParseLock(data)
	if err != nil {
		return nil, err
	}
	at := FindPin(entries, name)
	if at < 0 {
		return nil, fmt.Errorf("%s does not pin %q; see `wtk plugin list`", LockFile, name)
	}
	text := split(data)
	if len(text.tables) == len(entries)+1 {
		text.tables[at+1] = slices.DeleteFunc(text.tables[at+1], func(line string) bool { return !isComment(line) })
	}
	return text.join(slices.Delete(entries, at, at+1))
}

func (e Pin) fields() [][2]string {
	return [][2]string{{"name", e.Name}, {"version", e.Version}, {"source", e.Source}, {"commit", e.Commit}, {"sha256", e.SHA256}, {"manifest_sha256", e.ManifestSHA256}}
}

// A document is a file's lines: those before the first [[plugin]], then those of each.
type document struct {
	tables  [][]string
	newline string
}

func split(data []byte) document {
	d := document{tables: [][]string{nil}, newline: "\n"}
	if bytes.Contains(data, []byte("\r\n")) {
		d.newline = "\r\n"
	}
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(strings.TrimSpace(line), "[[") {
			d.tables = append(d.tables, nil)
		}
		last := &d.tables[len(d.tables)-1]
		*last = append(*last, strings.TrimRight(line, "\r\n"))
	}
	return d
}

// join gives the text, if it says what was wanted.
func (d document) join(wanted []Pin) ([]byte, error) {
	data := []byte(strings.Join(slices.Concat(d.tables...), d.newline) + d.newline)
	if got, err := ParseLock(data); err != nil || !slices.Equal(got, wanted) {
		return nil, fmt.Errorf("%s cannot be edited as it is laid out; give each [[plugin]] a table with one key a line", LockFile)
	}
	return data, nil
}

// setKey replaces the key's value, or adds it after the last key. An empty value removes it.
func setKey(lines []string, key, value string) []string {
	assignment := regexp.MustCompile(`^(\s*` + key + `\s*=\s*)(?:"(?:[^"\\]|\\.)*"|'[^']*')(.*)$`)
	encoded, _ := toml.Marshal(map[string]string{key: value}) // any string can be encoded
	line := strings.TrimSuffix(string(encoded), "\n")
	at := slices.IndexFunc(lines, assignment.MatchString)
	switch {
	case at < 0 && value == "":
		return lines
	case at < 0:
		end := len(lines)
		for strings.TrimSpace(lines[end-1]) == "" || isComment(lines[end-1]) {
			end--
		}
		return slices.Insert(lines, end, line)
	case value == "":
		return slices.Delete(lines, at, at+1)
	}
	parts := assignment.FindStringSubmatch(lines[at])
	lines[at] = parts[1] + strings.TrimPrefix(line, key+" = ") + parts[2]
	return lines
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }
