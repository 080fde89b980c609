package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/table"
)

// kubectlApply hides the objects that stayed as they were, if there is anything else to show.
func kubectlApply(in sdk.Input, out *sdk.Output) {
	lines := in.Lines()
	all := len(lines)
	lines = slices.DeleteFunc(lines, func(line string) bool { return sdk.Scan(line, "%w/%w unchanged") })
	if len(lines) == 0 {
		out.Unchanged()
	}
	out.Hide(all-len(lines), "unchanged objects")
	out.Lines(lines)
}

// kubectlDescribe takes the padding out of fields and tables, and hides what every pod has.
func kubectlDescribe(in sdk.Input, out *sdk.Output) {
	lines := sdk.ExactLines(sdk.StripANSI(in.Text))
	// Lines before the first sure start may be the end of a ConfigMap's data.
	i := slices.IndexFunc(lines, func(line string) bool { return sdk.HasPrefix(line, "Name:  ", "Events:") })
	if i < 0 {
		out.Unchanged()
		return
	}
	out.Lines(lines[:i])
	for i < len(lines) {
		i += describeEntry(lines[i:], out)
	}
}

// describeEntry writes the field, table or data that starts lines, and counts the lines that it took.
func describeEntry(lines []string, out *sdk.Output) int {
	line, indent := lines[0], sdk.Indent(lines[0])
	key, value, _ := strings.Cut(line[indent:], ":  ")
	n := 1
	switch field := strings.TrimSpace(line); {
	case field == "Data" && indent == 0:
		for n < len(lines) && !strings.HasPrefix(lines[n], "BinaryData") {
			n++
		}
		out.Lines(lines[:n])
	case field == "Command:" || field == "Args:" || field == "Environment:":
		n = deeper(lines, indent+1, true)
		out.Lines(lines[:n])
	case indent > 0 && (sdk.Indent(at(lines, 1)) == indent && table.Ruler(lines[1]) || sdk.Scan(field, "Type %_Status")):
		n = deeper(lines, indent, false)
		out.Lines(table.Header(line).Squeeze(slices.DeleteFunc(slices.Clone(lines[:n]), table.Ruler)))
	case strings.HasPrefix(field, "kube-api-access-") && tokenVolume(lines) > 0:
		n = tokenVolume(lines)
		out.Hide(n-1, "pod defaults")
		out.Line(line)
	case value != "":
		n = describeField(lines, key, value, out)
	default:
		out.Line(strings.TrimRight(line, " "))
	}
	return n
}

// deeper counts the first line and those after it that are indented at least so far.
func deeper(lines []string, indent int, orEmpty bool) int {
	n := 1
	for n < len(lines) && (sdk.Indent(lines[n]) >= indent || orEmpty && lines[n] == "") {
		n++
	}
	return n
}

// describeField writes "Key:   value" and the further lines of the value, which line up under it.
func describeField(lines []string, key, value string, out *sdk.Output) int {
	margin := lines[0][:sdk.Indent(lines[0])]
	value = strings.TrimLeft(value, " ")
	column := len(lines[0]) - len(value)
	n := deeper(lines, column, false)
	switch {
	case key == "Container ID" && n == 1 && sdk.Scan(value, "%w://%x"):
		out.Hide(1, "container ids")
	case key == "Tolerations" && n == 2 && defaultToleration(value, "not-ready") && defaultToleration(lines[1], "unreachable"):
		out.Hide(2, "pod defaults")
	default:
		out.Line(margin, key, ": ", value)
		for _, line := range lines[1:n] {
			out.Line(margin, "  ", line[column:])
		}
	}
	return n
}

func defaultToleration(text, taint string) bool {
	return strings.TrimSpace(text) == "node.kubernetes.io/"+taint+":NoExecute op=Exists for 300s"
}

// tokenVolume counts the lines of the service account's volume, or gives 0 if any is not the default.
func tokenVolume(lines []string) int {
	defaults := []string{
		"Type: Projected (a volume that contains injected data from multiple sources)", "TokenExpirationSeconds: 3607",
		"ConfigMapName: kube-root-ca.crt", "ConfigMapOptional: <nil>", "Optional: false", "DownwardAPI: true",
	}
	n := deeper(lines[:min(len(lines), len(defaults)+2)], sdk.Indent(lines[0])+1, false)
	for _, line := range lines[1:n] {
		if !slices.Contains(defaults, sdk.Squeeze(line)) {
			return 0
		}
	}
	return n
}
