package syntax

// A condition that stands after what it covers may be read as reaching further than its author meant,
// and would then excuse a false clause. This file shortens such a reach, or refuses to choose.

import (
	"math/big"
	"slices"
)

// withShortReach rewrites a tree that is not yet bound. stated are the letters that have their range already.
func (p *parser) withShortReach(n *Node, stated []string) *Node {
	if n.Kind != ForAll && n.Kind != And && n.Kind != series {
		return n
	}
	if n.trails {
		if shorter := p.shortened(n, stated); shorter != nil {
			return p.withShortReach(shorter, stated)
		}
	}
	changed := *n
	changed.Args = slices.Clone(n.Args)
	if n.Name == "for" || n.Name == "for all" {
		stated = union(stated, n.Letters)
	}
	for i, arg := range n.Args {
		if n.Kind != ForAll || i == 1 {
			changed.Args[i] = p.withShortReach(arg, stated)
		}
	}
	if isFor(n) && !n.trails {
		return p.withoutRestated(&changed)
	}
	return &changed
}

func isFor(n *Node) bool { return n.Kind == ForAll && (n.Name == "for" || n.Name == "for all") }

// withoutRestated ends the reach of a leading "for" before a later clause that gives its letters a range
// of their own, as in "for n ≤ 10, A, and for n ≤ 40, B". That clause would be checked only where both are met.
func (p *parser) withoutRestated(n *Node) *Node {
	clauses := clausesOf(n.Args[1])
	for i, clause := range clauses[1:] {
		// In "for a = 0, A, and for b = 0, B" the second is another case of the same letters.
		isParallel := isFor(clause) && !clause.trails && !mentions(clause.Args[0], n.Args[0].Free()) &&
			mentions(clauses[0], clause.Letters)
		hasOwnRange := isFor(clause) && restates(clause, n) || clause.Kind == ForAll && goesBeyond(clause, n)
		if !isParallel && !hasOwnRange {
			continue
		}
		if !isFor(clause) || clause.trails {
			refuse(`it is not clear whether %s still holds in %s; put a semicolon before that, `+
				`and give it its whole range`, n.Args[0].Text(), clause.Text())
		}
		before := *n
		before.Args = []*Node{n.Args[0], join(And, n.Args[1].Source, clauses[:i+1]...)}
		return join(And, n.Source, append([]*Node{&before}, clauses[i+1:]...)...)
	}
	return n
}

// clausesOf returns the statements that n joins by commas and "and".
func clausesOf(n *Node) (clauses []*Node) {
	if n.Kind != series && (n.Kind != And || n.IsChain()) {
		return []*Node{n}
	}
	for _, arg := range n.Args {
		clauses = append(clauses, clausesOf(arg)...)
	}
	return clauses
}

// restates reports whether an inner "for" reads as a new range for a letter that an outer one has restricted.
// It does not if it only picks among the cases, as "for even n" and "for n = 8" do.
func restates(inner, outer *Node) bool {
	isCongruence := func(n *Node) bool { return n.Kind == Congruent || n.Kind == Divides }
	for _, own := range inner.Args[0].Conjuncts() {
		relatesSame := func(stated *Node) bool {
			return len(own.Free()) > 1 && len(without(own.Free(), stated.Free())) == 0
		}
		if slices.ContainsFunc(outer.Args[0].Conjuncts(), relatesSame) {
			return true
		}
	}
	for _, name := range inner.Letters {
		about := func(head *Node) []*Node {
			return slices.DeleteFunc(head.Args[0].Conjuncts(), func(n *Node) bool {
				return !slices.Equal(n.Free(), []string{name})
			})
		}
		own, stated := about(inner), about(outer)
		switch {
		case len(stated) == 0:
		case inner.Name == "for all" && (len(own) > 0 || !mentions(inner.Args[0], []string{name})),
			slices.ContainsFunc(own, func(n *Node) bool { return !picks(n) || n.Kind == In }),
			slices.ContainsFunc(own, isCongruence) && slices.ContainsFunc(stated, isCongruence):
			return true
		}
	}
	return false
}

