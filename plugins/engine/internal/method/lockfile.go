package method

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// IsLockfile reports whether the lockfile method knows a file of this name.
func IsLockfile(name string) bool { return slices.Contains(Lockfiles(), name) }

// Lockfiles lists the names that the lockfile method knows.
func Lockfiles() []string {
	return []string{"package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "Cargo.lock", "uv.lock", "go.sum", "go.work.sum"}
}

// lockfile keeps every package, version and dependency. It goes by lines, so
// that it also serves a file that the agent has cut short.
func lockfile(t Text, hidden Counter) string {
	lines := unnumbered(sdk.Lines(t.Body))
	conflict := func(line string) bool { return sdk.HasPrefix(line, "<<<<<<<", ">>>>>>>") }
	if !IsLockfile(t.File) || slices.ContainsFunc(lines, conflict) {
		return t.Body
	}
	source := commonSource(lines)
	var kept []string
	cut := 0
	for i, line := range lines {
		shorter := withoutChecksum(line)
		if source != "" && tarballSource(line) == source {
			shorter = ""
		}
		if i > 0 && strings.HasSuffix(shorter, "/go.mod") && withoutChecksum(lines[i-1])+"/go.mod" == shorter {
			shorter = ""
		}
		if shorter != line {
			cut++
		}
		if last := len(kept) - 1; shorter == "]" && last >= 0 && kept[last] == "wheels = [" {
			kept = kept[:last]
		} else if shorter != "" {
			kept = append(kept, shorter)
		}
	}
	if cut == 0 {
		return t.Body
	}
	hidden.Hide(cut, "checksums and download addresses")
	if strings.HasSuffix(t.File, ".json") {
		kept = linePerPackage(kept)
	}
	if source != "" {
		kept = append(kept, "Where no address is shown, the download is from "+source)
	}
	return joinLike(t.Body, kept)
}

// unnumbered takes off the numbers that an agent has put before a file's lines,
// as "12: " or "12" and a tab. They count from 1.
func unnumbered(lines []string) []string {
	next := 1
	for i, line := range lines {
		digits := strings.TrimLeft(line, " ")
		rest := strings.TrimLeft(digits, "0123456789")
		number := 0
		for _, digit := range digits[:len(digits)-len(rest)] {
			number = 10*number + int(digit-'0')
		}
		for _, separator := range []string{"\t", ": ", ". ", "→"} {
			if text, ok := strings.CutPrefix(rest, separator); ok && number == next {
				lines[i], next = text, next+1
				break
			}
		}
	}
	return lines
}

// withoutChecksum gives what is left of a line: "" if it is all checksum.
func withoutChecksum(line string) string {
	text := strings.TrimLeft(line, " \t")
	if sdk.HasPrefix(text, `"integrity": "sha`, "integrity sha", "checksum: ", `checksum = "`, `sdist = { url = "`) ||
		strings.HasPrefix(text, `{ url = "`) && strings.Contains(text, `.whl"`) {
		return ""
	}
	if rest, ok := strings.CutPrefix(text, "resolution: {integrity: sha"); ok {
		if _, others, ok := strings.Cut(rest, ", "); ok {
			return line[:len(line)-len(text)] + "resolution: {" + others
		}
		return ""
	}
	if module, sum, ok := strings.Cut(line, " h1:"); ok && strings.HasSuffix(sum, "=") && !strings.Contains(sum, " ") {
		return module
	}
	return line
}

// tarballSource gives the registry's host in a line that only says where npm or Yarn got a package.
func tarballSource(line string) string {
	text := strings.TrimLeft(line, " \t")
	if !sdk.HasPrefix(text, `"resolved": "http`, `resolved "http`) || !strings.Contains(text, "/-/") {
		return ""
	}
	scheme, rest, _ := strings.Cut(text[strings.Index(text, "http"):], "://")
	host, _, _ := strings.Cut(rest, "/")
	return scheme + "://" + host
}

// commonSource is the registry of most packages. One from anywhere else keeps its address.
func commonSource(lines []string) string {
	counts, most := map[string]int{}, ""
	for _, line := range lines {
		if source := tarballSource(line); source != "" {
			if counts[source]++; counts[source] > counts[most] {
				most = source
			}
		}
	}
	return most
}

// linePerPackage joins what indented JSON nests more than two levels deep.
func linePerPackage(lines []string) []string {
	step := 0
	var joined []string
	var open strings.Builder
	for _, line := range lines {
		indent := sdk.Indent(line)
		if step == 0 {
			step = indent
		}
		text := line[indent:]
		if inside := step > 0 && (indent > 2*step || indent == 2*step && sdk.HasPrefix(text, "}", "]")); !inside && open.Len() > 0 {
			joined = append(joined, open.String())
			open.Reset()
		}
		if key, value, ok := strings.Cut(text, `": `); ok {
			text = key + `":` + value
		}
		open.WriteString(text)
	}
	return append(joined, open.String())
}
