package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// configure condenses CMake's configure step.
func configure(in sdk.Input, out *sdk.Output) {
	lines := in.Lines()
	for i, line := range lines {
		status, isStatus := strings.CutPrefix(line, "-- ")
		announced := isStatus && i+1 < len(lines) && strings.HasPrefix(lines[i+1], line+" - ")
		switch {
		case sdk.Blank(line), announced, isStatus && isSetUp(status):
		case isStatus && isPassedCheck(status):
			out.Hide(1, "passed checks")
		default:
			out.Line(line)
		}
	}
}

// isSetUp recognises the progress lines that every configure run prints.
func isSetUp(status string) bool {
	return sdk.HasPrefix(status, "Detecting ", "Check for working ") && hasResult(status, "done", "skipped", "works") ||
		sdk.HasPrefix(status, "Configuring done", "Generating done")
}

func isPassedCheck(status string) bool {
	return sdk.HasPrefix(status, "Looking for ", "Performing Test ", "Check size of ") && hasResult(status, "found", "Success", "done")
}

func hasResult(status string, results ...string) bool {
	for _, result := range results {
		if strings.HasSuffix(status, " - "+result) {
			return true
		}
	}
	return false
}
