package condense

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"os"

	"github.com/wtk-project/wtk/host/internal/config"
)

const (
	slots = 4096
	// maxHeading is how many lines, such as an exit status, a client may put before the text.
	maxHeading = 8
)

func unmarkedPath() string {
	return config.JoinDir(config.DataDir(), config.ProxyFolder, "condensed-v1")
}

func locate(text []byte) (hash []byte, offset int64) {
	sum := sha256.Sum256(bytes.TrimSpace(text))
	return sum[:], int64(binary.BigEndian.Uint16(sum[:])%slots) * sha256.Size
}

// TrackUnmarked makes the table, in the proxy's folder.
func TrackUnmarked() {
	if table, err := os.OpenFile(unmarkedPath(), os.O_WRONLY|os.O_CREATE, 0o600); err == nil {
		_ = table.Close()
	}
}

// noteUnmarked remembers a condensed text.
func noteUnmarked(text []byte) {
	if table, err := os.OpenFile(unmarkedPath(), os.O_WRONLY, 0); err == nil {
		_, _ = table.WriteAt(locate(text))
		_ = table.Close()
	}
}

// IsUnmarked reports whether text is one that was noted, perhaps under a heading.
func IsUnmarked(text []byte) bool {
	table, err := os.Open(unmarkedPath())
	if err != nil {
		return false
	}
	defer func() { _ = table.Close() }()
	stored := make([]byte, sha256.Size)
	for dropped := 0; dropped <= maxHeading && len(bytes.TrimSpace(text)) > 0; dropped++ {
		hash, offset := locate(text)
		if _, err := table.ReadAt(stored, offset); err == nil && bytes.Equal(stored, hash) {
			return true
		}
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	return false
}
