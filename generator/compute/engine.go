// Package compute is the evaluate stage. It runs a page's compute blocks, then
// its expressions, in a Starlark made strict enough that no claim passes by
// accident, and follows what each value rests on.
//
// Every top-level statement is compiled and run by itself against one shared
// dictionary of names. So a statement that fails stops only those that need it,
// and the params and evidence behind it can be pinned to the names that it binds
// or may change.
package compute

import (
	"context"
	"maps"
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"saltus/generator/problem"
	"saltus/generator/source"
	"saltus/generator/vocabulary"
)

// An Engine evaluates the pages of one site. It may be used from many goroutines.
type Engine struct {
	site     *source.Site
	memo     *vocabulary.Memo
	progress func(task string, done, total int)
	// builtins are the names that every scope starts with.
	builtins starlark.StringDict
	// modules holds the loaded files that pages can share, by moduleKey.
	modules sync.Map
}

// NewEngine returns an engine that gives pages the subjects' names beside its own.
func NewEngine(site *source.Site, names starlark.StringDict, memo *vocabulary.Memo, progress func(task string, done, total int)) *Engine {
	builtins := starlark.StringDict{}
	for _, dict := range []starlark.StringDict{starlark.Universe, strictBuiltins(), operators(), library(site), names} {
		maps.Copy(builtins, dict)
	}
	return &Engine{site: site, memo: memo, progress: progress, builtins: builtins}
}

// A Page is the evaluation of one page. It belongs to one goroutine.
type Page struct {
	// Problems are those of the page's blocks and of the files they load.
	Problems problem.List

	engine  *Engine
	params  source.Params
	scope   *scope
	thread  *starlark.Thread
	subject *vocabulary.Page
	meter   meter
	// noted is the evidence left by the statement now running.
	noted map[vocabulary.Evidence]bool
	// loaded holds each loaded file, and nil for one that is still being run.
	loaded map[string]*scope
	// indents gives, by line, how far the code of a block stands from the margin.
	indents map[int]int
}

// Run runs the blocks of the page in file, in order, and returns it ready for
// its expressions.
func (e *Engine) Run(ctx context.Context, file string, params source.Params, blocks []source.Text) *Page {
	p := &Page{engine: e, params: params, loaded: map[string]*scope{}, indents: map[int]int{}}
	p.thread = &starlark.Thread{Print: p.print}
	p.subject = &vocabulary.Page{Context: ctx, Progress: e.progress, Memo: e.memo, Note: p.note}
	p.subject.Attach(p.thread)
	p.meter.attach(ctx, p.thread, e.site.Settings.MaxSteps)
	p.scope = p.newScope(file)
	p.scope.run(blocks)
	return p
}

func (p *Page) note(e vocabulary.Evidence) {
	if p.noted != nil {
		p.noted[e] = true
	}
}

// maxPrints keeps a print in an endless loop from filling the log.
const maxPrints = 200

// print gathers all that one call of print writes under one warning.
func (p *Page) print(thread *starlark.Thread, text string) {
	pos := p.position(thread.CallFrame(1).Pos)
	at := slices.IndexFunc(p.Problems, func(fault problem.Problem) bool { return fault.Pos == pos })
	if at < 0 {
		at, p.Problems = len(p.Problems), append(p.Problems, problem.Warn(pos, "print wrote:"))
	}
	if lines := &p.Problems[at].Details; len(*lines) < maxPrints {
		*lines = append(*lines, problem.Clip(text, 1000))
	}
}

// A Result is what came of an expression.
type Result struct {
	// Value is nil if Problem is set.
	Value   starlark.Value
	Problem *problem.Problem
	Basis   Basis
	// Literals are the numbers and strings written out in the expression.
	Literals []string
	// OnlyLiteral marks an expression that computes nothing, such as 9 or [1, 2].
	OnlyLiteral bool
}

// Eval evaluates an expression of the page's prose.
func (p *Page) Eval(text source.Text) Result {
	expr, fault := p.parseExpr(text)
	if fault != nil {
		return Result{Problem: fault}
	}
	r := p.scope.eval(expr)
	r.Literals, r.OnlyLiteral = literalsOf(expr), isLiteral(expr)
	return r
}

// Steps is the work done so far. Unlike time, it is the same on every machine.
func (p *Page) Steps() uint64 { return p.thread.Steps }
