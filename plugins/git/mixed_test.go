package main

import (
	"testing"

	"github.com/wtk-project/wtk/plugins/internal/mixedtest"
)

func TestOtherCommandsLinesStay(t *testing.T) { mixedtest.Check(t, filter) }
