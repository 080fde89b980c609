package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"
)

// downloadTimeLimit bounds one download.
const downloadTimeLimit = 10 * time.Minute

// stallLimit is how long a server may send nothing. Tests shorten it.
var stallLimit = 30 * time.Second

// Progress is told how many bytes have arrived, of total; total is -1 if it is not known.
type Progress func(done, total int64)

// IsURL reports whether place is a web address, not a path.
func IsURL(place string) bool {
	scheme, _, found := strings.Cut(place, "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// download reads at most limit bytes. A missing file gives fs.ErrNotExist. progress may be nil.
func download(place string, limit int64, progress Progress) ([]byte, error) {
	if !IsURL(place) {
		return readFile(place, limit)
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	ctx, stop := context.WithTimeoutCause(ctx, downloadTimeLimit,
		fmt.Errorf("it took over the limit of %s; try again", downloadTimeLimit))
	defer stop()
	stall := time.AfterFunc(stallLimit, func() {
		cancel(fmt.Errorf("the server sent nothing for %s; try again", stallLimit))
	})
	defer stall.Stop()
	data, err := fetch(ctx, place, limit, func(done, total int64) {
		if stall.Reset(stallLimit); progress != nil {
			progress(done, total)
		}
	})
	if err == nil {
		return data, nil
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return nil, fmt.Errorf("%s cannot be downloaded: %w", place, err)
}

func fetch(ctx context.Context, address string, limit int64, progress Progress) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	// Digests are of the bytes as served, so the transport must not expand them.
	request.Header.Set("Accept-Encoding", "identity")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	switch {
	case response.StatusCode == http.StatusNotFound:
		return nil, fmt.Errorf("%w (404); check the address", fs.ErrNotExist)
	case response.StatusCode != http.StatusOK:
		return nil, fmt.Errorf("the server answered %q; check the address", response.Status)
	case response.ContentLength > limit:
		return nil, tooLarge(limit)
	}
	data, err := io.ReadAll(io.TeeReader(io.LimitReader(response.Body, limit+1),
		&meter{total: response.ContentLength, report: progress}))
	if int64(len(data)) > limit {
		return nil, tooLarge(limit)
	}
	return data, err
}

func readFile(path string, limit int64) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a plain file", path)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s: %w", path, tooLarge(limit))
	}
	return os.ReadFile(path)
}

func tooLarge(limit int64) error { return fmt.Errorf("it is over the limit of %d MiB", limit>>20) }

type meter struct {
	done, total int64
	report      Progress
}

func (m *meter) Write(p []byte) (int, error) {
	m.done += int64(len(p))
	m.report(m.done, m.total)
	return len(p), nil
}
