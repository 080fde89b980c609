package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

const masked = "****"

// env lists variables, sorted, with their secrets masked. It hides nothing, as
// the host would then store the original. Entries end in NUL, as with `env -0`,
// or else are lines.
func env(in sdk.Input, out *sdk.Output) {
	entries := variables(in.Text)
	slices.Sort(entries)
	wanted := strings.ToUpper(in.Options["filter"])
	for _, entry := range entries {
		name, value, ok := strings.Cut(entry, "=")
		if !ok || !strings.Contains(strings.ToUpper(name), wanted) {
			continue
		}
		if value != "" && (secretName(name) || secretValue(value)) {
			value = masked
		}
		out.Line(name, "=", strings.ReplaceAll(maskFields(maskUserInfo(value)), "\n", `\n`))
	}
}

func variables(text string) (entries []string) {
	if strings.Contains(text, "\x00") {
		return strings.Split(text, "\x00")
	}
	start, at := 0, 0
	for line := range strings.Lines(text) {
		// The last line of a key in base64 ends in "=", and is no variable.
		name := firstWord(line)
		if at > 0 && name != "" && strings.HasPrefix(line[len(name):], "=") && (name == strings.ToUpper(name) || strings.Trim(line[len(name):], "=\r\n") != "") {
			entries, start = append(entries, strings.TrimRight(text[start:at], "\r\n")), at
		}
		at += len(line)
	}
	return append(entries, strings.TrimRight(text[start:], "\r\n"))
}

func secretName(name string) bool {
	name = strings.ToUpper(name)
	if among(name, " PWD OLDPWD SSH_AUTH_SOCK ") {
		return false
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r < 'A' || r > 'Z' })
	return sdk.Contains(name, "SECRET", "PASSW", "PASSPHRASE", "TOKEN", "CREDENTIAL", "WEBHOOK", "COOKIE", "AUTHORIZATION") ||
		slices.ContainsFunc(words, func(word string) bool {
			return among(word, " PW PWD PAT PIN DSN JWT SALT SIG SIGNATURE CREDS PRIVATE BEARER HEADERS ") || hasSuffix(word, "KEY", "KEYS", "PASS", "AUTH")
		})
}

// secretValue recognises the credentials whose issuers mark them.
func secretValue(value string) bool {
	if sdk.Contains(value, "PRIVATE KEY", "Bearer ", "Basic ", "hooks.slack.com/", "/api/webhooks/") {
		return true
	}
	words := strings.FieldsFunc(value, func(r rune) bool { return r > 0x7f || !isWordByte(byte(r)) && r != '-' })
	return slices.ContainsFunc(words, func(word string) bool {
		return len(word) >= 16 && sdk.HasPrefix(word, "ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "sk-", "sk_", "rk_", "whsec_",
			"xoxb-", "xoxp-", "xapp-", "AKIA", "ASIA", "AIza", "eyJ", "hf_", "pypi-")
	})
}

// maskUserInfo masks the password of each user:password@host, and a user that stands alone in a web address, which is often a token.
func maskUserInfo(value string) string {
	words := strings.Split(value, " ")
	for i, word := range words {
		at := strings.LastIndexByte(word, '@') // the last, since a password may hold one unescaped
		if at < 0 {
			continue
		}
		start := 0
		if scheme := strings.Index(word[:at], "://"); scheme >= 0 {
			start = scheme + len("://")
		}
		if colon := strings.IndexByte(word[start:at], ':'); colon >= 0 && word[start] != '/' {
			words[i] = word[:start+colon+1] + masked + word[at:]
		} else if hasSuffix(word[:start], "http://", "https://") && !strings.Contains(word[start:at], "/") {
			words[i] = word[:start] + masked + word[at:]
		}
	}
	return strings.Join(words, " ")
}

// maskFields masks the secret fields of a query, a connection string, a list of flags or JSON.
func maskFields(value string) string {
	var safe strings.Builder
	for value != "" {
		word := firstWord(value)
		rest := value[max(len(word), 1):]
		field := strings.TrimLeft(rest, `"'=: `)
		gap := rest[:len(rest)-len(field)]
		flag := gap == " " && strings.HasSuffix(safe.String(), "-")
		if word != "" && field != "" && (flag || sdk.Contains(gap, "=", `":`)) && (secretName(word) || strings.EqualFold(word, "pwd")) {
			ends := ";& "
			if hasSuffix(gap, `"`, "'") {
				ends = gap[len(gap)-1:]
			}
			safe.WriteString(word + gap + masked)
			value = field[strings.IndexAny(field+ends, ends):]
			continue
		}
		safe.WriteString(value[:len(value)-len(rest)])
		value = rest
	}
	return safe.String()
}
