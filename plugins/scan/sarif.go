package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// sarif lists the results of one or more SARIF 2 logs, and leaves any other text alone.
func sarif(doc *sdk.Doc) {
	var lines []string
	for _, log := range readDocuments(doc.Text) {
		if !isSARIF(log) {
			doc.Unchanged()
			return
		}
		for run := range log.get("runs").items() {
			lines = appendRun(lines, run)
		}
		lines = appendOthers(lines, log, "$schema", "version", "runs")
	}
	if len(lines) == 0 {
		doc.Unchanged()
		return
	}
	doc.KeepColour() // JSON holds none
	doc.Lines().Shorten(strings.Join(lines, "\n"), "SARIF metadata")
}

func isSARIF(log value) bool {
	runs := log.get("runs")
	for run := range runs.items() {
		// A run without the array did not finish, which is not the same as finding nothing.
		if !run.get("results").is('[') || !run.get("tool", "driver", "name").is('"') {
			return false
		}
	}
	return strings.HasPrefix(log.get("version").text(), "2.") && runs.is('[') && !isUnset(runs)
}

// A run holds what its results may refer to.
type run struct {
	rules, artifacts []value
	ruleByID         map[string]value
	none             value
}

func readRun(source value) run {
	driver := source.get("tool", "driver")
	r := run{
		rules:     slices.Collect(driver.get("rules").items()),
		artifacts: slices.Collect(source.get("artifacts").items()),
		ruleByID:  map[string]value{},
		none:      value{doc: source.doc},
	}
	for _, component := range append(slices.Collect(source.get("tool", "extensions").items()), driver) {
		for rule := range component.get("rules").items() {
			r.ruleByID[rule.get("id").text()] = rule
		}
	}
	return r
}

func (r *run) rule(id string) value {
	if rule, found := r.ruleByID[id]; found {
		return rule
	}
	return r.none
}

// element returns the item at the given index, or a missing value.
func (r *run) element(items []value, index value) value {
	if i, err := strconv.Atoi(index.raw()); err == nil && i >= 0 && i < len(items) {
		return items[i]
	}
	return r.none
}

func appendRun(lines []string, source value) []string {
	var (
		r       = readRun(source)
		byRule  groups[[2]string, finding]
		unknown []string
		count   int
	)
	for result := range source.get("results").items() {
		if found, ok := r.readResult(result); ok {
			byRule.add([2]string{found.rule, found.level}, found)
		} else {
			unknown = append(unknown, result.raw())
		}
		count++
	}
	driver := source.get("tool", "driver")
	tool := strings.TrimSpace(driver.get("name").text() + " " + driver.get("version").text())
	lines = append(lines, "SARIF from "+tool+": "+sdk.Count(count, "result"))
	lines = appendOthers(lines, source, "tool", "results", "artifacts", "columnKind", "taxonomies", "language")
	for i, key := range byRule.keys {
		lines = appendFindings(lines, ruleHeading(key[0], key[1], r.rule(key[0])), byRule.members[i])
	}
	if len(unknown) > 0 { // these may name their rule, message or file by reference
		unknown = append(unknown, `"tool":`+source.get("tool").raw())
		if len(r.artifacts) > 0 {
			unknown = append(unknown, `"artifacts":`+source.get("artifacts").raw())
		}
	}
	return append(lines, unknown...)
}

func ruleHeading(id, level string, rule value) string {
	if id == "" {
		id = "no rule"
	}
	if level == "" {
		level = rule.get("defaultConfiguration", "level").text()
	}
	if score := rule.get("properties", "security-severity").text(); score != "" {
		level = strings.TrimPrefix(level+", security-severity "+score, ", ")
	}
	if level != "" {
		id += " (" + level + ")"
	}
	// A description with a placeholder is only the template of the messages.
	if about := rule.get("shortDescription", "text").text(); about != "" && !strings.Contains(about, "{") {
		return id + ": " + indented(about)
	}
	return id + ":"
}

// appendFindings writes a message that all the findings share once, with the heading.
func appendFindings(lines []string, heading string, findings []finding) []string {
	message := findings[0].message
	needsOwn := func(f finding) bool { return f.message != message || f.places == "" }
	shared := len(findings) > 1 && !slices.ContainsFunc(findings, needsOwn)
	switch {
	case !shared, strings.HasSuffix(heading, ": "+message):
	case strings.HasSuffix(heading, ":"):
		heading += " " + message
	default:
		heading += ": " + message
	}
	lines = append(lines, heading)
	for _, f := range findings {
		switch {
		case shared:
			lines = append(lines, "  "+f.places)
		case f.places == "":
			lines = append(lines, "  "+f.message)
		default:
			lines = append(lines, "  "+f.places+": "+f.message)
		}
		for _, note := range f.notes {
			lines = append(lines, "    "+note)
		}
	}
	return lines
}
