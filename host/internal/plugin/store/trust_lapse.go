package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/wtk-project/wtk/internal/tomlfile"
	"github.com/wtk-project/wtk/registry"
)

// A Lapse is the error for a project that was trusted and no longer is.
type Lapse struct {
	Root    string
	Changed []string // the files that were edited, added or removed; none if there is a cause

	cause   error             // why the files or the record cannot be read
	record  record            // the one that the files are closest to
	digests map[string]string // of the files as they are now
}

func (l *Lapse) Error() string {
	if l.cause != nil {
		return l.cause.Error()
	}
	changed := fmt.Sprintf("%q", l.Changed[0])
	if len(l.Changed) > 1 {
		changed += fmt.Sprintf(" and %d more", len(l.Changed)-1)
	}
	return fmt.Sprintf("%s changed since %s was trusted, %s", changed, l.Root, ignoredUntilTrusted)
}

// TakeNotice returns what to tell the user, or "" if an earlier call has returned
// it for the files as they are now. Call it only where the user will see the result.
func (l *Lapse) TakeNotice() string {
	state := registry.Digest(fmt.Append(nil, l.digests, l.cause)) // a map is printed in order
	file, err := os.OpenFile(l.record.stem+"-"+state[:16]+noticeSuffix, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return ""
	} else if err == nil {
		_ = file.Close()
	}
	if l.cause != nil {
		return "wtk: this project's plugins and filters are ignored: " + l.Error()
	}
	return "wtk: " + l.Error()
}

// Review returns what the user should read before trusting the project: a diff
// of what has changed since it was trusted, or else every file.
func (p *Project) Review() string {
	var text strings.Builder
	lapse, _ := errors.AsType[*Lapse](p.Check())
	if lapse == nil || lapse.cause != nil {
		for _, name := range p.Names() {
			fmt.Fprintf(&text, "==> %s <==\n%s\n", name, tomlfile.Plain(p.Files[name]))
		}
		return text.String()
	}
	fmt.Fprintf(&text, "Changes since %s was trusted:\n\n", lapse.record.Root)
	trusted := lapse.record.texts()
	for _, name := range lapse.Changed {
		now, exists := p.Files[name]
		before, kept := trusted[name]
		change, shown := "changed", tomlfile.Plain(now)
		switch {
		case !exists:
			change = "removed"
		case lapse.record.Files[name] == "":
			change = "added"
		case !kept:
			change = "changed; shown whole, since the trusted text was not kept"
		default:
			if shown = hunks(tomlfile.Plain(before), shown); shown == nil {
				change = "only its line ends or byte-order mark changed"
			}
		}
		fmt.Fprintf(&text, "==> %s (%s) <==\n%s\n", name, change, shown)
	}
	return text.String()
}

// hunks returns a unified diff without its header, or nil for equal texts.
func hunks(before, after []byte) []byte {
	if _, rest, found := strings.Cut(string(diff.Diff("a", before, "b", after)), "\n@@"); found {
		return []byte("@@" + rest)
	}
	return nil
}
