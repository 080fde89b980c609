package main

import (
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/sdk/jsonscan"
)

// A finding is a SARIF result, ready to be written under its rule.
type finding struct {
	rule, level     string
	places, message string
	notes           []string
}

// readResult refuses a result whose rule, message or file it cannot find.
// Members that it does not know become notes, as JSON.
func (r run) readResult(result *jsonscan.Value) (found finding, ok bool) {
	found = finding{rule: get(result, "ruleId").Text(), level: get(result, "level").Text()}
	if reference := get(result, "rule"); found.rule == "" && !isUnset(reference) {
		if found.rule = get(reference, "id").Text(); found.rule == "" {
			return found, false
		}
	}
	if index := get(result, "ruleIndex"); found.rule == "" && !isUnset(index) {
		if found.rule = get(element(r.rules, index), "id").Text(); found.rule == "" {
			return found, false
		}
	}
	message, locations := get(result, "message"), get(result, "locations")
	if found.message, ok = r.messageText(message, found.rule); !ok || locations.Kind != jsonscan.Array && !isUnset(locations) {
		return found, false
	}
	found.notes = appendOthers(nil, message, "text", "markdown", "id", "arguments")
	for i := range locations.Items {
		if !r.addLocation(&found, &locations.Items[i]) {
			return found, false
		}
	}
	if commit := get(result, "partialFingerprints", "commitSha").Text(); commit != "" && !strings.Contains(found.message, commit) {
		found.notes = append(found.notes, "commit "+commit)
	}
	for _, fix := range get(result, "fixes").Items {
		if about := fix.Get("description", "text").Text(); about != "" {
			found.notes = append(found.notes, "fix: "+indented(about))
		}
	}
	found.notes = appendOthers(found.notes, get(result, "properties"), "tags")
	found.notes = appendOthers(found.notes, result, "ruleId", "ruleIndex", "rule", "level", "message", "locations",
		"fixes", "properties", "fingerprints", "partialFingerprints", "guid", "correlationGuid")
	return found, true
}

// messageText returns a message's own text or that of its rule, with its arguments filled in.
func (r run) messageText(message *jsonscan.Value, rule string) (text string, ok bool) {
	template := get(message, "text")
	if template.Kind == jsonscan.Missing {
		template = get(r.rule(rule), "messageStrings", get(message, "id").Text(), "text")
	}
	text = template.Text()
	for i, argument := range get(message, "arguments").Items {
		placeholder := "{" + strconv.Itoa(i) + "}"
		if strings.Contains(template.Raw, placeholder) {
			text = strings.ReplaceAll(text, placeholder, argument.Text())
		} else if !strings.Contains(text, argument.Text()) {
			text += " (" + argument.Text() + ")"
		}
	}
	return indented(text), template.Kind == jsonscan.String
}

func (r run) addLocation(found *finding, location *jsonscan.Value) (ok bool) {
	found.notes = appendOthers(found.notes, location, "physicalLocation", "id")
	physical := get(location, "physicalLocation")
	if physical.Kind == jsonscan.Missing {
		return true
	}
	reference, region := get(physical, "artifactLocation"), get(physical, "region")
	file := reference
	if get(file, "uri").Kind == jsonscan.Missing {
		file = get(element(r.artifacts, get(reference, "index")), "location")
	}
	if found.places != "" {
		found.places += ", "
	}
	found.places += indented(place(file, region))
	found.notes = appendOthers(found.notes, physical, "artifactLocation", "region", "contextRegion")
	found.notes = appendOthers(found.notes, reference, "uri", "uriBaseId", "index")
	found.notes = appendOthers(found.notes, region, lineMembers...)
	return get(file, "uri").Kind == jsonscan.String
}

// lineMembers are those of a region that place gives or leaves out.
var lineMembers = []string{"startLine", "startColumn", "endLine", "endColumn", "snippet", "sourceLanguage"}

func place(file, region *jsonscan.Value) string {
	text := get(file, "uri").Text()
	if path, ok := strings.CutPrefix(text, "file:///"); ok {
		text = "/" + path
	}
	if base := get(file, "uriBaseId").Text(); base != "" && strings.Trim(base, "%") != "SRCROOT" {
		text = base + "/" + text
	}
	line, column := get(region, "startLine").Raw, get(region, "startColumn").Raw
	switch {
	case line == "":
		return text
	case column == "":
		return text + ":" + line
	}
	return text + ":" + line + ":" + column
}

// indented keeps the later lines of a text from passing for findings or headings.
func indented(text string) string {
	if strings.IndexByte(text, '\n') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.TrimRight(text, "\r\n"), "\n", "\n      ")
}
