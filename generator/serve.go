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
	r.preview, r.cache = new(preview), render.NewCache()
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
		r.problems = problem.List{problem.From(err)}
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
	pages sync.Map // of remembered, by name
}

type remembered struct {
	page *judge.Page
	// code is all that the evaluation depends on.
	code       string
	evaluation *compute.Page
}

func codeOf(doc *markup.Document) string {
	code := []string{starlark.StringDict(doc.Page.Params).String()}
	for _, block := range doc.Blocks {
		code = append(code, block.Code.Content)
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
		now.page = judge.Again(doc, now.evaluation, last.page)
	}
	// The old evaluation has the old line numbers, so a problem is found afresh.
	if now.page == nil || len(now.page.Problems) > 0 {
		now.evaluation = judge.Evaluate(r.ctx, r.engine, doc, page.Params)
		now.page = judge.Judge(doc, now.evaluation)
	}
	now.page.Audit(r.site.Settings.Unchecked)
	p.pages.Store(page.Name, now)
	return now.page
}
