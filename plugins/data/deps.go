package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/jsonscan"
)

// deps lists the dependencies in a project file. With the option select it
// instead picks, from a list of file names, those that it can read.
func deps(in sdk.Input, out *sdk.Output) {
	if in.Options["select"] == "true" {
		for _, name := range in.Lines() {
			if dependencyReader(strings.ToLower(name)) != nil {
				out.Line(name)
			}
		}
	} else if list := dependencyReader(fileName(in)); list != nil {
		list(lineEnds.Replace(strings.TrimPrefix(in.Text, "\ufeff")), out)
	} else {
		out.Fail("not a known project file; give package.json, composer.json, go.mod, Cargo.toml, pyproject.toml, Pipfile, requirements.txt or Gemfile")
	}
}

func dependencyReader(name string) func(text string, out *sdk.Output) {
	switch {
	case name == "package.json" || name == "composer.json":
		return jsonDeps
	case name == "go.mod":
		return goDeps
	case name == "cargo.toml" || name == "pyproject.toml" || name == "pipfile":
		return tomlDeps
	case name == "gemfile" || strings.Contains(name, "requirements") && strings.HasSuffix(name, ".txt"):
		return listedDeps
	}
	return nil
}

func jsonDeps(text string, out *sdk.Output) {
	project, err := jsonscan.Parse(text)
	if err != nil {
		out.Fail(notJSON(text, err))
	}
	for _, group := range project.Items {
		if name := group.Key(); hasSuffix(name, "dependencies", "Dependencies") || among(name, " require require-dev overrides resolutions engines ") {
			var all []string
			for _, item := range group.Items {
				version := item.Compact()
				if item.Kind == jsonscan.String {
					version = item.Text()
				}
				all = append(all, strings.TrimSpace(item.Key()+" "+version))
			}
			writeGroup(name, all, out)
		}
	}
}

func writeGroup(name string, all []string, out *sdk.Output) {
	if len(all) > 0 {
		out.Line(name, ": ", strings.Join(all, ", "))
	}
}

func goDeps(text string, out *sdk.Output) {
	groups, block := map[string][]string{}, ""
	for _, line := range sdk.Lines(text) {
		line, remark, _ := strings.Cut(line, "//")
		group, item := block, sdk.Squeeze(line)
		if block == "" {
			group = firstWord(item)
			item = strings.TrimSpace(item[len(group):])
		}
		switch {
		case item == "(":
			block = group
		case item == ")":
			block = ""
		case item != "" && group == "require" && strings.HasPrefix(strings.TrimSpace(remark), "indirect"):
			groups["indirect"] = append(groups["indirect"], item)
		case item != "":
			groups[group] = append(groups[group], item)
		}
	}
	for _, name := range []string{"module", "go", "require", "indirect", "replace", "exclude", "tool"} {
		writeGroup(name, groups[name], out)
	}
}

// tomlDeps keeps the tables and the arrays that are named for dependencies.
func tomlDeps(text string, out *sdk.Output) {
	names := func(name string) bool { return sdk.Contains(name, "dependenc", "requires", "patch.") }
	header, inTable, open := "", false, 0
	for _, line := range sdk.Lines(text) {
		line, brackets := tomlLine(line)
		key, _, assigns := strings.Cut(line, "=")
		switch {
		case line == "":
		case open == 0 && line[0] == '[':
			header, inTable = line, names(line) || line == "[packages]" || line == "[dev-packages]"
		case open > 0 || inTable || assigns && names(key):
			if header != "" {
				out.Line(header)
			}
			header, open = "", max(open+brackets, 0)
			if out.Text(line); open == 0 {
				out.Line()
			} else if strings.HasSuffix(line, ",") {
				out.Text(" ")
			}
		}
	}
}

// tomlLine drops a line's comment, and counts the brackets that it leaves open.
func tomlLine(line string) (text string, brackets int) {
	var quote byte
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case quote == '"' && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '[' || c == '{':
			brackets++
		case c == ']' || c == '}':
			brackets--
		case c == '#':
			line = line[:i]
		}
	}
	return strings.TrimSpace(line), brackets
}

// listedDeps drops the comments and checksums of a file that holds little but dependencies.
func listedDeps(text string, out *sdk.Output) {
	for _, line := range sdk.Lines(text) {
		line, _, _ = strings.Cut(strings.TrimSpace(line), " #")
		if line = strings.TrimRight(line, ` \`); line != "" && !sdk.HasPrefix(line, "#", "--hash=") {
			out.Line(line)
		}
	}
}
