package config

// Tee is RTK's name for the recall settings. Each key overrides its equivalent.
type Tee struct {
	Enabled     *bool   `toml:"enabled"`
	Mode        *string `toml:"mode"`
	MaxFiles    *int    `toml:"max_files"`
	MaxFileSize *int    `toml:"max_file_size"`
	Directory   *string `toml:"directory"`
}

func (c *Config) applyTee() {
	tee := c.Tee
	if tee == nil {
		return
	}
	override(&c.Recall.Mode, tee.Mode)
	override(&c.Recall.MaxEntries, tee.MaxFiles)
	override(&c.Recall.MaxEntryBytes, tee.MaxFileSize)
	override(&c.Recall.Directory, tee.Directory)
	if tee.Enabled != nil && !*tee.Enabled {
		c.Recall.Mode = "never"
	}
	c.Tee = nil
}

func override[T any](setting, given *T) {
	if given != nil {
		*setting = *given
	}
}
