package syntax

// This file reads what binds or gathers: sets, set-builders, forms, sums and cases.

import (
	"slices"
	"strings"
)

// braces reads \{…\}: a set, a set-builder or a form.
func (p *parser) braces() *Node {
	first := p.next
	if separator := p.builderSeparator(); separator > 0 {
		return p.builder(separator)
	}
	p.take()
	p.barEnds = true
	var lists [][]*Node
	var bars []int
	for {
		lists = append(lists, p.list(p.item, "|", "‖", `\}`))
		width := 0
		for p.sees("|", "‖") {
			width += map[string]int{"|": 1, "‖": 2}[p.take().text]
		}
		if width == 0 {
			break
		}
		bars = append(bars, width)
	}
	p.expect(`\}`)
	if len(bars) == 0 {
		return p.setOf(lists[0], first)
	}
	return p.form(lists, bars, first)
}

// form divides the lists at the widest bar.
func (p *parser) form(lists [][]*Node, bars []int, first int) *Node {
	defer p.descend()()
	widest := slices.Index(bars, slices.Max(bars))
	if slices.Contains(bars[widest+1:], bars[widest]) {
		refuse("two bars of the same width could be nested either way; add braces")
	}
	options := func(lists [][]*Node, bars []int) *Node {
		if len(bars) == 0 {
			return p.setOf(lists[0], first)
		}
		return p.node(Set, first, p.form(lists, bars, first))
	}
	return p.node(Form, first, options(lists[:widest+1], bars[:widest]), options(lists[widest+1:], bars[widest+1:]))
}

// setOf makes a Set of items, or a Span if they have dots among them.
func (p *parser) setOf(items []*Node, first int) *Node {
	gap := slices.Index(items, dots)
	if gap < 0 {
		return p.node(Set, first, items...)
	}
	before, after := items[:gap], items[gap+1:]
	isUneven := len(before) > 2 && !inEqualSteps(before)
	if gap == 0 || len(after) > 1 || slices.Contains(after, dots) || isUneven {
		refuse(`%s: dots are read only in equal steps, as in 1, 3, \ldots, 9; write a set-builder`, p.quoteSince(first))
	}
	step := integer(1)
	if len(before) > 1 {
		step = p.node(Subtract, first, before[1], before[0])
		if before[0].Kind == Number && before[1].Kind == Number {
			step = difference(before[1], before[0])
		}
	}
	return p.node(Span, first, append([]*Node{before[0], step}, after...)...)
}

func difference(x, y *Node) *Node {
	n := integer(0)
	n.Source = n.Value.Sub(x.Value, y.Value).RatString()
	return n
}

func inEqualSteps(items []*Node) bool {
	if slices.ContainsFunc(items, func(n *Node) bool { return n.Kind != Number }) {
		return false
	}
	for i := 2; i < len(items); i++ {
		if difference(items[i], items[i-1]).Source != difference(items[1], items[0]).Source {
			return false
		}
	}
	return true
}

// builderSeparator returns the index of the colon or bar that makes the next braces a set-builder, or 0.
func (p *parser) builderSeparator() int {
	mid, bar, states := 0, 0, false
	for i, stop := p.next+1, p.closerOf(p.next); i < stop; i++ {
		switch t := p.tokens[i]; {
		case t.is(":"):
			return i
		case t.is("(", "[", "{", `\{`, beginCases):
			i = p.closerOf(i)
		case t.is("|") && mid == 0 && p.isMid(t):
			mid = i
		case t.is("|") && bar == 0:
			bar = i
		case t.is(logical...) && !t.is("|", "‖"):
			states = true
		}
	}
	switch {
	case !states:
		return 0
	case mid > 0:
		return mid
	}
	return bar
}

// builder reads \{2n : n \le 9\} and \{n \le 9 : G(n) = 0\}.
func (p *parser) builder(separator int) *Node {
	first := p.next
	p.take()
	// The separator may be a bar, which must not be read as "divides".
	written := p.tokens[separator].text
	p.tokens[separator].text = ":"
	defer func() { p.tokens[separator].text = written }()
	h := head{condition: &Node{Kind: True}}
	var members []*Node
	if p.attempt(func() *Node {
		members = p.list(p.term)
		if p.next != separator {
			return nil
		}
		return members[0]
	}) == nil {
		h = p.headItem()
		if len(h.subjects) != 1 {
			refuse("%s: it is not clear which letter the set holds; put it alone before the colon", p.quoteSince(first))
		}
		members = []*Node{{Kind: Letter, Name: h.subjects[0], Source: h.subjects[0]}}
	}
	p.expect(":")
	start := p.next
	for more := true; more; more = p.skip(",", ";", pause) {
		condition := p.equivalence(true)
		if p.accept("for all") {
			condition = p.quantify(ForAll, "for all", start, p.head("for all", true), condition)
		}
		h = p.extend(h, start, head{condition: condition})
	}
	p.expect(`\}`)
	if h.subjects == nil {
		// In \{G(n - k) : 1 \le k \le n\} the set runs over k, and n is from outside.
		for _, part := range h.condition.Chains() {
			h.subjects = union(h.subjects, p.subjectsOf(part))
		}
		if members[0].Kind == Letter {
			h.subjects = union([]string{members[0].Name}, h.subjects)
		}
	}
	// \{a_i, b_i : i < n\} has both.
	set := p.quantify(Builder, "", first, h, members[0])
	for _, member := range members[1:] {
		set = p.node(Union, first, set, p.quantify(Builder, "", first, h, member))
	}
	return set
}

