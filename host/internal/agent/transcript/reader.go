package transcript

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"hash/maphash"
	"io"
	"os"
	"slices"
)

const (
	// MaxLine is the longest line, in bytes, that is read.
	MaxLine = 16 << 20
	// maxSeen bounds the memory spent on knowing a call that a resumed session repeats.
	maxSeen = 1 << 18
)

// A Reader reads logs one after another, and gives each call once.
type Reader struct {
	// Skipped counts the lines that were damaged or too long.
	Skipped int64
	// Progress, if set, is told how far into the file each line ends.
	Progress func(offset int64)

	input *bufio.Reader
	line  []byte
	seed  maphash.Seed
	seen  map[uint64]struct{}
}

// NewReader makes a Reader.
func NewReader() *Reader {
	return &Reader{input: bufio.NewReaderSize(nil, 256<<10), seed: maphash.MakeSeed(), seen: map[uint64]struct{}{}}
}

// Read calls visit with each call in a file, until it returns false.
func (r *Reader) Read(file File, visit func(Call) bool) error {
	source, err := os.Open(file.Path)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	return r.read(source, file.format, file.format.Parser(file.Path), visit)
}

func (r *Reader) read(source io.Reader, f Format, p Parser, visit func(Call) bool) error {
	deliver := func(calls []Call) bool {
		for _, call := range calls {
			if call.Agent = f.Agent; r.isNew(call) && !visit(call) {
				return false
			}
		}
		return true
	}
	r.input.Reset(source)
	for offset := int64(0); ; {
		size, err := r.next()
		if offset += size; r.Progress != nil {
			r.Progress(offset)
		}
		calls, sound := parse(r.line, f, p)
		if !sound || size > MaxLine {
			r.Skipped++
		}
		if !deliver(calls) {
			return nil
		}
		if errors.Is(err, io.EOF) {
			deliver(p.End())
			return nil
		} else if err != nil {
			return err
		}
	}
}

// next reads a line into r.line, which it leaves empty if the line is too long.
func (r *Reader) next() (size int64, err error) {
	r.line = r.line[:0]
	for {
		piece, err := r.input.ReadSlice('\n')
		if size += int64(len(piece)); size <= MaxLine {
			r.line = append(r.line, piece...)
		} else {
			r.line = r.line[:0]
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return size, err
		}
	}
}

func parse(line []byte, f Format, p Parser) (calls []Call, sound bool) {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	if !slices.ContainsFunc(f.Clues, func(clue string) bool { return bytes.Contains(line, []byte(clue)) }) {
		return nil, len(line) == 0 || json.Valid(line)
	}
	calls, err := p.Line(line)
	return calls, err == nil
}

func (r *Reader) isNew(call Call) bool {
	key := maphash.String(r.seed, call.ID+"\x00"+call.Line) + uint64(call.Time.UnixNano())
	if _, seen := r.seen[key]; seen {
		return false
	}
	if len(r.seen) >= maxSeen {
		clear(r.seen)
	}
	r.seen[key] = struct{}{}
	return true
}

// Decode is json.Unmarshal, but leaves out a field of another type than expected, since the agents
// use one name for a text here and an object there.
func Decode(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	if errors.As(err, new(*json.UnmarshalTypeError)) {
		return nil
	}
	return err
}

// Text returns the text of a message's content, which is a string or a list of parts.
func Text(content json.RawMessage) (text string) {
	var parts []struct{ Text string }
	if json.Unmarshal(content, &text) != nil && json.Unmarshal(content, &parts) == nil {
		for _, part := range parts {
			text += part.Text
		}
	}
	return text
}
