package syntax

// In "where d = a − b" the reader takes d for a name, whatever its value. Were it a natural
// number like other letters, the cases with a < b would be left out in silence. So its term
// is put in its place.

import "slices"

// withDefinitions returns a bound tree with no such names.
func (p *parser) withDefinitions(n *Node) *Node {
	if !n.Any(func(n *Node) bool { return n.Kind == ForAll }) {
		return n
	}
	changed := *n
	changed.Args = make([]*Node, len(n.Args))
	for i, arg := range n.Args {
		changed.Args[i] = p.withDefinitions(arg)
	}
	for changed.Kind == ForAll && p.substituteOne(&changed) {
		if len(changed.Letters) == 0 && changed.Args[0].Kind == True {
			return changed.Args[1]
		}
	}
	return &changed
}

// substituteOne takes a definition out of the conditions of a ForAll, and reports whether there was one.
func (p *parser) substituteOne(n *Node) bool {
	var conditions []*Node
	for _, condition := range n.Args[0].Chains() {
		conditions = append(conditions, componentsOf(condition)...)
	}
	for i, condition := range conditions {
		for _, link := range condition.Conjuncts() {
			name, term := p.definedBy(link, n.Letters)
			if term == nil {
				continue
			}
			if link == condition {
				conditions = slices.Delete(conditions, i, i+1)
			}
			rest := join(And, n.Args[0].Source, conditions...)
			s := substitution{p, name, term, map[*Node]*Node{}}
			n.Letters, n.Args = without(n.Letters, []string{name}), []*Node{s.in(rest), s.in(n.Args[1])}
			return true
		}
	}
	return false
}

// componentsOf makes an equation of two tuples into one for each part.
func componentsOf(n *Node) (parts []*Node) {
	if !n.isEquation() || n.Args[0].Kind != Tuple || n.Args[1].Kind != Tuple ||
		len(n.Args[0].Args) != len(n.Args[1].Args) {
		return []*Node{n}
	}
	for i, x := range n.Args[0].Args {
		y := n.Args[1].Args[i]
		parts = append(parts, &Node{Kind: Compare, Name: "=", Args: []*Node{x, y}, Source: x.Source + " = " + y.Source})
	}
	return parts
}

// definedBy returns the one of some letters that an equation names a term by, unless that is surely a natural number.
func (p *parser) definedBy(equation *Node, letters []string) (name string, term *Node) {
	if !equation.isEquation() {
		return "", nil
	}
	for i, side := range equation.Args {
		other := equation.Args[1-i]
		if side.Kind == Letter && slices.Contains(letters, side.Name) && p.isUngiven(side.Name) &&
			!mentions(other, []string{side.Name}) && !p.isSurelyNatural(other) {
			return side.Name, other
		}
	}
	return "", nil
}

func (p *parser) isSurelyNatural(n *Node) bool {
	return !n.Any(func(n *Node) bool {
		isPlain := n.Kind == Add || n.Kind == Multiply || n.Kind == Number && n.Value.IsInt() ||
			n.Kind == Letter && p.isUngiven(n.Name)
		return !isPlain
	})
}

type substitution struct {
	*parser
	name string
	term *Node
	// done keeps the sides that the links of a chain share.
	done map[*Node]*Node
}

func (s substitution) in(n *Node) *Node {
	if done := s.done[n]; done != nil {
		return done
	}
	if !mentions(n, []string{s.name}) {
		return n
	}
	changed := *n
	switch {
	case n.Kind == Letter:
		changed = *s.term
		changed.Source = n.Source
		// Names within names could make a tree of any size.
		s.term.Any(func(*Node) bool {
			s.step()
			return false
		})
	case mentions(s.term, n.Letters):
		refuse("%s has a letter of its own that the definition of %s uses too; change one of them", n.Text(), s.name)
	default:
		changed.Args = make([]*Node, len(n.Args))
		for i, arg := range n.Args {
			changed.Args[i] = s.in(arg)
		}
	}
	s.done[n] = &changed
	return &changed
}
