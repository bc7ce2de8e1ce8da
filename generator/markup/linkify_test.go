package markup

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"pgregory.net/rapid"

	"saltus/generator/source"
	"saltus/generator/vocabulary/seeded"
)

func init() { seeded.Properties(1907, 2000) }

func TestLeavingOutTheSearchForAddressesChangesNothing(t *testing.T) {
	pieces := []string{
		"a", "b c", "7", " ", "  ", "\t", "\n", "\n\n", "*", "_", "~", "(", ")", "[", "]", `\`, "`", `"`, "--",
		"$x$", "&amp;", "# ", "- ", "> ", "{{ n }}", "^[", "<b>", "{#id}",
		"@", "@key", "me@x.org", "www", ".x.org", "http:", "//x.org",
	}
	describe := func(with parser.Parser, text string) string {
		d := &Document{Page: &source.Page{Raw: text}, Anchors: map[string]bool{}, macros: map[string]macro{}}
		d.Body = d.parse(with, source.Text{Content: text})
		d.assignIDs()
		var b bytes.Buffer
		walk(d.Body.Root, func(n ast.Node) bool {
			if text, ok := n.(*ast.Text); ok { // however it is cut up
				b.WriteString(d.Body.TextOf(text) + map[bool]string{true: "<br>"}[text.HardLineBreak()])
			} else {
				fmt.Fprintf(&b, "<%s>", n.Kind())
			}
			return true
		})
		for _, passage := range d.Passages() {
			fmt.Fprintf(&b, "[%s]", passage.Text)
		}
		return squeeze(fmt.Sprint(&b, d.Problems, d.Anchors)) // goldmark leaves some spaces at the end of a line
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		if mayHoldAddress(text) {
			return
		}
		if got, want := describe(bodyParser, text), describe(linkingParser, text); got != want {
			t.Errorf("%q gives\n%s\nand not\n%s", text, got, want)
		}
	})
}
