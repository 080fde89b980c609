package trace

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// LibraryPath reports whether a file is where dependencies or a language's
// runtime are installed.
func LibraryPath(path string) bool {
	path = strings.ReplaceAll(path, `\`, "/")
	return sdk.HasPrefix(path, "node_modules/", "vendor/", "<frozen ", "<internal:", "phar://", "/rustc/", "/usr/share/php/") ||
		sdk.Contains(path, "/node_modules/", "/.yarn/", "/site-packages/", "/dist-packages/", "/lib/python3", "/lib/python2",
			"/lib/ruby/", "/gems/", "/rubygems-integration/", "/vendor/", "/pkg/mod/", "/usr/local/go/src/", "/usr/lib/go",
			"/.cargo/registry/", "/.cargo/git/", "/rustlib/src/")
}

// libraryName reports whether a JVM or .NET method belongs to the platform, a
// test framework or a build tool. Their frames give no path to judge by.
func libraryName(method string) bool {
	if module := strings.IndexByte(method, '/'); module >= 0 && !strings.Contains(method[:module], "$") {
		method = strings.TrimLeft(method[module:], "/") // as in java.base/ and app//
	}
	return sdk.HasPrefix(method, "java.", "javax.", "jakarta.", "jdk.", "sun.", "com.sun.", "kotlin.", "kotlinx.", "scala.",
		"groovy.", "org.codehaus.", "junit.", "org.junit.", "org.opentest4j.", "org.testng.", "org.hamcrest.", "org.assertj.",
		"org.mockito.", "org.apache.maven.", "org.gradle.", "worker.org.gradle.", "org.springframework.",
		"System.", "Microsoft.", "Xunit.", "NUnit.")
}
