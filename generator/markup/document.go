// Package markup is the parse stage. It extends goldmark with the forms that an
// author writes, and lists what the later stages need from a page.
//
//	{{ expr }}             an inserted value
//	[phrase]{{ expr }}     a claim
//	![caption]{{ expr }}   a figure
//	$…$  $$…$$  \(…\)  \[…\]   maths, in which \val{expr} inserts a value
//	![caption](file){#fig-x}   a figure from the author's own picture
//	::: theorem … :::      a theorem or one of its kin
//	@thm-x  [@key]  \ref{x}    a reference or a citation
//	```compute             a block of Starlark
//
// One rule stands over the rest: what was meant as a claim is never left as
// plain text. Each {{ or \val{ outside code is evaluated, escaped or reported.
package markup

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"saltus/generator/problem"
	"saltus/generator/source"
)

// A Document is a parsed page.
type Document struct {
	Page *source.Page
	// Title is the front matter's, or else the heading that opens the page.
	// Title and Description are nil if the page has none.
	Title, Description, Body *Part

	Blocks []*Compute
	// Uses are the expressions of the prose, in the order they were written.
	Uses     []*Use
	Formulas []*Formula
	Headings []*Heading
	Links    []*Link
	Theorems []*Theorem
	// Captioned are the author's own numbered pictures and tables.
	Captioned []*Captioned
	// Definitions are those of macros that the formulas make, in reading order.
	Definitions []Definition
	// References are those of the prose. A formula lists its own.
	References []*Reference
	// Anchors are the ids that a link can point to.
	Anchors map[string]bool

	Problems problem.List

	// titleInBody is set if Title is a heading taken from the body.
	titleInBody bool
	// macros are those that the formulas define.
	macros map[string]macro
	// paired are those of them that \DeclarePairedDelimiter made.
	paired []string

	// newlyRead are the stretches that the second release did not read: a picture's caption, and \\ensuremath.
	newlyRead [][2]problem.Position
}

// A Part is a tree of goldmark nodes, with the text that they point into.
type Part struct {
	Root   ast.Node
	Source []byte

	start  problem.Position
	lines  []int // the offset at which each line begins
	labels Labels
	raw    string // the whole of the page's file
}

// Parts returns the parts that the page has, in reading order.
func (d *Document) Parts() []*Part {
	return slices.DeleteFunc([]*Part{d.Title, d.Description, d.Body}, func(p *Part) bool { return p == nil })
}

// ReferencesHeading returns the heading that ends the page, or nil. As in Pandoc, the list of references follows it.
func (d *Document) ReferencesHeading() ast.Node {
	last := d.Body.Root.LastChild()
	if notes, ok := last.(*east.FootnoteList); ok {
		last = notes.PreviousSibling()
	}
	if t, ok := last.(*Theorem); ok && t.Word == "" && !t.HasChildren() { // ::: {#refs}
		last = t.PreviousSibling()
	}
	if last == nil || last.Kind() != ast.KindHeading {
		return nil
	}
	return last
}

// Excuse makes a warning of a fault in text that was not read before, unless the site is as strict as can be.
func (d *Document) Excuse(fault problem.Problem, settings source.Settings) problem.Problem {
	for _, stretch := range d.newlyRead {
		if settings.StrictLevel < 2 && stretch[0].Compare(fault.Pos) <= 0 && fault.Pos.Compare(stretch[1]) < 0 {
			fault.Severity = problem.Warning
		}
	}
	return fault
}

func (p *parsing) noteNewlyRead(start, end int) {
	p.newlyRead = append(p.newlyRead, [2]problem.Position{p.Position(start), p.Position(end)})
}

// Position turns an offset in the source into a place in the page's file.
func (p *Part) Position(offset int) problem.Position {
	line := max(sort.SearchInts(p.lines, offset+1)-1, 0)
	pos := problem.Position{File: p.start.File, Line: p.start.Line + line, Col: 1}
	if line == 0 {
		pos.Col = p.start.Col
	}
	pos.Col += utf8.RuneCount(p.Source[p.lines[line]:max(offset, 0)])
	return pos
}

var (
	// The forms come before links and footnotes, so that ]{{ wins over both.
	inlineForms = parser.WithInlineParsers(util.Prioritized(formParser{}, -1))
	typographer = extension.NewTypographer(
		extension.WithTypographicSubstitutions(map[extension.TypographicPunctuation]string{
			extension.LeftSingleQuote: "‘", extension.RightSingleQuote: "’", extension.Apostrophe: "’",
			extension.LeftDoubleQuote: "“", extension.RightDoubleQuote: "”",
			extension.EnDash: "–", extension.EmDash: "—", extension.Ellipsis: "…",
			extension.LeftAngleQuote: "<<", extension.RightAngleQuote: ">>",
		}))

	// Looking for bare addresses stops the parser at every space, so it is left out where there can be none.
	bodyParser, linkingParser = newBodyParser(), newBodyParser(extension.Linkify)

	// lineParser reads a title or a description, where "1." begins no list.
	lineParser = goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 100)),
			// With no raw HTML, a title is text wherever it is written.
			parser.WithInlineParsers(
				util.Prioritized(parser.NewCodeSpanParser(), 100),
				util.Prioritized(parser.NewEmphasisParser(), 500),
			),
			inlineForms,
		)),
		goldmark.WithExtensions(typographer),
	).Parser()
)

