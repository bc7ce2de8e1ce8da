package render

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"go.starlark.net/starlark"

	"saltus/generator/internal/kept"
	"saltus/generator/judge"
	"saltus/generator/markup"
	"saltus/generator/problem"
	"saltus/generator/typeset"
	"saltus/generator/value"
	"saltus/generator/vocabulary"
)

// lackedByKaTeX gives the nearest that it has to some commands of LaTeX's.
var lackedByKaTeX = map[string]string{
	`\mbox`: `\text{#1}`, `\ensuremath`: `\TextOrMath{$#1$}{#1}`, `\textsc`: `\text{#1}`, `\textsl`: `\textit{#1}`,
	`\hdots`: `\dots`, `\hfill`: `\quad`,
	`\qedhere`: "", `\xspace`: "", `\protect`: "", `\displaybreak`: "", `\allowdisplaybreaks`: "",
}

func (r *rendering) macrosOf(page *judge.Page) map[string]string {
	macros := maps.Clone(lackedByKaTeX)
	maps.Copy(macros, r.Settings.Macros)
	maps.Copy(macros, page.Page.Macros)
	return macros
}

func (w *pageWriter) inTeX(val *markup.Use) string { return w.page.Verdicts[val.Index].Shown.TeX() }

// filled returns what KaTeX is given for a formula of the page.
func (w *pageWriter) filled(f *markup.Formula) typeset.Formula {
	numbers := w.resolved.Formulas[f.At]
	references := make([]string, len(numbers.References))
	for i, link := range numbers.References {
		shown, _ := value.Show(starlark.String(link.Label)) // any label is short enough
		references[i] = shown.TeX()
	}
	return typeset.Formula{TeX: f.Set(w.inTeX, numbers.Equations, references), Display: f.Display}
}

// computed is the same for maths that comes from a value.
func (w *pageWriter) computed(tex string) typeset.Formula {
	return typeset.Formula{TeX: w.page.WithMacros(tex)}
}

// CheckMaths reports the bad TeX of a site that has failed and will not be
// rendered, so that one run still reports every problem.
func (s *Site) CheckMaths(ctx context.Context) (problems problem.List) {
	s = s.resolved()
	r := &rendering{Site: s, ctx: ctx}
	for _, page := range s.Pages {
		w := r.newPageWriter(page)
		if err := w.typesetAll(); err != nil {
			return append(problems, problem.From(err))
		}
		problems = append(problems, w.article.problems...)
	}
	return problems
}

// NeedsNode reports whether the pages have any maths or chart to draw.
func NeedsNode(pages []*judge.Page) bool {
	return slices.ContainsFunc(pages, func(page *judge.Page) bool {
		return len(page.Formulas) > 0 || slices.ContainsFunc(page.Verdicts, func(v *judge.Verdict) bool {
			return v.Figure != nil && needsNode(v.Figure) || slices.ContainsFunc(v.Shown, func(piece value.Piece) bool {
				return piece.IsMath
			})
		})
	})
}

func needsNode(figure vocabulary.Figure) bool {
	_, isChart := vocabulary.Concrete(figure).(*vocabulary.Chart)
	return isChart || len(texOf(figure)) > 0
}

// texOf returns the maths in a table's headings and cells.
func texOf(figure vocabulary.Figure) []string {
	if !figure.IsTable() {
		return nil
	}
	data := figure.Data()
	all := slices.Clone(data.ColumnTeX)
	for _, row := range data.Rows {
		for _, cell := range row {
			all = append(all, cell.TeX)
		}
	}
	return slices.DeleteFunc(all, func(tex string) bool { return tex == "" })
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
				add(w.computed(piece.TeX), v.At)
			}
		}
		if v.Figure != nil {
			for _, tex := range texOf(v.Figure) {
				add(w.computed(tex), v.At)
			}
		}
	}
	ownFormulas := len(batch)
	for _, work := range w.resolved.Works {
		for _, run := range work.Listed {
			if run.TeX != "" {
				add(w.computed(run.TeX), work.Entry.At)
			}
		}
	}
	w.hasMaths = len(batch) > 0
	if !w.hasMaths || w.Pool == nil {
		return nil
	}
	results, err := w.typeset(batch)
	w.formulas = make(map[typeset.Formula]string, len(batch))
	for i, result := range results {
		w.formulas[batch[i]] = result.HTML
		switch {
		case result.Problem == "":
		case i < ownFormulas:
			w.reportTeX(places[i], batch[i], result)
		default:
			w.article.problems = append(w.article.problems,
				problem.Warn(places[i], "a formula of this entry is shown as plain text: %s", result.Problem))
		}
	}
	return err
}

