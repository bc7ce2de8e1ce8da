package generator

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"saltus/generator/compute"
	"saltus/generator/judge"
	"saltus/generator/markup"
	"saltus/generator/problem"
	"saltus/generator/render"
	"saltus/generator/report"
	"saltus/generator/serve"
	"saltus/generator/source"
)

type serveCommand struct {
	Port *int `placeholder:"N" help:"The port to listen on; 0 takes any free one (default: 8000, or a free one)."`
}

func (serveCommand) Help() string { return "Example:\n\n\tsaltus serve --port 8080" }

func (c serveCommand) Run(r *run) error {
	if err := r.read(); err != nil {
		return err
	}
	listener, err := serve.Listen(c.Port)
	if err != nil {
		return err
	}
	r.preview = &preview{cache: render.NewCache()}
	server := serve.Server{
		Dir:     r.Dir,
		Folders: []string{source.Dir, render.ThemeDir},
		Build:   r.rebuild,
		Ready:   func() { r.log.Answer(fmt.Sprintf("Serving at http://%s/ (Ctrl-C stops)\n", listener.Addr())) },
	}
	err = server.Serve(r.ctx, listener)
	r.problems = nil // they were shown as they came
	return err
}

// rebuild builds the site in memory, or returns the text of its failure.
func (r *run) rebuild(changed []string) (files *serve.Files, failure string) {
	if slices.ContainsFunc(changed, func(name string) bool { return !source.IsPage(name) && !strings.HasPrefix(name, render.ThemeDir) }) {
		r.preview.pages.Clear() // any page may load or read such a file
	}
	files = new(serve.Files)
	err := r.read()
	if err == nil {
		err = r.examine(r.site.Pages)
	}
	if err == nil {
		err = r.render(files)
	}
	switch {
	case r.ctx.Err() != nil:
		return nil, "stopped"
	case err != nil:
		r.problems = problem.List{asProblem(err)}
		r.log.Problems(r.site, r.problems)
	default:
		r.log.Problems(r.site, r.problems)
		r.log.Summary(len(r.pages), r.ledger, r.problems, "")
	}
	if r.problems.Failed() {
		return nil, report.Describe(r.site, slices.DeleteFunc(r.problems, func(p problem.Problem) bool { return p.Severity == problem.Warning }))
	}
	return files, ""
}

// A preview remembers the last judgement of each page, so that an edit to a
// page's prose runs no compute block again, and no expression that it has left alone.
type preview struct {
	cache *render.Cache
	pages sync.Map // of remembered, by name
}

type remembered struct {
	page *judge.Page
	// code is all that the evaluation, and the numbers of the figures, depend on.
	code       string
	evaluation *compute.Page
}

func codeOf(doc *markup.Document) string {
	code := []string{starlark.StringDict(doc.Page.Params).String()}
	for _, block := range doc.Blocks {
		code = append(code, block.Code.Content)
	}
	for _, use := range doc.Uses {
		if use.Form == markup.Figure {
			code = append(code, "!"+use.Expr.Content)
		}
	}
	return strings.Join(code, "\x00")
}

func (p *preview) judge(r *run, page *source.Page) *judge.Page {
	stored, _ := p.pages.Load(page.Name)
	last, _ := stored.(remembered)
	if last.page != nil && last.page.Page.Raw == page.Raw {
		return last.page
	}
	doc := markup.Parse(page)
	now := remembered{code: codeOf(doc), evaluation: last.evaluation}
	if now.code == last.code {
		now.page = last.carryOver(doc)
	}
	if now.page == nil {
		now.evaluation = judge.Evaluate(r.ctx, r.engine, doc, page.Params)
		now.page = r.judge(doc, now.evaluation)
	} else {
		now.page.Audit(r.site.Settings.Unchecked)
	}
	p.pages.Store(page.Name, now)
	return now.page
}

// carryOver judges only those uses in doc that did not hold last time in the
// same words. It returns nil if there is anything to report, since the old
// evaluation has the old line numbers.
func (last remembered) carryOver(doc *markup.Document) *judge.Page {
	type wording struct {
		form   markup.Form
		phrase markup.Phrase
		expr   string
	}
	wordingOf := func(use *markup.Use) wording {
		if use.Form == markup.Figure {
			return wording{form: use.Form, expr: use.Expr.Content}
		}
		return wording{use.Form, use.Phrase, use.Expr.Content}
	}
	held := map[wording][]*judge.Verdict{}
	for _, v := range last.page.Verdicts {
		// The bare word True holds, but with a warning.
		if v.Status == judge.Holds && strings.TrimSpace(v.Expr.Content) != "True" {
			held[wordingOf(v.Use)] = append(held[wordingOf(v.Use)], v)
		}
	}
	page, rest := &judge.Page{Document: doc, Verdicts: make([]*judge.Verdict, len(doc.Uses))}, *doc
	rest.Uses = nil
	for i, use := range doc.Uses {
		key := wordingOf(use)
		if old := held[key]; len(old) > 0 {
			page.Verdicts[i], held[key] = new(*old[0]), old[1:]
			page.Verdicts[i].Use = use
		} else {
			rest.Uses = append(rest.Uses, use)
		}
	}
	judged := judge.Judge(&rest, last.evaluation)
	if len(judged.Problems) > 0 {
		return nil
	}
	for _, v := range judged.Verdicts {
		page.Verdicts[v.Index] = v
	}
	return page
}
