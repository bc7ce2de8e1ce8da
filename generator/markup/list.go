package markup

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// This file reads the lists that CommonMark lacks, into goldmark's own nodes:
//
//	(i) …      a. …      \begin{enumerate}[(a)]
//	(ii) …     b. …      \item …
//
// One "(i)" or "a." may well be prose, so all the items are found before the list is opened.

// A listMark is how a list is counted, and how far.
type listMark struct {
	// counter is "1", "a", "A", "i" or "I".
	counter, before, after string
	number                 int
}

// marksAttribute holds the first mark of a list's kind, such as "(i)", for a stylesheet and for a paper.
const marksAttribute = "data-marks"

var (
	itemMark = regexp.MustCompile(`^(\(?)([ivx]+|[IVX]+|[a-zA-Z]|\d{1,3})([.)])([ \t]+)\S`)
	// linePrefix is the indent, with the marks of any quotations.
	linePrefix = regexp.MustCompile(`^[ \t>]*`)
	listBegin  = regexp.MustCompile(`^\\begin\{(enumerate|itemize)\}[ \t]*(?:\[([^][]*)\])?\s*$`)
	listEnd    = regexp.MustCompile(`^(\\end\{(?:enumerate|itemize)\})\s*(?:$|\\end\{)`)
	latexItem  = regexp.MustCompile(`^\\item\b[ \t]*`)
	// listOption matches the counter in the option of the package enumitem, or of enumerate.
	listOption = regexp.MustCompile(`(\(?)(?:\\(alph|Alph|roman|Roman|arabic)\*|\b([aAiI1])\b)([.)]?)`)
	counters   = map[string]string{"alph": "a", "Alph": "A", "roman": "i", "Roman": "I", "arabic": "1"}
	romanUnits = []string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}
)

const mostRoman = 39

func (m listMark) String() string {
	count := strconv.Itoa(m.number)
	switch strings.ToLower(m.counter) {
	case "a":
		count = string(rune('a' + m.number - 1))
	case "i":
		count = strings.Repeat("x", m.number/10) + romanUnits[m.number%10]
	}
	if m.counter == "A" || m.counter == "I" {
		count = strings.ToUpper(count)
	}
	return m.before + count + m.after
}

// marksOf returns each way in which the start of a line can be read: "(i)" is a first item, or a ninth.
func marksOf(line []byte) (marks []listMark) {
	// Every line of a page comes here, and few have a first word that ends as a mark does.
	if end := bytes.IndexAny(line, " \t"); end < 1 || line[end-1] != '.' && line[end-1] != ')' {
		return nil
	}
	m := itemMark.FindSubmatch(line)
	if m == nil {
		return nil
	}
	before, count, after := string(m[1]), string(m[2]), string(m[3])
	isInitial := after == "." && count != strings.ToLower(count) && len(m[4]) == 1 // as in "A. Turing"
	if isInitial || before == "(" && after != ")" || before == "" && isDigit(count[0]) {
		return nil
	}
	for _, counter := range []string{"i", "I", "a", "A", "1"} {
		for number := 1; number <= mostRoman; number++ {
			if mark := (listMark{counter, before, after, number}); mark.String() == before+count+after {
				marks = append(marks, mark)
			}
		}
	}
	return marks
}

// A listPlan is where the items of a list will be.
type listPlan struct {
	mark listMark
	// items are the offsets of their marks, and end that of LaTeX's \end, or 0.
	items []int
	end   int
}

// column returns how far into its line an offset is.
func column(source []byte, at int) int { return at - bytes.LastIndexByte(source[:at], '\n') - 1 }

// linesAfter calls visit with each line after the one that has the offset start, until it returns false.
// A line comes without its prefix, whose width is indent.
func linesAfter(source []byte, start int, visit func(line []byte, at, indent int) bool) {
	at := start
	for line := range bytes.Lines(source[start:min(start+maxParagraph, len(source))]) {
		indent := len(linePrefix.Find(line))
		if at > start && !visit(line[indent:], at+indent, indent) {
			return
		}
		at += len(line)
	}
}

