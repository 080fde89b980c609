package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/wtk-project/wtk/host/internal/paths"
	"github.com/wtk-project/wtk/internal/tomlfile"
)

// A File is a pipeline file. The host does not look inside it.
type File struct {
	Path string
	Text string
	// Skipped says why the engine is not given the file; nil if it is.
	Skipped error
}

// readFiles lists the files in load order: a later one wins.
func readFiles(string) []File {
	return filesIn(paths.Config())
}

func filesIn(folder string) []File {
	if folder == "" {
		return nil
	}
	names := []string{filepath.Join(folder, "pipeline.toml")}
	entries, _ := os.ReadDir(filepath.Join(folder, "pipelines"))
	for _, entry := range entries {
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), ".toml") && !strings.HasPrefix(name, ".") {
			names = append(names, filepath.Join(folder, "pipelines", name))
		}
	}
	var files []File
	for _, name := range names {
		if file := ReadFile(name); !errors.Is(file.Skipped, fs.ErrNotExist) {
			files = append(files, file)
		}
	}
	return files
}

// ReadFile reads one pipeline file.
func ReadFile(path string) File {
	if info, err := os.Stat(path); err == nil && info.Size() > tomlfile.MaxSize {
		return File{Path: path, Skipped: fmt.Errorf("the file is over the limit of %d MiB; shorten it", tomlfile.MaxSize>>20)}
	}
	data, err := os.ReadFile(path)
	return File{Path: path, Text: string(data), Skipped: err}
}
