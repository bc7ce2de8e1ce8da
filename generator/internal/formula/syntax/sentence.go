package syntax

// This file reads the words that join statements. From the loosest:
//
//	phrase      = sentence {(";" | ".") sentence}
//	sentence    = clause {suffix} {"," clause {suffix}}
//	suffix      = ("for all" | "where" | "with") head | "(" head ")"
//	clause      = "for all" head "," sentence | "if" equivalence "then" sentence
//	            | equivalence ["if" head | "otherwise"]
//	equivalence = either [("iff" | "implies") either]
//	either      = unary {("and" | "or") unary} ["for some" head]
//	unary       = "¬" unary | "there is" head "with" property | "(" sentence ")" | chain
//
// A suffix covers the clauses since the last suffix, and an "if" only its own.
// Where words leave the reach of a condition open, it is given the shorter one,
// so that more is checked and a misreading fails aloud.

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

func (p *parser) phrase() *Node {
	var sentences []*Node
	for {
		sentences = append(sentences, p.sentence())
		stopped := p.at(p.after(",", pause)).is(";", ".")
		p.skip(",", ";", ".", pause)
		if !stopped || p.peek().kind == end {
			return join(series, p.since(0), sentences...)
		}
		p.accept("and")
	}
}

func (p *parser) sentence() *Node {
	defer p.descend()()
	first, groupStart := p.next, p.next
	// group holds the clauses that the next suffix covers, and guards the conditions that "otherwise" denies.
	var closed, group, guards []*Node
	rowStart := 0 // in group
	for afterAnd := false; ; {
		start := p.next
		clause := p.clause(&guards)
		if len(group) > 0 && !afterAnd {
			p.vetAfterConditional(group[len(group)-1], clause, p.at(start-1).is(pause))
		}
		if afterAnd { // which is no bare comma, so that what follows is no condition
			clause = &Node{Kind: And, Args: []*Node{clause}, Source: clause.Source, Name: "and"}
		}
		group = append(group, clause)
		// A condition in a column of its own belongs to its row.
		if rowStart > 0 && p.startsSuffix() && p.isWritten(p.at(p.after(",", pause)-1), "&") {
			row := join(series, p.since(groupStart), group[rowStart:]...)
			group = append(group[:rowStart], p.suffix(row, groupStart))
		}
		if p.startsSuffix() {
			covered := join(series, p.since(groupStart), group...)
			for p.startsSuffix() || p.at(p.after(pause)).is("if", "unless") {
				covered = p.forSome(p.suffix(covered, groupStart), groupStart)
			}
			if len(group) == 1 && p.sees("iff", "implies") {
				covered = p.afterSuffix(covered, groupStart)
			}
			closed, group, groupStart = append(closed, covered), nil, p.after(",", pause, "and")
			rowStart = 0
		}
		following := p.after(",", pause, "and")
		if following == p.next || p.at(following).kind == end || p.at(following).is(";", ".", ")", "]", "then") {
			return join(And, p.since(first), append(closed, join(series, p.since(groupStart), group...))...)
		}
		between := p.tokens[p.next:following]
		afterAnd = slices.ContainsFunc(between, func(t token) bool { return t.is("and") })
		if slices.ContainsFunc(between, func(t token) bool { return p.isWritten(t, `\\`) }) {
			rowStart = len(group)
		}
		p.next = following
		p.vetMinus(between)
	}
}

// says reports whether a word is among those that were joined to make a token.
func (p *parser) says(t token, word string) bool {
	return slices.Contains(strings.Fields(strings.ToLower(p.text[t.start:t.stop])), word)
}

func (p *parser) isWritten(t token, beginning string) bool {
	return strings.HasPrefix(p.text[t.start:], beginning)
}

// newRow matches a line of aligned whose minus stands left of the alignment, and so begins a statement.
var newRow = regexp.MustCompile(`^\\\\\s*[-−](?:[^&\\]|\\[^\\])*&`)

func (p *parser) vetMinus(between []token) {
	punctuated := slices.ContainsFunc(between, func(t token) bool { return !t.is(pause) || t.inProse })
	if !punctuated && p.sees("-") && !newRow.MatchString(p.text[p.at(p.next-1).start:]) {
		refuse("a line that begins with a minus could go on from the line before; " +
			"end that line with the minus, or with a comma")
	}
}

