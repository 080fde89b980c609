package author

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/pelletier/go-toml/v2/unstable"
)

// withDigest sets a manifest's sha256 and leaves every other byte as it is. If
// the key is absent, it is added above the licence.
func withDigest(manifest []byte, digest string) []byte {
	text := bytes.TrimPrefix(manifest, []byte("\ufeff"))
	offset := len(manifest) - len(text)
	value := []byte(strconv.Quote(digest))

	insertAt := -1
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression() && parser.Expression().Kind == unstable.KeyValue; {
		pair := parser.Expression()
		key := pair.Key()
		key.Next()
		switch old := pair.Value(); {
		case bytes.EqualFold(key.Node().Data, []byte("license")):
			insertAt = offset + bytes.LastIndexByte(text[:key.Node().Raw.Offset], '\n') + 1
		case bytes.EqualFold(key.Node().Data, []byte("sha256")):
			if old.Kind != unstable.String {
				return manifest
			}
			start := offset + int(old.Raw.Offset)
			return slices.Concat(manifest[:start], value, manifest[start+int(old.Raw.Length):])
		}
	}
	if insertAt < 0 {
		return manifest // it is not valid, and the reader of manifests says why
	}
	newline := "\n"
	if bytes.Contains(manifest, []byte("\r\n")) {
		newline = "\r\n"
	}
	return slices.Concat(manifest[:insertAt], []byte("sha256 = "), value, []byte(newline), manifest[insertAt:])
}
