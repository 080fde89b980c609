package engine

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wtk-project/wtk/host/internal/config"
)

const (
	// hintsHeading starts a file of hints and carries its format's version.
	hintsHeading = "wtk-hints 1"
	hintsKept    = 30 * 24 * time.Hour
)

// hintsPath names the file for an engine's word that it has no use for a tool's
// results unless the input holds certain words. That spares a source read the
// sandbox. The name changes with everything that the engine's word rests on.
func (e *Engine) hintsPath(result Result) string {
	parts := []string{e.Plugin.SHA256, string(result.Site), result.Agent.Name, result.Tool, strconv.FormatBool(result.MCP)}
	parts = append(parts, e.condenser.Catalog.FilterNames()...)
	for _, file := range e.Files {
		if file.Skipped == nil {
			parts = append(parts, file.Text)
		}
	}
	return config.JoinDir(config.CacheDir(), config.HintsFolder, config.PathKey(parts...))
}

// ruledOut reports whether an earlier plan has said that no rule can apply.
func (e *Engine) ruledOut(result Result) bool {
	data, _ := os.ReadFile(e.hintsPath(result))
	words, headed := strings.CutPrefix(string(data), hintsHeading+"\n")
	input := bytes.ToLower(result.Input)
	return headed && strings.HasSuffix(words, "\n") && // else it is half written
		!slices.ContainsFunc(strings.Fields(words), func(word string) bool { return bytes.Contains(input, []byte(word)) })
}

// keepHints saves the words if it can; without them the engine is asked again.
func (e *Engine) keepHints(result Result, words string) {
	path := e.hintsPath(result)
	content := hintsHeading + "\n" + strings.ToLower(words) + "\n"
	if old, _ := os.ReadFile(path); path == "" || string(old) == content || config.MakeDir(filepath.Dir(path)) != nil {
		return
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > hintsKept {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
	_ = os.WriteFile(path, []byte(content), 0o600)
}
