package syntax

// This file reads "there is" and "for some". A witness is free to make any hypothesis false, and to differ with
// each letter that is bound further out, so whatever is wrongly put in or around its reach is passed in silence.
// Where the words leave that open, they are refused.

import (
	"cmp"
	"slices"
)

// forSome reads any "for some" after a statement.
func (p *parser) forSome(statement *Node, first int) *Node {
	i := p.after(",", pause)
	if !p.at(i).is("for some", "for no") {
		return statement
	}
	p.next = i + 1
	witness := p.head("for some", false)
	if each := p.attempt(func() *Node { return p.andAll(statement, first) }); each != nil {
		if p.at(i).is("for no") {
			refuseDenied(p.quoteSince(first))
		}
		statement = each
	}
	return p.exists("for some", p.at(i).is("for no"), first, witness, statement)
}

// andAll reads the end of "A for some N and all n ≥ N". It returns nil if there is no such end.
func (p *parser) andAll(statement *Node, first int) *Node {
	if !p.acceptAndAll() {
		return nil
	}
	word := p.at(p.next - 1)
	each := p.head("for all", false)
	if next := p.at(p.after(pause)); word.is("for all") && next.kind != end && !next.is(";", ".", ")") {
		return nil // the words begin another statement: "A for some k and for all n, B"
	}
	return p.quantify(ForAll, "for all", first, each, statement)
}

func (p *parser) acceptAndAll() bool {
	i := p.after(",", "and")
	seen := p.at(i).is("all") || p.sees("and") && p.at(i).is("for all")
	if seen {
		p.next = i + 1
	}
	return seen
}

// thereIs reads from after "there is", or after a "for some" that opens a statement.
func (p *parser) thereIs(denied bool, first int) *Node {
	witness := p.witnessHead(true)
	if !denied && p.acceptAndAll() {
		each := p.prefixHead()
		p.skip(",", ":", pause, "then")
		return p.exists("there is", denied, first, witness,
			p.quantify(ForAll, "for all", first, each, p.equivalence(false)))
	}
	p.skip(",", ":", ".", pause, "with", "where")
	start := p.next
	body := p.property(witness)
	for p.accept("with") { // there is a p with 1 ≤ p ≤ 7 such that …
		witness = p.extend(witness, first, head{condition: body})
		start = p.next
		body = p.property(witness)
	}
	word := p.at(p.after(pause))
	if denied && p.says(word, "any") { // "no k with … for any n" is said of each n
		return p.exists("there is", denied, first, witness, body)
	}
	each := p.attempt(func() *Node { return p.forEach(witness, body, denied, start) })
	if denied && each != nil && (word.is("for") || p.says(word, "each")) {
		refuseDenied(p.quoteSince(first))
	}
	return p.exists("there is", denied, first, witness, cmp.Or(each, body))
}

func refuseDenied(statement string) {
	refuse(`%s: it is not clear whether none serves all those cases at once, or none serves any; `+
		`after "there is no", write "for all" or "for any"`, statement)
}

func (p *parser) exists(word string, denied bool, first int, witness head, body *Node) *Node {
	exists := p.quantify(Exists, word, first, witness, body)
	if !denied {
		return exists
	}
	p.vetBut(first, witness.subjects)
	vetDenied(body, witness.subjects)
	return p.node(Not, first, exists)
}

// vetDenied refuses a part that "and" joins under "no" and that is not about its letters. If that part were
// false it would excuse the rest.
func vetDenied(body *Node, letters []string) {
	if body.Name == whenever {
		body = body.Args[1]
	}
	if body.Kind != And || body.Name != "and" {
		return
	}
	for _, part := range body.Args {
		if !mentions(part, letters) {
			refuse(`it is not clear whether the "no" covers %s; to claim that too, put a comma before "and"`,
				part.Text())
		}
	}
}

// property reads what is said of a witness. It leaves a "just when" or an "only if" whose other side is not about it.
func (p *parser) property(witness head) *Node {
	defer p.descend()()
	first := p.next
	if p.accept("if") {
		premise := p.premise()
		return p.forEachThatMeets(witness, premise, p.equivalence(false), first)
	}
	left := p.either(false)
	if !p.sees("iff", "implies") {
		return left
	}
	saved := p.place
	word := p.take()
	right := p.either(false)
	isThreshold := left.IsRange(p.varies) && !slices.ContainsFunc(left.Conjuncts(), picks)
	switch isAbout := mentions(right, witness.subjects); {
	case isAbout && word.is("iff"):
		return p.node(Iff, first, left, right)
	case isAbout, isThreshold && word.is("implies") && !p.says(word, "only"):
		return p.forEachThatMeets(witness, left, right, first)
	case isThreshold:
		refuse(`it is not clear whether "there is" covers all of %s; add brackets`, p.quoteSince(first))
	}
	p.place = saved
	return left
}

