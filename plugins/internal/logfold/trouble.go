package logfold

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

type level int

const (
	none level = iota
	ordinary
	serious
)

func levelOf(word string) level {
	switch word {
	case "INFO", "INF", "DEBUG", "DBG", "DEBU", "TRACE", "TRC", "NOTICE", "LOG", "info", "debug", "trace", "notice":
		return ordinary
	case "WARN", "WARNING", "WRN", "ERROR", "ERR", "ERRO", "FATAL", "FATA", "FTL", "CRITICAL", "CRIT", "SEVERE", "PANIC":
		return serious
	}
	return none
}

// troubledKey judges a template's key.
func troubledKey(key string) bool {
	header, message, _ := strings.Cut(key, string(rune(maskedStamp)))
	// Kubernetes, Ruby, Redis, MongoDB and others write the level as one character.
	return header != "" && isSeriousLetter(header[len(header)-1:]) || isSeriousLetter(strings.TrimLeft(header, "[")) ||
		isSeriousLetter(strings.TrimLeft(message, " \t|[<(:-\x00")) || strings.HasPrefix(message, " # ") ||
		sdk.Contains(key, `"s":"W"`, `"s":"E"`, `"s":"F"`) || TellsOfTrouble(key)
}

// isSeriousLetter reports whether text starts with a lone W, E or F.
func isSeriousLetter(text string) bool {
	return wordLength(text) == 1 && strings.IndexByte("WEF", text[0]) >= 0
}

// TellsOfTrouble reports whether a line may be an error or a warning. A wrong
// yes costs only tokens, so any hint is enough, and so is a foreign script.
func TellsOfTrouble(line string) bool {
	levelled, foreign := false, false
	for at := 0; at < len(line); at++ {
		if line[at] >= 0xc3 && sdk.HasPrefix(line[at:], "✗", "✕", "✖", "✘", "×", "❌", "⚠", "🚨", "💥") ||
			line[at] == '!' && at > 0 && strings.HasPrefix(line[at-1:], " != ") {
			return true
		}
		foreign = foreign || line[at] >= 0xc3 && line[at] < 0xf0 && line[at] != 0xe2 // not µ, punctuation or emoji
		if line[at] == markedStatus && badStatus(line[:at], line[at+1:][:digits(line[at+1:])]) {
			return true
		}
		if !isLetter(line[at]) {
			continue
		}
		word := line[at:][:wordLength(line[at:])]
		at += len(word) - 1
		levelled = levelled || levelOf(word) == ordinary
		if levelOf(word) == serious || alarming(strings.ToLower(word)) && !unset(line[at+1:]) {
			return true
		}
	}
	return foreign && !levelled
}

func badStatus(before, status string) bool {
	if strings.HasSuffix(strings.TrimRight(before, " "), `"level":`) {
		return len(status) != 2 || status >= "40" // pino and bunyan
	}
	return status != "0" && (len(status) != 3 || status < "200" || status >= "400")
}

// unset reports whether the text after a field's name gives it no value.
func unset(text string) bool {
	return sdk.HasPrefix(text, `":null`, `":false`, `":""`, "=<nil>", "=nil", "=null", "=false", `=""`)
}

func alarming(word string) bool {
	switch word {
	case "err", "eror", "errno", "crit", "alert", "emerg", "severe", "not", "no", "cannot", "can", "couldn", "unable", "bad", "lost", "missing", "oom",
		"want", "got", "actual", "slow", "timed", "down", "died", "dead", "fehler", "erreur", "erro", "avertissement", "advertencia":
		return true
	}
	for at := 0; at+shortestStem <= len(word); at++ {
		for _, stem := range stems[word[at]-'a'] {
			if stem[1] == word[at+1] && strings.HasPrefix(word[at:], stem) {
				return true
			}
		}
	}
	return false
}

const shortestStem = 4

// stems holds the parts of words that tell of trouble, by their first letter.
var stems = func() (byLetter [26][]string) {
	for _, stem := range []string{
		"error", "warn", "fail", "fatal", "panic", "exception", "critical", "traceback", "assert", "expected", "timeout", "refus", "denied",
		"reject", "invalid", "illegal", "unauthori", "forbidden", "unavailable", "unreachable", "unhealthy", "abort", "crash",
		"kill", "segfault", "deadlock", "corrupt", "exceed", "exhaust", "overflow", "mismatch", "conflict", "violat", "deprecat", "retry",
		"declin", "unhandled", "uncaught", "broken", "dropp",
	} {
		byLetter[stem[0]-'a'] = append(byLetter[stem[0]-'a'], stem)
	}
	return byLetter
}()
