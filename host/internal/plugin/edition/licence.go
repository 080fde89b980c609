package edition

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The entries of a Policy that stand for many licences.
const (
	AnyLicence = "*"
	OSI        = "OSI"
)

// maxWords bounds an expression, and with that its nesting.
const maxWords = 200

// A LicencePolicy lists the allowed licences: SPDX identifiers, "ID WITH EXCEPTION",
// Any or OSI. Letter case does not count.
type LicencePolicy []string

// Check says why a plugin under this expression is refused, or gives nil.
func (p LicencePolicy) Check(expression string) error {
	if slices.Contains(p, AnyLicence) {
		return nil
	}
	allowed, err := evaluate(expression, p.allows)
	if err == nil && !allowed {
		err = fmt.Errorf("its licence, %s, is not among those allowed (%s); to accept it, add it to policy.allowed_licenses in config.toml",
			expression, strings.Join(p, ", "))
	}
	return err
}

// ValidateLicence says why text is not an SPDX expression, or gives nil.
func ValidateLicence(text string) error {
	_, err := evaluate(text, func(string, string) bool { return true })
	return err
}

// ValidatePolicyEntry says why text cannot be an entry of a Policy, or gives nil.
func ValidatePolicyEntry(text string) error {
	words := strings.Fields(text)
	single := len(words) == 1 || len(words) == 3 && strings.EqualFold(words[1], "WITH")
	if text == AnyLicence || single && !strings.Contains(text, "(") && ValidateLicence(text) == nil {
		return nil
	}
	return fmt.Errorf(`%q is not one licence; list each by itself, as in ["MIT", "Apache-2.0"]`, text)
}

// allows takes an exception to be a further permission, as SPDX's are, unless
// its name shows that it is not on SPDX's list.
func (p LicencePolicy) allows(id, exception string) bool {
	if exception != "" {
		if p.lists(id + " WITH " + exception) {
			return true
		}
		if lower := strings.ToLower(exception); !strings.Contains(lower, "exception") && !strings.HasSuffix(lower, "-note") || strings.Contains(lower, "ref-") {
			return false
		}
	}
	// "This version or later" includes this version.
	base := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(id), "+"), "-or-later")
	return p.lists(id) || p.lists(base) || p.lists(base+"-only") || p.lists(OSI) && isOSI(strings.TrimSuffix(base, "-only"))
}

func (p LicencePolicy) lists(entry string) bool {
	return slices.ContainsFunc(p, func(listed string) bool { return strings.EqualFold(strings.Join(strings.Fields(listed), " "), entry) })
}

// A parser evaluates an expression as it reads. WITH binds tightest, then AND, then OR.
type parser struct {
	words  []string
	allows func(id, exception string) bool
	bad    bool
}

func evaluate(expression string, allows func(id, exception string) bool) (bool, error) {
	p := &parser{words: strings.Fields(strings.ReplaceAll(strings.ReplaceAll(expression, "(", " ( "), ")", " ) ")), allows: allows}
	if len(p.words) > maxWords {
		return false, errors.New("the licence expression is over the limit of 200 words; shorten it")
	}
	allowed := p.either()
	if p.bad || len(p.words) > 0 {
		return false, fmt.Errorf(`license = %q is not an SPDX expression; write one such as "MIT" or "MIT OR Apache-2.0"`, expression)
	}
	return allowed, nil
}

func (p *parser) either() bool {
	allowed := p.both()
	for p.take("OR") {
		allowed = p.both() || allowed
	}
	return allowed
}

func (p *parser) both() bool {
	allowed := p.term()
	for p.take("AND") {
		allowed = p.term() && allowed
	}
	return allowed
}

func (p *parser) term() bool {
	if p.take("(") {
		allowed := p.either()
		p.bad = !p.take(")") || p.bad
		return allowed
	}
	id, exception := p.identifier(), ""
	if p.take("WITH") {
		exception = p.identifier()
	}
	return p.allows(id, exception)
}

func (p *parser) identifier() string {
	const characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.:+"
	if len(p.words) == 0 {
		p.bad = true
		return ""
	}
	word := p.words[0]
	p.words = p.words[1:]
	upper := strings.ToUpper(word)
	p.bad = p.bad || strings.Trim(upper, characters) != "" || upper == "AND" || upper == "OR" || upper == "WITH"
	return word
}

func (p *parser) take(word string) bool {
	found := len(p.words) > 0 && strings.EqualFold(p.words[0], word)
	if found {
		p.words = p.words[1:]
	}
	return found
}
