package catalog

import "strings"

// An indexedText knows which pairs of bytes occur in it, which rules out most signatures without a search.
type indexedText struct {
	text  string
	pairs [256][4]uint64 // by the first byte, a bit for each second one
}

func indexText(text string) *indexedText {
	t := &indexedText{text: text}
	for i := 1; i < len(text); i++ {
		t.pairs[text[i-1]][text[i]/64] |= 1 << (text[i] % 64)
	}
	return t
}

// index returns what strings.Index would.
func (t *indexedText) index(part string) int {
	for i := 1; i < len(part); i++ {
		if t.pairs[part[i-1]][part[i]/64]&(1<<(part[i]%64)) == 0 {
			return -1
		}
	}
	return strings.Index(t.text, part)
}

func (t *indexedText) contains(part string) bool { return t.index(part) >= 0 }
