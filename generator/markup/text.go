package markup

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

// Text returns what a reader sees of n as plain text on one line. value gives
// the text of an inserted value.
func (p *Part) Text(n ast.Node, value func(*Use) string) string {
	var b strings.Builder
	p.writeText(&b, n, value, func(f *Formula) string { return TeXText(f.Fill(value)) })
	return strings.Join(strings.FieldsFunc(b.String(), isPlainSpace), " ")
}

func isPlainSpace(r rune) bool { return r == ' ' || r == '\n' || r == '\t' }

func (p *Part) writeText(b *strings.Builder, root ast.Node, value func(*Use) string, formula func(*Formula) string) {
	walk(root, func(n ast.Node) bool {
		if n.Type() == ast.TypeBlock {
			b.WriteByte(' ')
		}
		switch n := n.(type) {
		case *ast.Text:
			b.WriteString(p.textOf(n))
		case *ast.String:
			b.Write(n.Value)
		case *ast.RawHTML:
			// Without its tags, 5<sup>2</sup> would read as 52.
			b.WriteString(tagText[strings.ToLower(strings.Trim(string(n.Segments.Value(p.Source)), "<>"))])
		case *ast.AutoLink:
			b.Write(n.Label(p.Source))
		case *Formula:
			b.WriteString(formula(n))
			return false
		case *Use:
			if n.Form == Insert {
				b.WriteString(value(n))
			} else if n.Form == Figure {
				b.WriteByte(' ')
			}
		}
		return true
	})
}

var tagText = map[string]string{"sup": "^", "sub": "_", "br": " ", "br/": " ", "br /": " "}

func (p *Part) textOf(n *ast.Text) string {
	value := string(n.Value(p.Source))
	if !n.IsRaw() && strings.ContainsAny(value, `&\`) {
		value = Unescape(n.Value(p.Source))
	}
	if n.SoftLineBreak() || n.HardLineBreak() {
		return value + " "
	}
	return value
}

// A Phrase is the text of a claim, without its emphasis.
type Phrase struct {
	// Text is what the reader sees, with maths as near as plain text comes.
	Text string
	// TeX is the same with maths left as it was typed, less its dollars.
	TeX string
	// Maths is the TeX of the formulas alone.
	Maths string
	// Inserts is set if the phrase holds an inserted value.
	Inserts bool
}

func (p *Part) phraseOf(claim *Use) (phrase Phrase) {
	hole := func(*Use) string {
		phrase.Inserts = true
		return "…"
	}
	phrase.Text = p.Text(claim, hole)
	var b strings.Builder
	p.writeText(&b, claim, hole, func(f *Formula) string {
		phrase.Maths += f.Fill(hole) + " "
		return f.Fill(hole)
	})
	phrase.TeX = strings.TrimSpace(b.String())
	return phrase
}
