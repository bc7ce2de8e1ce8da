// Saltus builds a site of mathematical essays. It computes every number that
// they quote, draws their figures, and refuses to publish when a sentence has
// stopped being true. Run it with --help for its commands.
package main

import (
	"os"

	"saltus/figures/bindings"
	"saltus/generator"
	"saltus/templates"
)

func main() {
	os.Exit(generator.Generator{Vocabulary: bindings.Names(), Theme: templates.FS}.Main())
}
