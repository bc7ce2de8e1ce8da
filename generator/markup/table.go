package markup

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"saltus/generator/number"
)

// tableTransformer makes GFM tables in which a bar inside maths, an expression
// or a claim's phrase divides no cells. Escaping is no cure there: in TeX, \| is
// a double bar.
type tableTransformer struct{}

func (tableTransformer) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	source, lines := reader.Source(), paragraph.Lines()
	var hidden []int
	for _, line := range lines.Sliced(0, lines.Len()) {
		if !bytes.ContainsRune(source[line.Start:line.Stop], '|') {
			continue
		}
		row := view{string(source[line.Start:line.Stop]), line.Start}
		for _, s := range scan(row) {
			if s.kind >= faultSpan || s.kind == mathSpan && isPrices(row.slice(s.inner, s.innerEnd)) {
				continue
			}
			for at := s.start; at < s.end; at++ {
				if source[at] == '|' {
					hidden = append(hidden, at)
				}
			}
		}
	}
	// goldmark cuts the rows by offset, so it can be shown them without those bars.
	set := func(c byte) {
		for _, at := range hidden {
			source[at] = c
		}
	}
	set('x')
	defer set('|')
	if cells, at := tableCells(source, lines); cells > maxCells {
		parsingOf(pc).fault(at, "this table is past the limit of %s cells", number.Int(maxCells))
		return
	}
	all, next := slices.Clone(lines.Sliced(0, lines.Len())), paragraph.NextSibling()
	parent, first := paragraph.Parent(), captionAfter(source, lines)
	if first > 0 {
		lines.SetSliced(0, first)
	}
	extension.NewTableParagraphTransformer().Transform(paragraph, reader, pc)
	made := parent.LastChild()
	if next != nil {
		made = next.PreviousSibling()
	}
	switch {
	case first == 0:
	case made == paragraph: // it was no table after all
		lines.AppendAll(all[first:])
	case !parsingOf(pc).captionTable(made, all[first:]):
		rest := ast.NewParagraph()
		rest.SetPos(all[first].Start)
		rest.Lines().AppendAll(all[first:])
		parent.InsertAfter(parent, made, rest)
	}
}

var delimiterRow = regexp.MustCompile(`^[\s|:]*-[-\s|:]*$`)

// tableCells counts the cells of the table that lines may hold, and says where
// it begins. Each row is filled out to the width of the first, so a little text
// can ask for very many.
func tableCells(source []byte, lines *text.Segments) (cells, start int) {
	for i := 1; i < lines.Len(); i++ {
		line := lines.At(i)
		if row := line.Value(source); delimiterRow.Match(row) {
			if n := (bytes.Count(bytes.Trim(row, "| \t\n"), []byte("|")) + 1) * (lines.Len() - i); n > cells {
				cells, start = n, lines.At(i-1).Start
			}
		}
	}
	return cells, start
}

// isPrices reports whether what lies between two dollar signs is the end of one
// cell and the start of the next, as in |Cost ($)|Price ($)| or |4$|9$|.
func isPrices(inner string) bool {
	return inner[0] == ')' || inner[0] == '|' && strings.Count(inner, "|") == 1
}
