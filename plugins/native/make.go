package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

const buildSteps = "build steps"

// build condenses make, ninja and just. A recipe can print anything, so even blank lines stay.
func build(doc *sdk.Doc) {
	// When linking fails, the command shows which object or library is missing.
	linkFailed := sdk.Contains(doc.Text, "ld returned", "linker command failed")
	lines := doc.Lines()
	// The last line says how far the build came; in a part of the output, so does the last compilation.
	lastCompiled := -1
	for i := len(lines.Text) - 1; doc.Partial && i >= 0 && lastCompiled < 0; i-- {
		if isBuildCommand(lines.Text[i], false) {
			lastCompiled = i
		}
	}
	blamed := blamedCommands(lines.Text)
	var kept []int
	for i, line := range lines.Text {
		tells := i == len(lines.Text)-1 || i == lastCompiled || len(blamed) > 0 && blamed[i]
		switch n := len(kept); {
		case !tells && (isStep(line) || isBuildCommand(line, !linkFailed)):
			lines.At(i).Hide(buildSteps)
		case n > 0 && leavesDirectory(lines.Text[kept[n-1]], line):
			lines.At(kept[n-1]).Hide(buildSteps)
			lines.At(i).Hide(buildSteps)
			kept = kept[:n-1]
		default:
			kept = append(kept, i)
		}
	}
	foldDiagnostics(lines.Remaining())
}

// blamedCommands finds the last compilation before each error that its flags may
// explain: a header that was not found, or a complaint of the compiler's driver.
func blamedCommands(lines []string) map[int]bool {
	blamed, last := map[int]bool{}, -1
	for i, line := range lines {
		who, message, _ := strings.Cut(line, ": ")
		switch {
		case isBuildCommand(line, true):
			last = i
		case !sdk.HasPrefix(message, "error: ", "fatal error: "):
		case isCompiler(who), sdk.HasPrefix(who, "cc1", "<command"),
			sdk.Contains(message, "No such file or directory", "file not found"):
			blamed[last] = true
		}
	}
	return blamed
}

// isStep recognises the progress lines of ninja, and of the makefiles of CMake, Automake, Kbuild and node-gyp.
func isStep(line string) bool {
	if sdk.Indent(line) == 2 {
		return isQuietRule(line[2:])
	}
	if !sdk.HasPrefix(line, "[") {
		return sdk.HasPrefix(line, "Scanning dependencies of target ",
			"Consolidate compiler generated dependencies of ") ||
			sdk.Scan(line, "make[%d]: Nothing to be done for %s") || sdk.Scan(line, "Making all in %w") ||
			sdk.Scan(line, "mv -f %w.Tpo %w.P%w") || sdk.Scan(line, "checking %s... yes")
	}
	count, step, _ := strings.Cut(line[1:], "] ")
	if !sdk.Scan(count, "%_%d%%") && !sdk.Scan(count, "%d/%d") {
		return false
	}
	return sdk.Scan(step, "Building %w object %s") || sdk.Scan(step, "Generating %w") ||
		sdk.HasPrefix(step, "Linking C", "Linking target ",
			"Linking static target ", "Compiling C object ", "Compiling C++ object ", "Built target ", "Automatic MOC ")
}

// isQuietRule recognises "CC       ring.o" and "CXX(target) ring.o".
func isQuietRule(text string) bool {
	rule, target, _ := strings.Cut(text, " ")
	switch strings.TrimSuffix(rule, "(target)") {
	case "CC", "CXX", "CCLD", "CXXLD", "CPPAS", "AS", "AR", "LD", "HOSTCC", "HOSTLD", "SOLINK_MODULE":
		return sdk.Scan(strings.TrimPrefix(target, "[M]"), "%_%w")
	}
	return false
}

// isBuildCommand recognises the echo of a command that compiles, and if asked, of one that links or archives.
func isBuildCommand(line string, linking bool) bool {
	for _, wrapper := range []string{"libtool: compile:  ", "libtool: link: ", "ccache "} {
		if sdk.HasPrefix(line, wrapper) {
			line = line[len(wrapper):]
		}
	}
	program, args, _ := strings.Cut(line, " ")
	program = program[strings.LastIndexByte(program, '/')+1:]
	if program == "ar" || program == "ranlib" {
		return linking && sdk.Contains(args+" ", ".a ")
	}
	if !isCompiler(program) {
		return false
	}
	args = " " + args
	return sdk.Contains(args, " -c ") || linking && sdk.Contains(args, " -o ")
}

// isCompiler accepts versioned and cross names too, such as arm-none-eabi-gcc-12.
func isCompiler(program string) bool {
	program = strings.TrimRight(program, "-.0123456789")
	switch program[strings.LastIndexByte(program, '-')+1:] {
	case "cc", "c++", "gcc", "g++", "clang", "clang++":
		return true
	}
	return false
}

// leavesDirectory reports whether line leaves the directory that previous
// entered. With nothing between them, no relative path depends on the two.
func leavesDirectory(previous, line string) bool {
	if !sdk.HasPrefix(line, "make", "gmake") {
		return false
	}
	who, directory, found := strings.Cut(line, ": Leaving directory ")
	return found && previous == who+": Entering directory "+directory
}
