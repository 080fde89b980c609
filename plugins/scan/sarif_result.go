package main

import (
	"slices"
	"strconv"
	"strings"
)

// A finding is a SARIF result, ready to be written under its rule.
type finding struct {
	rule, level     string
	places, message string
	notes           []string
}

// readResult refuses a result whose rule, message or file it cannot find.
// Members that it does not know become notes, as JSON.
func (r *run) readResult(result value) (found finding, ok bool) {
	found = finding{rule: result.get("ruleId").text(), level: result.get("level").text()}
	if reference := result.get("rule"); found.rule == "" && !isUnset(reference) {
		if found.rule = reference.get("id").text(); found.rule == "" {
			return found, false
		}
	}
	if index := result.get("ruleIndex"); found.rule == "" && !isUnset(index) {
		if found.rule = r.element(r.rules, index).get("id").text(); found.rule == "" {
			return found, false
		}
	}
	message, locations := result.get("message"), result.get("locations")
	if found.message, ok = r.messageText(message, found.rule); !ok || !locations.is('[') && !isUnset(locations) {
		return found, false
	}
	found.notes = appendOthers(nil, message, "text", "markdown", "id", "arguments")
	for location := range locations.items() {
		if !r.addLocation(&found, location) {
			return found, false
		}
	}
	commit := result.get("partialFingerprints", "commitSha").text()
	if commit != "" && !strings.Contains(found.message, commit) {
		found.notes = append(found.notes, "commit "+commit)
	}
	for fix := range result.get("fixes").items() {
		if about := fix.get("description", "text").text(); about != "" {
			found.notes = append(found.notes, "fix: "+indented(about))
		}
	}
	found.notes = appendOthers(found.notes, result.get("properties"), "tags")
	found.notes = appendOthers(found.notes, result, "ruleId", "ruleIndex", "rule", "level", "message", "locations",
		"fixes", "properties", "fingerprints", "partialFingerprints", "guid", "correlationGuid")
	return found, true
}

// messageText returns a message's own text or that of its rule, with its arguments filled in.
func (r *run) messageText(message value, rule string) (text string, ok bool) {
	template := message.get("text")
	if template.missing() {
		template = r.rule(rule).get("messageStrings", message.get("id").text(), "text")
	}
	text = template.text()
	for i, argument := range slices.Collect(message.get("arguments").items()) {
		placeholder := "{" + strconv.Itoa(i) + "}"
		if strings.Contains(template.raw(), placeholder) {
			text = strings.ReplaceAll(text, placeholder, argument.text())
		} else if !strings.Contains(text, argument.text()) {
			text += " (" + argument.text() + ")"
		}
	}
	return indented(text), template.is('"')
}

func (r *run) addLocation(found *finding, location value) (ok bool) {
	found.notes = appendOthers(found.notes, location, "physicalLocation", "id")
	physical := location.get("physicalLocation")
	if physical.missing() {
		return true
	}
	reference, region := physical.get("artifactLocation"), physical.get("region")
	file := reference
	if file.get("uri").missing() {
		file = r.element(r.artifacts, reference.get("index")).get("location")
	}
	if found.places != "" {
		found.places += ", "
	}
	found.places += indented(place(file, region))
	found.notes = appendOthers(found.notes, physical, "artifactLocation", "region", "contextRegion")
	found.notes = appendOthers(found.notes, reference, "uri", "uriBaseId", "index")
	found.notes = appendOthers(found.notes, region, lineMembers...)
	return file.get("uri").is('"')
}

// lineMembers are those of a region that place gives or leaves out.
var lineMembers = []string{"startLine", "startColumn", "endLine", "endColumn", "snippet", "sourceLanguage"}

func place(file, region value) string {
	text := file.get("uri").text()
	if path, ok := strings.CutPrefix(text, "file:///"); ok {
		text = "/" + path
	}
	if base := file.get("uriBaseId").text(); base != "" && strings.Trim(base, "%") != "SRCROOT" {
		text = base + "/" + text
	}
	line, column := region.get("startLine").raw(), region.get("startColumn").raw()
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
