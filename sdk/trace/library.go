package trace

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// LibraryPath reports whether a file is where dependencies or a language's
// runtime are installed.
func LibraryPath(path string) bool {
	path = strings.ReplaceAll(path, `\`, "/")
	if sdk.HasPrefix(path, "<frozen ", "<internal:", "phar://", "/rustc/", "/usr/share/php/") {
		return true
	}
	for rest := path; ; {
		folder, inside, found := strings.Cut(rest, "/")
		if !found {
			return false
		}
		if holdsLibraries(folder, inside) {
			return !isTestFile(path)
		}
		rest = inside
	}
}

// holdsLibraries judges one folder of a path by its name and by the rest of the path.
func holdsLibraries(folder, inside string) bool {
	switch folder {
	case "node_modules", ".yarn", "site-packages", "dist-packages", "rubygems-integration":
		return true
	case "vendor": // only PHP and Go keep dependencies there; elsewhere it may be a feature's name
		return sdk.Contains(inside, ".php", ".go") || sdk.HasPrefix(inside, "bin/") ||
			!sdk.Contains(inside[strings.LastIndexByte(inside, '/')+1:], ".")
	case "gems": // people also keep their own gems in such a folder, but without a version
		return sdk.Scan(inside, "%w-%d.%d%s/%s") || sdk.Scan(inside, "%d.%d.%s")
	case "lib":
		return sdk.Scan(inside, "python%f/%s") || sdk.Scan(inside, "python%ft/%s") || sdk.Scan(inside, "ruby/%d.%s") ||
			sdk.HasPrefix(inside, "ruby/vendor_ruby/", "ruby/site_ruby/")
	case "bundler":
		return sdk.HasPrefix(inside, "gems/")
	case "pkg":
		return sdk.HasPrefix(inside, "mod/") && sdk.Contains(inside, "@v")
	case "usr":
		return sdk.HasPrefix(inside, "local/go/src/", "lib/go", "lib/ruby/")
	case ".cargo":
		return sdk.HasPrefix(inside, "registry/", "git/")
	case "rustlib":
		return sdk.HasPrefix(inside, "src/")
	}
	return false
}

// isTestFile spots a test by its name. It runs only if it was asked for, wherever it is installed.
func isTestFile(path string) bool {
	name, _, _ := strings.Cut(path[strings.LastIndexByte(path, '/')+1:], ":")
	return sdk.HasPrefix(name, "test_") && sdk.HasSuffix(name, ".py") ||
		sdk.HasSuffix(name, "_test.go") || sdk.HasSuffix(name, "Test.php") && name != "Test.php" ||
		sdk.Contains(name, ".test.", ".spec.", "_spec.rb", "_test.rb")
}
