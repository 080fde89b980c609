package demo

import (
	"strconv"
	"strings"
	"testing"
)

func TestRoman(t *testing.T) {
	for i, want := range strings.Fields("I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII") {
		t.Run(strconv.Itoa(i+1), func(t *testing.T) {
			if got := Roman(i + 1); got != want {
				t.Errorf("Roman(%d) = %s, want %s", i+1, got, want)
			}
		})
	}
}
