package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/jsonscan"
)

// sarif lists the results of one or more SARIF 2 logs, and leaves any other text alone.
func sarif(doc *sdk.Doc) {
	var lines []string
	for rest := doc.Text; !sdk.Blank(rest); {
		log, after, err := jsonscan.ParseFirst(rest)
		if err != nil || !isSARIF(log) {
			doc.Unchanged()
			return
		}
		for _, run := range log.Get("runs").Items {
			lines = appendRun(lines, run)
		}
		lines = appendOthers(lines, &log, "$schema", "version", "runs")
		rest = after
	}
	if len(lines) > 0 {
		doc.KeepColour() // JSON holds none
		doc.Lines().Shorten(strings.Join(lines, "\n"), "SARIF metadata")
	}
}

func isSARIF(log jsonscan.Value) bool {
	runs := log.Get("runs")
	return strings.HasPrefix(log.Get("version").Text(), "2.") && runs.Kind == jsonscan.Array && len(runs.Items) > 0 &&
		!slices.ContainsFunc(runs.Items, func(run jsonscan.Value) bool {
			// A run without the array did not finish, which is not the same as finding nothing.
			return run.Get("results").Kind != jsonscan.Array || run.Get("tool", "driver", "name").Kind != jsonscan.String
		})
}

// A run holds what its results may refer to.
type run struct {
	rules, artifacts []jsonscan.Value
	ruleByID         map[string]*jsonscan.Value
}

func appendRun(lines []string, value jsonscan.Value) []string {
	driver, results := get(&value, "tool", "driver"), get(&value, "results").Items
	tool := strings.TrimSpace(get(driver, "name").Text() + " " + get(driver, "version").Text())
	lines = append(lines, "SARIF from "+tool+": "+sdk.Count(len(results), "result"))
	lines = appendOthers(lines, &value, "tool", "results", "artifacts", "columnKind", "taxonomies", "language")

	r := run{rules: get(driver, "rules").Items, artifacts: get(&value, "artifacts").Items, ruleByID: map[string]*jsonscan.Value{}}
	for _, component := range append(slices.Clone(get(&value, "tool", "extensions").Items), *driver) {
		rules := get(&component, "rules").Items
		for i := range rules {
			r.ruleByID[get(&rules[i], "id").Text()] = &rules[i]
		}
	}
	var byRule groups[[2]string, finding]
	var unknown []string
	for i := range results {
		if found, ok := r.readResult(&results[i]); ok {
			byRule.add([2]string{found.rule, found.level}, found)
		} else {
			unknown = append(unknown, results[i].Compact())
		}
	}
	for i, key := range byRule.keys {
		lines = appendFindings(lines, ruleHeading(key[0], key[1], r.rule(key[0])), byRule.members[i])
	}
	if len(unknown) > 0 { // these may name their rule, message or file by reference
		unknown = append(unknown, `"tool":`+get(&value, "tool").Compact())
		if len(r.artifacts) > 0 {
			unknown = append(unknown, `"artifacts":`+get(&value, "artifacts").Compact())
		}
	}
	return append(lines, unknown...)
}

func (r run) rule(id string) *jsonscan.Value {
	if rule := r.ruleByID[id]; rule != nil {
		return rule
	}
	return &missing
}

func ruleHeading(id, level string, rule *jsonscan.Value) string {
	if id == "" {
		id = "no rule"
	}
	if level == "" {
		level = get(rule, "defaultConfiguration", "level").Text()
	}
	if score := get(rule, "properties", "security-severity").Text(); score != "" {
		level = strings.TrimPrefix(level+", security-severity "+score, ", ")
	}
	if level != "" {
		id += " (" + level + ")"
	}
	// A description with a placeholder is only the template of the messages.
	if about := get(rule, "shortDescription", "text").Text(); about != "" && !strings.Contains(about, "{") {
		return id + ": " + indented(about)
	}
	return id + ":"
}

// appendFindings writes a message that all the findings share once, with the heading.
func appendFindings(lines []string, heading string, findings []finding) []string {
	message := findings[0].message
	shared := len(findings) > 1 && !slices.ContainsFunc(findings, func(f finding) bool { return f.message != message || f.places == "" })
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
