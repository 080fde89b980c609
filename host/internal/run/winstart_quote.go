package run

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf16"
)

// maxBatchLine is the most UTF-16 units that cmd.exe reads.
const maxBatchLine = 8191

const batchFix = "pass that text in a file, or run the program that the script starts"

// isPlain reports whether no program's parser finds anything to read into word.
func isPlain(word string) bool {
	return word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:+") == ""
}

// batchLine gives the command line of a cmd.exe that runs a .cmd or .bat file.
// It refuses arguments that no quoting keeps as text.
func batchLine(script string, args []string) (string, error) {
	words := []string{`"` + script + `"`}
	for _, arg := range args {
		if cause := batchHazard(arg); cause != "" {
			return "", fmt.Errorf("cmd.exe would act on the %s in %q; %s", cause, arg, batchFix)
		}
		if !isPlain(arg) {
			arg = nativeQuote(arg)
		}
		words = append(words, arg)
	}
	// Without delayed expansion "!" is text. /d skips the registry's AutoRun commands.
	line := `cmd.exe /e:on /v:off /d /s /c "` + strings.Join(words, " ") + `"`
	switch {
	case strings.Contains(line, "%"):
		return "", fmt.Errorf("cmd.exe would take a %% sign for the start of a variable; %s", batchFix)
	case len(utf16.Encode([]rune(line))) > maxBatchLine:
		return "", fmt.Errorf("cmd.exe reads at most %d characters; give fewer arguments", maxBatchLine)
	}
	return line, nil
}

// batchHazard names what cmd.exe would act on in a quoted argument, or gives "".
// Each quote within it, escaped or not, turns cmd.exe's quoting off or on.
func batchHazard(arg string) string {
	parts := strings.Split(arg, `"`)
	for i := 1; i < len(parts); i += 2 {
		if i == len(parts)-1 || strings.ContainsAny(parts[i], "&|<>^()") {
			return "quotes"
		}
	}
	if strings.ContainsAny(arg, "\r\n") {
		return "line break"
	}
	return ""
}

// nativeQuote is syscall.EscapeArg, except that it always adds quotes.
func nativeQuote(text string) string {
	return `"` + regexp.MustCompile(`(\\*)$`).ReplaceAllString(regexp.MustCompile(`(\\*)"`).ReplaceAllString(text, `$1$1\"`), `$1$1`) + `"`
}

// msysLine gives the command line of an MSYS or Cygwin program. Started by a
// native parent, it expands wildcards, braces, ~ and @FILE outside double quotes,
// and takes a backslash as an escape inside them.
func msysLine(program string, args []string) string {
	words := []string{`"` + program + `"`}
	for _, arg := range args {
		if !isPlain(arg) {
			looksLikeDOSPath := strings.HasPrefix(arg, `\`) || strings.Index(arg, ":") == 1
			arg = `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(arg) + `"`
			if looksLikeDOSPath { // such a word has other rules, unless it starts with something else
				arg = `''` + arg
			}
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}