func newBodyParser(more ...goldmark.Extender) parser.Parser {
	return goldmark.New(
		goldmark.WithExtensions(extension.Footnote, extension.Strikethrough, extension.TaskList, typographer),
		goldmark.WithExtensions(more...),
		goldmark.WithParserOptions(
			inlineForms,
			parser.WithBlockParsers(
				util.Prioritized(itemParser{}, 20),
				util.Prioritized(displayClaimParser{}, 40),
				util.Prioritized(mathBlockParser{}, 50),
				util.Prioritized(theoremParser{}, 60),
				util.Prioritized(listParser{parser.NewListParser()}, 70),
				util.Prioritized(afterTheoremParser{parser.NewParagraphParser()}, 999),
			),
			parser.WithParagraphTransformers(util.Prioritized(alertTransformer{}, 50),
				util.Prioritized(captionTransformer{}, 150), util.Prioritized(tableTransformer{}, 200)),
			parser.WithASTTransformers(
				util.Prioritized(extension.NewTableASTTransformer(), 0),
				util.Prioritized(figureTransformer{}, 100),
			),
		),
	).Parser()
}

// mayHoldAddress reports whether text may have the address of a site or a mailbox.
func mayHoldAddress(text string) bool {
	for before, after, found := strings.Cut(text, "@"); found; before, after, found = strings.Cut(after, "@") {
		if before != "" && !strings.ContainsAny(before[len(before)-1:], " \n[(") {
			return true
		}
	}
	return strings.Contains(text, "://") || strings.Contains(text, "www.")
}

// Parse parses a page. What is wrong with it is in the result's Problems.
func Parse(page *source.Page) *Document {
	d := &Document{Page: page, Anchors: map[string]bool{}, macros: map[string]macro{}}
	d.Title = d.parseLine(page.Title)
	d.Description = d.parseLine(page.Description)
	with := bodyParser
	if mayHoldAddress(page.Body.Content) {
		with = linkingParser
	}
	d.Body = d.parse(with, page.Body)
	slices.SortStableFunc(d.Uses, func(a, b *Use) int { return a.At.Compare(b.At) })
	for i, use := range d.Uses {
		use.Index = i
	}
	d.assignIDs()
	d.adoptTitle()
	return d
}

func (d *Document) parseLine(line source.Text) *Part {
	if line.Content == "" {
		return nil
	}
	part := d.parse(lineParser, line)
	part.Root = part.Root.FirstChild()
	return part
}

// A parsing is the state that the extensions share while they read one part.
type parsing struct {
	*Document
	*Part
	// inline is the state of the block whose inline content is being read.
	inline inlineState
	// settled are the stretches in which a {{ has been dealt with.
	settled []text.Segment
	// unclosed is the raw HTML that is waiting for its end, if any is.
	unclosed *openHTML
	isBody   bool
	// alerts are to replace their quotations.
	alerts map[ast.Node]*Theorem
	// notes are the inline ones, by the offset of their closing bracket.
	notes map[int]*note
	// pictures has the ids that images were given.
	pictures map[ast.Node]string
	// lists are those that CommonMark lacks. None begins before the offset proseUntil.
	lists      map[ast.Node]*listPlan
	proseUntil int
}

var parsingKey = parser.NewContextKey()

func parsingOf(pc parser.Context) *parsing { return pc.Get(parsingKey).(*parsing) }

func (d *Document) parse(with parser.Parser, t source.Text) *Part {
	part := &Part{Source: []byte(t.Content), start: t.Pos, raw: d.Page.Raw, lines: []int{0}}
	for at, c := range part.Source {
		if c == '\n' {
			part.lines = append(part.lines, at+1)
		}
	}
	p := &parsing{
		Document: d, Part: part, isBody: with != lineParser, alerts: map[ast.Node]*Theorem{}, notes: map[int]*note{},
		pictures: map[ast.Node]string{}, lists: map[ast.Node]*listPlan{},
	}
	if p.tooDense() {
		part.Source, part.lines = []byte("…"), []int{0}
	}
	pc := parser.NewContext()
	pc.Set(parsingKey, p)
	part.Root = with.Parse(text.NewReader(part.Source), parser.WithContext(pc))
	p.replaceAlerts()
	p.gatherNotes()
	p.vetNesting(part.Root, 0)
	p.collect()
	p.reportOpenHTML()
	p.reportStrays()
	return part
}

func (p *parsing) fault(offset int, format string, args ...any) {
	p.Problems.Add(p.Position(offset), format, args...)
}

func (p *parsing) warn(offset int, format string, args ...any) {
	p.Problems = append(p.Problems, problem.Warn(p.Position(offset), format, args...))
}

func (p *parsing) settle(start, stop int) {
	p.settled = append(p.settled, text.NewSegment(start, stop))
}
