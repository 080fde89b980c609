package abi

import (
	"bytes"
	"strconv"
)

// An Omission is input that a filter counted or dropped as noise: the lines
// from First to Last, numbered from 1, or only the words of Text in them.
type Omission struct {
	First, Last int
	Text        string
}

// String returns the value of an omitted field: "12", "12-40" or "12 TEXT".
func (o Omission) String() string {
	value := strconv.Itoa(o.First)
	if o.Last != o.First {
		value += "-" + strconv.Itoa(o.Last)
	}
	if o.Text != "" {
		value += " " + o.Text
	}
	return value
}

func parseOmission(value []byte) (Omission, bool) {
	lines, text, _ := bytes.Cut(value, []byte{' '})
	from, to, isRange := bytes.Cut(lines, []byte{'-'})
	if !isRange {
		to = from
	}
	first, firstErr := number(from)
	last, lastErr := number(to)
	return Omission{First: first, Last: last, Text: string(text)}, firstErr == nil && lastErr == nil
}
