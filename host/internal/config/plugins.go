package config

import (
	"fmt"

	"github.com/wtk-project/wtk/host/internal/plugin/edition"
)

// Policy configures which plugins may be installed and loaded.
type Policy struct {
	AllowedLicenses []string `toml:"allowed_licenses" comment:"SPDX identifiers, OSI for all that it approves, or *. Empty means the edition's default."`
}

// An Index is a place to find plugins by name.
type Index struct {
	URL string `toml:"url"`           // a web address or a folder
	Key string `toml:"key,omitempty"` // a minisign public key; the index must then be signed with it
}

// check repairs nothing: to fall back on the default would allow more than was meant.
func (p Policy) check() error {
	for _, entry := range p.AllowedLicenses {
		if err := edition.ValidatePolicyEntry(entry); err != nil {
			return fmt.Errorf("policy.allowed_licenses: %w", err)
		}
	}
	return nil
}
