package transcript

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/zstd"
)

const (
	// MaxLine is the longest line, in bytes, that is read.
	MaxLine = 16 << 20
	// maxDocument is the largest log, in bytes, that is read if it is one JSON object.
	maxDocument = 128 << 20
	// maxSeen bounds the memory spent on knowing an entry that a resumed conversation repeats.
	maxSeen = 1 << 19
	// minUniqueID is the length from which an id is taken to be unique. Some providers count from call_0.
	minUniqueID = 16
)

// A Reader reads logs one after another.
type Reader struct {
	// Skipped counts the records that were damaged or too long.
	Skipped int64
	// Progress, if set, is told how many bytes of the file are read.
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

// Read calls visit with each entry in a file, until it returns false.
func (r *Reader) Read(file File, visit func(Entry) bool) error {
	opened, err := os.Open(file.Path)
	if err != nil {
		return err
	}
	defer func() { _ = opened.Close() }()
	parser, stopped := file.Format.Parser(file.Path), false
	deliver := func(entries []Entry) {
		for _, entry := range entries {
			if !stopped {
				entry.Repeated = r.isRepeated(entry)
				stopped = !visit(entry)
			}
		}
	}
	err = r.records(file, &progressReader{source: opened, report: r.Progress}, func(record []byte) bool {
		entries, sound := parse(record, file.Format, parser)
		if !sound {
			r.Skipped++
		}
		deliver(entries)
		return !stopped
	})
	deliver(parser.End())
	if err != nil {
		return fmt.Errorf("%s: %w", file.Path, err)
	}
	return nil
}

// records calls take with each record of a file, until it returns false.
func (r *Reader) records(file File, source io.Reader, take func([]byte) bool) error {
	switch filepath.Ext(file.Path) {
	case ".json":
		if file.Size > maxDocument {
			return fmt.Errorf("it is over the limit of %d MiB", maxDocument>>20)
		}
		var document struct{ Messages []json.RawMessage }
		err := json.NewDecoder(source).Decode(&document)
		for _, message := range document.Messages {
			if !take(message) {
				break
			}
		}
		return err
	case ".zst":
		unpacked, err := zstd.NewReader(source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
		if err != nil {
			return err
		}
		defer unpacked.Close()
		source = unpacked
	}
	r.input.Reset(source)
	for {
		err := r.readLine()
		if !take(r.line) || errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// readLine reads a line into r.line. One that is too long is counted, and leaves it empty.
func (r *Reader) readLine() error {
	r.line = r.line[:0]
	for size := 0; ; {
		piece, err := r.input.ReadSlice('\n')
		if size += len(piece); size <= MaxLine {
			r.line = append(r.line, piece...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			if size > MaxLine {
				r.line, r.Skipped = r.line[:0], r.Skipped+1
			}
			return err
		}
	}
}

func parse(record []byte, format Format, parser Parser) (entries []Entry, sound bool) {
	record = bytes.TrimSpace(bytes.TrimPrefix(record, []byte("\ufeff")))
	if !slices.ContainsFunc(format.Clues, func(clue string) bool { return bytes.Contains(record, []byte(clue)) }) {
		return nil, len(record) == 0 || json.Valid(record)
	}
	entries, err := parser.Record(record)
	return entries, err == nil
}

func (r *Reader) isRepeated(entry Entry) bool {
	identity := struct {
		kind     Kind
		id, line string
		time     int64
	}{kind: entry.Kind, id: entry.ID, line: entry.Line}
	if len(entry.ID) < minUniqueID {
		identity.time = entry.Time.UnixNano()
	}
	key := maphash.Comparable(r.seed, identity)
	if _, seen := r.seen[key]; seen {
		return true
	}
	if len(r.seen) >= maxSeen {
		clear(r.seen)
	}
	r.seen[key] = struct{}{}
	return false
}

type progressReader struct {
	source io.Reader
	report func(offset int64) // may be nil
	offset int64
}

func (p *progressReader) Read(buffer []byte) (int, error) {
	n, err := p.source.Read(buffer)
	if p.offset += int64(n); p.report != nil {
		p.report(p.offset)
	}
	return n, err
}
