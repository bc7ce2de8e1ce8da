package markup

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A displayClaim holds together the lines of a claim whose phrase is a display:
//
//	[$$
//	a + b
//	= c
//	$$]{{ formula() }}
//
// As in a [MathBlock], none of them starts a heading or a list. Once closed it
// becomes a paragraph, and is read as any other claim is.
type displayClaim struct {
	ast.BaseBlock
	end int
}

var kindDisplayClaim = ast.NewNodeKind("displayClaim")

func (c *displayClaim) Kind() ast.NodeKind { return kindDisplayClaim }

func (c *displayClaim) Dump(source []byte, level int) { ast.DumpHelper(c, source, level, nil, nil) }

type displayClaimParser struct{}

func (displayClaimParser) Trigger() []byte { return everyByte() }

func (displayClaimParser) CanInterruptParagraph() bool { return true }

func (displayClaimParser) CanAcceptIndentedLine() bool { return true }

// equationID matches the {#eq-x} that may follow a display.
const equationID = `[ \t]*\{ *#([\pL\d_:.-]+) *\}`

var (
	phraseEnd     = regexp.MustCompile(`^(?:` + equationID + `)?[\s>]*\]\{\{`)
	idAfterMaths  = regexp.MustCompile(`^` + equationID)
	displayOpener = regexp.MustCompile(`^(?:\$\$|\\\[|\\begin\{` + displayEnvironments + `\})`)
)

// closerOf returns what ends the display that opener begins.
func closerOf(opener string) string {
	return strings.NewReplacer(`\[`, `\]`, `\begin`, `\end`).Replace(opener)
}

// displayClaimEnd returns the end of the claim whose bracket is at start, if its
// phrase is a display of several lines, and else 0.
func displayClaimEnd(source []byte, start int) int {
	if source[start] != '[' {
		return 0
	}
	source = source[:min(start+maxParagraph, len(source))]
	opener := displayOpener.Find(source[start+1:])
	if opener == nil {
		return 0
	}
	tex, after, _ := bytes.Cut(source[start+1+len(opener):], []byte(closerOf(string(opener))))
	braces := phraseEnd.Find(after)
	if braces == nil || !bytes.Contains(tex, []byte("\n")) {
		return 0
	}
	after = after[len(braces):]
	end := closingBrace(string(after), 0)
	if end < 0 || !bytes.HasPrefix(after[end:], []byte("}}")) {
		return 0
	}
	after = after[end+len("}}"):]
	return len(source) - len(after) + len(idAfterMaths.Find(after))
}

func (displayClaimParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	source, lines, end := reader.Source(), []text.Segment(nil), 0
	_, segment := reader.PeekLine()
	paragraph, _ := pc.LastOpenedBlock().Node.(*ast.Paragraph)
	if paragraph != nil && paragraph.Parent() == parent {
		// The claim may have opened at the end of the line before.
		before := paragraph.Lines()
		last := before.At(before.Len() - 1)
		if line := bytes.TrimRight(source[last.Start:last.Stop], " \t\n"); bytes.HasSuffix(line, []byte(" [$$")) {
			start := last.Start + len(line) - len("[$$")
			if found := displayClaimEnd(source, start); found > segment.Stop {
				before.Set(before.Len()-1, last.WithStop(start))
				lines, end = append(lines, last.WithStart(start)), found
			}
		}
	}
	if end == 0 {
		segment = segment.TrimLeftSpace(source)
		if segment.IsEmpty() || pc.BlockIndent() > 3 && paragraph == nil {
			return nil, parser.NoChildren
		}
		end = displayClaimEnd(source, segment.Start)
		if end == 0 {
			return nil, parser.NoChildren
		}
	}
	claim := &displayClaim{end: end}
	claim.Lines().AppendAll(append(lines, segment))
	reader.AdvanceToEOL()
	return claim, parser.NoChildren
}

func (displayClaimParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	claim := node.(*displayClaim)
	_, segment := reader.PeekLine()
	if segment.Stop < claim.end {
		claim.Lines().Append(segment)
		reader.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	claim.Lines().Append(segment.WithStop(max(claim.end, segment.Start)))
	reader.Advance(max(claim.end-segment.Start, 0) + segment.Padding)
	return parser.Close
}

func (displayClaimParser) Close(node ast.Node, _ text.Reader, _ parser.Context) {
	paragraph := ast.NewParagraph()
	paragraph.SetLines(node.Lines())
	paragraph.SetPos(node.Lines().At(0).Start)
	node.Parent().ReplaceChild(node.Parent(), node, paragraph)
}
