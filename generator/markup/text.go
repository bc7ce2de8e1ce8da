package markup

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// Text returns what a reader sees of n as plain text on one line. value gives
// the text of an inserted value.
func (p *Part) Text(n ast.Node, value func(*Use) string) string {
	var b strings.Builder
	p.read(n, value, func(_ ast.Node, text string) { b.WriteString(text) })
	return squeeze(b.String())
}

// squeeze trims text and makes each run of plain spaces one. Those that do not break stay.
func squeeze(text string) string {
	squeezed := make([]byte, 0, len(text))
	for _, c := range []byte(text) {
		if c != ' ' && c != '\n' && c != '\t' {
			squeezed = append(squeezed, c)
		} else if n := len(squeezed); n > 0 && squeezed[n-1] != ' ' {
			squeezed = append(squeezed, ' ')
		}
	}
	return strings.TrimSuffix(string(squeezed), " ")
}

// read gives out the plain text of root, in order, each stretch with the node that it comes from.
func (p *Part) read(root ast.Node, value func(*Use) string, out func(ast.Node, string)) {
	walk(root, func(n ast.Node) bool {
		if n.Type() == ast.TypeBlock {
			out(n, " ")
		}
		if TakesLabel(n) {
			out(n, p.label(n))
		}
		switch n := n.(type) {
		case *ast.Text:
			out(n, p.TextOf(n))
		case *ast.String:
			out(n, string(n.Value))
		case *ast.RawHTML:
			// Without its tags, 5<sup>2</sup> would read as 52.
			tag := string(n.Segments.Value(p.Source))
			out(n, tagText[strings.ToLower(strings.Trim(tag, "<>"))])
			if code, ok := strings.CutPrefix(tag, "<code>"); ok {
				out(n, html.UnescapeString(strings.TrimSuffix(code, "</code>")))
			}
		case *ast.AutoLink:
			out(n, string(n.Label(p.Source)))
		case *Formula:
			out(n, TeXText(n.Fill(func(val *Use) string { return keepBraces.Replace(value(val)) })))
			return false
		case *Use:
			switch n.Form {
			case Insert:
				out(n, value(n))
			case Figure:
				out(n, " ")
			}
		}
		return true
	})
}

// keepBraces stops the braces of an inserted value from being read as TeX's.
var keepBraces = strings.NewReplacer("{", `\{`, "}", `\}`)

var tagText = map[string]string{"sup": "^", "sub": "_", "br": " ", "br/": " ", "br /": " "}

// TextOf returns what a reader sees of n, with a space for the end of its line.
func (p *Part) TextOf(n *ast.Text) string {
	value := string(n.Value(p.Source))
	if !n.IsRaw() && (strings.Contains(value, "&") || strings.Contains(value, `\`)) {
		value = Unescape(n.Value(p.Source))
	}
	if n.SoftLineBreak() || n.HardLineBreak() {
		return value + " "
	}
	return value
}
