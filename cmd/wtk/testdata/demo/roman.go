// Package demo has a bug on purpose: `make demo` shows its failing test run.
package demo

import "strings"

// Roman writes a number below 40 in Roman numerals.
func Roman(n int) string {
	units := []string{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "VIIII"}
	return strings.Repeat("X", n/10) + units[n%10]
}
