// Package tomlfile decodes the TOML files that people edit: strictly, and with
// errors that name the line.
package tomlfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// MaxSize is the largest file, in bytes, that is decoded.
const MaxSize = 1 << 20

// UnknownKeys is the error for a file that is sound but for keys that its
// format lacks. The known keys have been decoded.
type UnknownKeys struct{ Keys []Key }

// A Key is a dotted name and the line that it stands on.
type Key struct {
	Name string
	Line int
}

func (e *UnknownKeys) Error() string {
	faults := make([]string, len(e.Keys))
	for i, key := range e.Keys {
		faults[i] = fmt.Sprintf("line %d: unknown key %q", key.Line, key.Name)
	}
	return strings.Join(faults, ", ") + "; correct or remove it"
}

// A BadLine is the error for a line at which decoding stopped.
type BadLine struct {
	Line  int
	Cause string
}

func (e *BadLine) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Decode fills into from data, which may start with a byte-order mark.
func Decode(data []byte, into any) error {
	if len(data) > MaxSize {
		return fmt.Errorf("the file is over the limit of %d MiB; shorten it", MaxSize>>20)
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return errors.New("the file holds NUL bytes, as UTF-16 does; save it as UTF-8")
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(into)
	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		unknown := &UnknownKeys{}
		for _, fault := range strict.Errors {
			line, _ := fault.Position()
			unknown.Keys = append(unknown.Keys, Key{strings.Join(fault.Key(), "."), line})
		}
		return unknown
	}
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := fault.Position()
		message := inPlainWords(strings.TrimPrefix(fault.Error(), "toml: "))
		return &BadLine{line, cmp.Or(invisibleCause(data, fault), message)}
	}
	return err
}

// invisibleCause returns the cause of a syntax error at a character that an editor does not show, or "".
func invisibleCause(data []byte, fault *toml.DecodeError) string {
	line, column := fault.Position()
	lines := bytes.SplitN(data, []byte("\n"), line+1)
	if line < 1 || line > len(lines) {
		return ""
	}
	text := bytes.TrimSuffix(lines[line-1], []byte("\r"))
	switch {
	case bytes.Contains(text, []byte("\r")):
		return "it ends in a bare CR; save it with LF or CRLF line ends"
	case bytes.HasPrefix(text[min(max(column-1, 0), len(text)):], []byte("\u00a0")):
		return "it has a non-breaking space; replace that with a plain one"
	}
	return ""
}

// inPlainWords adds the fix to the decoder's messages about common mistakes.
func inPlainWords(message string) string {
	mismatch, isMismatch := strings.CutPrefix(message, "cannot decode TOML ")
	switch {
	case isMismatch:
		return wrongKind(mismatch)
	case strings.HasPrefix(message, "expected keyword"), strings.HasSuffix(message, "at start of value"):
		return `the value is not a number, true or false; put text in "straight quotes"`
	case strings.Contains(message, "escape"):
		return message + "; put text with a backslash in 'single quotes'"
	}
	return message
}

// wrongKind names the kind of value that is wanted, where the decoder names a Go type.
func wrongKind(mismatch string) string {
	given, goType, _ := strings.Cut(mismatch, " into ")
	if _, fieldType, isField := strings.Cut(goType, " of type "); isField {
		goType = fieldType
	}
	wanted := "a table, under a [heading]"
	switch {
	case strings.HasPrefix(goType, "[]"):
		wanted = "a list in [brackets]"
	case strings.HasPrefix(goType, "map["):
	case strings.HasSuffix(goType, "bool"):
		wanted = "true or false, without quotes"
	case strings.HasSuffix(strings.TrimSuffix(goType, "64"), "int"):
		wanted = "a whole number, without quotes"
	case strings.HasSuffix(goType, "string"):
		wanted = "text in quotes"
	}
	return fmt.Sprintf("the value is a TOML %s; write %s", given, wanted)
}

// DecodeVersioned is Decode for a format whose version is the field of into
// that schema points at. A newer file is refused as such, not by its new keys.
func DecodeVersioned(data []byte, into any, schema *int, newest int) error {
	err := Decode(data, into)
	return cmp.Or(CheckSchema(*schema, newest), err)
}

// CheckSchema returns an error if a file's version is newer than the newest that is known.
func CheckSchema(schema, newest int) error {
	if schema > newest {
		return fmt.Errorf("the file has schema %d and this wtk reads up to %d; upgrade wtk", schema, newest)
	}
	return nil
}

// Plain drops a byte-order mark and turns CRLF into LF, so that a file has one
// digest however an editor or git saves it.
func Plain(data []byte) []byte {
	return bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
}
