package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// repair puts back the default of each setting whose value makes no sense.
func (c *Config) repair() error {
	defaults := Default()
	faults := []error{
		positive("recall.max_entries", &c.Recall.MaxEntries, defaults.Recall.MaxEntries),
		positive("recall.max_entry_bytes", &c.Recall.MaxEntryBytes, defaults.Recall.MaxEntryBytes),
		positive("recall.max_total_bytes", &c.Recall.MaxTotalBytes, defaults.Recall.MaxTotalBytes),
		positive("sandbox.timeout_ms", &c.Sandbox.TimeoutMS, defaults.Sandbox.TimeoutMS),
		c.Recall.repairMode(),
		c.Policy.check(),
		c.Recall.repairDirectory(),
	}
	if err := positive("recall.retention_days", &c.Recall.RetentionDays, defaults.Recall.RetentionDays); err != nil {
		faults = append(faults, err, c.stopRecall())
	}
	if err := positive("tracking.history_days", &c.Tracking.HistoryDays, defaults.Tracking.HistoryDays); err != nil {
		faults = append(faults, err, c.stopTracking())
	}
	for _, pattern := range c.Hooks.ExcludeCommands {
		if strings.HasPrefix(pattern, "^") {
			if _, err := regexp.Compile(pattern); err != nil {
				faults = append(faults,
					fmt.Errorf("hooks.exclude_commands: %q is taken as plain words until it is corrected: %w", pattern, err))
			}
		}
	}
	return errors.Join(faults...)
}

func positive[T int | int64](key string, value *T, fallback T) error {
	if *value > 0 {
		return nil
	}
	err := fmt.Errorf("%s is %d; set it to 1 or more", key, *value)
	*value = fallback
	return err
}

func (r *Recall) repairMode() error {
	given := r.Mode
	if r.Mode = strings.ToLower(given); slices.Contains([]string{"always", "failures", "never"}, r.Mode) {
		return nil
	}
	r.Mode = "never" // whoever set it wanted less stored than the default
	return fmt.Errorf(`the recall mode %q is unknown; use "always", "failures" or "never"`, given)
}

func (r *Recall) repairDirectory() error {
	given := r.Directory
	r.Directory = ExpandHome(given)
	if given == "" || filepath.IsAbs(r.Directory) {
		return nil
	}
	r.Directory = ""
	return fmt.Errorf("the recall directory %q is relative; give a full path", given)
}
