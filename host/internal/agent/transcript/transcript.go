// Package transcript reads the shell calls in the session logs of coding
// agents, a line at a time. Each agent's format is beside the agent.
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
	// ID is the agent's own id of the call.
	ID string
}

// A File is one session's log.
type File struct {
	Agent    string
	Path     string
	Size     int64
	Modified time.Time

	format Format
}

// A Format is one agent's way to keep logs.
type Format struct {
	Agent   string
	Root    string // the folder that holds them, at any depth
	Pattern string // of a file's name
	// Clues are texts, one of which is in every line that matters. Others are only checked.
	Clues  []string
	Parser func(path string) Parser
}

// A Parser takes the lines of one file in order.
type Parser interface {
	// Line gives the calls that are complete. An error means that the line is damaged.
	Line(text []byte) ([]Call, error)
	// End gives the calls that were held back.
	End() []Call
}

// Find lists the logs that were written to since a time, the newest first.
func Find(formats []Format, since time.Time) (files []File) {
	for _, f := range formats {
		// The separator makes the walk follow a root that is a link.
		_ = filepath.WalkDir(f.Root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			if named, _ := filepath.Match(f.Pattern, entry.Name()); named {
				if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !info.ModTime().Before(since) {
					files = append(files, File{f.Agent, path, info.Size(), info.ModTime(), f})
				}
			}
			return nil
		})
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(a.Path, b.Path)) })
	return files
}
