package agent

import "encoding/json"

// An object is a JSON object whose values stay as they came, so that fields wtk
// does not know are echoed exactly. A value of the wrong type reads as its zero.
type object map[string]json.RawMessage

func field[T any](o object, key string) T {
	var value T
	_ = json.Unmarshal(o[key], &value)
	return value
}

func (o object) text(key string) string { return field[string](o, key) }

func (o object) flag(key string) bool { return field[bool](o, key) }

func (o object) child(key string) object { return field[object](o, key) }

// with returns a copy in which key has a new value.
func (o object) with(key string, value any) map[string]any {
	changed := map[string]any{}
	for name, old := range o {
		changed[name] = old
	}
	changed[key] = value
	return changed
}
