package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// namePatterns match the line with which a test runner announces a failure. The first verb takes its name.
var namePatterns = []string{
	"--- FAIL: %w%_", "--- FAIL: %w (%s", // Go
	"test %w ... FAILED", "test %w - should panic ... FAILED", "---- %s stdout ----", // Rust
	"● %s", "FAIL  %s", "✖ %s (%fms)", "(fail) %s", "%s ... FAILED (%s", // Jest, Vitest, Node, Bun and Deno
	"not ok %s", "#   Failed test '%s'", // TAP and prove
	"FAIL: %w (%s", "ERROR: %w (%s", // unittest
	"Failed %s [%s]", "[  FAILED  ] %w", "[  FAILED  ] %w (%s", "Test Case '%s' failed %s", // .NET, GoogleTest and XCTest
	"[ERROR] %w -- Time elapsed: %s!", "[ERROR] %w  Time elapsed: %s!", "[info] - %s *** FAILED ***", // Maven and sbt
}

// failureName returns the name of the failure that lines[i] announces, or "".
func failureName(lines []string, i int) string {
	line := lines[i]
	if prefix := taskPrefix(line); prefix != "" {
		if name := failureName([]string{line[len(prefix):]}, 0); name != "" {
			return strings.TrimSpace(prefix) + " " + name
		}
	}
	var name string
	text, below := strings.TrimSpace(line), lines[i+1:]
	if text == "" || len(text) > 4*longestName && !isDiagnostic(text) {
		return ""
	}
	for _, pattern := range namePatterns {
		if sdk.Scan(text, pattern, &name) && !sdk.HasPrefix(name, "Console", "Validation Warning") {
			return name
		}
	}
	switch {
	case sdk.Scan(text, "FAILED %s - %s", &name), sdk.Scan(text, "FAILED %s", &name), sdk.Scan(text, "ERROR %w - %s", &name):
		if strings.Contains(name, ".py") { // pytest's summary
			return name
		}
	case text[0] == '_' && strings.HasSuffix(text, "___") && !strings.HasPrefix(text, "_ _ "): // and its heading
		return strings.Trim(text, "_ ")
	case sdk.Scan(text, "FAIL [%_%fs] %s", nil, &name), sdk.Scan(text, "rspec ./%w # %s", nil, &name):
		return name
	case sdk.Indent(line) <= 2 && sdk.Scan(text, "%d) %s", nil, &name):
		return numberedFailure(name, below)
	case sdk.Scan(text, "%d:%d%_error %s"):
		return headingAbove(lines[:i]) + " " + sdk.Squeeze(text)
	case isDiagnostic(text), strings.HasPrefix(text, "error: ") && len(below) > 0 && strings.Contains(below[0], "--> "):
		return text
	case strings.HasSuffix(text, " FAILED") && sdk.Contains(text, " > ", "> Task "), // Gradle
		strings.HasSuffix(text, " (Failed)"): // CTest
		return text
	}
	return ""
}

// numberedFailure completes the name in a list of failures. Mocha puts each suite on a line, and ends the test's with a colon.
func numberedFailure(name string, below []string) string {
	const deepest = 8
	if len(below) == 0 || sdk.Scan(strings.TrimSpace(below[0]), "%d) %s") {
		return "" // a list of something else
	}
	whole := name
	for i := 0; i < min(len(below), deepest) && sdk.Indent(below[i]) == 7+2*i; i++ {
		if whole += " " + strings.TrimSpace(below[i]); strings.HasSuffix(whole, ":") {
			return strings.TrimSuffix(whole, ":")
		}
	}
	return name
}

// headingAbove returns the file under which ESLint lists a finding.
func headingAbove(lines []string) string {
	for i := len(lines) - 1; i >= max(len(lines)-placeSearch, 0); i-- {
		if lines[i] != "" && sdk.Indent(lines[i]) == 0 && !isDigit(lines[i][0]) {
			return lines[i]
		}
	}
	return ""
}

// isDiagnostic accepts a compiler's or linter's error, and a panic.
func isDiagnostic(text string) bool {
	if sdk.HasPrefix(text, "panic: ", "error[", "fatal error: ", "e: file:", "ERROR in ") ||
		sdk.Scan(text, "[ERROR] %w:[%d,%d] %s") {
		return true
	}
	place := firstPlace(text)
	rest, startsWithPlace := strings.CutPrefix(text, place)
	if place == "" || !startsWithPlace || sdk.Contains(rest[:min(len(rest), 20)], " warning", " note") {
		return false
	}
	return sdk.Contains(rest[:min(len(rest), 20)], " error") || sdk.Scan(rest, ":%d: %s")
}
