package syntax

// A head is what follows "for all", "if" or the like: the letters, and the
// conditions on them. This file decides where one ends.

import (
	"slices"
	"strings"
)

type head struct {
	condition *Node
	// subjects are the letters that it is about: in "for some m ≤ n", m and not n.
	subjects []string
}

// choice makes n ∈ {0, 1} of n = 0 and n = 1, which cannot be meant together. It returns nil for any other pair.
func choice(x, y *Node) *Node {
	set := &Node{Kind: Set, Source: x.Source + ", " + y.Source}
	for _, n := range []*Node{x, y} {
		isEquation := n.isEquation()
		if !isEquation && (n.Kind != In || n.Args[1].Name != anyOf || n.Args[1].Kind != Set) ||
			n.Args[0].Kind != Letter || n.Args[0].Name != x.Args[0].Name || len(n.Args[1].Free()) > 0 {
			return nil
		}
		if isEquation {
			set.Args = append(set.Args, n.Args[1])
		} else {
			set.Args = append(set.Args, n.Args[1].Args...)
		}
	}
	set.Name = anyOf
	return &Node{Kind: In, Args: []*Node{x.Args[0], set}, Source: set.Source}
}

func (p *parser) extend(h head, first int, more head) head {
	if either := choice(h.condition, more.condition); either != nil {
		return head{either, h.subjects}
	}
	return head{join(And, p.since(first), h.condition, more.condition), union(h.subjects, more.subjects)}
}

// head reads the conditions after a statement. word is what began them.
func (p *parser) head(word string, bracketed bool) head {
	isFor := p.at(p.next-1).is("for", "for all")
	p.skip(pause)
	first := p.next
	// After "for", conditions are ranges. After "if" or "with" they may be anything.
	isOpen := word == "if" || word == "where" || word == "with"
	h := p.headItem()
	p.vetDefinition(word, h.condition)
	for {
		if i := p.after(",", pause); p.at(i).is("with") {
			isAside := p.sees(",")
			p.next = i + 1
			isOpen = true
			more := head{condition: p.headItem().condition}
			if isAside && !p.isRestriction(more) {
				refuseWith(more.condition)
			}
			h = p.extend(h, first, more)
			continue
		}
		following := p.after(",", pause, "and")
		if following == p.next || word == "for some" && p.at(following).is("all", "for all") {
			return h
		}
		onlyAnd := p.at(p.after(pause)).is("and")
		endsList := p.sees(",") && p.at(following-1).is("and")
		var more head
		if p.attempt(func() *Node {
			p.next = following
			// In "A for n = 1 and for odd n" the word is only said again.
			if isFor && p.accept("for", "for all") {
				more = p.headItem()
				return p.repeatedCondition(h, more, p.at(following))
			}
			more = p.headItem()
			// After ", and" a range of a letter that has one already is the next thing claimed.
			isClaimed := endsList && len(without(more.subjects, h.subjects)) == 0 &&
				choice(h.condition, more.condition) == nil
			mayBeAnything := bracketed || isOpen && onlyAnd
			if isClaimed || p.beginsOwnCondition(word) || !mayBeAnything && !p.isRestriction(more) {
				return nil
			}
			return more.condition
		}) == nil {
			return h
		}
		p.vetBut(first, h.subjects)
		p.vetDefinition(word, more.condition)
		h = p.extendOrAdd(h, first, more, isFor, following)
	}
}

// repeatedCondition returns that of more, which follows h and a second "for", or nil unless it is a range that ends
// its sentence. It must be on h's one letter, or be "for all" of other letters.
func (p *parser) repeatedCondition(h, more head, word token) *Node {
	next := p.at(p.after(pause))
	letters := p.varying(union(h.condition.Free(), more.condition.Free()))
	isNew := word.is("for all") && !mentions(h.condition, more.subjects)
	if next.kind != end && !next.is(";", ".") || !p.isRestriction(more) || len(letters) > 1 && !isNew {
		return nil
	}
	return more.condition
}

// extendOrAdd is extend, but for a list of cases: "for n = 1 and all odd n ≥ 5" is for either, and not for both at
// once. more begins at token start.
func (p *parser) extendOrAdd(h head, first int, more head, isFor bool, start int) head {
	x, y := h.condition, more.condition
	isSameLetter := len(more.subjects) == 1 && slices.Contains(h.subjects, more.subjects[0])
	isJoined := p.at(start-1).is("and") && !p.says(p.at(start-1), "but")
	namesAnew := p.at(start).is("all", "for", "for all", "even", "odd")
	if !isFor || !isSameLetter || !isJoined || choice(x, y) != nil ||
		!namesAnew && (len(h.subjects) > 1 || !p.areSeparateCases(x, y)) {
		return p.extend(h, first, more)
	}
	if x.Kind == True || y.Kind == True {
		return head{&Node{Kind: True}, h.subjects}
	}
	return head{join(Or, p.since(first), x, y), h.subjects}
}

