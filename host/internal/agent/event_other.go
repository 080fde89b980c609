//go:build !unix

package agent

// outputKey returns "": a pipe has no number here, so each command has the limit to itself.
func outputKey() string { return "" }
