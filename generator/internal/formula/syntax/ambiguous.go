package syntax

// Some words could bring in a condition, or something more that is claimed. Read as a condition, a false claim
// would only leave cases out, and pass. This file refuses them.

import "slices"

// vetTrailing refuses a condition after "with" or "where" that the reader may take for part of the claim.
func (p *parser) vetTrailing(said token, h head, covered *Node) {
	word := said.text
	isConditional := covered.Kind == Iff || covered.Kind == ForAll && covered.Name == "if"
	isDefinition := word == "where" && p.isDefinitions(h.condition)
	if p.Caller == "relation" && word != "for all" && word != "if" && !isDefinition {
		refuseInRelation(h.condition)
	}
	if isConditional && word != "for all" && !isDefinition && !mentions(covered.Args[0], h.subjects) &&
		givesForm(covered.Args[1], h.subjects) {
		refuse(`%s would be claimed for every %s; if one is enough, write "for some"`,
			covered.Args[1].Text(), h.subjects[0])
	}
	if word == "with" && (isConditional || !p.isRestriction(h)) {
		refuseWith(h.condition)
	}
	for _, n := range h.condition.Conjuncts() {
		if word == "where" && n.isEquation() && n.Args[0].Kind == Apply {
			refuse(`"where %s" reads as a definition, but %s is given, so it would only pick cases; `+
				`write "and" to check it, or "whenever" to make it a condition`, n.Text(), n.Args[0].Name)
		}
	}
}

func refuseWith(condition *Node) {
	refuse(`"with %s" could be a condition or something more that is claimed; write "whenever" or "and"`,
		condition.Text())
}

func refuseInRelation(condition *Node) {
	refuse(`it is not clear what the condition %s does to a relation; write \land, \exists or \forall`,
		condition.Text())
}

// vetDefinition refuses a chain after "where" that names a term and says more of it, as d = b − a > 0 does.
// The cases in which that is false would be left out.
func (p *parser) vetDefinition(word string, item *Node) {
	if word == "where" && item.Kind == And && item.Name == "" && slices.ContainsFunc(item.Args, func(n *Node) bool {
		return n.equatesLetter() && p.isUngiven(n.Args[0].Name)
	}) {
		refuse(`"where %s" names a term and says more of it; claim that before the "where", `+
			`or write "whenever" to make it a condition`, item.Text())
	}
}

// vetAfterConditional refuses the b = 2 of "if …, then a = 3, b = 2", which would be taken for a condition.
// One that is set apart by a wide space, and is no equation, plainly is one.
func (p *parser) vetAfterConditional(before, clause *Node, isApart bool) {
	isConditional := before.Kind == Iff || before.Kind == ForAll && before.Name == "if" && !before.trails
	if isConditional && (clause.isEquation() || !isApart) && clause.IsRange(p.varies) &&
		slices.ContainsFunc(clause.Free(), p.isUngiven) {
		refuse(`%s could be a condition or something more that is concluded; write "for" or "and" before it, `+
			`with no comma`, clause.Text())
	}
}

// vetContrast refuses a condition after "A but B", which the tokens from first to stop hold: A may be the general case.
func (p *parser) vetContrast(first, stop int, covered, condition *Node) {
	isBut := func(t token) bool { return p.says(t, "but") }
	if covered.Name == "and" && slices.ContainsFunc(p.tokens[first:stop], isBut) {
		refuse(`it is not clear whether %s covers what stands before "but"; put it first, or a semicolon for the "but"`,
			condition.Text())
	}
}

// vetBut refuses a "but" that means "except", in what has been read from token first on.
func (p *parser) vetBut(first int, subjects []string) {
	for i := first; i < p.next; i++ {
		if !p.at(i).is("and") || !p.says(p.at(i), "but") {
			continue
		}
		isPicked := slices.Contains(subjects, p.at(i+1).text) && p.at(i+2).is("=", "∈")
		followsLetter := i == first+1 && !p.at(i+2).is("≠", "∉")
		if isPicked || followsLetter {
			refuse(`%s: "but" is read as "and"; write "except" for a case that is left out`, p.quoteSince(first))
		}
	}
}
