package source

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/wtk-project/wtk/host/internal/config"
)

// NewFetcher returns a fetcher for the configured indexes, then the given one if it
// has a URL. A faulty config.toml is an error, since the faulty line may be a key or the policy.
func NewFetcher(settings config.Config, given config.Index, status func(task, detail string)) (Fetcher, error) {
	f := Fetcher{Indexes: slices.Clone(settings.Indexes), Status: status}
	if settings.Fault != nil {
		return f, fmt.Errorf("correct the configuration first: %w", settings.Fault)
	}
	for _, listed := range f.Indexes {
		if !IsURL(listed.URL) && !filepath.IsAbs(listed.URL) {
			return f, fmt.Errorf("the [[index]] %q in %s needs a url that is a web address or a full path",
				listed.URL, config.Path())
		}
	}
	switch configured := f.keyOf(given.URL); {
	case given.URL == "" && given.Key != "":
		return f, errors.New("--key needs --index; give both")
	case given.Key != "" && configured != "" && given.Key != configured:
		return f, fmt.Errorf("--key is not the key that %s has for this index; leave it out, or correct the file",
			config.Path())
	case given.URL != "":
		f.Indexes = append(f.Indexes, given)
	}
	return f, nil
}