// areSeparateCases reports whether one of two conditions on a letter leaves the other nothing to add: it gives the
// letter's values, or both give it a form, or it gives both ends of a range and the other gives one.
func (p *parser) areSeparateCases(x, y *Node) bool {
	equates := func(n *Node) bool {
		return n.equatesLetter() || n.Kind == In && (n.Args[1].Kind == Set || n.Args[1].Name == anyOf)
	}
	givesValues := func(n *Node) bool { return equates(n) && len(p.varying(n.Args[1].Free())) == 0 }
	isBounds := func(n *Node) bool { return n.Kind != True && !slices.ContainsFunc(n.Conjuncts(), picks) }
	hasOneLetter := len(p.varying(union(x.Free(), y.Free()))) == 1
	return givesValues(x) || givesValues(y) || equates(x) && equates(y) ||
		hasOneLetter && isBounds(x) && isBounds(y) && (x.IsChain() || y.IsChain())
}

// vetConstants refuses a head that lets the reader take a letter with one value for one that varies.
// word is the one that began it, if any.
func (p *parser) vetConstants(word token, h head) {
	// The second release read \text{for} as a comma, and formula(…) judges that and a bracket by their values.
	isComma := strings.HasPrefix(strings.TrimSpace(p.text[word.stop:]), "}")
	isGeneral := word.is("for all") || word.is("for") && !isComma || p.Caller == "prove"
	if word.is("if") {
		isGeneral = p.says(word, "whenever")
	}
	if !isGeneral {
		return
	}
	constants := slices.DeleteFunc(slices.Clone(h.subjects), p.varies)
	for _, chain := range h.condition.Chains() {
		if letters := chain.Free(); !chain.isEquation() && !slices.ContainsFunc(letters, p.varies) {
			constants = append(constants, letters...)
		}
	}
	for _, name := range constants {
		if !p.Given[name].IsPart {
			refuse("the reader is told that %s varies, but it is given one value; leave it out of %s(…), "+
				"or write %[1]s = \\val{…}", name, p.Caller)
		}
	}
}

// beginsOwnCondition reports whether the chain just read is a statement in its own right, as
// the second is in "x = 1 if n is even and x = 2 if n is odd".
func (p *parser) beginsOwnCondition(word string) bool {
	next := p.at(p.after(pause))
	if word == "if" {
		return next.is("if", "otherwise")
	}
	return next.is("iff", "implies", "if") || word != "for some" && next.is("for", "for all")
}

func (p *parser) isRestriction(h head) bool {
	anyLetter := func(string) bool { return true }
	return !slices.ContainsFunc(h.condition.Conjuncts(), func(n *Node) bool {
		return !n.IsRange(p.varies) && !n.IsRange(anyLetter)
	})
}

// prefixHead reads the conditions before a statement.
func (p *parser) prefixHead() head {
	first := p.next
	h := p.witnessHead(false)
	for p.accept("with") {
		h = p.extend(h, first, head{condition: p.either(true)})
	}
	return h
}

// witnessHead reads letters and their ranges, as far as any "with". Those of a witness end before "and all".
func (p *parser) witnessHead(isWitness bool) head {
	saved := p.gapEnds
	p.gapEnds = true
	defer func() { p.gapEnds = saved }()
	first := p.next
	h := p.headItem()
	for p.sees(",", "and") && (!isWitness || !p.at(p.after(",", "and")).is("all", "for all")) {
		var more head
		start := p.after(",", "and")
		if p.attempt(func() *Node {
			byAnd := p.at(p.after(",")).is("and")
			p.skip(",", "and")
			more = p.headItem()
			// After a comma it may be the statement itself, unless it brings in a letter and more follows.
			isNew := len(without(more.subjects, h.subjects)) > 0 && p.isRestriction(more)
			if !byAnd &&
				(!isNew || p.at(p.after(",", ";", ".", pause)).kind == end ||
					p.sees("and", "or", "iff", "implies", "for some")) {
				return nil
			}
			return more.condition
		}) == nil {
			break
		}
		p.vetBut(first, h.subjects)
		h = p.extendOrAdd(h, first, more, !isWitness, start)
	}
	return h
}

