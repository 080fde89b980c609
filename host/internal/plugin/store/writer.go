package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/pelletier/go-toml/v2"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/internal/atomicfile"
)

// workDir holds what is being put together or thrown away. Nothing reads it.
const workDir = ".work"

// A Writer changes the store. Only one exists at a time, across processes.
type Writer struct{ lock *flock.Flock }

// NewWriter waits for its turn, then finishes what a killed writer left. Close it.
func NewWriter() (*Writer, error) {
	if err := config.MakeDir(Dir()); err != nil {
		return nil, err
	}
	w := &Writer{flock.New(filepath.Join(Dir(), ".lock"))}
	if err := w.lock.Lock(); err != nil {
		return nil, err
	}
	if err := w.cleanUp(); err != nil {
		return nil, errors.Join(err, w.lock.Close())
	}
	return w, nil
}

// Close lets the next writer in.
func (w *Writer) Close() {
	_ = w.cleanUp() // the next writer tries again
	_ = w.lock.Close()
}

// cleanUp puts back a version whose replacement never arrived, and empties workDir.
func (w *Writer) cleanUp() error {
	replaced := filepath.Join(Dir(), replacedDir)
	versions, _ := fs.Glob(os.DirFS(replaced), "*/*")
	for _, version := range versions {
		if _, err := os.Lstat(filepath.Join(Dir(), version)); errors.Is(err, fs.ErrNotExist) {
			if err := move(filepath.Join(replaced, version), filepath.Join(Dir(), version)); err != nil {
				return err
			}
		}
	}
	return errors.Join(w.Remove(replaced), os.RemoveAll(filepath.Join(Dir(), workDir)))
}

// Stage makes an empty folder, out of every reader's sight.
func (w *Writer) Stage() (string, error) {
	work := filepath.Join(Dir(), workDir)
	if err := config.MakeDir(work); err != nil {
		return "", err
	}
	return os.MkdirTemp(work, "")
}

// Add makes a staged folder a version of a plugin, in place of any other build of it.
func (w *Writer) Add(staged, name, version string, receipt Receipt) error {
	if err := w.SetReceipt(staged, receipt); err != nil {
		return err
	}
	// No portable call swaps two folders, so InUse also looks where the old one waits.
	if _, err := os.Lstat(Folder(name, version)); err == nil {
		if err := move(Folder(name, version), filepath.Join(Dir(), replacedDir, name, version)); err != nil {
			return err
		}
	}
	return move(staged, Folder(name, version))
}

// Pin keeps a staged folder as the package with this manifest digest.
func (w *Writer) Pin(staged, digest string) error {
	if err := w.Remove(PinnedFolder(digest)); err != nil {
		return err
	}
	return move(staged, PinnedFolder(digest))
}

// Remove takes a folder of the store out of sight at once. It need not exist.
func (w *Writer) Remove(folder string) error {
	if _, err := os.Lstat(folder); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	trash, err := w.Stage()
	if err != nil {
		return err
	}
	return os.Rename(folder, filepath.Join(trash, "removed"))
}

// SetReceipt replaces the receipt in a version's folder.
func (w *Writer) SetReceipt(folder string, receipt Receipt) error {
	receipt.Schema = receiptSchema
	return write(filepath.Join(folder, receiptFile), receipt)
}

// SetState replaces a name's state.
func (w *Writer) SetState(name string, state State) error {
	state.Schema = stateSchema
	if err := config.MakeDir(filepath.Join(Dir(), name)); err != nil {
		return err
	}
	return write(filepath.Join(Dir(), name, stateFile), state)
}

func move(from, to string) error {
	if err := config.MakeDir(filepath.Dir(to)); err != nil {
		return err
	}
	return os.Rename(from, to)
}

func write(path string, value any) error {
	data, err := toml.Marshal(value)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o600)
}
