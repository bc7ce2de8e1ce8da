package syntax

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"saltus/generator/vocabulary/tex"
)

type tokenKind int

const (
	end    tokenKind = iota
	digit            // one digit, since a script or a fraction may take just one
	letter           // x, \phi, \operatorname{mex}
	hole             // \val{…}
	symbol           // part of the subject's notation
	word             // a word of prose, until [parser.joinWords] makes a sign of it
	sign             // anything else
)

type token struct {
	kind tokenKind
	// text is the same for every way of writing a sign. For a letter it is the name.
	text string
	// font is the command that a letter is set with.
	font        string
	start, stop int
	// inProse is set outside the maths, and afterGap after a space as wide as \;.
	inProse, afterGap bool
}

const (
	// pause is a new line or a wide space, which may part two statements.
	pause = `\\`
	// thousands parts the groups of a long numeral.
	thousands = "{,}"
	// The parts of a cases environment.
	beginCases, endCases, nextColumn, nextRow = `\begin{cases}`, `\end{cases}`, "&", `\cr`
	// firstHole begins a private use area. Holes are numbered from it, since a macro may move or repeat them.
	firstHole = '\U000F0000'
)

func numberHoles(text string) string {
	next := firstHole - 1
	return strings.Map(func(r rune) rune {
		switch {
		case r >= firstHole:
			refuse("cannot read the character %U", r)
		case string(r) == Hole:
			next++
			return next
		}
		return r
	}, text)
}

var (
	environment = regexp.MustCompile(`^\\(begin|end)\s*\{(?:(d?cases)|aligned|align\*?|gathered|gather\*?|` +
		`equation\*?|split|multline\*?)\}`)
	arrayBegin = regexp.MustCompile(`^\\begin\s*\{array\}\s*\{[lcr\s]+\}`)
	rowEnd     = regexp.MustCompile(`^\\\\\*?(?:\[\s*-?[\d.]+\s*[a-z]{2}\s*\])?`)
	name       = regexp.MustCompile(`^\pL\w*$`)
	thinGroup  = regexp.MustCompile(`^\\,\d{3}\b`)
	proseWord  = regexp.MustCompile(`^\pL[\pL'’-]*`)
	// sameMeaning joins signs that look different and mean the same in a formula.
	sameMeaning = map[string]string{"×": "·", "÷": "/", `\mod`: `\bmod`, `\quad`: pause}
)

type scanner struct {
	*parser
	found []token
	// columns counts the & of this row, and cases the environments of that name that are open.
	columns, cases int
	gap            bool
}

// scan returns the tokens of the text. Every formula of a site comes here, so the passes that only shorten the
// list write over it.
func (p *parser) scan() []token {
	s := &scanner{parser: p, found: make([]token, 0, min(len(p.text), maxTokens)/2+2)}
	s.stretch(0, len(p.text), false, 0)
	tokens := joinLines(dropBareBraces(withPrefixes(p.joinWords(s.found))))
	return append(tokens, token{start: len(p.text), stop: len(p.text)})
}

func (s *scanner) add(t token, at, size int) int {
	t.start, t.stop, t.afterGap = at, at+size, s.gap
	s.found, s.gap = append(s.found, t), false
	return size
}

// stretch scans part of the text, in which each dollar goes from maths to prose or back.
func (s *scanner) stretch(at, stop int, inProse bool, depth int) {
	if depth > maxNesting {
		refuse("the brackets are nested deeper than the limit of %d", maxNesting)
	}
	for before := -1; at < stop; {
		switch rest := s.text[at:stop]; {
		case rest[0] == '$':
			if inProse && before == len(s.found) && before > 0 { // two formulas with no word between
				s.add(token{kind: sign, text: pause, inProse: true}, at, 1)
			}
			inProse, before = !inProse, len(s.found)
			at++
		case inProse:
			at += s.prose(rest, at)
		default:
			at += s.maths(rest, at, depth)
		}
	}
}

// prose scans one token of prose, and returns its length.
func (s *scanner) prose(rest string, at int) int {
	if size := tex.Layout(rest); size > 0 {
		return size
	}
	if found := proseWord.FindString(rest); found != "" {
		return s.add(token{kind: word, text: found, inProse: true}, at, len(found))
	}
	text := tex.Next(rest)
	t := s.classify(text)
	t.inProse = true
	if t.kind != digit && t.kind != hole && !t.is(",", ";", ".", ":", "(", ")", "…") {
		t.kind = word
	}
	return s.add(t, at, len(text))
}

