package sdk_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/sdk"
)

func TestSearchAgreesWithPackageStrings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "b", " ", "\t", "\x00", "\x01", "\x80", "\xff", "\u00a0", "é"}
	text := func(most int) (s string) {
		for range random.IntN(most) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 20000 {
		line, part := text(40), text(4)
		if got, want := sdk.Contains(line, part), strings.Contains(line, part); got != want {
			t.Fatalf("Contains(%q, %q) = %v, want %v", line, part, got, want)
		}
		if got, want := sdk.HasSuffix(line, part), strings.HasSuffix(line, part); got != want {
			t.Fatalf("HasSuffix(%q, %q) = %v, want %v", line, part, got, want)
		}
		if got, want := sdk.Squeeze(line), strings.Join(strings.Fields(line), " "); got != want {
			t.Fatalf("Squeeze(%q) = %q, want %q", line, got, want)
		}
	}
}
