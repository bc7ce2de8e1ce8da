// Package generator is the site machine. It knows no game theory: a [Generator]
// is handed the names that essays may use and the theme that they are set in.
//
// Data goes one way. Each stage returns a value that later stages only read:
//
//	read      source    settings, front matter and files
//	parse     markup    Markdown and the authoring forms
//	evaluate  evaluate  Starlark, and what each value rests on
//	judge     judging   phrases against values
//	resolve   resolve   the table of ids, numbers and labels; dead links
//	audit     judging   the numbers of the prose
//	render    render    HTML, with maths and charts from typeset
//	publish   publish   the output folder
//
// Parse, evaluate and judge are one step for each page, so that its Starlark
// heap is freed before the next page's grows. The commands check and sweep stop
// after the audit.
package generator

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"go.starlark.net/starlark"

	"saltus/generator/compute"
	"saltus/generator/internal/evaluate"
	"saltus/generator/internal/judging"
	"saltus/generator/internal/resolve"
	"saltus/generator/judge"
	"saltus/generator/ledger"
	"saltus/generator/links"
	"saltus/generator/markup"
	"saltus/generator/parallel"
	"saltus/generator/problem"
	"saltus/generator/render"
	"saltus/generator/source"
)

// A Generator is the saltus command.
type Generator struct {
	// Vocabulary is what essays can compute and draw. It must be frozen.
	Vocabulary starlark.StringDict
	// Theme holds the layouts (*.html) and the files published with them (assets/).
	Theme fs.FS
}

// A loadedSite is a site as it was read, with the engine that evaluates its pages.
type loadedSite struct {
	*source.Site
	library  resolve.Library
	engine   *compute.Engine
	problems problem.List
}

// read reads the site and applies --set.
func (r *run) read() (*loadedSite, error) {
	if info, err := os.Stat(r.contentDir()); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("there is no folder %s; name the site's folder with -C, "+
			"or start a site with: saltus init DIR", r.contentDir())
	}
	site, err := r.readFrom(source.Folder(r.contentDir()))
	if err == nil {
		site.problems = append(site.problems, r.misplacedSettings()...)
	}
	return site, err
}

// misplacedSettings warns of a site.yaml beside content/, since its strict would have no effect.
func (r *run) misplacedSettings() problem.List {
	const name = "site.yaml"
	_, inside := os.Stat(filepath.Join(r.contentDir(), name))
	if _, beside := os.Stat(filepath.Join(r.contentDir(), "..", name)); beside != nil || inside == nil {
		return nil
	}
	return problem.List{problem.Warn(problem.Start(name), "these settings are not read; move the file into content/")}
}

func (r *run) readFrom(content fs.FS) (*loadedSite, error) {
	site, problems := source.Read(content)
	allowMemory(site)
	for _, assignment := range r.Set {
		// A param may be missing only because its declaration could not be read.
		if err := site.Set(assignment); err != nil && !problems.Failed() {
			return nil, fmt.Errorf("--set %s: %w", assignment, err)
		}
	}
	library, faults := resolve.ReadLibrary(site)
	return &loadedSite{site, library, r.engineFor(site), append(problems, faults...)}, nil
}

func (r *run) engineFor(site *source.Site) *compute.Engine {
	return (*compute.Engine)(evaluate.NewEngine(site, r.Vocabulary, r.memo, r.store, r.progress))
}

func (s *loadedSite) published() []*source.Page {
	return slices.DeleteFunc(slices.Clone(s.Pages), func(p *source.Page) bool { return p.Draft })
}

// pageStages are the stages that take one page. A command may wrap them, as the
// preview does with its cache.
type pageStages struct {
	judge func(*source.Page) *judge.Page
	audit func(*judge.Page, markup.Labels) *judge.Page
}

func (s *loadedSite) stages(ctx context.Context) pageStages {
	return pageStages{
		judge: func(page *source.Page) *judge.Page {
			return judge.With(ctx, s.engine, markup.Parse(page), page.Params, judging.Reuse{})
		},
		audit: func(page *judge.Page, labels markup.Labels) *judge.Page {
			return judge.Audited(page, labels, s.Settings)
		},
	}
}

func (s *loadedSite) explore(ctx context.Context, page *judge.Page, params source.Params) *judge.Page {
	there := judge.With(ctx, s.engine, page.Document, params, judging.Reuse{Earlier: page.Judgement})
	return judge.Audited(there, page.Labels(), s.Settings)
}

