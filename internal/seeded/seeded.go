// Package seeded, imported by a test, makes rapid's property checks repeatable.
// The -rapid.seed flag still chooses another seed.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // defines the flags
)

func init() {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
}
