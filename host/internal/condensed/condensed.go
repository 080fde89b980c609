// Package condensed lets the LLM proxy recognise text that wtk condensed without a
// marker. It is a small table of hashes, in which a new one may replace an old.
// Nothing is noted until a proxy has made the table.
package condensed

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"os"

	"github.com/wtk-project/wtk/host/internal/paths"
)

const (
	slots = 4096
	// maxHeading is how many lines, such as an exit status, a client may put before the text.
	maxHeading = 8
)

func path() string { return paths.Join(paths.Data(), "proxy", "condensed-v1") }

func locate(text []byte) (hash []byte, offset int64) {
	sum := sha256.Sum256(bytes.TrimSpace(text))
	return sum[:], int64(binary.BigEndian.Uint16(sum[:])%slots) * sha256.Size
}

// Enable makes the table, in the proxy's folder.
func Enable() {
	if table, err := os.OpenFile(path(), os.O_WRONLY|os.O_CREATE, 0o600); err == nil {
		_ = table.Close()
	}
}

// Note remembers a condensed text.
func Note(text []byte) {
	if table, err := os.OpenFile(path(), os.O_WRONLY, 0); err == nil {
		_, _ = table.WriteAt(locate(text))
		_ = table.Close()
	}
}

// Has reports whether text is one that was noted, perhaps under a heading.
func Has(text []byte) bool {
	table, err := os.Open(path())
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
