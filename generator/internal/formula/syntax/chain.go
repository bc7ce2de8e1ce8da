package syntax

// A chain is terms with a relation between each and the next.

import (
	"slices"
	"strings"

	"saltus/generator/vocabulary/tex"
)

var (
	comparisons = strings.Fields("= ≠ < ≤ > ≥ ‖")
	// denials gives the relation that each of these signs denies.
	denials   = map[string]string{"≰": "≤", "≱": "≥", "≮": "<", "≯": ">", "∤": "|", "∉": "∈", "≢": "≡"}
	relations = slices.Concat(comparisons, strings.Fields("≈ ≡ | ∈ ⊆ ⊇ ⊊ ⊂ ≰ ≱ ≮ ≯ ∤ ∉ ≢"))
)

func (p *parser) comparison(relation string, first int, x, y *Node) *Node {
	n := p.node(Compare, first, x, y)
	n.Name = relation
	return n
}

func (p *parser) chain(inHead bool) *Node {
	first, start := p.next, p.next
	left := p.side(true)
	subjects := left
	var links []*Node
	// open are the congruences that wait for a modulus.
	var open []*Node
	for p.sees(relations...) || p.sees(`\not`) && p.at(p.next+1).is(relations...) {
		denied := p.accept(`\not`)
		relation := p.take().text
		if plain, ok := denials[relation]; ok {
			relation, denied = plain, !denied
		}
		if relation == "=" && denied {
			relation, denied = "≠", false
		}
		following := p.next
		p.modEnds = relation == "≡"
		right := p.side(len(links) == 0 && p.sharesBounds(relation, left, inHead))
		p.modEnds = false
		if list := p.alternatives(relation, left[0], right[0], following, inHead); list != nil {
			right = []*Node{list}
		}
		for _, x := range left {
			for _, y := range right {
				link, congruences := p.link(relation, start, x, y)
				open = append(open, congruences...)
				if denied {
					link = p.node(Not, start, link)
				}
				links = append(links, link)
			}
		}
		left, start = right, following
		if len(subjects[0].Free()) == 0 { // in "n ≤ 9 is even" and "1 ≤ n is even" alike, it is n
			subjects = right
		}
	}
	p.closeCongruences(open, first)
	if len(links) == 0 || p.sees("is", "even", "odd") {
		links = append(links, p.predicate(subjects, first)...)
	}
	return join(And, p.since(first), links...)
}

// letterList returns the indices of the letters in "a, b, c", from token i on.
func (p *parser) letterList(i int) (list []int) {
	for ; p.at(i).kind == letter; i += 2 {
		list = append(list, i)
		if !p.at(i+1).is(",") || p.at(i+1).inProse {
			break
		}
	}
	return list
}

// describedLetters returns the indices of the letters in "a, b and c are odd", if that comes next.
func (p *parser) describedLetters() (list []int) {
	for i := p.next; p.at(i).kind == letter; i += 2 {
		list = append(list, i)
		after := p.at(i + 1)
		if len(list) > 1 && p.at(i-1).is("and") && (after.is("even", "odd") || after.is("is") && p.says(after, "are")) {
			return list
		}
		if !after.is(",", "and") {
			break
		}
	}
	return nil
}

// side reads a term, or if several is set the letters of "a, b ≤ 60" or "a and b are odd".
func (p *parser) side(several bool) (terms []*Node) {
	list := p.describedLetters()
	if list == nil {
		list = p.letterList(p.next)
	}
	if !several || len(list) < 2 ||
		!p.at(list[len(list)-1]+1).is(slices.Concat(relations, []string{"is", "even", "odd"})...) {
		return []*Node{p.term()}
	}
	for _, i := range list {
		p.next = i
		terms = append(terms, p.alone(p.take()))
	}
	return terms
}

// sharesBounds reports whether letters come next that share both ends, as in 1 ≤ a, b ≤ 60.
func (p *parser) sharesBounds(relation string, left []*Node, inHead bool) bool {
	list := p.letterList(p.next)
	if len(list) < 2 || relation != "<" && relation != "≤" || len(left[0].Free()) > 0 {
		return false
	}
	last := list[len(list)-1]
	var names []string
	for _, i := range list {
		names = union(names, []string{p.at(i).text})
	}
	return p.at(last+1).is("<", "≤") && len(names) == len(list) && !slices.Contains(names, p.at(last+2).text) &&
		(inHead || slices.ContainsFunc(names, p.isUngiven))
}