// maths scans one token of maths, and returns its length.
func (s *scanner) maths(rest string, at, depth int) int {
	text := tex.Next(rest)
	mark := func(text string, size int) int { return s.add(token{kind: sign, text: text}, at, size) }
	afterDigit := len(s.found) > 0 && s.found[len(s.found)-1].kind == digit
	switch {
	case text == "%":
		comment, _, _ := strings.Cut(rest, "\n")
		return len(comment)
	case strings.HasPrefix(rest, thousands):
		return mark(thousands, len(thousands))
	case afterDigit && thinGroup.MatchString(rest):
		return mark(thousands, len(text))
	case text == `\\` && s.cases > 0:
		return mark(nextRow, len(rowEnd.FindString(rest)))
	case text == `\\`:
		s.columns = 0
		return mark(pause, len(rowEnd.FindString(rest)))
	case text == "&" && s.cases > 0:
		return mark(nextColumn, 1)
	case text == "&":
		// The first of each pair aligns an equation, and the second stands between two equations.
		s.columns++
		if s.columns%2 == 0 {
			return mark(pause, 1)
		}
		return 1
	case text == `\begin` && arrayBegin.MatchString(rest) && len(s.found) > 0 && s.found[len(s.found)-1].is(`\{`):
		s.found = s.found[:len(s.found)-1] // the brace of an array of cases
		s.cases++
		return mark(beginCases, len(arrayBegin.FindString(rest)))
	case s.cases > 0 && strings.HasPrefix(rest, `\end{array}`):
		s.cases--
		return mark(endCases, len(`\end{array}`))
	case text == `\begin` && !environment.MatchString(rest):
		refuse("cannot read %s; only cases, aligned and their like are read", quote(rest, 24))
	case (text == `\begin` || text == `\end`) && environment.MatchString(rest):
		m := environment.FindStringSubmatch(rest)
		switch {
		case m[2] == "":
			s.columns = 0
			return len(m[0])
		case m[1] == "begin":
			s.cases++
			return mark(beginCases, len(m[0]))
		}
		s.cases--
		return mark(endCases, len(m[0]))
	case tex.IsFont(text):
		return s.inFont(rest, at, depth)
	case tex.Layout(rest) > 0 && tex.Sign(text) != `\quad`:
		s.gap = s.gap || text[0] == '\\' && tex.IsSpace(text)
		return tex.Layout(rest)
	case len(rest) > 1 && slices.Contains(s.Symbols, rest[:2]) && rest[0] != '\\':
		text = rest[:2]
	case strings.HasPrefix(rest, "..."):
		return mark("…", len("..."))
	}
	t, size := s.classify(text), len(text)
	for t.kind == letter && strings.HasPrefix(rest[size:], "'") { // a′ is another letter than a
		t.text += "'"
		size++
	}
	if text == "." && slices.Contains(s.Symbols, tex.Next(rest[1:])) { // n.↑, as in Winning Ways
		t.text = "·"
	}
	return s.add(t, at, size)
}

// inFont scans a command such as \mathcal or \text with its argument, which is a name or else words.
func (s *scanner) inFont(rest string, at, depth int) int {
	font := tex.Next(rest)
	argument, after, ok := tex.Argument(strings.TrimPrefix(rest[len(font):], "*"))
	size, trimmed := len(rest)-len(after), strings.TrimSpace(argument)
	isWord := phrases[strings.ToLower(trimmed)] != ""
	switch {
	case !ok:
		refuse("%s has no argument", font)
	case trimmed == "and", trimmed == "for":
	case name.MatchString(trimmed) && (s.isGiven(trimmed) || !isWord && tex.Sign(font) != `\text`),
		functions[trimmed] != 0, len(trimmed) == 1 && unicode.IsUpper(rune(trimmed[0])):
		return s.add(token{kind: letter, text: trimmed, font: font}, at, size)
	}
	start := at + strings.LastIndex(rest[:size], argument)
	s.stretch(start, start+len(argument), isWord || tex.Sign(font) == `\text`, depth+1)
	return size
}