func (p *parser) startsSuffix() bool {
	i := p.after(",", pause)
	if !p.at(i).is("(") {
		return p.at(i).is("for", "for all", "where", "with")
	}
	// A bracket that ends the sentence, and holds a condition.
	beyond := p.at(p.closerOf(i) + 1)
	return p.holdsStatement(i) && (beyond.kind == end || beyond.is(",", ";", ".", pause, "and"))
}

// afterSuffix reads the rest of "A for all n just when B", whose B must not be about n.
func (p *parser) afterSuffix(left *Node, first int) *Node {
	word := p.take()
	right := p.either(false)
	if left.Kind != ForAll || left.Args[1].Kind == Iff || left.Args[1].Name == "if" || mentions(right, left.Letters) {
		refuse("%s: it is not clear which of these goes first; add brackets", p.quoteSince(first))
	}
	whole := p.conditional(word, first, left, right)
	for p.startsSuffix() {
		whole = p.suffix(whole, first)
	}
	return whole
}

// conditional joins two statements by "iff" or "implies".
func (p *parser) conditional(word token, first int, left, right *Node) *Node {
	if word.is("iff") {
		return p.node(Iff, first, left, right)
	}
	return p.quantify(ForAll, "if", first, head{condition: left}, right)
}

func (p *parser) suffix(covered *Node, first int) *Node {
	isParted := p.skip(",", pause)
	start := p.next
	if p.accept("unless") {
		return trailing(p.unless(&[]*Node{p.head("if", false).condition}, first, covered))
	}
	bracketed := p.accept("(")
	var said token
	if p.sees("for", "for all", "where", "with", "if") {
		said = p.take()
	}
	word := cmp.Or(said.text, "for all")
	h := p.head(word, bracketed)
	p.vetConstants(said, h)
	p.vetTrailing(said, h, covered)
	if p.Caller == "prove" && h.condition.Kind != True { // elsewhere what stands before needs the range too
		p.vetContrast(first, start, covered, h.condition)
	}
	if bracketed {
		p.skip(pause)
		p.expect(")")
	}
	// In "A just when B for all m", an m that A lacks is B's own.
	if covered.Kind == Iff && word == "for all" && len(h.subjects) > 0 && !mentions(covered.Args[0], h.subjects) {
		return p.node(Iff, first, covered.Args[0], p.quantify(ForAll, word, first, h, covered.Args[1]))
	}
	// So it is in "A if B for all m", unless B only says what form a letter has.
	// "A unless B for all m" is right as it stands.
	isIf := covered.trails && covered.Name == "if" && covered.Args[0].Source != denial
	if said.is("for all") && !isParted && !p.says(said, "any") && isIf &&
		len(h.subjects) > 0 && !mentions(covered.Args[1], h.subjects) && !givesForm(covered.Args[0], h.subjects) {
		premise := head{p.quantify(ForAll, word, first, h, covered.Args[0]), without(covered.Letters, h.subjects)}
		return trailing(p.quantify(ForAll, "if", first, premise, covered.Args[1]))
	}
	return trailing(p.quantify(ForAll, word, first, h, covered))
}

// givesForm reports whether n has an equation such as n = 3k + 1, in which k is among the letters and n is not.
func givesForm(n *Node, letters []string) bool {
	return n.Any(func(n *Node) bool {
		return n.equatesLetter() && !mentions(n.Args[0], letters) &&
			mentions(n.Args[1], letters) && n.Args[1].isLinear(func(string) bool { return true })
	})
}

func trailing(n *Node) *Node {
	n.trails = true
	return n
}

func mentions(n *Node, letters []string) bool { return len(without(letters, n.Free())) < len(letters) }

// quantify makes a node whose Letters are, until they are bound, those that its head is about.
func (p *parser) quantify(kind Kind, word string, first int, h head, body *Node) *Node {
	n := p.node(kind, first, h.condition, body)
	n.Name, n.Letters = word, h.subjects
	return n
}

