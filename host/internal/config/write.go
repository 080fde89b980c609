package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/pelletier/go-toml/v2"
)

// TOML gives the settings as a config.toml.
func (c Config) TOML() []byte {
	text, _ := toml.Marshal(c) // every field's type can be encoded
	return text
}

// Create writes the defaults to Path, unless a file is there.
func Create() error {
	if err := MakeDir(ConfigDir()); err != nil {
		return err
	}
	file, err := os.OpenFile(Path(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists; edit it, or remove it first", Path())
	} else if err != nil {
		return err
	}
	_, err = file.Write(Default().TOML())
	return errors.Join(err, file.Close())
}
