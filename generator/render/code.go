package render

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
	chromahtml "github.com/alecthomas/chroma/v2/formatters/html"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"

	"saltus/generator/internal/kept"
	"saltus/generator/markup"
	"saltus/generator/number"
	"saltus/generator/problem"
	"saltus/generator/source"
)

func (w *pageWriter) compute(n ast.Node) string {
	block := n.(*markup.Compute)
	// A card leads here by the id, from a name that the block defines.
	id := fmt.Sprintf("code:%d", 1+slices.IndexFunc(w.page.Blocks, func(b *markup.Compute) bool {
		return b.Code.Pos == block.Code.Pos
	}))
	return w.folded(id, "The computation", block.Code, block.Show) + w.loadedCode(block)
}

// folded returns Starlark that the reader can unfold.
func (w *pageWriter) folded(id, title string, code source.Text, isOpen bool) string {
	open := ""
	if isOpen {
		open = " open"
	}
	lines := number.Count(strings.Count(code.Content, "\n"), "line")
	return `<details class="compute" id="` + escape(id) + `"` + open +
		`><summary>` + escape(title) + ` <span>` + lines + "</span></summary>" +
		w.highlight("python", code.Content, code.Pos) + "</details>\n"
}

func (w *pageWriter) fence(n ast.Node) string {
	block := n.(*ast.FencedCodeBlock)
	return w.highlight(string(block.Language(w.part.Source)),
		string(block.Lines().Value(w.part.Source)), w.part.Position(block.Pos()))
}

// noStyle stands in for one of chroma's own, since importing those would parse them all at start-up.
var noStyle = chroma.MustNewStyle("none", nil)

// The colours are the stylesheet's, so that they follow light and dark.
var codeFormatter = chromahtml.New(chromahtml.WithClasses(true), chromahtml.PreventSurroundingPre(true))

// highlight returns code as HTML: in colour if chroma knows its language, and else plain.
func (w *pageWriter) highlight(language, code string, at problem.Position) string {
	html := escape(code)
	if language != "" {
		coloured, err := kept.Get(w.Kept, kept.KeyOf("code", language, code), func() (string, error) {
			return colour(language, code)
		})
		if err == nil {
			html = coloured
		} else {
			w.article.problems = append(w.article.problems, problem.Warn(at,
				"this block is left as plain text, since it cannot be coloured as %s: %v", language, err))
		}
	}
	return `<pre class="chroma"><code>` + html + "</code></pre>\n"
}

func colour(language, code string) (_ string, err error) {
	lexer := lexers.Get(language)
	if lexer == nil {
		return escape(code), nil
	}
	// A lexer has no other way to report a fault in its own rules.
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	tokens, err := chroma.Coalesce(finiteLexer{lexer}).Tokenise(nil, code)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	err = codeFormatter.Format(&b, noStyle, tokens)
	return b.String(), err
}

// A finiteLexer fails where its lexer would give empty tokens for ever, as some
// do at a quote that is not closed.
type finiteLexer struct{ chroma.Lexer }

func (l finiteLexer) Tokenise(options *chroma.TokeniseOptions, code string) (chroma.Iterator, error) {
	const mostEmpty = 1000
	next, err := l.Lexer.Tokenise(options, code)
	if err != nil {
		return nil, err
	}
	var tokens []chroma.Token
	for token, empty := next(), 0; token != chroma.EOF; token = next() {
		empty++
		if token.Value != "" {
			tokens, empty = append(tokens, token), 0
		} else if empty > mostEmpty {
			return nil, errors.New("the highlighter makes no headway in it")
		}
	}
	return chroma.Literator(tokens...), nil
}