func (p *parser) clause(guards *[]*Node) *Node {
	first := p.next
	switch {
	case p.sees("for", "for all"):
		word := p.take()
		h := p.prefixHead()
		p.vetConstants(word, h)
		p.skip(",", ":", ".", pause, "then")
		return p.quantify(ForAll, word.text, first, h, p.sentence())
	case p.accept("if"):
		condition := p.premise()
		*guards = append(*guards, condition)
		return p.quantify(ForAll, "if", first, head{condition: condition}, p.clause(new([]*Node)))
	case p.accept("otherwise"):
		p.skip(",", pause)
		return p.unless(guards, first, p.equivalence(false))
	}
	statement := p.equivalence(false)
	switch i := p.after(",", pause); {
	case p.at(i).is("if"):
		p.next = i + 1
		h := p.head("if", false)
		p.vetConstants(p.at(i), h)
		p.vetContrast(first, i, statement, h.condition)
		*guards = append(*guards, h.condition)
		return trailing(p.quantify(ForAll, "if", first, h, statement))
	case p.at(i).is("unless"):
		p.next = i + 1
		return trailing(p.unless(&[]*Node{p.head("if", false).condition}, first, statement))
	case p.at(i).is("otherwise"):
		p.next = i + 1
		return p.unless(guards, first, statement)
	}
	return statement
}

// premise reads from after "if" to after "then", or else to after the first comma.
func (p *parser) premise() *Node {
	first := p.next
	var conditions []*Node
	for {
		start := p.next
		condition := p.equivalence(true)
		if p.sees("for all") && p.says(p.peek(), "any") {
			refuse(`after "if", "for any" could mean "for some" or "for all"; write one of those`)
		}
		if p.accept("for all") {
			condition = p.quantify(ForAll, "for all", start, p.prefixHead(), condition)
		}
		conditions = append(conditions, condition)
		premise := join(And, p.since(first), conditions...)
		parted := p.skip(",", pause)
		ahead := p.tokens[p.next:]
		next := slices.IndexFunc(ahead, func(t token) bool { return t.kind == end || t.is("then", "if", ";") })
		if p.accept("then") || parted && !ahead[next].is("then") {
			p.skip(pause)
			return premise
		}
		if !p.accept("and") && !parted {
			p.unexpected(`where "then" should be`)
		}
	}
}

// denial is the Source of the condition that "unless" and "otherwise" make.
const denial = "otherwise"

// unless makes a statement hold where none of the guards does.
func (p *parser) unless(guards *[]*Node, first int, statement *Node) *Node {
	if len(*guards) == 0 {
		refuse(`"otherwise" must follow a statement that has an "if" or a "when"`)
	}
	for i, guard := range *guards {
		if p.Caller == "relation" {
			refuseInRelation(guard)
		}
		// In "unless n = 7k + 5" it is enough that some k serves.
		own := slices.DeleteFunc(without(guard.Free(), statement.Free()), func(name string) bool {
			return p.isGiven(name) || !givesForm(guard, []string{name})
		})
		if len(own) > 0 {
			(*guards)[i] = p.quantify(Exists, "for some", first, head{&Node{Kind: True}, own}, guard)
		}
	}
	none := &Node{Kind: Not, Args: []*Node{join(Or, "", *guards...)}, Source: denial}
	*guards = nil
	return p.quantify(ForAll, "if", first, head{condition: none}, statement)
}

// equivalence reads statements that only connectives join. inHead is set among conditions.
func (p *parser) equivalence(inHead bool) *Node {
	defer p.descend()()
	first := p.next
	left := p.either(inHead)
	if !p.sees("iff", "implies") {
		return left
	}
	word := p.take()
	right := p.either(inHead)
	if p.sees("iff", "implies") {
		refuse("%s…: it is not clear which of these goes first; add brackets, or a comma before \"and\"",
			p.quoteSince(first))
	}
	return p.conditional(word, first, left, right)
}

// withCase appends a statement to others. Among conditions, n = 0 and n = 2 make a choice. Elsewhere they are refused.
func (p *parser) withCase(parts []*Node, next *Node, isChoice bool) []*Node {
	last := len(parts) - 1
	if last < 0 || choice(parts[last], next) == nil || !p.isUngiven(next.Args[0].Name) {
		return append(parts, next)
	}
	if !isChoice {
		refuse(`%s and %s cannot both hold; write "or"`, parts[last].Text(), next.Text())
	}
	return append(parts[:last], choice(parts[last], next))
}

