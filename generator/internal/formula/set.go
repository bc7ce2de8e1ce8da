package formula

// This file has the sets that a formula writes. They are equal when their members are.

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"go.starlark.net/starlark"

	"saltus/generator/internal/formula/syntax"
	"saltus/generator/number"
	"saltus/generator/value"
	"saltus/generator/vocabulary"
)

// A finiteSet has each member once, in the order met.
type finiteSet struct {
	own
	members starlark.Tuple
	// keyed has the members that [keyOf] knows, and others has the rest.
	keyed  map[any]bool
	others starlark.Tuple
}

func (*finiteSet) Type() string { return "finite set" }

func (s *finiteSet) String() string {
	text := value.Brief(starlark.NewList(s.members))
	if text[len(text)-1] == ']' {
		text = text[:len(text)-1] + "}"
	}
	return "{" + text[1:]
}

// An endlessSet can only be asked whether it has a value.
type endlessSet struct {
	own
	text string
	has  func(starlark.Value) (bool, error)
}

func (endlessSet) Type() string     { return "endless set" }
func (s endlessSet) String() string { return s.text }

func isSet(v starlark.Value) bool {
	switch v.(type) {
	case *finiteSet, endlessSet:
		return true
	}
	return false
}

// keyOf returns what equal values share, for rational numbers and tuples of them. For anything else it returns nil.
func (c *checker) keyOf(v starlark.Value, depth int) any {
	if n, ok := small(v); ok {
		return n
	}
	if r, ok := c.rational(v); ok {
		if n, ok := small(numberOf(r)); ok {
			return n
		}
		return r.RatString()
	}
	items, ok := value.Sequence(v)
	if !ok || depth > 2 {
		return nil
	}
	text := "("
	for i := range items.Len() {
		key := c.keyOf(items.Index(i), depth+1)
		if key == nil {
			return nil
		}
		text += fmt.Sprint(key, ",")
	}
	return text + ")"
}

// find reports whether s has a member equal to v.
func (c *checker) find(s *finiteSet, v starlark.Value) (found bool, err error) {
	if key := c.keyOf(v, 0); key != nil {
		return s.keyed[key], nil
	}
	for i := 0; i < len(s.others) && !found && err == nil; i++ {
		found, err = c.relate("=", v, s.others[i])
	}
	if err != nil {
		return false, err
	}
	return found, c.spend(4 * len(s.others))
}

func (c *checker) add(s *finiteSet, v starlark.Value) error {
	found, err := c.find(s, v)
	if found || err != nil {
		return err
	}
	if len(s.members) == vocabulary.MaxItems {
		return fmt.Errorf("a set has more members than the limit of %s", number.Int(vocabulary.MaxItems))
	}
	s.members = append(s.members, v)
	if key := c.keyOf(v, 0); key != nil {
		s.keyed[key] = true
	} else {
		s.others = append(s.others, v)
	}
	return c.spend(stepsPerMember)
}

const stepsPerMember = 6

func (c *checker) newSet(values starlark.Tuple) (s *finiteSet, err error) {
	s = &finiteSet{keyed: map[any]bool{}}
	for i := 0; i < len(values) && err == nil; i++ {
		err = c.add(s, values[i])
	}
	return s, err
}

// asSet takes a list, a dict's keys, or a function that says yes or no, as a set.
func (c *checker) asSet(v starlark.Value) (starlark.Value, error) {
	if members, ok := membersOf(v); ok {
		return c.newSet(members)
	}
	switch v := v.(type) {
	case *finiteSet, endlessSet:
		return v, nil
	case *starlark.Dict:
		return c.newSet(v.Keys())
	case starlark.Callable:
		return endlessSet{text: v.Name(), has: func(x starlark.Value) (bool, error) {
			args, isTuple := x.(starlark.Tuple)
			if !isTuple || arityOf(v, 0) == 1 {
				args = starlark.Tuple{x}
			}
			args, err := c.plainValues(args)
			if err != nil {
				return false, err
			}
			answer, err := starlark.Call(c.Thread, v, args, nil)
			return truthOf(v.Name(), answer, err)
		}}, nil
	}
	return nil, fmt.Errorf("%s (%s) is no set", value.Brief(v), v.Type())
}

