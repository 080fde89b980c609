package patch

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// gitHeader writes git's header of one file, naming the file once. It gives the
// file's path and the number of lines read, which is 0 if no header starts lines.
func gitHeader(lines []string, out *sdk.Output) (path string, n int) {
	names, ok := strings.CutPrefix(bare(lines[0]), "diff --git ")
	if !ok {
		return "", 0
	}
	var from, to string
	var notes []string
	for n = 1; n < len(lines); n++ {
		line := bare(lines[n])
		if sdk.HasPrefix(line, "old mode ", "new mode ", "new file mode ", "deleted file mode ", "similarity index ", "dissimilarity index ") {
			notes = append(notes, strings.Replace(line, "file mode 100644", "file", 1))
		} else if sdk.Scan(line, "index %x..%x 120000") {
			notes = append(notes, "symbolic link")
		} else if sdk.Scan(line, "Binary files %s differ") {
			notes = append(notes, "Binary files differ")
		} else if !sdk.Scan(line, "index %x..%x%s") && !sdk.Scan(line, "rename from %s", &from) && !sdk.Scan(line, "rename to %s", &to) {
			break
		}
	}
	if n+1 < len(lines) && repeatsName(lines[n], "--- ", names) && repeatsName(lines[n+1], "+++ ", names) {
		n += 2
	}
	path = onePath(names)
	switch {
	case from != "" && to != "":
		out.Text("rename ", from, " => ", to)
		path = to
	case path != "":
		out.Text("diff ", path)
	default:
		out.Text("diff --git ", names)
	}
	if len(notes) > 0 {
		out.Text(" (", strings.Join(notes, ", "), ")")
	}
	out.Line()
	return path, n
}

func repeatsName(line, mark, names string) bool {
	name, ok := strings.CutPrefix(strings.TrimRight(line, "\t\r"), mark)
	return ok && (name == "/dev/null" || strings.HasPrefix(names, name+" ") || strings.HasSuffix(names, " "+name))
}

// onePath reduces "a/PATH b/PATH" to PATH, or gives "" if the two differ.
func onePath(names string) string {
	middle := len(names) / 2
	if len(names)%2 == 0 || names[middle] != ' ' {
		return ""
	}
	left, right, quote := names[:middle], names[middle+1:], ""
	if left == right { // --no-prefix
		return left
	}
	if left[0] == '"' && right[0] == '"' {
		left, right, quote = left[1:], right[1:], `"`
	}
	if len(left) > 2 && left[1] == '/' && left[1:] == right[1:] && strings.Contains("ab iw ci cw ow oi", left[:1]+right[:1]) {
		return quote + left[2:]
	}
	return ""
}
