package condense

import (
	"math"
	"strings"
	"testing"

	"github.com/tiktoken-go/tokenizer"

	"github.com/wtk-project/wtk/internal/recordings"
	"github.com/wtk-project/wtk/internal/wtktest"
)

func TestEstimateIsNearARealTokenizer(t *testing.T) {
	codec, err := tokenizer.Get(tokenizer.O200kBase)
	wtktest.Check(t, err)
	all, err := recordings.Load(wtktest.Root())
	wtktest.Check(t, err)
	var sum float64
	for _, r := range all {
		text := r.Output[:min(len(r.Output), 4000)]
		counted, _ := codec.Count(string(text))
		sum += math.Abs(float64(estimateTokens(text, math.MaxInt)-counted)) / float64(max(counted, 1))
	}
	if mean := sum / float64(len(all)); mean > 0.15 {
		t.Errorf("the estimate is off by %.0f%% on average", 100*mean)
	} else {
		t.Logf("off by %.1f%% on average", 100*mean)
	}
}

func TestPaddingDoesNotPayForAMarker(t *testing.T) {
	raw := []byte("name" + strings.Repeat(" ", 100) + "value\n")
	marker := draft{hidden: 1}.marker("3f9a1c")
	if !shrinks(raw, []byte("name value\n"), nil, 1) || shrinks(raw, []byte("name value\n"), marker, minMarkedSaving) {
		t.Error("fewer bytes were taken for fewer tokens")
	}
}