// headItem reads one condition, or letters with none, after any words such as "even".
func (p *parser) headItem() head {
	first := p.next
	p.accept("all")
	var adjectives []string
	for p.sees("even", "odd", "positive", "natural", "integer") {
		adjectives = append(adjectives, p.take().text)
	}
	h := head{condition: &Node{Kind: True}}
	if letters := p.lettersAlone(); letters != nil {
		h.subjects = letters
		h.condition = p.fromTo(letters, first)
	} else {
		start := p.next
		alternatives := []*Node{p.disjunction(true)}
		for p.accept("or") {
			next := p.disjunction(true)
			if either := choice(alternatives[0], next); either != nil {
				alternatives[0] = either
			} else {
				alternatives = append(alternatives, next)
			}
		}
		h.condition = join(Or, p.since(start), alternatives...)
		if p.sees("for some") && p.at(first-1).is("if", "unless", "with", "where", "and") {
			h.condition = p.forSome(h.condition, start)
		}
		h.subjects = p.subjectsOf(h.condition)
	}
	conditions := []*Node{h.condition}
	for _, name := range h.subjects {
		x := &Node{Kind: Letter, Name: name, Source: name}
		for _, adjective := range adjectives {
			conditions = append(conditions, p.described(x, adjective, first))
		}
	}
	h.condition = join(And, p.since(first), conditions...)
	return h
}

// described returns the statement that x is even, odd, positive, natural or an integer.
func (p *parser) described(x *Node, adjective string, first int) *Node {
	switch adjective {
	case "even":
		return p.node(Congruent, first, x, integer(0), integer(2))
	case "odd":
		return p.node(Congruent, first, x, integer(1), integer(2))
	case "positive":
		return p.comparison("≥", first, x, integer(1))
	case "natural":
		return p.comparison("≥", first, x, integer(0))
	}
	return p.node(In, first, x, &Node{Kind: Integers})
}

// lettersAlone reads "a, b and c", if no relation or operator follows.
func (p *parser) lettersAlone() (letters []string) {
	isAlone := func(i int) bool {
		after := p.at(i + 1)
		return p.at(i).kind == letter && (after.kind == end || p.gapEnds && after.afterGap && after.kind == letter ||
			after.is("(") && p.holdsStatement(i+1) ||
			after.is(",", ";", ".", ":", ")", pause, "and", "with", "where", "then", "from", "to", "between", "¬",
				"for", "for all", "there is", "there is no", "there is one", "if", "iff", "implies", `\}`))
	}
	if list := p.letterList(p.next); len(list) > 1 && !isAlone(list[len(list)-1]) &&
		p.at(list[len(list)-1]+1).is(logical...) {
		return nil // as in a, b ≤ 60
	}
	if p.describedLetters() != nil {
		return nil
	}
	for i := p.next; isAlone(i); i += 2 {
		p.next = i
		letters = append(letters, p.alone(p.take()).Name)
		if !p.sees(",", "and") {
			break
		}
	}
	return letters
}

// fromTo reads any "from 1 to 9", "between 1 and 9" or "up to 9".
func (p *parser) fromTo(letters []string, first int) *Node {
	var conditions []*Node
	ends := [][2]string{{"from", "≥"}, {"to", "≤"}}
	if p.sees("between") {
		ends = [][2]string{{"between", "≥"}, {"and", "≤"}}
	}
	for _, end := range ends {
		if p.accept(end[0]) {
			bound := p.term()
			for _, name := range letters {
				x := &Node{Kind: Letter, Name: name, Source: name}
				conditions = append(conditions, p.comparison(end[1], first, x, bound))
			}
		}
	}
	return join(And, p.since(first), conditions...)
}

// subjectsOf returns the letters that a condition is about.
func (p *parser) subjectsOf(condition *Node) (letters []string) {
	links := condition.Conjuncts()
	for i, link := range links {
		if link.Kind != Compare {
			about := link
			if link.Kind == In || link.Kind == Congruent || link.Kind == Divides && len(link.Args[0].Free()) > 0 {
				about = link.Args[0]
			}
			letters = union(letters, about.Free())
			continue
		}
		left, right := link.Args[0], link.Args[1]
		goesOn := i+1 < len(links) && links[i+1].Kind == Compare && links[i+1].Args[0] == right
		// In n < p ≤ 2n, and in n < p ≤ 9 with n given, n is only the lower end.
		isEnd := i == 0 && goesOn && left.Kind == Letter &&
			(p.isGiven(left.Name) || mentions(links[len(links)-1], []string{left.Name}))
		if !isEnd && (left.Kind == Letter || !goesOn) {
			letters = union(letters, left.Free())
		}
		if goesOn || len(left.Free()) == 0 {
			letters = union(letters, right.Free())
		}
	}
	return slices.DeleteFunc(letters, func(name string) bool { return !p.varies(name) })
}