func (c *checker) membersOfSet(v starlark.Value) (starlark.Tuple, error) {
	s, err := c.asSet(v)
	if finite, ok := s.(*finiteSet); ok && err == nil {
		return finite.members, nil
	}
	if err == nil {
		err = fmt.Errorf("%s has no end, so its members cannot be listed; give it one, or use prove(…)", s)
	}
	return nil, err
}

// options is members for a side of a form, where a repeat does no harm and would be costly to find.
func (c *checker) options(n *syntax.Node) list {
	if n.Kind == syntax.Set {
		return c.list(n.Args)
	}
	return c.members(n)
}

// members gives those of the set that n writes, once each.
func (c *checker) members(n *syntax.Node) list {
	s := c.term(n)
	return func() (starlark.Tuple, error) {
		v, err := s()
		if err != nil {
			return nil, err
		}
		return c.membersOfSet(v)
	}
}

// contains reports whether x is in a set. It is an error if x is not even of the kind that the set holds.
func (c *checker) contains(set, x starlark.Value) (bool, error) {
	set, err := c.asSet(set)
	if err != nil {
		return false, err
	}
	s, isFinite := set.(*finiteSet)
	if !isFinite {
		return set.(endlessSet).has(x)
	}
	found, err := c.find(s, x)
	if !found && err == nil && len(s.members) > 0 {
		_, err = c.relate("=", x, s.members[0])
	}
	return found, err
}

// selected returns the members of x that y has, or those that it lacks.
func (c *checker) selected(x, y starlark.Value, has bool) (kept starlark.Tuple, err error) {
	members, err := c.membersOfSet(x)
	if err == nil {
		y, err = c.asSet(y)
	}
	for i := 0; i < len(members) && err == nil; i++ {
		var found bool
		found, err = c.contains(y, members[i])
		if found == has {
			kept = append(kept, members[i])
		}
	}
	if err != nil {
		return nil, err
	}
	return kept, c.spend(2 * len(members))
}

func (c *checker) relateSets(relation string, x, y starlark.Value) (bool, error) {
	if relation != "=" && relation != "≠" {
		return false, fmt.Errorf(`%s and %s have no order; for a subset, write \subseteq`,
			value.Brief(x), value.Brief(y))
	}
	if isNotation(x) || isNotation(y) || x.Type() == "int" || y.Type() == "int" {
		return false, fmt.Errorf("cannot compare %s with %s: what is in braces has no bar, so it is a set",
			value.Brief(x), value.Brief(y))
	}
	extra, err := c.selected(x, y, false)
	if err != nil {
		return false, err
	}
	missing, err := c.selected(y, x, false)
	return (len(extra)+len(missing) == 0) == (relation == "="), err
}

func (c *checker) set(n *syntax.Node) term {
	switch n.Kind {
	case syntax.Whole:
		return func() (starlark.Value, error) { return c.asSet(c.Letters[n.Name]) }
	case syntax.Builder:
		return c.builder(n)
	case syntax.Integers:
		return constant(endlessSet{text: "ℤ", has: func(v starlark.Value) (bool, error) {
			return c.isInSpan(v, new(big.Rat), big.NewRat(1, 1), true)
		}})
	}
	arguments := c.list(n.Args)
	if n.Kind != syntax.Set {
		for _, arg := range n.Args {
			if arg.Kind == syntax.Inserted {
				c.insertedAlone(arg)
			}
		}
	}
	return func() (starlark.Value, error) {
		args, err := arguments()
		switch {
		case err != nil:
			return nil, err
		case n.Kind == syntax.Set:
			return c.newSet(args)
		case n.Kind == syntax.Span:
			return c.span(n, args)
		}
		return c.combine(n, args[0], args[1])
	}
}

