// Package generator is the site machine. It knows no game theory: a [Generator]
// is handed the names that essays may use and the theme that they are set in.
//
// Data goes one way, through one package a stage:
//
//	read      source    settings, front matter and files
//	parse     markup    Markdown and the authoring forms
//	evaluate  compute   Starlark, and what each value rests on
//	judge     judge     phrases against values; unchecked numbers
//	render    render    HTML, with maths and charts from typeset
//	publish   publish   the output folder
//
// The commands check, sweep and eval stop after judge.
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
	"saltus/generator/judge"
	"saltus/generator/ledger"
	"saltus/generator/links"
	"saltus/generator/markup"
	"saltus/generator/parallel"
	"saltus/generator/problem"
	"saltus/generator/render"
	"saltus/generator/report"
	"saltus/generator/source"
	"saltus/generator/vocabulary"
)

// A Generator is the saltus command.
type Generator struct {
	// Vocabulary is what essays can compute and draw. It must be frozen.
	Vocabulary starlark.StringDict
	// Theme holds the layouts (*.html) and the files published with them (assets/).
	Theme fs.FS
}

// A run is one command, from its flags to its exit code.
type run struct {
	Generator
	*flags
	ctx  context.Context
	log  *report.Log
	memo *vocabulary.Memo
	// preview is set under serve, which includes drafts and builds again and again.
	preview *preview

	site     *source.Site
	engine   *compute.Engine
	pages    []*judge.Page
	links    *links.Map
	ledger   *ledger.Ledger
	problems problem.List

	node node
	// cache is nil unless the site is small, or is being previewed.
	cache *render.Cache
}

func (r *run) contentDir() string { return filepath.Join(r.Dir, source.Dir) }
func (r *run) themeDir() string   { return filepath.Join(r.Dir, render.ThemeDir) }

// read reads the site and applies --set.
func (r *run) read() error {
	if info, err := os.Stat(r.contentDir()); err != nil || !info.IsDir() {
		return fmt.Errorf("there is no folder %s; name the site's folder with -C, or start a site with: saltus init DIR", r.contentDir())
	}
	return r.readFrom(source.Folder(r.contentDir()))
}

func (r *run) readFrom(content fs.FS) error {
	r.site, r.problems = source.Read(content)
	r.engine = compute.NewEngine(r.site, r.Vocabulary, r.memo, r.log.Progress)
	for _, assignment := range r.Set {
		// A param may be missing only because its declaration could not be read.
		if err := r.site.Set(assignment); err != nil && !r.problems.Failed() {
			return fmt.Errorf("--set %s: %w", assignment, err)
		}
	}
	return nil
}

// largeSite is the size of Markdown, in bytes, past which pages are parsed again
// for rendering and not all kept in memory.
var largeSite = 6 << 20

// examine parses, evaluates and judges the given pages.
func (r *run) examine(wanted []*source.Page) error {
	isWanted := map[string]bool{}
	for _, page := range wanted {
		isWanted[page.File()] = true
	}
	// The others are parsed too, since links lead to them.
	inSite := slices.DeleteFunc(slices.Clone(r.site.Pages), func(p *source.Page) bool { return p.Draft && !isWanted[p.File()] })
	docs, judged := make([]*markup.Document, len(inSite)), make([]*judge.Page, len(inSite))
	size := 0
	for _, page := range inSite {
		size += len(page.Raw)
	}
	isLarge := size > largeSite && r.preview == nil
	err := parallel.Each(r.ctx, len(inSite), func(i int) {
		if !isWanted[inSite[i].File()] {
			docs[i] = markup.Parse(inSite[i])
			return
		}
		if r.preview != nil {
			judged[i] = r.preview.judge(r, inSite[i])
		} else {
			doc := markup.Parse(inSite[i])
			judged[i] = judge.Judge(doc, judge.Evaluate(r.ctx, r.engine, doc, doc.Page.Params))
			judged[i].Audit(r.site.Settings.Unchecked)
			r.drawAhead(judged[i])
		}
		if docs[i] = judged[i].Document; isLarge {
			docs[i].Release()
		}
	}, func(done int) { r.log.Progress("pages checked", done, len(inSite)) })
	if err != nil {
		return err
	}
	r.pages = slices.DeleteFunc(judged, func(p *judge.Page) bool { return p == nil })
	r.links = links.NewMap(r.site, docs, render.LayoutOf(r.site).Added())
	r.ledger = ledger.Of(r.pages)
	for _, page := range r.site.Pages {
		if !isWanted[page.File()] {
			r.problems = slices.DeleteFunc(r.problems, func(p problem.Problem) bool { return p.Pos.File == page.File() })
		}
	}
	for _, page := range r.pages {
		r.problems = append(r.problems, slices.Concat(page.Document.Problems, page.Problems, r.links.Check(page.Document))...)
	}
	return nil
}

// render writes the site to out if nothing has failed. Otherwise it only looks
// for bad TeX, to be reported with the rest.
func (r *run) render(out render.Output) error {
	site := &render.Site{Site: r.site, Pages: r.pages, Links: r.links, Ledger: r.ledger, Cache: r.cache, Progress: r.log.Progress}
	var err error
	if site.Theme, err = render.LoadTheme(r.Theme, source.Folder(r.themeDir())); err != nil {
		r.problems = append(r.problems, problem.From(err))
	}
	if site.Packages, site.Pool, err = r.workers(r.pages...); err != nil {
		r.problems = append(r.problems, problem.From(err))
	}
	if r.problems.Failed() {
		r.problems = append(r.problems, site.CheckMaths(r.ctx)...)
	} else {
		r.problems = append(r.problems, site.Render(r.ctx, out)...)
	}
	return r.ctx.Err()
}
