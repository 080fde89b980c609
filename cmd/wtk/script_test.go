package main

import (
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

func TestScripts(t *testing.T) { wtktest.Scripts(t, "testdata/script") }
