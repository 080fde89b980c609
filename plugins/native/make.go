package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

const buildSteps = "build steps"

// build condenses make, ninja and just. A recipe can print anything, so even blank lines stay.
func build(in sdk.Input, out *sdk.Output) {
	// When linking fails, the command shows which object or library is missing.
	linkFailed := sdk.Contains(in.Text, "ld returned", "linker command failed")
	lines := in.Lines()
	// The last line says how far the build came; in a part of the output, so does the last compilation.
	lastCompiled := -1
	for i := len(lines) - 1; in.Partial && i >= 0 && lastCompiled < 0; i-- {
		if isBuildCommand(lines[i], false) {
			lastCompiled = i
		}
	}
	blamed := blamedCommands(lines)
	kept := lines[:0]
	for i, line := range lines {
		switch {
		case i != len(lines)-1 && i != lastCompiled && !blamed[i] && (isStep(line) || isBuildCommand(line, !linkFailed)):
			out.Hide(1, buildSteps)
		case len(kept) > 0 && leavesDirectory(kept[len(kept)-1], line):
			kept = kept[:len(kept)-1]
			out.Hide(2, buildSteps)
		default:
			kept = append(kept, line)
		}
	}
	writeDiagnostics(kept, out)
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
		case isCompiler(who), sdk.HasPrefix(who, "cc1", "<command"), sdk.Contains(message, "No such file or directory", "file not found"):
			blamed[last] = true
		}
	}
	return blamed
}

// isStep recognises the progress lines of ninja and of CMake's makefiles.
func isStep(line string) bool {
	if !strings.HasPrefix(line, "[") {
		return sdk.HasPrefix(line, "Scanning dependencies of target ", "Consolidate compiler generated dependencies of target ")
	}
	count, step, _ := strings.Cut(line[1:], "] ")
	if !sdk.Scan(count, "%_%d%%") && !sdk.Scan(count, "%d/%d") {
		return false
	}
	return sdk.Scan(step, "Building %w object %s") || sdk.HasPrefix(step, "Linking C", "Linking target ", "Compiling C object ", "Compiling C++ object ", "Built target ")
}

// isBuildCommand recognises the echo of a command that compiles, and if asked, of one that links or archives.
func isBuildCommand(line string, linking bool) bool {
	program, args, _ := strings.Cut(strings.TrimPrefix(line, "ccache "), " ")
	program = program[strings.LastIndexByte(program, '/')+1:]
	if program == "ar" || program == "ranlib" {
		return linking && strings.Contains(args+" ", ".a ")
	}
	if !isCompiler(program) {
		return false
	}
	args = " " + args
	return strings.Contains(args, " -c ") || linking && strings.Contains(args, " -o ")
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
