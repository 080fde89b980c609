package settings

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/wtk-project/wtk/internal/tomlfile"
)

// Decode reads an agent's JSON file, which may have comments. A missing or empty file is no error.
func Decode(path string, into any) error {
	text, err := Read(path)
	if err != nil || len(bytes.Trim(text, space)) == 0 {
		return err
	}
	if !json.Valid(text) {
		var d *document
		if d, err = parse(text); err == nil {
			d.root.Standardize()
			text = d.root.Pack()
		}
	}
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	return Target{Path: path}.fault(err)
}

// DecodeTOML is Decode for TOML. Keys that into lacks are the agent's business.
func DecodeTOML(path string, into any) error {
	text, err := Read(path)
	if err != nil || text == nil {
		return err
	}
	if err = tomlfile.Decode(text, into); errors.As(err, new(*tomlfile.UnknownKeys)) {
		return nil
	}
	return Target{Path: path}.fault(err)
}