// structural are the commands that are neither a character nor a name.
var structural = strings.Fields(`\frac \binom \over \choose \bmod \pmod \not`)

func (s *scanner) classify(text string) token {
	same := tex.Sign(text)
	if other, ok := sameMeaning[same]; ok {
		same = other
	}
	r, _ := utf8.DecodeRuneInString(same)
	command := strings.TrimPrefix(text, `\`)
	switch {
	case slices.Contains(s.Symbols, text):
		return token{kind: symbol, text: text}
	case r >= firstHole:
		return token{kind: hole, text: text}
	case '0' <= r && r <= '9':
		return token{kind: digit, text: text}
	case unicode.IsLetter(r), s.isGiven(command) && name.MatchString(command),
		r == '\\' && name.MatchString(same[1:]) && !slices.Contains(structural, same):
		return token{kind: letter, text: command}
	case phrases[same] != "":
		same = phrases[same]
	}
	return token{kind: sign, text: same}
}

// withPrefixes writes {n \choose k} as \binom{n}{k}, and {a \over b} as \frac{a}{b}.
func withPrefixes(tokens []token) (written []token) {
	if !slices.ContainsFunc(tokens, func(t token) bool { return t.is(`\over`, `\choose`) }) {
		return tokens
	}
	var open []int
	infixes := map[int]bool{} // by the place in open
	for _, t := range tokens {
		as := func(text string) token { return token{kind: sign, text: text, start: t.start, stop: t.stop} }
		last := len(open) - 1
		switch {
		case t.is("{"):
			open = append(open, len(written))
		case t.is(`\over`, `\choose`) && last >= 0 && !infixes[last]:
			prefix := as(map[string]string{`\over`: `\frac`, `\choose`: `\binom`}[t.text])
			prefix.start = written[open[last]].start
			written = append(slices.Insert(written, open[last]+1, prefix, as("{")), as("}"))
			t, infixes[last] = as("{"), true
		case t.is("}") && last >= 0:
			if infixes[last] {
				written = append(written, t)
			}
			open, infixes[last] = open[:last], false
		}
		written = append(written, t)
	}
	return written
}

// arguments says how many a sign takes.
var arguments = map[string]int{`\frac`: 2, `\binom`: 2, "√": 1, `\pmod`: 1, "^": 1}

// dropBareBraces removes the braces that are no argument of a script or a
// command. The reader cannot see them, so {a+b}c must mean a + bc.
func dropBareBraces(tokens []token) []token {
	// A group is an open brace, and how many arguments are still wanted after it closes.
	type group struct {
		isArgument bool
		wanted     int
	}
	var open []group
	kept, wanted := tokens[:0], 0
	for _, t := range tokens {
		isArgument := wanted > 0
		wanted = max(wanted-1, 0)
		switch {
		case t.is("{"):
			open, wanted = append(open, group{isArgument, wanted}), 0
			if !isArgument {
				continue
			}
		case t.is("}") && len(open) > 0:
			last := open[len(open)-1]
			open, wanted = open[:len(open)-1], last.wanted
			if !last.isArgument {
				continue
			}
		case t.kind == sign && arguments[t.text] > 0:
			wanted = arguments[t.text]
		case strings.HasSuffix(t.text, "_") && t.kind != letter:
			wanted = 1
		}
		kept = append(kept, t)
	}
	return kept
}

var operators = slices.Concat(relations, strings.Fields(`+ - · / ⊕ \bmod ∪ ∩ ∖ ∧ ∨ implies iff or`))

// joinLines removes each pause that stands beside an operator, and so ends nothing.
func joinLines(tokens []token) []token {
	joined := tokens[:0]
	for _, t := range tokens {
		if t.is(pause) && (len(joined) == 0 || joined[len(joined)-1].is(operators...)) {
			continue
		}
		// A line that begins with a minus or a bar may begin a statement, so it is not joined.
		joins := (t.is(operators...) || t.is(`\pmod`, `\not`)) && !t.is("-", "|")
		for joins && len(joined) > 0 && joined[len(joined)-1].is(pause) {
			joined = joined[:len(joined)-1]
		}
		joined = append(joined, t)
	}
	return joined
}
