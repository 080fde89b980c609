package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/internal/atomicfile"
	"github.com/wtk-project/wtk/internal/tomlfile"
)

const (
	// withdrawnSuffix follows an archive's name in that of the file which holds why it
	// is withdrawn. The list is built from these, so building it again loses none.
	withdrawnSuffix = ".withdrawn"
	maxReasonSize   = 1000
)

// Withdraw marks a version in an index's folder as withdrawn for a reason, or as
// available again if reason is "", and builds the index anew.
func Withdraw(folder, name, version, reason string, options IndexOptions) (*Index, error) {
	x, err := scanIndex(folder, options)
	if err != nil {
		return nil, err
	}
	entry := x.Find(name, version)
	if entry == nil {
		return nil, fmt.Errorf("%s has no archive of %s %s; name one that its %s lists",
			folder, name, version, listFile)
	}
	file := x.Locate(entry.File) + withdrawnSuffix
	switch {
	case reason != "":
		if entry.Withdrawn, err = parseReason([]byte(reason)); err == nil {
			err = atomicfile.Write(file, []byte(entry.Withdrawn+"\n"), 0o644)
		}
	case entry.Withdrawn == "":
		err = fmt.Errorf("%s %s is not withdrawn", name, version)
	default:
		entry.Withdrawn, err = "", os.Remove(file)
	}
	if err != nil {
		return nil, err
	}
	return x, x.write(options)
}

// readReason returns why the archive at path is withdrawn, or "" if it is not.
func readReason(archive string) (string, error) {
	text, err := os.ReadFile(archive + withdrawnSuffix)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	reason, err := parseReason(text)
	if err != nil {
		return "", fmt.Errorf("its %s file: %w", withdrawnSuffix, err)
	}
	return reason, nil
}

// parseReason returns text as one line.
func parseReason(text []byte) (string, error) {
	reason := strings.Join(strings.Fields(string(tomlfile.Plain(text))), " ")
	switch {
	case reason == "":
		return "", errors.New("the reason is empty; say what is wrong with the version")
	case len(reason) > maxReasonSize:
		return "", fmt.Errorf("the reason is over the limit of %d bytes; shorten it", maxReasonSize)
	case !utf8.ValidString(reason) || strings.Contains(reason, "\x00"):
		return "", errors.New("the reason is not UTF-8 text; save it as UTF-8")
	}
	return reason, nil
}

// withdrawals is what an index said was withdrawn when it was last fetched.
type withdrawals struct {
	Schema  int               `json:"schema"`
	Reasons map[string]string `json:"reasons"` // by NAME@VERSION
}

func withdrawalsFile(place string) string {
	name := config.PathKey(NormalIndexPlace(place)) + ".json"
	return config.JoinDir(config.DataDir(), config.PluginsFolder, ".withdrawn", name)
}

// rememberWithdrawals keeps them for LastKnownWithdrawal. A failure loses only a warning, so it is ignored.
func (x *Index) rememberWithdrawals() {
	known, file := withdrawals{1, map[string]string{}}, withdrawalsFile(x.Place)
	for _, e := range x.Plugins {
		if e.Withdrawn != "" {
			known.Reasons[e.Name+"@"+e.Version] = e.Withdrawn
		}
	}
	if len(known.Reasons) == 0 {
		_ = os.Remove(file)
	} else if data, err := json.Marshal(known); err == nil && file != "" && config.MakeDir(filepath.Dir(file)) == nil {
		_ = atomicfile.Write(file, data, 0o600)
	}
}

// LastKnownWithdrawal returns why a version from this source is withdrawn, or "".
// It goes by the index as it was last fetched, and contacts nothing.
func (s Source) LastKnownWithdrawal(name, version string) string {
	if s.Kind != Indexed {
		return ""
	}
	var known withdrawals
	if data, err := os.ReadFile(withdrawalsFile(s.Place)); err != nil || json.Unmarshal(data, &known) != nil {
		return ""
	}
	return known.Reasons[name+"@"+version]
}