// An examination is what is known of a site before anything is drawn.
type examination struct {
	site *source.Site
	// pages are those that were asked for, judged and audited.
	pages    []*judge.Page
	links    *links.Map
	targets  resolve.Site
	ledger   *ledger.Ledger
	problems problem.List
	// explore works one of the pages out at other params.
	explore func(context.Context, *judge.Page, source.Params) *judge.Page
}

// examine runs every stage from parse to audit on the wanted pages.
func (r *run) examine(site *loadedSite, wanted []*source.Page, stages pageStages) (*examination, error) {
	wanted, others := site.divide(wanted)
	judged, err := each(r, "pages checked", wanted, stages.judge)
	if err != nil {
		return nil, err
	}
	parsed, err := each(r, "pages read", others, parseOnly) // links lead to them
	if err != nil {
		return nil, err
	}
	all := slices.Concat(judged, parsed)
	addresses := links.NewMap(site.Site, documents(all), render.LayoutOf(site.Site).Added())
	targets := resolve.Pages(site.Site, site.library, all, addresses)
	pages, err := each(r, "pages audited", judged, func(p *judge.Page) *judge.Page {
		return stages.audit(p, targets.Of(p).Labels)
	})
	if err != nil {
		return nil, err
	}
	return &examination{
		site.Site, pages, addresses, targets, ledger.Of(pages), site.problemsOf(pages, targets), site.explore,
	}, nil
}

// render writes the site to out if nothing has failed. Otherwise it only looks
// for bad TeX. It returns the examination's problems with its own. cache may be nil.
func (r *run) render(e *examination, cache *render.Cache, out render.Output) (problem.List, error) {
	site := &render.Site{Site: e.site, Pages: e.pages, Links: e.links, Targets: e.targets,
		Ledger: e.ledger, Explore: e.explore, Cache: cache, Kept: r.store, Progress: r.progress}
	problems := slices.Clip(e.problems)
	var err error
	site.Theme, err = render.LoadTheme(r.Theme, source.Folder(r.themeDir()))
	if err != nil {
		problems = append(problems, problem.From(err))
	}
	site.Packages, site.Pool, err = r.workers(e)
	if err != nil {
		problems = append(problems, problem.From(err))
	}
	if problems.Failed() {
		return append(problems, site.CheckMaths(r.ctx)...), r.ctx.Err()
	}
	return append(problems, site.Render(r.ctx, out)...), r.ctx.Err()
}

// each runs a stage on every page, using all the cores.
func each[In, Out any](r *run, task string, pages []In, stage func(In) Out) ([]Out, error) {
	results := make([]Out, len(pages))
	return results, parallel.Each(r.ctx, len(pages),
		func(i int) { results[i] = stage(pages[i]) },
		func(done int) { r.progress(task, done, len(pages)) })
}

// divide returns the wanted pages, once each and in the site's order, and the others that are published.
func (s *loadedSite) divide(wanted []*source.Page) (inOrder, others []*source.Page) {
	isWanted := map[*source.Page]bool{}
	for _, page := range wanted {
		isWanted[page] = true
	}
	for _, page := range s.Pages {
		if isWanted[page] {
			inOrder = append(inOrder, page)
		} else if !page.Draft {
			others = append(others, page)
		}
	}
	return inOrder, others
}

func parseOnly(page *source.Page) *judge.Page {
	doc := markup.Parse(page)
	doc.Release()
	return &judge.Page{Document: doc}
}

func documents(pages []*judge.Page) []*markup.Document {
	docs := make([]*markup.Document, len(pages))
	for i, page := range pages {
		docs[i] = page.Document
	}
	return docs
}

// problemsOf gathers what each stage found, but for the front matter of pages that were not asked for.
func (s *loadedSite) problemsOf(pages []*judge.Page, targets resolve.Site) problem.List {
	unasked := map[string]bool{}
	for _, page := range s.Pages {
		unasked[page.File()] = true
	}
	var found problem.List
	for _, page := range pages {
		delete(unasked, page.Page.File())
		found = append(found, slices.Concat(page.Document.Problems, page.Problems)...)
		if resolved := targets.Of(page); resolved != nil {
			found = append(found, resolved.Problems...)
		}
	}
	return append(slices.DeleteFunc(slices.Clone(s.problems), func(p problem.Problem) bool {
		return unasked[p.Pos.File]
	}), found...)
}
