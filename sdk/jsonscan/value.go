// Package jsonscan reads strict JSON (RFC 8259) without reflection, so that it
// adds little to a module's size. It keeps what encoding/json forgets: the
// order of keys, repeated keys and the exact text of every number.
//
// A leading byte-order mark is skipped, and bytes that are not UTF-8 pass
// through strings as they are.
package jsonscan

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A Kind is one of JSON's types.
type Kind uint8

// The kinds of value. Missing is the kind of the zero Value.
const (
	Missing Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// A Value is a part of a document.
type Value struct {
	Kind   Kind
	Raw    string  // its exact source text, with the quotes or brackets
	RawKey string  // for a member of an object, its key's source text
	Items  []Value // an array's elements or an object's members, in order
}

// Key decodes the key of an object's member.
func (v Value) Key() string { return unquote(v.RawKey) }

// Text decodes a string. It gives "" for a missing value and the source text of any other.
func (v Value) Text() string {
	if v.Kind == String {
		return unquote(v.Raw)
	}
	return v.Raw
}

// Get follows keys through nested objects, taking the last of a repeated key.
// If the path leads nowhere the result is the zero Value, so calls can be chained.
func (v Value) Get(keys ...string) Value {
	for _, key := range keys {
		v = v.member(key)
	}
	return v
}

func (v Value) member(key string) Value {
	for i := len(v.Items) - 1; i >= 0 && v.Kind == Object; i-- {
		if unquote(v.Items[i].RawKey) == key {
			return v.Items[i]
		}
	}
	return Value{}
}

// Compact gives the value's source text without insignificant white space.
func (v Value) Compact() string {
	if v.Kind != Array && v.Kind != Object {
		return v.Raw
	}
	return squeeze(v.Raw)
}

// unquote decodes a string that the reader has checked. Half a surrogate pair becomes U+FFFD.
func unquote(quoted string) string {
	if len(quoted) < 2 {
		return ""
	}
	text := quoted[1 : len(quoted)-1]
	at := strings.IndexByte(text, '\\')
	if at < 0 {
		return text
	}
	plain := make([]byte, 0, len(text))
	for ; at >= 0 && at+1 < len(text); at = strings.IndexByte(text, '\\') {
		plain, text = append(plain, text[:at]...), text[at:]
		r, size := unescape(text)
		plain, text = utf8.AppendRune(plain, r), text[size:]
	}
	return string(append(plain, text...))
}

func unescape(text string) (r rune, size int) {
	if i := strings.IndexByte("bfnrt", text[1]); i >= 0 {
		return rune("\b\f\n\r\t"[i]), 2
	}
	first, ok := codeUnit(text)
	if !ok {
		return rune(text[1]), 2
	}
	if second, ok := codeUnit(text[6:]); ok {
		if pair := utf16.DecodeRune(first, second); pair != utf8.RuneError {
			return pair, 12
		}
	}
	return first, 6
}

// codeUnit reads the \uXXXX that starts text.
func codeUnit(text string) (rune, bool) {
	if len(text) < 6 || text[:2] != `\u` {
		return 0, false
	}
	n, err := strconv.ParseUint(text[2:6], 16, 16)
	return rune(n), err == nil
}
