package bundle

import (
	"slices"
	"testing"
)

func moduleWithData(segments ...string) []byte {
	section := string(rune(len(segments)))
	for _, segment := range segments {
		section += segment
	}
	return []byte("\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01" + "\x0b" + string(rune(len(section))) + section + "\x00\x02\x01n")
}

func TestJoinedDataKeepsEveryAddress(t *testing.T) {
	joined, err := joinData(moduleWithData("\x00\x41\x85\x01\x0b\x01c", "\x00\x41\x80\x01\x0b\x02ab", "\x00\x41\x86\x01\x0b\x01d"))
	if want := moduleWithData("\x00\x41\x80\x01\x0b\x07ab\x00\x00\x00cd"); err != nil || !slices.Equal(joined, want) {
		t.Errorf("got %q, %v; want %q", joined, err, want)
	}
}

func TestOtherLayoutsAreRefused(t *testing.T) {
	for name, module := range map[string][]byte{
		"passive":   moduleWithData("\x01\x02ab"),
		"overlong":  moduleWithData("\x00\x41\x05\x0b\x09ab"),
		"cut short": moduleWithData("\x00\x41\x05\x0b\x02ab")[:17],
		"no module": []byte("text"),
	} {
		if joined, err := joinData(module); err == nil {
			t.Errorf("%s: got %q", name, joined)
		}
	}
}
