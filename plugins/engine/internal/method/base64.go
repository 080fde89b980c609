package method

import (
	"encoding/base64"
	"strconv"
	"strings"
	"unicode"

	"github.com/wtk-project/wtk/sdk"
)

// minBlob is longer than the keys, tokens and signatures that an agent may have to pass on.
const minBlob = 1024

// HasBlob reports whether text holds binary data in base64.
func HasBlob(text string) bool { return elideBase64(Text{Body: text}, new(sdk.Output)) != text }

func elideBase64(t Text, hidden Counter) string {
	var kept strings.Builder
	text, copied := t.Body, 0
	for start := 0; start < len(text); start++ {
		if text[start] == '\\' { // the letters of an escape belong to no blob
			if start++; strings.HasPrefix(text[start:], "u") {
				start += len("0000")
			}
			continue
		}
		end := start
		for end < len(text) && inBase64(text[end]) {
			end++
		}
		if size := end - start; size >= minBlob && binary(text[start:end]) && !afterDot(text, start) {
			for end < len(text) && text[end] == '=' {
				end++
			}
			kept.WriteString(text[copied:start] + "<" + strconv.Itoa(size*3/4) + " bytes in base64>")
			hidden.Hide(1, "base64 data")
			copied = end
		}
		start = max(start, end-1)
	}
	if copied == 0 {
		return text
	}
	return kept.String() + text[copied:]
}

func inBase64(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '/' && c <= '9' || c == '+'
}

// afterDot spots a part of a signed token, and a parameter in an address.
func afterDot(text string, start int) bool {
	return start > 0 && (text[start-1] == '.' || text[start-1] == '=')
}

// binary tells an image or an archive from a long word, hexadecimal digits and
// encoded text, which a reader may want.
func binary(run string) bool {
	sample := run[:minBlob]
	if !strings.ContainsFunc(sample, unicode.IsUpper) || !strings.ContainsFunc(sample, unicode.IsLower) || !strings.ContainsFunc(sample, unicode.IsDigit) {
		return false
	}
	data, _ := base64.StdEncoding.DecodeString(sample)
	odd := 0
	for _, r := range string(data) {
		if r == unicode.ReplacementChar || unicode.IsControl(r) && !unicode.IsSpace(r) {
			odd++
		}
	}
	return odd > len(data)/16
}
