package agent

import (
	"cmp"
	"os"
	"strconv"

	"github.com/wtk-project/wtk/host/internal/condense"
)

var claudeDefaultLimits = condense.Limits{Success: 30_000, Failure: 10_000, FailureRead: 30_000, Previewed: true}

// claudeLimits returns the output limits that the settings give in dir.
func claudeLimits(dir string) condense.Limits { return readClaudeSettings(dir).limits() }

func (s claudeSettings) limits() condense.Limits {
	maxChars := 0
	for _, source := range s.sources {
		maxChars = cmp.Or(field[int](source.object, "bashOutputMaxChars"), maxChars)
	}
	return claudeLimitsFor(maxChars)
}

// claudeLimitsFor returns the output limits for a value of bashOutputMaxChars, which is 0 if it is not set.
// BASH_MAX_OUTPUT_LENGTH then says how much of an output is read, which can only lower the limits.
func claudeLimitsFor(maxChars int) condense.Limits {
	const lowest, highest = 4000, 128_000
	limits := claudeDefaultLimits
	if maxChars > 0 {
		limits.Success = min(max(maxChars, lowest), highest)
		limits.FailureRead = limits.Success
	} else if length, _ := strconv.Atoi(os.Getenv("BASH_MAX_OUTPUT_LENGTH")); length > 0 {
		limits.FailureRead = min(length, highest)
	}
	limits.Success, limits.Failure = min(limits.Success, limits.FailureRead), min(limits.Failure, limits.FailureRead)
	return limits
}
