// Package vectors reads the ABI's conformance vectors. abi/SPEC.md describes them.
package vectors

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/wtk-project/wtk/abi"
)

const (
	schema   = 1
	maxBytes = 32 << 20 // of one frame or body
)

// A Vector is a frame, and either the reply that goes with it or the class of its fault.
type Vector struct {
	Name    string   `json:"name"`
	Frame   Bytes    `json:"frame"`
	Fault   string   `json:"fault"`
	Closing string   `json:"closing"` // the name of the reply's closing field
	Value   Bytes    `json:"value"`
	Hidden  int      `json:"hidden"`
	Kinds   []string `json:"kinds"`
}

// Parse reads a file of vectors.
func Parse(data []byte) ([]Vector, error) {
	var file struct {
		Schema  int      `json:"schema"`
		Vectors []Vector `json:"vectors"`
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, err
	}
	if file.Schema != schema || len(file.Vectors) == 0 {
		return nil, fmt.Errorf(`a file of vectors needs "schema": %d and "vectors"`, schema)
	}
	return file.Vectors, nil
}

// Judge says how reply differs from the vector's, or gives nil. To a frame with
// a fault, any error is the right reply.
func (v Vector) Judge(reply abi.Reply) error {
	closing := map[abi.Outcome]string{abi.Unchanged: "unchanged", abi.Changed: "body", abi.Failed: "error"}[reply.Outcome]
	switch {
	case v.Fault != "" && reply.Outcome != abi.Failed:
		return fmt.Errorf("the frame has the fault %q, and the reply is not an error", v.Fault)
	case v.Fault != "":
		return nil
	case closing != v.Closing || !bytes.Equal(reply.Body, v.Value):
		return fmt.Errorf("got %s %.200q, want %s %.200q", closing, reply.Body, v.Closing, []byte(v.Value))
	case reply.Hidden != v.Hidden || !slices.Equal(reply.Kinds, v.Kinds):
		return fmt.Errorf("got %d hidden of kinds %q, want %d of %q", reply.Hidden, reply.Kinds, v.Hidden, v.Kinds)
	}
	return nil
}

// Bytes is written as a string with a character for each byte, or as a list of
// {"text": STRING, "times": N} to be joined.
type Bytes []byte

// UnmarshalJSON reads either form.
func (b *Bytes) UnmarshalJSON(data []byte) error {
	parts := []struct {
		Text  string `json:"text"`
		Times uint   `json:"times"`
	}{{Times: 1}}
	var into any = &parts
	if data[0] == '"' {
		into = &parts[0].Text
	}
	if err := json.Unmarshal(data, into); err != nil {
		return err
	}
	for _, part := range parts {
		var unit []byte
		for _, c := range part.Text {
			if c > 0xff {
				return fmt.Errorf("%U is not a byte; write each byte as U+0000 to U+00FF", c)
			}
			unit = append(unit, byte(c))
		}
		if part.Times > uint((maxBytes-len(*b))/max(len(unit), 1)) {
			return errors.New("a vector is over the limit of 32 MiB")
		}
		*b = append(*b, bytes.Repeat(unit, int(part.Times))...)
	}
	return nil
}
