package syntax

// Once the whole phrase is read, each letter is bound. "For all" and "for some"
// bind the letters that their heads are about. Any other letter is meant for all
// its values, and is bound by the innermost condition that governs the whole
// statement in which it stands, or else at the top.

import (
	"math/big"
	"slices"
	"unicode"
)

func (p *parser) bindAll(statement *Node) *Node {
	p.takeWhole(statement)
	statement = p.bind(statement, nil, true)
	free := p.varying(statement.Free())
	p.vetWitnesses(statement, free)
	vetDependence(statement, free)
	if len(free) == 0 {
		return statement
	}
	return &Node{Kind: ForAll, Letters: free, Args: []*Node{{Kind: True}, statement}, Source: statement.Source}
}

func (p *parser) varying(letters []string) []string {
	return slices.DeleteFunc(slices.Clone(letters), func(name string) bool { return !p.varies(name) })
}

// bind returns n with its letters bound. outer are those bound above it. asserted is set
// if only "and" and "for all" stand above it, so that it is claimed outright.
func (p *parser) bind(n *Node, outer []string, asserted bool) *Node {
	switch {
	case len(n.Args) == 0:
		return n
	case n.Kind == series:
		return p.bind(p.splitSeries(n, outer), outer, asserted)
	case n.Kind == And && len(n.Args) == 1:
		return p.bind(n.Args[0], outer, asserted)
	case n.Kind == ForAll && asserted:
		return p.bindAsserted(n, outer)
	}
	bound := *n
	switch n.Kind {
	case ForAll, Exists, Builder:
		bound.Letters = without(p.varying(n.Letters), outer)
		if n.Kind == Builder && n.Args[1].Kind == Letter && slices.Contains(n.Letters, n.Args[1].Name) {
			bound.Letters = union([]string{n.Args[1].Name}, bound.Letters)
		}
		if n.Kind == ForAll && (n.Name == "if" || n.Name == whenever && len(bound.Letters) == 0) {
			bound.Kind, bound.Name, bound.Letters = Implies, "", nil
		} else if len(bound.Letters) == 0 {
			refuse("%s has no letter of its own to run over; use one that has no value here", n.Text())
		}
	case Fold:
		if own := without(n.Letters, outer); len(own) > 0 {
			bound.Letters = own
		}
	}
	bound.Args = make([]*Node, len(n.Args))
	for i, arg := range n.Args {
		if n.Kind != Compare {
			bound.Args[i] = p.bind(arg, union(outer, bound.Letters), asserted && n.Kind == And)
			continue
		}
		if p.sides[arg] == nil {
			p.sides[arg] = p.bind(arg, outer, false)
		}
		bound.Args[i] = p.sides[arg]
	}
	switch bound.Kind {
	case Exists:
		if n.Args[1].Name != inBrackets { // which have only one reading
			claimOfWitness(&bound)
		}
	case Builder, Fold:
		vetOwnLetters(&bound)
	}
	p.vetNatural(&bound)
	return &bound
}

// bindAsserted makes one ForAll of those that stand directly inside one another.
func (p *parser) bindAsserted(n *Node, outer []string) *Node {
	bound := *n
	condition, body := n.Args[0], n.Args[1]
	// last is the innermost of them, and stated are the letters whose "for" stands before the statement.
	last, stated, isBracketed := n, outer, false
	for {
		if !last.trails {
			stated = union(stated, last.Letters)
		}
		switch {
		case body.Kind == series:
			body = p.splitSeries(body, union(outer, union(bound.Letters, condition.Free())))
			continue
		case body.Kind == And && len(body.Args) == 1:
			body, isBracketed = body.Args[0], isBracketed || body.Name == inBrackets
			continue
		}
		if body.Kind != ForAll {
			break
		}
		condition = join(And, condition.Source+", "+body.Args[0].Source, condition, body.Args[0])
		bound.Letters = union(bound.Letters, body.Letters)
		if bound.Name == "for" {
			bound.Name = body.Name
		}
		last, body = body, body.Args[1]
	}
	own := without(p.varying(union(p.freeOutsideQuantifiers(condition), bound.Letters)), outer)
	inner := union(outer, own)
	bound.Args = []*Node{p.bind(condition, inner, false), p.bind(body, inner, true)}
	bound.Letters = nil
	bound.Letters = union(own, without(p.varying(bound.Free()), outer))
	p.vetWitnesses(&bound, without(bound.Letters, own))
	vetDependence(bound.Args[1], without(bound.Letters, own))
	if last.trails {
		vetTrailingLetters(last.Args[0], body, without(own, stated))
	}
	if last.trails && body.Name == "there is" && !isBracketed {
		vetDependence(bound.Args[1], without(own, stated))
	}
	p.vetNatural(&bound)
	return &bound
}

// freeOutsideQuantifiers is Free for a tree that is not yet bound, leaving out what a node within may bind.
func (p *parser) freeOutsideQuantifiers(n *Node) (letters []string) {
	switch n.Kind {
	case Letter:
		return []string{n.Name}
	case ForAll, Exists, Builder, Fold:
		return nil
	}
	for _, arg := range n.Args {
		letters = union(letters, p.freeOutsideQuantifiers(arg))
	}
	return letters
}

