package main

import (
	"testing"

	"github.com/wtk-project/wtk/plugins/internal/familytest"
	"github.com/wtk-project/wtk/sdk/sdktest"
)

func TestCases(t *testing.T)  { sdktest.Cases(t, filter) }
func FuzzFilter(f *testing.F) { sdktest.Fuzz(f, filter) }

func TestSignatures(t *testing.T)        { familytest.Signatures(t, filter, "pytest-crash") }
func TestSplices(t *testing.T)           { familytest.Splices(t, filter) }
func BenchmarkTenMegabytes(b *testing.B) { familytest.TenMegabytes(b, filter) }