// typeset sets a page's formulas. They are kept together, since one is set sooner than it is read from a disk.
func (w *pageWriter) typeset(batch []typeset.Formula) (results []typeset.Typeset, err error) {
	macros := w.macrosOf(w.page)
	parts := []any{"formulas", macros}
	for _, f := range batch {
		parts = append(parts, f.TeX, f.Display)
	}
	key := kept.KeyOf(parts...)
	// They are kept as one string, which is encoded without growing a buffer for each of them.
	const separator = "\x00"
	var joined string
	if w.Kept.Load(key, &joined) && strings.Count(joined, separator) == len(batch)-1 {
		for html := range strings.SplitSeq(joined, separator) {
			results = append(results, typeset.Typeset{HTML: html})
		}
		return results, nil
	}
	results, err = w.Pool.Formulas(w.ctx, macros, batch)
	// A problem may be only that a worker has died.
	if err != nil || slices.ContainsFunc(results, func(r typeset.Typeset) bool { return r.Problem != "" }) {
		return results, err
	}
	all := make([]string, len(results))
	for i, result := range results {
		all[i] = result.HTML
	}
	w.Kept.Save(key, strings.Join(all, separator))
	return results, nil
}

// narrowLine is a count of symbols that surely fit on a telephone's line.
const narrowLine = 18

// narrowLineHTML is about what KaTeX writes for so many. A few symbols that come
// to more, or are left to the browser, may be macros for a long formula.
const narrowLineHTML = 4000

// measure counts the symbols of a formula, and of its longest stretch without
// a relation, at which a line could break.
func measure(tex string) (total, widest int) {
	stretch := 0
	for _, r := range markup.TeXText(tex) {
		switch r {
		case ' ':
			continue
		case '=', '<', '>', '≤', '≥':
			stretch = 0
		}
		total, stretch = total+1, stretch+1
		widest = max(widest, stretch)
	}
	return total, widest
}

// classOf tells the stylesheet how a formula may be broken. One that is short
// has no further class, a long one breaks at its signs, and a game or anything
// else that might be left with too wide a piece is kept whole.
func classOf(f typeset.Formula, html string) string {
	if f.Display {
		return "math display"
	}
	total, widest := len(f.TeX), 0
	if total > narrowLine {
		total, widest = measure(f.TeX)
	}
	switch {
	case total <= narrowLine && html != "" && len(html) <= narrowLineHTML:
		return "math"
	case total <= narrowLine, widest > narrowLine, strings.Contains(f.TeX, `\mid`), strings.Contains(f.TeX, `\left`):
		return "math whole"
	}
	return "math long"
}

// focusable lets the keyboard reach a box that may have to be scrolled. The
// page's script takes it off those that turn out to fit.
const focusable = ` tabindex="0"`

// maths returns the HTML of maths that comes from a value.
func (w *pageWriter) maths(f typeset.Formula) string { return w.set(w.computed(f.TeX), f.TeX) }

// set returns the HTML of a formula. Left to the browser, that is its TeX.
// shown is the TeX without the macros that come before it.
func (w *pageWriter) set(f typeset.Formula, shown string) string {
	class, html, focus := classOf(typeset.Formula{TeX: shown, Display: f.Display}, w.formulas[f]), w.formulas[f], ""
	if f.Display {
		focus = focusable
	}
	if html == "" { // it is left to the browser, or is bad TeX that only another value of a param makes
		class, html = class+" tex", escape(f.TeX)
	} else if class == "math whole" {
		html = strings.Replace(html, `<span class="katex"`, `<span class="katex"`+focusable, 1)
	}
	return `<span class="` + class + `"` + focus + ">" + html + "</span>"
}

// formula returns a formula inside one mark for each value that it inserts.
func (w *pageWriter) formula(n ast.Node) string {
	f := n.(*markup.Formula)
	html := w.numbered(f, w.set(w.filled(f), f.Fill(w.inTeX)))
	for _, val := range slices.Backward(f.Vals()) {
		html = w.mark(w.page.Verdicts[val.Index]) + html + "</span>"
	}
	return html
}

// numbered gives the HTML of a display its anchors and, if KaTeX does not set it, its number.
func (w *pageWriter) numbered(f *markup.Formula, html string) string {
	if len(f.Equations) == 0 {
		return html
	}
	var anchors strings.Builder
	for _, e := range f.Equations {
		for _, id := range e.IDs {
			anchors.WriteString("<span" + idAttribute(id) + "></span>")
		}
	}
	if f.NumberedBeside() {
		html += `<span class="equation-number">(` + w.resolved.Formulas[f.At].Equations[0] + ")</span>"
	}
	return `<span class="equation">` + anchors.String() + html + "</span>"
}
