package render

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"saltus/generator/judge"
	"saltus/generator/markup"
	"saltus/generator/problem"
	"saltus/generator/typeset"
	"saltus/generator/value"
)

func (r *rendering) macrosOf(page *judge.Page) map[string]string {
	macros := map[string]string{}
	maps.Copy(macros, r.Settings.Macros)
	maps.Copy(macros, page.Page.Macros)
	return macros
}

func (w *pageWriter) filled(f *markup.Formula) typeset.Formula {
	tex := f.Fill(func(val *markup.Use) string { return w.page.Verdicts[val.Index].Shown.TeX() })
	return typeset.Formula{TeX: tex, Display: f.Display}
}

// CheckMaths reports the bad TeX of a site that has failed and will not be
// rendered, so that one run still reports every problem.
func (s *Site) CheckMaths(ctx context.Context) (problems problem.List) {
	r := &rendering{Site: s, ctx: ctx}
	for _, page := range s.Pages {
		w := &pageWriter{rendering: r, article: new(article), page: page}
		if err := w.typesetAll(); err != nil {
			return append(problems, problem.New(problem.Position{}, "%v", err))
		}
		problems = append(problems, w.article.problems...)
	}
	return problems
}

// NeedsNode reports whether the pages have any maths or chart to draw.
func NeedsNode(pages []*judge.Page) bool {
	return slices.ContainsFunc(pages, func(page *judge.Page) bool {
		return len(page.Formulas) > 0 || slices.ContainsFunc(page.Verdicts, func(v *judge.Verdict) bool {
			return v.Figure != nil || slices.ContainsFunc(v.Shown, func(piece value.Piece) bool { return piece.IsMath })
		})
	})
}

// typesetAll sets all the maths of the page in one batch: its formulas, and the
// notation that it inserts or has in tables.
func (w *pageWriter) typesetAll() error {
	var batch []typeset.Formula
	var places []problem.Position
	add := func(f typeset.Formula, at problem.Position) {
		batch, places = append(batch, f), append(places, at)
	}
	for _, f := range w.page.Formulas {
		add(w.filled(f), f.At)
	}
	for _, v := range w.page.Verdicts {
		for _, piece := range v.Shown {
			if piece.IsMath && v.Form == markup.Insert {
				add(typeset.Formula{TeX: piece.TeX}, v.At)
			}
		}
		if v.Figure == nil || !v.Figure.IsTable() {
			continue
		}
		for _, row := range v.Figure.Data().Rows {
			for _, cell := range row {
				if cell.TeX != "" {
					add(typeset.Formula{TeX: cell.TeX}, v.At)
				}
			}
		}
	}
	if w.hasMaths = len(batch) > 0; !w.hasMaths || w.Pool == nil {
		return nil
	}
	results, err := w.Pool.Formulas(w.ctx, w.macrosOf(w.page), batch)
	w.formulas = make(map[typeset.Formula]string, len(batch))
	for i, result := range results {
		if w.formulas[batch[i]] = result.HTML; result.Problem != "" {
			w.article.problems.Add(places[i], "bad TeX: %s", result.Problem)
		}
	}
	return err
}

// narrowLine is a count of symbols that surely fit on a telephone's line.
const narrowLine = 22

// widestPiece counts the symbols in the longest stretch of a formula that has
// no relation in it, at which a line could break.
func widestPiece(tex string) (widest int) {
	for piece := range strings.FieldsFuncSeq(markup.TeXText(tex), func(r rune) bool { return strings.ContainsRune("=<>≤≥", r) }) {
		widest = max(widest, utf8.RuneCountInString(strings.ReplaceAll(piece, " ", "")))
	}
	return widest
}

// maths returns the HTML of a formula. Left to the browser, that is its TeX.
func (w *pageWriter) maths(f typeset.Formula) string {
	class := "math"
	if f.Display {
		class += " display"
	} else if widestPiece(f.TeX) > narrowLine {
		class += " long"
	}
	if w.Pool == nil {
		return `<span class="` + class + ` tex">` + escape(f.TeX) + "</span>"
	}
	return `<span class="` + class + `">` + w.formulas[f] + "</span>"
}

// formula returns a formula inside one mark for each value that it inserts.
func (w *pageWriter) formula(n ast.Node) string {
	f := n.(*markup.Formula)
	html := w.maths(w.filled(f))
	for _, val := range slices.Backward(f.Vals()) {
		html = w.mark(w.page.Verdicts[val.Index]) + html + "</span>"
	}
	return html
}
