package rtk

import (
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/internal/tomledit"
	"github.com/wtk-project/wtk/internal/tomlfile"
)

const excludeKey = "hooks.exclude_commands"

// An equivalent is wtk's form of one of RTK's settings.
type equivalent struct {
	key string
	// usual is RTK's default. It was not the user's choice, so wtk's default stands.
	usual any
	// values translates, if the values differ. One that it lacks is carried as it is.
	values map[any]any
}

func equivalents() map[string]equivalent {
	return map[string]equivalent{
		"tracking.enabled":          {"tracking.enabled", true, nil},
		"tracking.history_days":     {"tracking.history_days", int64(90), nil},
		excludeKey:                  {excludeKey, []any{}, nil},
		"retriever.mode":            {"recall.mode", "sqlite", map[any]any{"tee": "always", "disabled": "never"}},
		"retriever.max_entries":     {"recall.max_entries", int64(200), nil},
		"retriever.max_entry_bytes": {"recall.max_entry_bytes", int64(10 << 20), nil},
		"retriever.retention_days":  {"recall.retention_days", int64(30), nil},
		"tee.enabled":               {"recall.mode", true, map[any]any{false: "never"}},
		"tee.mode":                  {"recall.mode", "failures", nil},
		"tee.max_files":             {"recall.max_entries", int64(20), nil},
		"tee.max_file_size":         {"recall.max_entry_bytes", int64(1 << 20), nil},
	}
}

func (i *importer) settings(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	theirs, err := flatten(data)
	if err != nil {
		return err
	}
	i.locateDatabase(theirs)
	before, err := readOwn(config.Path())
	if err == nil {
		_, err = flatten(before)
	}
	if err != nil {
		return fmt.Errorf("wtk's own %s: %w", config.Path(), err)
	}

	text, known := string(before), equivalents()
	var usual, unknown []string
	for _, key := range slices.Sorted(maps.Keys(theirs)) {
		switch to, ok := known[key]; {
		case !ok:
			unknown = append(unknown, key)
		case reflect.DeepEqual(theirs[key], to.usual):
			usual = append(usual, key)
		default:
			text = i.carry(text, key, theirs[key], to)
		}
	}
	if len(usual) > 0 {
		i.say("RTK's default", "%s", strings.Join(usual, ", "))
	}
	if len(unknown) > 0 {
		i.say(noEquivalent, "%s", strings.Join(unknown, ", "))
	}
	if text == string(before) {
		return nil
	}
	i.tracking = config.Parse([]byte(text)).Tracking
	return i.writeOwn(config.Path(), []byte(text))
}

func (i *importer) locateDatabase(theirs map[string]any) {
	const key = "tracking.database_path"
	path, _ := theirs[key].(string)
	i.database = config.ExpandHome(path)
	delete(theirs, key)
}

// carry gives wtk's config.toml with one of RTK's settings in it, if it belongs there.
func (i *importer) carry(text, key string, value any, to equivalent) string {
	given := key + " = " + tomledit.Literal(value)
	for from, translated := range to.values {
		if reflect.DeepEqual(from, value) {
			value = translated
		}
	}
	if list, isList := value.([]any); isList {
		// One entry that wtk cannot take should not cost the others.
		value = slices.DeleteFunc(slices.Clone(list), func(entry any) bool { return !i.fits(key, to.key, []any{entry}) })
	}
	if !i.fits(key, to.key, value) {
		return text
	}
	line := to.key + " = " + tomledit.Literal(value)
	ours, _ := flatten([]byte(text))
	current, set := ours[to.key]
	table, name, _ := strings.Cut(to.key, ".")
	edited, err := tomledit.Set([]byte(text), tomledit.Table{Name: table}, name, value)
	if list, isList := value.([]any); isList && set {
		have, _ := current.([]any)
		list = slices.DeleteFunc(slices.Clone(list), func(entry any) bool { return slices.Contains(have, entry) })
		if set, value = len(list) == 0, current; !set {
			line = to.key + " gains " + tomledit.Literal(list)
			edited, err = tomledit.Prepend([]byte(text), tomledit.Table{Name: table}, name, list)
		}
	}
	switch {
	case set && reflect.DeepEqual(current, value):
		i.say(alreadyThere, "%s", line)
	case set:
		i.say(keptYours, "%s = %s, where RTK has %s", to.key, tomledit.Literal(current), given)
	case err != nil:
		i.say("not imported", "%s: the layout of %s leaves no safe place for it; add it by hand", line, config.Path())
	default:
		i.say(imported, "%s", line)
		return string(edited)
	}
	return text
}

// fits reports whether wtk takes a value, and says so if it does not.
func (i *importer) fits(theirKey, ourKey string, value any) bool {
	fault := config.Parse([]byte(ourKey + " = " + tomledit.Literal(value))).Fault
	if fault != nil {
		i.say(noEquivalent, "%s = %s (%v)", theirKey, tomledit.Literal(value), fault)
	}
	return fault == nil
}

// flatten returns a document's values by dotted key.
func flatten(data []byte) (map[string]any, error) {
	var document map[string]any
	if err := tomlfile.Decode(data, &document); err != nil {
		return nil, err
	}
	flat := map[string]any{}
	var walk func(prefix string, table map[string]any)
	walk = func(prefix string, table map[string]any) {
		for key, value := range table {
			if inner, ok := value.(map[string]any); ok {
				walk(prefix+key+".", inner)
			} else {
				flat[prefix+key] = value
			}
		}
	}
	walk("", document)
	return flat, nil
}