// combine gives a union, an intersection or a difference.
func (c *checker) combine(n *syntax.Node, x, y starlark.Value) (_ starlark.Value, err error) {
	sets := []starlark.Value{x, y}
	for i := 0; i < 2 && err == nil; i++ {
		sets[i], err = c.asSet(sets[i])
	}
	if err != nil {
		return nil, err
	}
	left, leftEnds := sets[0].(*finiteSet)
	right, rightEnds := sets[1].(*finiteSet)
	var members starlark.Tuple
	switch {
	case n.Kind == syntax.Union && leftEnds && rightEnds:
		members = slices.Concat(left.members, right.members)
	case n.Kind != syntax.Union && leftEnds:
		members, err = c.selected(left, sets[1], n.Kind == syntax.Intersect)
	case n.Kind == syntax.Intersect && rightEnds:
		members, err = c.selected(right, sets[0], true)
	default:
		return endlessSet{text: n.Text(), has: func(v starlark.Value) (bool, error) {
			inLeft, err := c.contains(sets[0], v)
			if err != nil || inLeft == (n.Kind == syntax.Union) {
				return inLeft, err
			}
			inRight, err := c.contains(sets[1], v)
			return inRight != (n.Kind == syntax.Without), err
		}}, nil
	}
	if err != nil {
		return nil, err
	}
	return c.newSet(members)
}

func (c *checker) isInSpan(v starlark.Value, first, step *big.Rat, bothWays bool) (bool, error) {
	r, ok := c.rational(v)
	if !ok && !isIrrational(v) && !isNotation(v) {
		return false, errNoNumber(`\in`, v)
	}
	if !ok {
		return false, nil
	}
	steps := new(big.Rat).Sub(r, first)
	steps.Quo(steps, step)
	return steps.IsInt() && (bothWays || steps.Sign() >= 0), nil
}

// span gives first, first + step, …, last, from those three or from the first two.
func (c *checker) span(n *syntax.Node, args starlark.Tuple) (starlark.Value, error) {
	ends := make([]*big.Rat, len(args))
	for i, v := range args {
		var ok bool
		ends[i], ok = c.rational(v)
		if !ok {
			return nil, errNoNumber(`\ldots`, v)
		}
	}
	first, step := ends[0], ends[1]
	if step.Sign() == 0 {
		return nil, errors.New("the dots follow two equal numbers, so they go nowhere")
	}
	if len(ends) == 2 {
		return endlessSet{text: n.Text(), has: func(v starlark.Value) (bool, error) {
			return c.isInSpan(v, first, step, false)
		}}, nil
	}
	steps := new(big.Rat).Sub(ends[2], first)
	steps.Quo(steps, step)
	switch {
	case !steps.IsInt():
		return nil, fmt.Errorf("%s: equal steps do not lead to %s; write a set-builder", n.Text(), ends[2].RatString())
	case steps.Cmp(big.NewRat(vocabulary.MaxItems, 1)) >= 0:
		return nil, fmt.Errorf("%s has more members than the limit of %s", n.Text(), number.Int(vocabulary.MaxItems))
	case steps.Cmp(big.NewRat(-1, 1)) < 0:
		return nil, fmt.Errorf("%s could run backwards or be empty; write a set-builder", n.Text())
	}
	s, err := c.newSet(nil)
	member := args[0]
	for i := int64(0); i <= steps.Num().Int64() && err == nil; i++ {
		err = c.add(s, member)
		if err == nil {
			member, err = c.operate("+", member, args[1])
		}
	}
	return s, err
}

func (c *checker) builder(n *syntax.Node) term {
	l := c.openLoop(n, nil)
	member := c.term(n.Args[1])
	c.closeLoop(l)
	return func() (starlark.Value, error) {
		s := &finiteSet{keyed: map[any]bool{}}
		_, err := l.run(func() (bool, error) {
			v, err := member()
			if err == nil {
				err = c.add(s, v)
			}
			return true, err
		})
		return s, err
	}
}