// planMarked finds the items that follow on from the one at start, which has the given mark.
func planMarked(source []byte, start int, mark listMark) *listPlan {
	plan, margin, afterBlank := &listPlan{mark: mark, items: []int{start}}, column(source, start), false
	linesAfter(source, start, func(line []byte, at, indent int) bool {
		wasAfterBlank := afterBlank
		afterBlank = util.IsBlank(line)
		if afterBlank || indent > margin+1 || indent > margin && source[at-1] == '\t' {
			return true
		}
		marks := marksOf(line)
		mark.number = plan.mark.number + len(plan.items)
		if slices.Contains(marks, mark) {
			plan.items = append(plan.items, at)
			return true
		}
		isAnotherList := len(marks) > 0 && marks[0].before == mark.before && marks[0].after == mark.after
		return !wasAfterBlank && !isAnotherList && line[0] != '#' && line[0] != ':'
	})
	return plan
}

// planEnvironment finds the items of the environment that begins at start. It is nil unless each begins a line.
func planEnvironment(source []byte, start int, option []byte) *listPlan {
	plan, depth := &listPlan{mark: listMark{counter: "1", after: ".", number: 1}}, 0
	if m := listOption.FindSubmatch(option); m != nil {
		plan.mark = listMark{counters[string(m[2])] + string(m[3]), string(m[1]), string(m[4]), 1}
	}
	linesAfter(source, start, func(line []byte, at, _ int) bool {
		switch {
		case depth == 0 && latexItem.Match(line):
			plan.items = append(plan.items, at)
		case len(plan.items) == 0:
			return util.IsBlank(line)
		case listBegin.Match(line):
			depth++
		case listEnd.Match(line) && depth > 0:
			depth--
		case listEnd.Match(line):
			plan.end = at
		}
		return plan.end == 0 && depth <= maxNesting
	})
	if plan.end == 0 {
		return nil
	}
	// Many authors type each item's mark: \item[(a)].
	first := source[plan.items[0]:]
	if m := itemLabel.FindSubmatch(first[len(latexItem.Find(first)):]); m != nil {
		if marks := marksOf(slices.Concat(m[1], []byte("  x"))); len(marks) > 0 {
			plan.mark = marks[0]
		}
	}
	return plan
}

var itemLabel = regexp.MustCompile(`^\[([^][\s]{1,8})\]`)

// listParser takes from goldmark's only the closing of a list, which makes it tight or loose.
type listParser struct{ parser.BlockParser }

func (listParser) Trigger() []byte { return everyByte() }

func (listParser) CanAcceptIndentedLine() bool { return false }

func (listParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	rest := util.TrimLeftSpace(line)
	p, start := parsingOf(pc), segment.Stop-len(rest)
	if parent.Kind() == ast.KindList || len(pc.OpenedBlocks()) > 3*maxNesting {
		return nil, parser.NoChildren
	}
	if m := listBegin.FindSubmatch(rest); m != nil {
		plan := planEnvironment(p.Source, start, m[2])
		if plan == nil {
			return nil, parser.NoChildren
		}
		reader.AdvanceToEOL()
		return p.newList(plan, string(m[1]) == "itemize"), parser.NoChildren
	}
	paragraph, _ := pc.LastOpenedBlock().Node.(*ast.Paragraph)
	for _, mark := range marksOf(rest) {
		if paragraph != nil && mark.number != 1 || start < p.proseUntil {
			continue // as in CommonMark, only a first item breaks into a paragraph
		}
		if plan := planMarked(p.Source, start, mark); len(plan.items) > 1 && !p.cutsAForm(paragraph, plan) {
			return p.newList(plan, false), parser.HasChildren
		}
	}
	return nil, parser.NoChildren
}