// goesBeyond reports whether the condition of inner has a number for a letter that a bound of outer rules out,
// as n ≤ 9 and n = 9 have under n ≤ 5, or leaves it just one value, as n ≥ 5 does.
func goesBeyond(inner, outer *Node) bool {
	for _, stated := range outer.Args[0].Conjuncts() {
		letter, limit, side := boundOf(stated)
		isBeyond := func(n *Node) bool {
			if n.Kind == In && n.Args[0].Name == letter && n.Args[1].Kind == Set {
				return slices.ContainsFunc(n.Args[1].Args, func(x *Node) bool {
					return x.Kind == Number && x.Value.Cmp(limit) == side
				})
			}
			own, value, ownSide := boundOf(n)
			return own == letter && (value.Cmp(limit) == side || ownSide == -side && value.Cmp(limit) == 0)
		}
		if side != 0 && inner.Args[0].Any(isBeyond) {
			return true
		}
	}
	return false
}

// boundOf takes apart a comparison of a letter with a number. side is 1 for an upper bound, −1 for a lower, else 0.
func boundOf(n *Node) (letter string, value *big.Rat, side int) {
	if n.Kind != Compare || n.Name == "≠" {
		return "", nil, 0
	}
	x, y := n.Args[0], n.Args[1]
	side = map[string]int{"≤": 1, "<": 1, "≥": -1, ">": -1}[n.Name]
	if x.Kind == Number {
		x, y, side = y, x, -side
	}
	if x.Kind != Letter || y.Kind != Number {
		return "", nil, 0
	}
	return x.Name, y.Value, side
}

// shortened returns n with the clauses that its condition is not about outside it, or nil if there are none.
func (p *parser) shortened(n *Node, stated []string) *Node {
	condition, covered := n.Args[0], n.Args[1]
	letters := union(p.varying(condition.Free()), n.Letters)
	fresh := without(letters, stated)
	picksCases := len(fresh) < len(letters)
	if n.Name == "with" && picksCases && len(fresh) == 0 {
		refuseWith(condition)
	}
	if covered.Kind == And && covered.Name == "and" && len(covered.Args) == 1 { // after ", and"
		covered = covered.Args[0]
	}
	if covered.Kind == And && covered.Name == "and" && picksCases && !mentions(covered.Args[0], fresh) {
		refuse(`it is not clear whether %s covers all of %s; put it first, as in "if … then", `+
			`or put a comma before "and"`, condition.Text(), covered.Text())
	}
	if covered.Kind != series {
		return nil
	}
	last := len(covered.Args) - 1
	// In a proof a letter needs no range, and nor does one that is given,
	// so a clause with no condition of its own is general.
	isAside := covered.Args[last].Name == "and" && last == 1 || slices.ContainsFunc(condition.Conjuncts(), picks)
	if isAside && (p.Caller == "prove" || len(letters) > 0 && !slices.ContainsFunc(letters, p.isUngiven)) {
		fresh, picksCases = without(fresh, covered.Args[last].Free()), true
	}
	first := slices.IndexFunc(covered.Args[:last], func(clause *Node) bool { return mentions(clause, fresh) })
	if first < 0 {
		first = last
	}
	if !picksCases || first == 0 || n.Name == "where" && p.isDefinitions(condition) {
		return nil
	}
	inner := *n
	inner.Args = []*Node{condition, join(series, covered.Source, covered.Args[first:]...)}
	return join(And, n.Source, join(series, covered.Source, covered.Args[:first]...), &inner)
}

// picks reports whether a condition does more than bound its letters.
func picks(condition *Node) bool {
	return condition.Kind != Compare || condition.Name == "=" || condition.Name == "≠"
}

func (p *parser) isDefinitions(condition *Node) bool {
	return !slices.ContainsFunc(condition.Conjuncts(), func(n *Node) bool {
		return !n.isEquation() || n.Args[0].Kind != Letter && n.Args[0].Kind != Tuple
	})
}