// limits reads the scripts of a sum: _{k=1}^n or _{1 \le k \le n}.
func (p *parser) limits() head {
	first := p.next
	var upper *Node
	if p.accept("^") {
		upper = p.argument()
	}
	if !p.accept("_") || !p.accept("{") {
		p.unexpected(`where limits such as _{k=1}^{n} should be`)
	}
	h := enclosed(p, func() head { return p.head("for", true) })
	p.expect("}")
	if upper == nil && p.accept("^") {
		upper = p.argument()
	}
	if upper == nil {
		return h
	}
	from := h.condition
	if !from.equatesLetter() {
		refuse("%s: with an upper limit, the lower must be written as k=1", p.quoteSince(first))
	}
	k := from.Args[0]
	both := p.node(And, first, p.comparison("≤", first, from.Args[1], k), p.comparison("≤", first, k, upper))
	return head{both, []string{k.Name}}
}

func (p *parser) fold() *Node {
	first := p.next
	op := map[string]string{"∑": "+", "∏": "·", "⨁": "⊕"}[p.take().text]
	h := p.limits()
	used := map[string]bool{}
	body := p.product(used)
	if len(used) > 0 {
		refuse(`%s: it is not clear whether \bmod is of each term or of the whole; add brackets`, p.quoteSince(first))
	}
	return p.quantify(Fold, op, first, h, body)
}

func (p *parser) cases() *Node {
	first := p.next
	p.take()
	p.depth = 0 // a comma may group thousands here, as outside any bracket
	var args []*Node
	for !p.accept(endCases) {
		if len(args) > 0 && args[len(args)-2].Kind == True {
			refuse(`"otherwise" must be the last of the cases`)
		}
		value := p.term()
		p.skip(",", pause)
		p.expect(nextColumn)
		p.skip(pause, nextColumn)
		condition := &Node{Kind: True, Source: "otherwise"}
		if !p.accept("otherwise") {
			start := p.next
			var all []*Node
			p.accept("if", "for", "for all")
			for more := true; more; more = p.skip(",", pause, "and") && !p.sees(nextRow, endCases) {
				all = p.withCase(all, p.either(true), true)
			}
			condition = join(And, p.since(start), all...)
		}
		p.skip(",", ";", ".", pause)
		if !p.sees(endCases) {
			p.expect(nextRow)
		}
		args = append(args, condition, value)
	}
	if len(args) == 0 {
		refuse("there is nothing in these cases")
	}
	return p.node(Cases, first, args...)
}

// startsNotation reports whether token i begins a number with a symbol after it, as 1↑ does.
func (p *parser) startsNotation(i int) bool {
	start := i
	if p.tokens[i].is(`\frac`) {
		i++
	}
	for p.tokens[i].kind == digit || i > start && p.tokens[i].is(".", "{", "}") {
		i++
	}
	return i > start && p.tokens[i].kind == symbol && !p.tokens[i-1].is(".") &&
		(!p.tokens[i-1].is("}") || p.tokens[start].kind != digit)
}

// notation reads a run of the subject's symbols, which its grammar will read once the
// terms inside are worked out. times is the multiple that stands before it, or nil.
func (p *parser) notation(times *Node, first int) *Node {
	start := p.next
	var format strings.Builder
	var parts []*Node
	fill := func(before string, part *Node, after string) {
		format.WriteString(before + "%s" + after)
		parts = append(parts, part)
	}
	if times != nil {
		fill("", times, `\cdot`)
	}
	if p.accept("-") {
		format.WriteByte('-')
	}
	if p.peek().kind != symbol {
		fill("", p.atom(), "")
	}
	for p.peek().kind == symbol {
		text := p.take().text
		format.WriteString(text)
		switch {
		case text == "*" && p.next > start+1 && p.tokens[p.next-2].kind != symbol && p.startsFactor():
			refuse(`%s could be a product; write \cdot or \ast`, p.quoteSince(start)+p.peek().text)
		case strings.HasSuffix(text, "_"):
			fill("{", p.argument(), "}")
		case p.sees("^") && p.at(p.next+1).is("{") && p.at(p.next+2).is("["):
			p.take()
			fill("^{[", p.argument(), "]}")
		case p.sees("^", "_"):
			script := p.take().text
			fill(script+"{", p.argument(), "}")
		case p.startsFactor():
			fill("", p.atom(), "")
		}
	}
	if p.startsFactor() || p.sees("·", "/", "^", `\bmod`) {
		refuse("%s…: it is not clear how much of this the next sign takes in; add brackets", p.quoteSince(start))
	}
	n := p.node(Notation, first, parts...)
	n.Name = format.String()
	return n
}
