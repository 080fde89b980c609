package winstart

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// maxBatchLine is the most UTF-16 units that cmd.exe reads.
const maxBatchLine = 8191

// isPlain reports whether no program's parser finds anything to read into word.
func isPlain(word string) bool {
	return word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:+") == ""
}

// batchLine gives the command line of a cmd.exe that runs a .cmd or .bat file,
// and whose arguments reach it as text.
func batchLine(script string, args []string) (string, error) {
	words := []string{batchQuote(script)}
	for _, arg := range args {
		if strings.ContainsAny(arg, "\r\n") {
			return "", fmt.Errorf("cmd.exe would end the command at the line break in %q; pass that text in a file", arg)
		}
		if !isPlain(arg) {
			arg = batchQuote(arg)
		}
		words = append(words, arg)
	}
	// Without delayed expansion "!" is text. /d skips the registry's AutoRun commands.
	line := `cmd.exe /e:on /v:off /d /s /c "` + strings.Join(words, " ") + `"`
	if len(utf16.Encode([]rune(line))) > maxBatchLine {
		return "", fmt.Errorf("cmd.exe reads at most %d characters; give fewer arguments", maxBatchLine)
	}
	return line, nil
}

// batchQuote quotes for cmd.exe and for the program that the script passes %* to.
func batchQuote(text string) string {
	var word strings.Builder
	backslashes := 0
	for _, c := range []byte(text) {
		switch c {
		case '"': // doubled, since \" would end cmd.exe's quoting
			word.WriteString(strings.Repeat(`\`, backslashes) + `""`)
		case '%': // nothing escapes it, but an empty slice of %cd% keeps it from opening a name
			word.WriteString(`%%cd:~,0%`)
		default:
			word.WriteByte(c)
		}
		if backslashes++; c != '\\' {
			backslashes = 0
		}
	}
	return `"` + word.String() + strings.Repeat(`\`, backslashes) + `"`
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