// splitSeries decides which of the statements after bare commas are conditions: the
// ranges of letters that have no value yet. Each run of them covers the statements before it.
func (p *parser) splitSeries(n *Node, outer []string) *Node {
	var groups, statements, conditions []*Node
	flush := func() {
		group := join(And, n.Source, statements...)
		if len(conditions) > 0 {
			source := conditions[0].Source
			for _, condition := range conditions[1:] {
				source += ", " + condition.Source
			}
			condition := join(And, source, conditions...)
			if p.Caller == "relation" {
				refuseInRelation(condition)
			}
			group = &Node{Kind: ForAll, Name: "for all", Args: []*Node{condition, group}, Source: n.Source}
			group.trails = true
			group.Letters = slices.DeleteFunc(condition.Free(), p.isGiven)
		}
		groups, statements, conditions = append(groups, group), nil, nil
	}
	for _, item := range n.Args {
		isCondition := len(statements) > 0 && (item.Name != "and" || len(conditions) > 0 || len(item.Args) > 1) &&
			item.IsRange(p.varies) && slices.ContainsFunc(without(item.Free(), outer), p.isUngiven) &&
			(len(conditions) > 0 || mentions(&Node{Args: statements}, item.Free()))
		if isCondition {
			conditions = append(conditions, item)
			continue
		}
		if len(conditions) > 0 {
			flush()
		}
		statements = append(statements, item)
	}
	flush()
	return join(And, n.Source, groups...)
}

// vetOwnLetters refuses a set or a sum that seems to run over a letter which has a value already.
func vetOwnLetters(n *Node) {
	for _, condition := range n.Args[0].Conjuncts() {
		if letter, _, side := boundOf(condition); side != 0 && !slices.Contains(n.Letters, letter) {
			refuse("%s seems to run over %s, which has a value here already; use another letter", n.Text(), letter)
		}
		if hidden := without(n.Letters, n.Args[1].Free()); n.Kind == Builder && condition.Kind == Implies &&
			mentions(condition, hidden) {
			refuse(`in %s, one value of %s would be enough; write \forall or \exists`, n.Text(), hidden[0])
		}
	}
}

// vetNatural refuses a head that lets the reader take an ungiven letter for a negative number.
func (p *parser) vetNatural(n *Node) {
	for _, name := range n.Letters {
		if p.isGiven(name) || n.Kind == Fold {
			continue
		}
		var negative *Node
		hasFloor := false
		for _, c := range n.Args[0].Conjuncts() {
			is := func(side int) bool { return c.Args[side].Kind == Letter && c.Args[side].Name == name }
			var lower *Node
			switch {
			case c.Kind == In && is(0) && c.Args[1].Kind == Integers:
				negative = c
			case c.Kind == Compare && (c.Name == "≤" || c.Name == "<") && is(1):
				lower = c.Args[0]
			case c.Kind == Compare && (c.Name == "≥" || c.Name == ">") && is(0):
				lower = c.Args[1]
			case c.Kind == Compare && c.Name != "=" && c.Args[0].Kind == Abs && c.Args[0].Args[0].Name == name:
				negative = c
			}
			isBound := c.Kind == Compare && c.Name != "="
			if isBound && (is(0) && isFraction(c.Args[1]) || is(1) && isFraction(c.Args[0])) {
				refuse("%s reads as a range of real numbers, but a letter that is not given is a natural number; "+
					"give the values to check, as in formula(%s=[…])", c.Text(), name)
			}
			if lower != nil && lower.Kind == Negate {
				negative = c
			} else if lower != nil {
				hasFloor = true
			}
		}
		if negative != nil && !hasFloor {
			refuse("%s allows a negative %s, but a letter that is not given is a natural number; "+
				"write 0 \\le %[2]s, or give it, as in formula(%[2]s=range(-9, 10))", negative.Text(), name)
		}
	}
}

// isFraction reports whether n is written as 0.5 or 1/2 is.
func isFraction(n *Node) bool {
	if n.Kind == Divide && n.Args[0].Kind == Number && n.Args[1].Kind == Number && n.Args[1].Value.Sign() != 0 {
		return !new(big.Rat).Quo(n.Args[0].Value, n.Args[1].Value).IsInt()
	}
	return n.Kind == Number && !n.Value.IsInt()
}

// takeWhole finds the lists that are used as sets somewhere, and makes them Whole everywhere.
func (p *parser) takeWhole(statement *Node) {
	var whole []string
	note := func(nodes ...*Node) {
		for _, n := range nodes {
			if n.Kind == Letter && p.Given[n.Name].Role >= List {
				whole = append(whole, n.Name)
			}
		}
	}
	statement.Any(func(n *Node) bool {
		switch n.Kind {
		case In:
			note(n.Args[1])
		case Subset, Union, Intersect, Without:
			note(n.Args...)
		case Min, Max, Gcd, Lcm, Mex:
			// \max(n) of one letter has always been that letter.
			if len(n.Args) == 1 && (n.Kind > Max || isCapital(n.Args[0])) {
				note(n.Args[0])
			}
		case Abs:
			if n.Name == "#" || isCapital(n.Args[0]) {
				note(n.Args[0])
			}
		case Compare:
			if slices.ContainsFunc(n.Args, func(side *Node) bool { return Set <= side.Kind && side.Kind <= Without }) {
				note(n.Args...)
			}
		}
		return false
	})
	statement.Any(func(n *Node) bool {
		if n.Kind == Letter && slices.Contains(whole, n.Name) {
			n.Kind = Whole
		}
		n.Letters = without(n.Letters, whole)
		return false
	})
}

func isCapital(n *Node) bool { return n.Kind == Letter && unicode.IsUpper(rune(n.Name[0])) }
