package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/jsonscan"
)

// sarif lists the results of one or more SARIF 2 logs, and leaves any other text alone.
func sarif(in sdk.Input, out *sdk.Output) {
	var lines []string
	for rest := in.Text; !sdk.Blank(rest); {
		log, after, err := jsonscan.ParseFirst(rest)
		if err != nil || !isSARIF(log) {
			out.Unchanged()
			return
		}
		for _, run := range log.Get("runs").Items {
			lines = appendRun(lines, run)
		}
		lines = append(lines, otherMembers(log, "$schema", "version", "runs")...)
		rest = after
	}
	out.Lines(lines)
	out.Hide(max(1, strings.Count(in.Text, "\n")-len(lines)), "SARIF metadata")
}

func isSARIF(log jsonscan.Value) bool {
	runs := log.Get("runs")
	return strings.HasPrefix(log.Get("version").Text(), "2.") && runs.Kind == jsonscan.Array && len(runs.Items) > 0 &&
		!slices.ContainsFunc(runs.Items, func(run jsonscan.Value) bool {
			// A run without the array did not finish, which is not the same as finding nothing.
			return run.Get("results").Kind != jsonscan.Array || run.Get("tool", "driver", "name").Kind != jsonscan.String
		})
}

func appendRun(lines []string, run jsonscan.Value) []string {
	driver, results := run.Get("tool", "driver"), run.Get("results").Items
	tool := strings.TrimSpace(driver.Get("name").Text() + " " + driver.Get("version").Text())
	lines = append(lines, "SARIF from "+tool+": "+sdk.Count(len(results), "result"))
	lines = append(lines, otherMembers(run, "tool", "results", "artifacts", "columnKind", "taxonomies")...)

	rules := map[string]jsonscan.Value{}
	for _, rule := range driver.Get("rules").Items {
		rules[rule.Get("id").Text()] = rule
	}
	var byRule groups[finding]
	var unknown []string
	for _, result := range results {
		id := result.Get("ruleId").Text()
		if found, ok := readResult(result); ok && id != "" {
			byRule.add(ruleHeading(id, result.Get("level").Text(), rules[id]), found)
		} else {
			unknown = append(unknown, result.Compact())
		}
	}
	for _, heading := range byRule.headings {
		lines = appendFindings(lines, heading, byRule.members[heading])
	}
	if len(unknown) > 0 { // these may name their rule, message or file by reference
		unknown = append(unknown, `"tool":`+run.Get("tool").Compact())
		if artifacts := run.Get("artifacts"); artifacts.Kind != jsonscan.Missing {
			unknown = append(unknown, `"artifacts":`+artifacts.Compact())
		}
	}
	return append(lines, unknown...)
}

func ruleHeading(id, level string, rule jsonscan.Value) string {
	if level == "" {
		level = rule.Get("defaultConfiguration", "level").Text()
	}
	if score := rule.Get("properties", "security-severity").Text(); score != "" {
		level = strings.TrimPrefix(level+", security-severity "+score, ", ")
	}
	if level != "" {
		id += " (" + level + ")"
	}
	// A description with a placeholder is only the template of the messages.
	if about := rule.Get("shortDescription", "text").Text(); about != "" && !strings.Contains(about, "{") {
		return id + ": " + indented(about)
	}
	return id + ":"
}

// appendFindings writes a message that all the findings share once, with the heading.
func appendFindings(lines []string, heading string, findings []finding) []string {
	message := findings[0].message
	shared := len(findings) > 1 && !slices.ContainsFunc(findings, func(f finding) bool { return f.message != message })
	switch {
	case !shared, strings.HasSuffix(heading, ": "+message):
	case strings.HasSuffix(heading, ":"):
		heading += " " + message
	default:
		heading += ": " + message
	}
	lines = append(lines, heading)
	for _, f := range findings {
		if shared {
			lines = append(lines, "  "+f.places)
		} else {
			lines = append(lines, "  "+f.places+": "+f.message)
		}
		for _, note := range f.notes {
			lines = append(lines, "    "+note)
		}
	}
	return lines
}
