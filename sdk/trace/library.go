package trace

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// LibraryPath reports whether a file is where dependencies or a language's
// runtime are installed.
func LibraryPath(path string) bool {
	path = strings.ReplaceAll(path, `\`, "/")
	// Only PHP and Go keep dependencies in vendor; elsewhere it may be a feature's name.
	vendored := sdk.Contains(path, ".php", ".go", "vendor/bin/") || !strings.Contains(path[strings.LastIndexByte(path, '/')+1:], ".")
	return vendored && (strings.HasPrefix(path, "vendor/") || strings.Contains(path, "/vendor/")) || installedGem(path) ||
		sdk.HasPrefix(path, "node_modules/", "<frozen ", "<internal:", "phar://", "/rustc/", "/usr/share/php/") ||
		sdk.Contains(path, "/node_modules/", "/.yarn/", "/site-packages/", "/dist-packages/", "/lib/python3", "/lib/python2",
			"/lib/ruby/", "/bundler/gems/", "/rubygems-integration/", "/pkg/mod/", "/usr/local/go/src/", "/usr/lib/go",
			"/.cargo/registry/", "/.cargo/git/", "/rustlib/src/")
}

// installedGem looks for a version, since people also keep their own gems in a folder of that name.
func installedGem(path string) bool {
	return strings.Contains(path, "/gems/") && (sdk.Scan(path, "%s/gems/%w-%d.%d%s/%s") || sdk.Scan(path, "%s/gems/%d.%d.%s"))
}

// libraryName reports whether a JVM or .NET method belongs to the platform, a
// test framework or a build tool. Their frames give no path to judge by.
func libraryName(method string) bool {
	if module := strings.IndexByte(method, '/'); module >= 0 && !strings.Contains(method[:module], "$") {
		method = strings.TrimLeft(method[module:], "/") // as in java.base/ and app//
	}
	if sdk.Contains(method, "Tests.", ".samples.") {
		return false
	}
	return sdk.HasPrefix(method, "java.", "javax.", "jakarta.", "jdk.", "sun.", "com.sun.", "kotlin.", "kotlinx.", "scala.",
		"groovy.", "org.codehaus.", "junit.", "org.junit.", "org.opentest4j.", "org.testng.", "org.hamcrest.", "org.assertj.",
		"org.mockito.", "org.apache.maven.", "org.gradle.", "worker.org.gradle.", "org.springframework.",
		"System.", "Microsoft.", "Xunit.", "NUnit.")
}
