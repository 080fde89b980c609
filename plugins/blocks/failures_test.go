package main

import (
	"os"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/internal/blockplan"
)

func listFailures(line, text, from, to string) string {
	options := blockplan.Options(commandsOf(line))
	options["from"], options["to"], options["places"] = from, to, "true"
	return string(filter.Apply(abi.Request{Filter: blockplan.AskFailures, Options: options, Body: []byte(text)}).Body)
}

func TestRecordedFailuresAreNamedOnceWithTheirPlace(t *testing.T) {
	for recording, want := range map[string]string{
		"go/go-test-testify":                "TestEntry at ",
		"go/go-build-errors":                "rates/rates.go:8:9: undefined: basePrice\n",
		"js/jest-27-verbose":                "catalogue › overdue › caps the fine at t/jest/fail.test.js:9\n",
		"js/mocha-three-failures":           "cart defaults to euros at test/mocha/cart.spec.js:105\n",
		"js/pnpm-test-vitest-failures":      "cart > defaults to euros at test/vitest/cart.test.mjs:105\n",
		"js/tsc-errors":                     "types/checkout.ts(2,25): error TS2307: ",
		"python/pytest-verbose-large":       "tests/test_money.py::test_split_hands_out_remainder at tests/test_money.py:12\n",
		"rust/cargo-test-three-failures":    "parse::tests::lowercases_unit at src/",
		"ruby-php/rspec-three-failures":     "Booking greets with a comma at ./spec/booking_spec.rb:8\n",
		"jvm-dotnet/gradle-test-failures":   "TicketTest > labels FAILED at TicketTest.java:10\n",
		"jvm-dotnet/dotnet-test-failures":   "Depot.CrateTests.AddsTare at ",
		"jvm-dotnet/maven-compile-errors":   ".java:[",
		"blocks/../testdata/results/script": "TestOverweight at rates_test.go:22\n",
	} {
		plugin, name, _ := strings.Cut(recording, "/")
		var text []byte
		for _, file := range []string{"stdout", "stderr", "output"} {
			content, _ := os.ReadFile("../" + plugin + "/cases/" + name + "/" + file)
			text = append(text, content...)
		}
		if got := listFailures("make", string(text), "0", "99999"); !strings.Contains(got, want) || len(want) > 10 && strings.Count(got, want) > 1 {
			t.Errorf("%s: want %q once in:\n%s", recording, want, got)
		}
	}
}

func TestAFailureInViewIsNotListed(t *testing.T) {
	const text = "___ test_a ___\nt.py:3: AssertionError\n___ test_b ___\nt.py:7: AssertionError\nFAILED t.py::test_a - x\nFAILED t.py::test_b - x\n"
	if got := listFailures("pytest | tail -1", text, "0", "5"); got != "t.py::test_a at t.py:3\n" {
		t.Errorf("got %q", got)
	}
	if got := listFailures("sed -n 1,9p old.txt | tail -1", text, "0", "5"); got != "" {
		t.Errorf("a file's text gave %q", got)
	}
}
