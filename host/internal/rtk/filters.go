package rtk

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/internal/rulesfile"
	"github.com/wtk-project/wtk/internal/tomledit"
	"github.com/wtk-project/wtk/internal/tomlfile"
)

// filters copies RTK's file, or appends the filters that wtk's own file lacks.
func (i *importer) filters(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	theirs, err := rulesfile.Parse(data)
	if err != nil {
		return err
	}
	target, ours := config.JoinDir(config.ConfigDir(), "filters.toml"), &rulesfile.File{}
	text, err := readOwn(target)
	fresh := len(bytes.TrimSpace(text)) == 0
	if err == nil && !fresh {
		ours, err = rulesfile.Parse(text)
	}
	if err != nil {
		return fmt.Errorf("wtk's own %s: %w", target, err)
	}

	added := i.choose(theirs, ours)
	if len(added) == 0 {
		return nil
	}
	if !fresh {
		if data, err = tomledit.Append(text, tables(data, added)); err == nil {
			_, err = rulesfile.Parse(data)
		}
		if err != nil {
			return fmt.Errorf("the filters cannot be appended to %s; copy them by hand: %w", target, err)
		}
	}
	if err := i.writeOwn(target, data); err != nil {
		return err
	}
	i.say(imported, "%s", strings.Join(added, ", "))
	return nil
}

// choose lists the filters to add, and tells of the others.
func (i *importer) choose(theirs, ours *rulesfile.File) (added []string) {
	if len(theirs.Filters) == 0 {
		i.say("not imported", "it holds no filters")
	}
	for _, name := range theirs.Names() {
		switch own, taken := ours.Filters[name]; {
		case !taken:
			added = append(added, name)
			if err := theirs.Check(name); err != nil {
				i.say("needs a fix", "%v", err)
			}
		case reflect.DeepEqual(own, theirs.Filters[name]):
			i.say(alreadyThere, "%s", name)
		default:
			i.say(keptYours, "%s, which differs from RTK's filter of that name", name)
		}
	}
	return added
}

// tables gives the named filters of a sound file and their tests, to be appended to another.
func tables(data []byte, names []string) string {
	var document map[string]any
	_ = tomlfile.Decode(data, &document)
	text := "\n# Imported from RTK.\n"
	for _, name := range names {
		for _, group := range []string{"filters", "tests"} {
			if members, _ := document[group].(map[string]any); members[name] != nil {
				table, _ := toml.Marshal(map[string]any{group: map[string]any{name: members[name]}})
				text += strings.TrimPrefix(string(table), "["+group+"]\n") + "\n" // a table may be opened only once
			}
		}
	}
	return text
}
