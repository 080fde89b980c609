package main

import (
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// count reads an option that is a number of lines or levels. It reports a bad one to out.
func count(in sdk.Input, name string, out *sdk.Output) (n int, given bool) {
	text, given := in.Options[name]
	if !given {
		return 0, false
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		out.Fail(name + " is " + strconv.Quote(text) + "; give a whole number, 0 or more")
		return 0, false
	}
	return n, true
}

// fileName gives the base name, in lower case, of the file that is the last argument.
func fileName(in sdk.Input) string {
	if len(in.Args) == 0 {
		return ""
	}
	return baseName(strings.ToLower(in.Args[len(in.Args)-1]))
}

// lineEnds turns CRLF and a bare CR into LF.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

func hasSuffix(text string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if sdk.HasSuffix(text, suffix) {
			return true
		}
	}
	return false
}

// among reports whether word is one of the words of list, which starts and ends with a space.
func among(word, list string) bool { return word != "" && strings.Contains(list, " "+word+" ") }

func isWordByte(c byte) bool { return c == '_' || c-'0' < 10 || (c|0x20)-'a' < 26 || c >= 0x80 }

// firstWord gives the identifier that starts text.
func firstWord(text string) string {
	n := 0
	for n < len(text) && isWordByte(text[n]) {
		n++
	}
	return text[:n]
}
