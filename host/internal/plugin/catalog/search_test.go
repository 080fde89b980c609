package catalog

import (
	"strings"
	"testing"
)

func TestIndexedTextFindsWhatStringsIndexDoes(t *testing.T) {
	const text, other = "\n--- FAIL: ✓ a\x00\xff?@\x7f", "FAIL ✗ -\n@?"
	indexed := indexText(text)
	for _, source := range []string{text, other} {
		for start := range len(source) {
			for end := start; end <= len(source); end++ {
				if part := source[start:end]; indexed.index(part) != strings.Index(text, part) {
					t.Errorf("%q is at %d, not %d", part, strings.Index(text, part), indexed.index(part))
				}
			}
		}
	}
}
