package render

import (
	"strings"

	"github.com/alecthomas/chroma/v2"
	chromahtml "github.com/alecthomas/chroma/v2/formatters/html"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/alecthomas/chroma/v2/styles"
	"github.com/yuin/goldmark/ast"

	"saltus/generator/markup"
	"saltus/generator/number"
)

func (w *pageWriter) compute(n ast.Node) string {
	block, open := n.(*markup.Compute), ""
	if block.Show {
		open = " open"
	}
	lines := number.Count(strings.Count(block.Code.Content, "\n"), "line")
	return `<details class="compute"` + open + `><summary>The computation <span>` + lines + "</span></summary>" +
		w.highlight("python", block.Code.Content) + "</details>\n"
}

func (w *pageWriter) fence(n ast.Node) string {
	block := n.(*ast.FencedCodeBlock)
	return w.highlight(string(block.Language(w.part.Source)), string(block.Lines().Value(w.part.Source)))
}

type codeKey struct{ language, code string }

// The colours are the stylesheet's, so that they follow light and dark.
var codeFormatter = chromahtml.New(chromahtml.WithClasses(true), chromahtml.PreventSurroundingPre(true))

// highlight returns code as HTML: in colour if chroma knows its language, and else plain.
func (w *pageWriter) highlight(language, code string) string {
	html := escape(code)
	if language != "" {
		coloured, err := cachedPiece(w.Cache, codeKey{language, code}, func() (string, error) { return colour(language, code) })
		if err == nil {
			html = coloured
		}
	}
	return `<pre class="chroma"><code>` + html + "</code></pre>\n"
}

func colour(language, code string) (string, error) {
	lexer := lexers.Get(language)
	if lexer == nil {
		return escape(code), nil
	}
	tokens, err := chroma.Coalesce(lexer).Tokenise(nil, code)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	err = codeFormatter.Format(&b, styles.Fallback, tokens)
	return b.String(), err
}
