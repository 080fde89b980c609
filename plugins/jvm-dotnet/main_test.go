package main

import (
	"strings"
	"testing"

	"github.com/wtk-project/wtk/sdk/sdktest"
)

func TestCases(t *testing.T)  { sdktest.Cases(t, filter) }
func FuzzFilter(f *testing.F) { sdktest.Fuzz(f, filter) }

func TestLookalikesStay(t *testing.T) {
	for _, c := range []struct{ name, filter, text, want string }{
		{"a second missing symbol on one line", "gradle",
			"A.java:3: error: cannot find symbol\n  symbol: a\nA.java:3: error: cannot find symbol\n  symbol: b\n\n", "symbol: b"},
		{"the task that was running last", "gradle", "> Task :classes\n> Task :test\n", "> Task :test"},
		{"the class that never finished", "maven", "[INFO] \n[INFO] Running com.example.GateTest\n", "GateTest"},
		{"a dependency tree", "maven", "[INFO] \n[INFO] +- junit:junit:jar:4.13.2:test\n", "junit:junit"},
		{"the project of a file outside it", "dotnet", "/sdk/a.targets(1,2): error MSB1: No. [/app/App.csproj]\n\n", "[/app/App.csproj]"},
		{"the framework that a diagnostic is for", "dotnet",
			"/app/A.cs(1,2): error CS1: No. [/app/App.csproj::TargetFramework=net8.0]\n\n", "net8.0"},
	} {
		if got := sdktest.Text(filter, c.filter, c.text); !strings.Contains(got, c.want) {
			t.Errorf("%s: %q is missing from:\n%s", c.name, c.want, got)
		}
	}
}
