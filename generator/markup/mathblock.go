package markup

import (
	"bytes"
	"cmp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A MathBlock is displayed maths that runs over several lines. It is read as a
// block so that a line of it such as "=" or "- y" starts no heading or list.
// Its one child is a [Formula].
type MathBlock struct {
	ast.BaseBlock
	opener, closer string
	start, end     int // end is 0 until the closer is found
	id             string
}

// KindMathBlock is the node kind of a [MathBlock].
var KindMathBlock = ast.NewNodeKind("MathBlock")

// Kind implements [ast.Node].
func (b *MathBlock) Kind() ast.NodeKind { return KindMathBlock }

// IsRaw implements [ast.Node].
func (b *MathBlock) IsRaw() bool { return true }

// Dump implements [ast.Node].
func (b *MathBlock) Dump(source []byte, level int) { ast.DumpHelper(b, source, level, nil, nil) }

type mathBlockParser struct{}

// Trigger gives every byte: a block may also open at the end of the line before.
func (mathBlockParser) Trigger() []byte { return everyByte() }

func everyByte() []byte {
	all := make([]byte, 256)
	for i := range all {
		all[i] = byte(i)
	}
	return all
}

func (mathBlockParser) CanInterruptParagraph() bool { return true }

func (mathBlockParser) CanAcceptIndentedLine() bool { return true }

func (mathBlockParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	paragraph, _ := pc.LastOpenedBlock().Node.(*ast.Paragraph)
	if paragraph != nil && paragraph.Parent() == parent {
		if block := takeOpener(paragraph, reader.Source()); block != nil && !bytes.Contains(line, []byte("$$")) {
			lines := paragraph.Lines()
			lines.Set(lines.Len()-1, text.NewSegment(lines.At(lines.Len()-1).Start, block.start))
			block.Lines().Append(segment)
			reader.AdvanceToEOL()
			return block, parser.NoChildren
		}
	}
	rest := util.TrimLeftSpace(line)
	if pc.BlockIndent() > 3 && paragraph == nil {
		return nil, parser.NoChildren
	}
	if !bytes.HasPrefix(rest, []byte("$$")) && !bytes.HasPrefix(rest, []byte(`\`)) {
		return nil, parser.NoChildren
	}
	block := &MathBlock{start: segment.Stop - len(rest)}
	switch {
	case bytes.HasPrefix(rest, []byte("$$")) && !bytes.Contains(rest[2:], []byte("$$")):
		if paragraph != nil && unclosedDollars(paragraph, reader.Source()) {
			return nil, parser.NoChildren
		}
		block.opener, block.closer = "$$", "$$"
	case bytes.HasPrefix(rest, []byte(`\[`)) && !bytes.Contains(rest, []byte("]")) &&
		(util.IsBlank(rest[2:]) || texSign.Match(rest[2:])):
		block.opener, block.closer = `\[`, `\]`
	case opensEnvironment(reader.Source(), block.start, segment.Stop) &&
		(paragraph == nil || !unclosedDollars(paragraph, reader.Source())):
		block.closer = closerOf(string(bareEnvironment.Find(rest))) // the opener is part of the TeX
	default:
		return nil, parser.NoChildren
	}
	block.Lines().Append(text.NewSegment(block.start+len(block.opener), segment.Stop))
	reader.AdvanceToEOL()
	return block, parser.NoChildren
}

// opensEnvironment reports whether a display of LaTeX's begins at start, and ends on a later line.
func opensEnvironment(source []byte, start, lineEnd int) bool {
	opener := bareEnvironment.Find(source[start:lineEnd])
	if opener == nil {
		return false
	}
	end := start + bytes.Index(source[start:min(start+maxParagraph, len(source))], []byte(closerOf(string(opener))))
	return end >= lineEnd && !holdsUse(string(source[start:end]))
}

// takeOpener returns a block for the $$ that ends paragraph, if one opens there.
func takeOpener(paragraph *ast.Paragraph, source []byte) *MathBlock {
	lines := paragraph.Lines()
	last := lines.At(lines.Len() - 1)
	line := bytes.TrimRight(source[last.Start:last.Stop], " \t\n")
	if !bytes.HasSuffix(line, []byte(" $$")) || !unclosedDollars(paragraph, source) {
		return nil
	}
	return &MathBlock{opener: "$$", closer: "$$", start: last.Start + len(line) - len("$$")}
}

func unclosedDollars(paragraph *ast.Paragraph, source []byte) bool {
	for _, s := range scan(viewOf(source, paragraph.Lines())) {
		if s.kind == warningSpan {
			return true
		}
	}
	return false
}

func (mathBlockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	block := node.(*MathBlock)
	line, segment := reader.PeekLine()
	at := bytes.Index(line, []byte(block.closer))
	if at < 0 {
		block.Lines().Append(segment)
		reader.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	stop := segment.Start + at - segment.Padding
	block.end = stop + len(block.closer)
	if block.opener == "" {
		stop = block.end
	}
	block.Lines().Append(segment.WithStop(stop))
	at += len(block.closer)
	if m := idAfterMaths.FindSubmatch(line[at:]); m != nil {
		block.id, at = string(m[1]), at+len(m[0])
	}
	reader.Advance(at)
	return parser.Close
}

func (mathBlockParser) Close(node ast.Node, reader text.Reader, pc parser.Context) {
	block, p := node.(*MathBlock), parsingOf(pc)
	v := viewOf(reader.Source(), block.Lines())
	s := span{
		start: block.start, end: block.end, inner: v.base, innerEnd: v.base + len(v.text), display: true, id: block.id,
	}
	if block.end == 0 {
		p.fault(block.start, "this %s is never closed by %s", cmp.Or(block.opener, "environment"), block.closer)
		s.end, s.innerEnd = s.innerEnd, s.inner
	}
	block.AppendChild(block, p.formula(v, s))
}
