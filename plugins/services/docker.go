package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// dockerTransfer drops the progress of each layer from a pull or a push.
func dockerTransfer(in sdk.Input, out *sdk.Output) {
	for _, line := range in.Lines() {
		if !layerProgress(line) {
			out.Line(line)
		}
	}
}

// layerProgress recognises "c26e07106c4c: Waiting", and Compose's " c26e07106c4c Extracting 4.1MB".
func layerProgress(line string) bool {
	var id, status string
	if !sdk.Scan(line, "%_%x%s", &id, &status) || len(id) != 12 {
		return false
	}
	status = strings.TrimPrefix(status, ":")
	for _, step := range []string{
		" Downloading", " Extracting", " Waiting", " Pulling fs layer", " Verifying Checksum", " Download complete",
		" Pull complete", " Already exists", " Preparing", " Pushing", " Pushed", " Layer already exists",
	} {
		if meter, ok := strings.CutPrefix(status, step); ok {
			return meter == "" || sdk.Only(meter, " [=>]/.0123456789kMGBs")
		}
	}
	return false
}

// composeOutcomes gives the states that make an earlier one of the same object redundant.
var composeOutcomes = map[string][]string{
	"Building":   {"Built"},
	"Created":    {"Started"},
	"Creating":   {"Created"},
	"Pulling":    {"Pulled"},
	"Pushing":    {"Pushed"},
	"Recreate":   {"Recreated"},
	"Removing":   {"Removed"},
	"Restarting": {"Started", "Restarted"},
	"Starting":   {"Started"},
	"Stopping":   {"Stopped"},
	"Waiting":    {"Healthy", "Exited"},
}

// dockerCompose keeps how far each image, network and container got, and condenses any build.
func dockerCompose(in sdk.Input, out *sdk.Output) {
	type event struct{ object, state string }
	lines := in.Lines()
	later := map[event]bool{}
	first := len(lines) // kept lines gather at the end
	for i := len(lines) - 1; i >= 0; i-- {
		line := lines[i]
		redundant := layerProgress(line)
		if object, state, ok := composeEvent(line); ok && !redundant {
			line = object + " " + state
			redundant = line == at(lines, first)
			for _, outcome := range composeOutcomes[state] {
				redundant = redundant || later[event{object, outcome}]
			}
			later[event{object, state}] = true
		}
		if !redundant {
			first--
			lines[first] = line
		}
	}
	writeBuild(lines[first:], out)
}

// composeEvent splits " Container shop-db-1  Started" or " db Pulled ".
func composeEvent(line string) (object, state string, ok bool) {
	if sdk.Indent(line) != 1 {
		return "", "", false
	}
	words := strings.Fields(line)
	switch {
	case len(words) == 3 && sdk.HasPrefix(line, " Container ", " Network ", " Volume ", " Image ", " Service "):
		return words[0] + " " + words[1], words[2], true
	case len(words) == 2 && sdk.HasPrefix(words[1], "Pull", "Push", "Buil"):
		return words[0], words[1], true
	}
	return "", "", false
}
