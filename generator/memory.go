package generator

import (
	"os"
	"runtime/debug"
)

// tuneCollector suits the garbage collector to a build, which makes much
// short-lived garbage: it collects seldom, but harder as the heap nears a ceiling.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(300)
		debug.SetMemoryLimit(420 << 20)
	}
}