// forEachThatMeets returns a conditional that one witness must serve, for all the letters of its premise.
func (p *parser) forEachThatMeets(witness head, premise, conclusion *Node, first int) *Node {
	subjects := without(p.varying(premise.Free()), witness.subjects)
	return p.quantify(ForAll, whenever, first, head{premise, subjects}, conclusion)
}

// forEach reads the end of "there is a b with C(a, b) for all a", where one b serves every a. It returns
// nil if there is no such end, or if b's range needs a, so that b may depend on a.
func (p *parser) forEach(witness head, body *Node, denied bool, first int) *Node {
	p.skip(pause)
	// Under "there is no" the other reading is the stronger, and only "for" plainly means this one.
	bracketed := !denied && p.sees("(") && p.startsSuffix() && p.accept("(")
	word := "for all"
	if p.sees("for", "for all") || !denied && p.sees("if") {
		word = p.take().text
	} else if !bracketed {
		return nil
	}
	each := p.head(word, bracketed)
	if bracketed {
		p.expect(")")
	}
	if word == "if" {
		each.subjects = p.varying(each.condition.Free())
	}
	each.subjects = without(each.subjects, witness.subjects)
	if len(each.subjects) == 0 || mentions(witness.condition, each.subjects) {
		return nil
	}
	return p.quantify(ForAll, whenever, first, each, body)
}

// whenever is the Name of a ForAll that is a plain "if" when its letters turn out to be bound further out.
const whenever = "whenever"

// onlyOne makes an Exists say that there is just one such value.
func (p *parser) onlyOne(exists *Node) *Node {
	if len(exists.Letters) != 1 {
		refuse("%s: it is not clear which letter has just one value", exists.Text())
	}
	condition := join(And, exists.Source, exists.Args...)
	member := &Node{Kind: Letter, Name: exists.Letters[0], Source: exists.Letters[0]}
	set := &Node{Kind: Builder, Letters: exists.Letters, Args: []*Node{condition, member}, Source: exists.Source}
	count := &Node{Kind: Abs, Name: "#", Args: []*Node{set}, Source: "the number of such " + member.Name}
	return &Node{Kind: Compare, Name: "=", Args: []*Node{count, integer(1)}, Source: exists.Source}
}

// claimOfWitness takes a bound Exists, and claims what its "for all" would only assume of the witness: the p < 12 of
// "there is a p with … for all n, and p < 12".
func claimOfWitness(n *Node) {
	body := n.Args[1]
	if body.Kind == Implies && mentions(body.Args[0], n.Letters) {
		refuse(`%s would hold of any %s that fails the condition %s; write "and" to claim that it meets it`,
			n.Text(), n.Letters[0], body.Args[0].Text())
	}
	if body.Kind != ForAll {
		return
	}
	var claimed, assumed []*Node
	for _, condition := range body.Args[0].Chains() {
		if mentions(condition, n.Letters) && !mentions(condition, body.Letters) {
			claimed = append(claimed, condition)
		} else {
			assumed = append(assumed, condition)
		}
	}
	if len(claimed) > 0 {
		each := *body
		each.Args = []*Node{join(And, body.Args[0].Source, assumed...), body.Args[1]}
		n.Args[1] = join(And, body.Source, append(claimed, &each)...)
	}
}

// vetWitnesses looks at a bound statement whose loose letters are about to be bound around it, although no
// "for all" stands before it.
func (p *parser) vetWitnesses(statement *Node, loose []string) {
	statement.Any(func(n *Node) bool {
		for _, name := range n.Letters {
			if n.Kind == Exists && p.isUngiven(name) && slices.Contains(loose, name) {
				refuse(`it is not clear how far "some %s" reaches; begin with "there is an $%[1]s$ with", `+
					`and join all that is said of it by "and", with no comma`, name)
			}
		}
		return false
	})
}

// vetDependence refuses a witness, claimed outright, of which it is not said whether it may differ with some letters.
// It may if its range needs them.
func vetDependence(statement *Node, letters []string) {
	for _, part := range statement.Conjuncts() {
		if part.Kind != Exists {
			continue
		}
		for _, name := range without(letters, part.Args[0].Free()) {
			if mentions(part, []string{name}) {
				refuse(`it is not clear whether one %s must serve every %s; if so, end with "for all $%[2]s$" `+
					`and no comma; if not, begin with those words`, part.Letters[0], name)
			}
		}
	}
}

// vetTrailingLetters refuses a last condition that would bind the n of an earlier "there is an m with … for all n",
// and so let m depend on it.
func vetTrailingLetters(condition, body *Node, letters []string) {
	body.Any(func(n *Node) bool {
		if n.Name == whenever && len(without(n.Letters, letters)) < len(n.Letters) {
			refuse("it is not clear whether %s covers %s; put a semicolon after that", condition.Text(), n.Text())
		}
		return false
	})
}