// alternatives reads the rest of "n = 1, 2, …, 9" or "n ≡ 0 or 2", and returns them all. It returns
// nil if there is none.
func (p *parser) alternatives(relation string, left, value *Node, first int, inHead bool) *Node {
	if relation != "=" && relation != "≡" && relation != "≠" || !p.sees(",", "or") {
		return nil
	}
	items := []*Node{value}
	hasOr := false
	saved := p.place
	for p.sees(",", "or") || p.sees("and") && inHead && len(items) > 1 {
		isOr := p.at(p.after(",")).is("or")
		item := p.attempt(func() *Node {
			p.skip(",", "or", "and")
			p.modEnds = relation == "≡"
			item := p.item()
			p.modEnds = false
			if p.sees(logical...) && !p.sees("and", "or", "for", "for all", "iff") ||
				item != dots && item.Kind == Apply {
				return nil
			}
			return item
		})
		if item == nil {
			break
		}
		items, hasOr = append(items, item), hasOr || isOr
	}
	isRange := left.Kind == Letter && (inHead || p.varies(left.Name))
	if len(items) == 1 || relation == "=" && !hasOr && !isRange || relation == "≠" && hasOr {
		p.place = saved
		return nil
	}
	set := p.setOf(items, first)
	set.Name = anyOf
	return set
}

// anyOf is the Name of a set that was written without braces, after = or ≡.
const anyOf = "any of"

// link relates two sides. It also returns the congruences that it made, which lack their modulus.
func (p *parser) link(relation string, first int, x, y *Node) (link *Node, congruences []*Node) {
	switch relation {
	case "≡":
		residues := []*Node{y}
		if y.Kind == Set && y.Name == anyOf {
			residues = y.Args
		} else if y.Kind == Notation && tex.Sign(strings.TrimSuffix(y.Name, "%s")) == "±" && len(y.Args) == 1 {
			residues = []*Node{y.Args[0], p.node(Negate, first, y.Args[0])}
		}
		for _, residue := range residues {
			congruences = append(congruences, p.node(Congruent, first, x, residue))
		}
		return join(Or, p.since(first), congruences...), congruences
	case "≈":
		return p.node(About, first, x, y), nil
	case "|":
		return p.node(Divides, first, x, y), nil
	case "∈":
		if y.Kind == Label {
			return p.comparison("=", first, x, y), nil
		}
		return p.node(In, first, x, y), nil
	case "⊆":
		return p.node(Subset, first, x, y), nil
	case "⊇":
		return p.node(Subset, first, y, x), nil
	case "⊊":
		return p.node(And, first, p.node(Subset, first, x, y), p.comparison("≠", first, x, y)), nil
	case "⊂":
		refuse(`authors differ on whether \subset allows equal sets; write \subseteq or \subsetneq`)
	}
	switch {
	case y.Name == anyOf && relation == "≠":
		return p.node(Not, first, p.node(In, first, x, y)), nil
	case y.Name == anyOf:
		return p.node(In, first, x, y), nil
	case relation == "≠" && y.Kind == Mod && y.Name == `\mod` && x.Kind != Mod:
		// This may deny a congruence or a remainder, and the first says more.
		return p.node(Not, first, p.node(Congruent, first, x, y.Args[0], y.Args[1])), nil
	}
	return p.comparison(relation, first, x, y), nil
}

func (p *parser) closeCongruences(open []*Node, first int) {
	if len(open) == 0 {
		return
	}
	var modulus *Node
	switch i := p.after(pause); {
	case p.accept(`\pmod`):
		modulus = p.argument()
	case p.accept(`\bmod`):
		modulus = p.power()
	case p.at(i).is("(") && p.at(i+1).is(`\bmod`):
		p.next = i + 2
		modulus = p.term()
		p.expect(")")
	default:
		refuse(`%s has no modulus; end it with \pmod{…}`, p.quoteSince(first))
	}
	for _, congruence := range open {
		congruence.Args, congruence.Source = append(congruence.Args, modulus), p.since(first)
	}
}

// predicate reads what may stand in place of a relation: "is even", or nothing after C(a, b).
func (p *parser) predicate(subjects []*Node, first int) (statements []*Node) {
	denied := p.accept("is") && p.accept("not")
	if p.sees("even", "odd") {
		adjective := p.take().text
		if denied {
			adjective = map[string]string{"even": "odd", "odd": "even"}[adjective]
		}
		for _, x := range subjects {
			statements = append(statements, p.described(x, adjective, first))
		}
		return statements
	}
	if p.accept("multiple") {
		divisor := p.term()
		for _, x := range subjects {
			statement := p.node(Divides, first, divisor, x)
			if denied {
				statement = p.node(Not, first, statement)
			}
			statements = append(statements, statement)
		}
		return statements
	}
	switch {
	case p.at(p.next-1).is("is", "not"):
		p.unexpected(`where "even", "odd" or "a multiple of" should be`)
	case subjects[0].Kind == Apply:
		return []*Node{p.node(Holds, first, subjects[0])}
	case p.peek().kind != end && !p.sees(",", ";", ".", pause, "and", "or", "for", "for all"):
		p.unexpected("here")
	}
	refuse(`%s: it states no relation; there must be one such as = \ne < \le \in or \equiv`, subjects[0].Text())
	return nil
}
