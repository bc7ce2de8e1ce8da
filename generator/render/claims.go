package render

import (
	"fmt"
	"html/template"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"saltus/generator/judge"
	"saltus/generator/ledger"
	"saltus/generator/links"
	"saltus/generator/markup"
	"saltus/generator/number"
	"saltus/generator/problem"
	"saltus/generator/value"
	"saltus/generator/vocabulary"
)

// A kindText tells a reader what a kind of evidence is worth.
type kindText struct {
	Kind          vocabulary.Kind
	Name, Meaning string
}

// kindTexts are in the order in which the claims page lists them, strongest first.
var kindTexts = []kindText{
	{vocabulary.Proved, "Proved", "It rests on results shown to hold for ever."},
	{vocabulary.Computed, "Checked for these cases", "It was computed from the rules when the site was built."},
	{vocabulary.Searched, "Found in a window", "A search found it in the window. Nothing is known past that."},
	{vocabulary.Null, "Null result", "A search found nothing in the window. Nothing is known past that."},
	{vocabulary.Cited, "Cited", "It rests on something that was not computed here."},
}

// evidence is what a reader is told of one claim.
type evidence struct {
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	Meaning string `json:"meaning"`
	// Facts are pairs of a heading and a text. The first is the expression.
	Facts [][2]string `json:"facts"`
}

func evidenceOf(v *judge.Verdict) evidence {
	text := kindTexts[slices.IndexFunc(kindTexts, func(t kindText) bool { return t.Kind == v.Basis.Kind() })]
	entry := ledger.Entry(v)
	var params []string
	for _, name := range slices.Sorted(maps.Keys(v.Params)) {
		params = append(params, name+"\u00a0=\u00a0"+number.Group(value.Brief(v.Params[name])))
	}
	shown := number.Group(v.Brief)
	if entry.Source != "" && strings.HasPrefix(shown, "cite(") {
		shown = ""
	}
	facts := [][2]string{
		{"Expression", problem.Clip(entry.Expr, 600)}, {"Value", shown}, {"Source", entry.Source},
		{"Window", entry.Window}, {"Certificate", entry.Certificate}, {"Params", strings.Join(params, ", ")},
	}
	return evidence{entry.Evidence, text.Name, text.Meaning, slices.DeleteFunc(facts, func(f [2]string) bool { return f[1] == "" })}
}

func claimID(v *judge.Verdict) string { return "claim:" + strconv.Itoa(v.Index+1) }

// mark opens the span around a checked phrase. Its title serves a reader without scripts.
func (w *pageWriter) mark(v *judge.Verdict) string {
	e, class := evidenceOf(v), "claim"
	w.evidence[claimID(v)] = e
	if f, ok := v.Parent().(*markup.Formula); ok && f.Display {
		class += " display"
	}
	return fmt.Sprintf(`<span class="%s" id="%s" data-evidence="%s" title="%s: %s">`, class, claimID(v), e.Kind, e.Name, escape(problem.Clip(e.Facts[0][1], 80)))
}

// A claimGroup is the claims of one page, or as many of them as fit on a sheet.
type claimGroup struct {
	ID, Title, Href string
	Claims          []claimEntry
}

type claimEntry struct {
	evidence
	// Href is typed, or the colon in its anchor would be taken for a scheme's.
	Href template.URL
	// Before and After are the rest of the sentence around Text.
	Before, Text, After string
}

type kindCount struct {
	kindText
	Count string
}

// sheetBytes keeps each claims page well under maxPageBytes.
const sheetBytes = 600_000

func groupID(page *judge.Page) string {
	return url.PathEscape(strings.NewReplacer("/", "-", " ", "-").Replace(strings.TrimSuffix(page.Page.Output(), ".html")))
}

// groupClaims shares the claims of the site out among sheets.
func (r *rendering) groupClaims() {
	r.sheets, r.sheetOf = [][]claimGroup{nil}, map[*judge.Page]int{}
	size := 0
	others := slices.DeleteFunc([]*judge.Page{r.byName[homeName], r.byName[notFoundName]}, func(p *judge.Page) bool { return p == nil })
	for _, page := range slices.Concat(r.essays, others) {
		var group *claimGroup
		for _, v := range page.Verdicts {
			if !v.IsClaim() {
				continue
			}
			if size > sheetBytes {
				r.sheets, size, group = append(r.sheets, nil), 0, nil
			}
			if last := len(r.sheets) - 1; group == nil {
				r.sheets[last] = append(r.sheets[last], claimGroup{ID: groupID(page), Title: r.titleOf(page), Href: links.Relative("", page.Page.Output())})
				group = &r.sheets[last][len(r.sheets[last])-1]
				if _, ok := r.sheetOf[page]; !ok {
					r.sheetOf[page] = last
				}
			}
			entry := claimEntry{evidenceOf(v), template.URL(group.Href + "#" + claimID(v)), v.Sentence[0], v.Sentence[1], v.Sentence[2]}
			group.Claims = append(group.Claims, entry)
			size += 300 + len(fmt.Sprint(entry))
		}
	}
}

func (r *rendering) claimsPages() error {
	for n, groups := range r.sheets {
		v := r.newView(r.layout.continued(r.layout.claims, n), "Claims")
		v.Groups, v.Description = groups, "Every checked claim of "+v.Site.Title+", with its evidence."
		counts := map[string]int{}
		for _, group := range groups {
			for _, c := range group.Claims {
				counts[c.Kind]++
			}
		}
		for _, text := range kindTexts {
			v.Kinds = append(v.Kinds, kindCount{text, number.Int(counts[text.Kind.String()])})
		}
		r.sheetLinks(v, r.layout.claims, n, len(r.sheets))
		if err := r.writeView("claims.html", v); err != nil {
			return err
		}
	}
	return nil
}
