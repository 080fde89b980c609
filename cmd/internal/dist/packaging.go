package main

import (
	"bytes"
	"embed"
	"os"
	"path/filepath"
	"text/template"
)

const (
	description = "Condenses shell output before a coding agent reads it"
	homepage    = "https://github.com/wtk-project/wtk"
)

//go:embed packaging
var packaging embed.FS

// downloadURL returns the address under which the release workflow publishes a version's files.
func downloadURL(version string) string { return homepage + "/releases/download/v" + version }

// render returns a file of the packaging folder, with values filled in.
func render(name string, values map[string]any) ([]byte, error) {
	parsed, err := template.ParseFS(packaging, "packaging/"+name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = parsed.Option("missingkey=error").Execute(&text, values)
	return text.Bytes(), err
}

// write puts a file into the release, and returns its path.
func (r release) write(name string, data []byte) (string, error) {
	path := filepath.Join(r.out, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, data, 0o644)
}
