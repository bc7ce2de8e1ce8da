package law

import (
	"errors"
	"flag"
	"log"
	"testing"
)

// TestMain seeds the property tests, so that a run can be repeated. Another seed
// may be given with -rapid.seed.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1907"), flag.Set("rapid.checks", "3000"), flag.Set("rapid.nofailfile", "true")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