func (p *parser) either(inHead bool) *Node {
	first := p.next
	p.accept("either")
	parts := []*Node{p.disjunction(inHead)}
	var words []string
	for {
		i := p.after(pause)
		if p.at(i).is(",") && p.at(i+1).is("or") {
			i++
		}
		if !p.at(i).is("and", "or") || p.at(i+1).is("for", "for all", "if", "otherwise") {
			break
		}
		words = union(words, []string{p.at(i).text})
		p.next = i + 1
		p.skip(pause)
		if p.at(i).is("or") {
			parts = append(parts, p.disjunction(inHead))
		} else {
			parts = p.withCase(parts, p.disjunction(inHead), inHead)
		}
	}
	if len(words) > 1 {
		refuse(`%s: it is not clear whether "and" or "or" goes first; add brackets`, p.quoteSince(first))
	}
	kind := And
	if slices.Contains(words, "or") {
		kind = Or
	}
	whole := join(kind, p.since(first), parts...)
	if kind == And && len(parts) > 1 {
		whole.Name = "and"
	}
	return p.forSome(whole, first)
}

// disjunction reads the connectives that are signs, of which ∧ goes before ∨.
func (p *parser) disjunction(inHead bool) *Node {
	first := p.next
	var alternatives []*Node
	for more := true; more; more = p.accept("∨") {
		start := p.next
		parts := []*Node{p.unary(inHead)}
		for p.accept("∧") {
			parts = append(parts, p.unary(inHead))
		}
		both := join(And, p.since(start), parts...)
		if len(parts) > 1 {
			both.Name = "and"
		}
		alternatives = append(alternatives, both)
	}
	return join(Or, p.since(first), alternatives...)
}

// inBrackets is the Name of an And that only holds a statement in brackets.
const inBrackets = "()"

func (p *parser) unary(inHead bool) *Node {
	defer p.descend()()
	first := p.next
	switch {
	case p.accept("¬"):
		return p.node(Not, first, p.unary(inHead))
	case p.sees("there is", "there is no", "for some"):
		return p.thereIs(p.take().is("there is no"), first)
	case p.accept("there is one"):
		return p.onlyOne(p.thereIs(false, first))
	case p.sees(`\not`) && p.at(first+1).is("there is"):
		p.next += 2
		return p.thereIs(true, first)
	case p.accept("for all"):
		h := p.prefixHead()
		p.vetConstants(p.at(first), h)
		p.skip(",", ":", ".", pause)
		return p.quantify(ForAll, "for all", first, h, p.equivalence(false))
	case p.sees("(", "[") && p.holdsStatement(first):
		closer := closers[p.take().text]
		saved := p.gapEnds
		p.gapEnds = false
		inside := p.sentence()
		p.gapEnds = saved
		p.expect(closer)
		return &Node{Kind: And, Name: inBrackets, Args: []*Node{inside}, Source: p.since(first)}
	}
	return p.chain(inHead)
}

// closerOf returns the index of the token that closes the bracket at i, or of the end.
func (p *parser) closerOf(i int) int {
	for depth := 0; p.tokens[i].kind != end; i++ {
		if p.tokens[i].is("(", "[", `\{`, "{", "⌊", "⌈", beginCases) {
			depth++
		} else if p.tokens[i].is(")", "]", `\}`, "}", "⌋", "⌉", endCases) {
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return i
}

// logical are the signs that only a statement has. A | may be half of |x|, and is told by its spelling.
var logical = slices.Concat(relations, []string{"∧", "∨", "¬", "and", "or", "iff", "implies", "is", "even", "odd",
	"for", "for all", "there is", "there is one"})

// holdsStatement reports whether the bracket at i holds a statement, and not a term.
func (p *parser) holdsStatement(i int) bool {
	for stop := p.closerOf(i); i < stop; i++ {
		switch t := p.tokens[i]; {
		case t.is(`\{`, "{", beginCases):
			i = p.closerOf(i)
		case t.is(logical...) && (!t.is("|") || p.isMid(t)):
			return true
		}
	}
	return false
}
