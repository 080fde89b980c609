package transcript

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"os"
	"slices"
)

// ErrUnfinished is given with a last line that has no newline yet.
var ErrUnfinished = errors.New("the last line is half written")

// Backward yields the lines in the last limit bytes of a regular file, newest first, without their
// newlines. A line is valid until the next is asked for. Any error but ErrUnfinished ends the sequence.
func Backward(path string, limit int64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			yield(nil, errors.Join(err, os.ErrInvalid))
			return
		}
		file, err := os.Open(path)
		if err != nil {
			yield(nil, err)
			return
		}
		defer func() { _ = file.Close() }()
		readBackward(file, max(0, info.Size()-limit), info.Size(), yield)
	}
}

func readBackward(file io.ReaderAt, floor, size int64, yield func([]byte, error) bool) {
	buffer := make([]byte, 64<<10)
	for end := size; end > floor; {
		start := max(floor, end-int64(len(buffer)))
		block := buffer[:end-start]
		if _, err := file.ReadAt(block, start); err != nil {
			yield(nil, err)
			return
		}
		lines := slices.Collect(bytes.Lines(block))
		if start > 0 { // the first may have begun earlier
			if lines = lines[1:]; len(lines) == 0 && start == floor {
				return
			}
		}
		for _, line := range slices.Backward(lines) {
			end -= int64(len(line))
			text, finished := bytes.CutSuffix(line, []byte("\n"))
			var err error
			if !finished {
				err = ErrUnfinished
			}
			if !yield(text, err) {
				return
			}
		}
		if len(lines) == 0 || len(buffer) < 256<<10 {
			buffer = make([]byte, 4*len(buffer))
		}
	}
}