// cutsAForm reports whether an item would begin inside a formula or a claim, whose lines only look like a list.
func (p *parsing) cutsAForm(paragraph *ast.Paragraph, plan *listPlan) bool {
	start, end := plan.items[0], plan.items[len(plan.items)-1]
	if paragraph != nil && paragraph.Lines().Len() > 0 {
		start = paragraph.Lines().At(0).Start
	}
	const reach = 2000 // bytes past the last mark, within which such a form ends
	lastItem, _, _ := bytes.Cut(p.Source[end:min(end+reach, len(p.Source))], []byte("\n\n"))
	end += len(lastItem)
	for piece := range bytes.SplitAfterSeq(p.Source[start:end], []byte("\n\n")) {
		for _, s := range scan(view{string(piece), start}) {
			if next, _ := slices.BinarySearch(plan.items, s.start+1); s.kind < faultSpan &&
				next < len(plan.items) && plan.items[next] < s.end {
				p.proseUntil = end
				return true
			}
		}
		start += len(piece)
	}
	return false
}

func (p *parsing) newList(plan *listPlan, hasBullets bool) *ast.List {
	list, mark := ast.NewList('.'), plan.mark
	list.Start, mark.number = mark.number, 1
	if hasBullets && mark.String() == "1." {
		list.Marker = '-'
	} else if mark.String() != "1." {
		list.SetAttributeString("type", []byte(mark.counter))
		list.SetAttributeString(marksAttribute, []byte(mark.String()))
	}
	p.lists[list] = plan
	return list
}

// itemIndent is the least by which a line is indented, after a blank one, to stay in the last item.
const itemIndent = 2

func (listParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, segment := reader.PeekLine()
	plan, rest := parsingOf(pc).lists[node], util.TrimLeftSpace(line)
	start := segment.Stop - len(rest)
	indent, _ := util.IndentWidth(line, reader.LineOffset())
	switch {
	case plan.end > 0 && start == plan.end && len(rest) > 0:
		reader.Advance(len(line) - len(rest) + len(listEnd.FindSubmatch(rest)[1]))
	case start <= max(plan.items[len(plan.items)-1], plan.end), len(rest) == 0, indent >= itemIndent:
		return parser.Continue | parser.HasChildren
	}
	return parser.Close
}

type itemParser struct{}

func (itemParser) Trigger() []byte { return everyByte() }

func (itemParser) CanInterruptParagraph() bool { return true }

func (itemParser) CanAcceptIndentedLine() bool { return true }

func (itemParser) Close(ast.Node, text.Reader, parser.Context) {}

// beginsItem reports whether the reader's line begins an item of the list.
func beginsItem(plan *listPlan, reader text.Reader) bool {
	line, segment := reader.PeekLine()
	rest := util.TrimLeftSpace(line)
	_, found := slices.BinarySearch(plan.items, segment.Stop-len(rest))
	return found && len(rest) > 0
}

func (itemParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	plan := parsingOf(pc).lists[parent]
	if plan == nil || !beginsItem(plan, reader) {
		return nil, parser.NoChildren
	}
	line, _ := reader.PeekLine()
	rest := util.TrimLeftSpace(line)
	if m := itemMark.FindSubmatchIndex(rest); m != nil {
		rest = rest[m[9]:]
	} else {
		mark := plan.mark
		mark.number += parent.ChildCount()
		rest = bytes.TrimPrefix(rest[len(latexItem.Find(rest)):], []byte("["+mark.String()+"]"))
	}
	reader.Advance(len(line) - len(rest))
	return ast.NewListItem(len(line) - len(rest)), parser.HasChildren
}

func (itemParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	plan := parsingOf(pc).lists[node.Parent()]
	if beginsItem(plan, reader) {
		return parser.Close
	}
	skipIndent(reader, node.(*ast.ListItem).Offset)
	return parser.Continue | parser.HasChildren
}

// skipIndent passes over the spaces that begin a line, but no more than most.
func skipIndent(reader text.Reader, most int) {
	line, _ := reader.PeekLine()
	reader.Advance(min(len(line)-len(bytes.TrimLeft(line, " \t")), most))
}
