package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/table"
)

// kubectlApply hides the objects that stayed as they were, if there is anything else to show.
func kubectlApply(doc *sdk.Doc) {
	isUnchanged := func(line string) bool { return sdk.Scan(line, "%w/%w unchanged") }
	lines := doc.Lines()
	if slices.ContainsFunc(lines.Text, func(line string) bool { return !isUnchanged(line) }) {
		lines.HideIf("unchanged objects", isUnchanged)
	}
}

// kubectlDescribe takes the padding out of fields and tables, and hides what every pod has.
func kubectlDescribe(doc *sdk.Doc) {
	doc.KeepCR()
	lines := doc.Lines()
	// Lines outside a description may be the end of a ConfigMap's data, or another command's.
	inObject := false
	for i := 0; i < len(lines.Text); {
		line := lines.Text[i]
		if inObject = inObject || startsDescription(line); !inObject {
			i++
			continue
		}
		i += describeEntry(lines.From(i))
		if strings.HasPrefix(line, "Events:") { // the last section
			if isDescribeTable(lines.From(i)) {
				i += describeEntry(lines.From(i))
			}
			inObject = false
		}
	}
}

func startsDescription(line string) bool {
	return sdk.HasPrefix(line, "Name:  ", "Events:") || line == "Conditions:" || line == "Containers:"
}

// describeEntry edits the field, table or data that starts lines, and returns its length.
func describeEntry(lines sdk.Span) int {
	line, indent := lines.Text[0], sdk.Indent(lines.Text[0])
	key, value, _ := strings.Cut(line[indent:], ":  ")
	n := 1
	switch field := strings.TrimRight(line[indent:], " \r"); {
	case field == "Data" && indent == 0:
		for n < len(lines.Text) && !endsConfigMapData(lines.From(n)) {
			n++
		}
	case field == "Command:" || field == "Args:" || field == "Environment:":
		n = deeper(lines.Text, indent+1, true)
	case isDescribeTable(lines):
		n = deeper(lines.Text, indent, false)
		if n > 1 && table.Ruler(lines.Text[1]) {
			lines.At(1).Drop()
		}
		squeezeRows(lines.Slice(0, n).Remaining())
	case strings.HasPrefix(field, "kube-api-access-") && tokenVolume(lines.Text) > 0:
		n = tokenVolume(lines.Text)
		lines.Slice(1, n).Hide("pod defaults")
	case value != "":
		n = describeField(lines, key, value)
	default:
		lines.At(0).Rewrite(strings.TrimRight(line, " "))
	}
	return n
}

func endsConfigMapData(lines sdk.Span) bool {
	return lines.Text[0] == "BinaryData" && lines.Peek(1) == "===="
}

func isDescribeTable(lines sdk.Span) bool {
	heading, ruler := lines.Peek(0), lines.Peek(1)
	indent := sdk.Indent(heading)
	isRuled := len(ruler) > indent && ruler[indent] == '-' && sdk.Indent(ruler) == indent && table.Ruler(ruler)
	return indent > 0 && (isRuled || sdk.Scan(heading[indent:], "Type %_Status%_"))
}

// describeField edits "Key:   value" and the further lines of the value, which line up under it.
func describeField(lines sdk.Span, key, value string) int {
	first := lines.Text[0]
	margin := first[:sdk.Indent(first)]
	value = value[sdk.Indent(value):]
	column := len(first) - len(value)
	n := deeper(lines.Text, column, false)
	switch {
	case key == "Container ID" && n == 1 && sdk.Scan(value, "%w://%x"):
		lines.At(0).Hide("container ids")
	case key == "Tolerations" && n == 2 && isDefaultToleration(value, "not-ready") &&
		isDefaultToleration(lines.Text[1], "unreachable"):
		lines.Slice(0, n).Hide("pod defaults")
	default:
		lines.At(0).Rewrite(margin + key + ": " + value)
		for i := 1; i < n; i++ {
			lines.At(i).Rewrite(margin + "  " + lines.Text[i][column:])
		}
	}
	return n
}

func isDefaultToleration(text, taint string) bool {
	return strings.TrimSpace(text) == "node.kubernetes.io/"+taint+":NoExecute op=Exists for 300s"
}

var tokenVolumeDefaults = []string{
	"Type: Projected (a volume that contains injected data from multiple sources)", "TokenExpirationSeconds: 3607",
	"ConfigMapName: kube-root-ca.crt", "ConfigMapOptional: <nil>", "Optional: false", "DownwardAPI: true",
}

// tokenVolume returns the length of the service account's volume, or 0 if any line is not the default.
func tokenVolume(lines []string) int {
	n := deeper(lines[:min(len(lines), len(tokenVolumeDefaults)+2)], sdk.Indent(lines[0])+1, false)
	for _, line := range lines[1:n] {
		if !slices.Contains(tokenVolumeDefaults, sdk.Squeeze(line)) {
			return 0
		}
	}
	return n
}
