package config

import (
	"errors"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/wtk-project/wtk/internal/lazy"
)

// A user who mistypes a setting about what is stored most likely wanted less
// stored than the default. So nothing of that kind is stored until it is corrected.

func (c *Config) stopTracking() error {
	c.Tracking.Enabled = false
	return errors.New("no history is recorded until that is corrected")
}

func (c *Config) stopRecall() error {
	c.Recall.Mode = "never"
	return errors.New("no output is kept, and so none is cut, until that is corrected")
}

// stopStoring is for a file that cannot be read at all.
func (c *Config) stopStoring() error { return errors.Join(c.stopTracking(), c.stopRecall()) }

// failClosed turns off each store that one of the rejected lines, counted from 1, may be about.
func (c *Config) failClosed(lines []string, rejected []int) error {
	var tracking, recall error
	for _, number := range rejected {
		switch table, key := settingAt(lines, number); {
		case resembles(table, "tracking"):
			tracking = c.stopTracking()
		case strings.HasPrefix(key, "max"), key == "directory": // these say how much and where, not whether
		case resembles(table, "recall"), table == "tee", table == "retriever":
			recall = c.stopRecall()
		}
	}
	return errors.Join(tracking, recall)
}

var wordPattern = lazy.Regexp(`[a-z_]+`)

// settingAt guesses the table and key of a line that need not be valid TOML.
func settingAt(lines []string, number int) (table, key string) {
	name, _, _ := strings.Cut(lines[number-1], "=")
	if !isHeading(name) {
		for _, line := range slices.Backward(lines[:number-1]) {
			if isHeading(line) {
				heading, _, _ := strings.Cut(line, "#")
				name = heading + " " + name
				break
			}
		}
	}
	name, _, _ = strings.Cut(name, "#")
	words := append(wordPattern().FindAllString(strings.ToLower(name), 3), "", "", "")
	switch {
	case slices.Contains(words[:2], "tracking"): // also a heading without brackets, or a dotted key under another table
		return "tracking", ""
	case words[1] == "recall":
		return "recall", words[2]
	case words[0] == "enabled": // the heading was left out
		return "tracking", words[0]
	case words[0] == "mode":
		return "recall", words[0]
	}
	return words[0], words[1]
}

func isHeading(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " \t\ufeff"), "[") }

func resembles(typed, name string) bool {
	const maxTypos = 2
	return levenshtein.ComputeDistance(typed, name) <= maxTypos
}
