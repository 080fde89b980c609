package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk/jsonscan"
)

// A finding is a SARIF result, ready to be written under its rule.
type finding struct {
	places, message string
	notes           []string
}

// readResult refuses a result that lacks a message in plain text or a file.
// Members that it does not know become notes, as JSON.
func readResult(result jsonscan.Value) (finding, bool) {
	message, locations := result.Get("message"), result.Get("locations")
	if message.Get("text").Kind != jsonscan.String || locations.Kind != jsonscan.Array || len(locations.Items) == 0 {
		return finding{}, false
	}
	found := finding{message: indented(message.Get("text").Text()), notes: otherMembers(message, "text", "markdown")}
	places := make([]string, len(locations.Items))
	for i, location := range locations.Items {
		physical := location.Get("physicalLocation")
		file, region := physical.Get("artifactLocation"), physical.Get("region")
		if file.Get("uri").Kind != jsonscan.String {
			return finding{}, false
		}
		places[i] = place(file, region)
		found.notes = slices.Concat(found.notes,
			otherMembers(location, "physicalLocation", "id"),
			otherMembers(physical, "artifactLocation", "region", "contextRegion"),
			otherMembers(file, "uri", "uriBaseId", "index"),
			otherMembers(region, "startLine", "startColumn", "endLine", "endColumn", "snippet", "sourceLanguage"))
	}
	found.places = strings.Join(places, ", ")
	if commit := result.Get("partialFingerprints", "commitSha").Text(); !strings.Contains(found.message, commit) {
		found.notes = append(found.notes, "commit "+commit)
	}
	for _, fix := range result.Get("fixes").Items {
		if about := fix.Get("description", "text").Text(); about != "" {
			found.notes = append(found.notes, "fix: "+indented(about))
		}
	}
	found.notes = append(found.notes, otherMembers(result.Get("properties"), "tags")...)
	found.notes = append(found.notes, otherMembers(result, "ruleId", "ruleIndex", "level", "message", "locations",
		"fixes", "properties", "fingerprints", "partialFingerprints", "guid", "correlationGuid")...)
	return found, true
}

func place(file, region jsonscan.Value) string {
	text := file.Get("uri").Text()
	if path, ok := strings.CutPrefix(text, "file:///"); ok {
		text = "/" + path
	}
	if base := file.Get("uriBaseId").Text(); base != "" && strings.Trim(base, "%") != "SRCROOT" {
		text = base + "/" + text
	}
	if line := region.Get("startLine").Text(); line != "" {
		text += ":" + line
		if column := region.Get("startColumn").Text(); column != "" {
			text += ":" + column
		}
	}
	return indented(text)
}

// otherMembers gives, as JSON, what value holds besides the known members.
// Of a repeated key only the last is known, since Get reads that one.
func otherMembers(value jsonscan.Value, known ...string) []string {
	if value.Kind != jsonscan.Object && value.Kind != jsonscan.Missing {
		return []string{value.Compact()}
	}
	var others []string
	for _, member := range value.Items {
		if key := member.Key(); !slices.Contains(known, key) || value.Get(key).Raw != member.Raw {
			others = append(others, member.RawKey+":"+member.Compact())
		}
	}
	return others
}

// indented keeps the later lines of a text from passing for findings or headings.
func indented(text string) string {
	return strings.ReplaceAll(strings.TrimRight(text, "\r\n"), "\n", "\n      ")
}
