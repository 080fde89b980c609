// Package transcript reads the shell calls in the session logs of coding
// agents, a line at a time.
package transcript

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A Call is a shell line that an agent ran.
type Call struct {
	Agent  string
	Time   time.Time
	Dir    string
	Line   string // as it ran, after any hook's rewrite
	Output string
	Exit   int
	// Cut says that Output is only the part that the agent passed on to its model.
	Cut bool
	// Replacer is the command of the hook that replaced the output after the run, or "".
	Replacer string

	id string
}

// A File is one session's log.
type File struct {
	Agent    string
	Path     string
	Size     int64
	Modified time.Time

	format format
}

// A format is one agent's way to keep logs.
type format struct {
	agent   string
	root    string
	pattern string // of a file's name
	// clues are texts, one of which is in every line that matters. Others are only checked.
	clues  []string
	parser func(path string) parser
}

// A parser takes the lines of one file in order.
type parser interface {
	// line gives the calls that are complete. An error means that the line is damaged.
	line(text []byte) ([]Call, error)
	end() []Call
}

func formats() []format {
	home, _ := os.UserHomeDir()
	return []format{claudeFormat(home), codexFormat(home), geminiFormat(home)}
}

// Roots lists the folders that Find searches.
func Roots() (roots []string) {
	for _, f := range formats() {
		roots = append(roots, f.root)
	}
	return roots
}

// Find lists the logs that were written to since a time, the newest first.
func Find(since time.Time) (files []File) {
	for _, f := range formats() {
		// The separator makes the walk follow a root that is a link.
		_ = filepath.WalkDir(f.root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			if named, _ := filepath.Match(f.pattern, entry.Name()); named {
				if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !info.ModTime().Before(since) {
					files = append(files, File{f.agent, path, info.Size(), info.ModTime(), f})
				}
			}
			return nil
		})
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(a.Path, b.Path)) })
	return files
}
