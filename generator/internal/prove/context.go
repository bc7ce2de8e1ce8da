package prove

// A term such as G(n − 1) has a value only for some n. It may stand wherever the conditions before it allow no others.

import (
	"maps"
	"slices"
	"strings"

	"saltus/generator/internal/formula/syntax"
	"saltus/generator/vocabulary/automaton"
)

// A condition is a set that the letters are known to be in, or not to be in.
type condition struct {
	set   *automaton.Automaton
	holds bool
}

// given compiles something under one more condition.
func given[T any](c *compiler, set *automaton.Automaton, holds bool, compile func() T) T {
	c.context = append(c.context, condition{set, holds})
	result := compile()
	c.context = c.context[:len(c.context)-1]
	return result
}

// possible returns the part of a set that the conditions allow.
func (c *compiler) possible(set *automaton.Automaton) *automaton.Automaton {
	for _, known := range slices.Backward(c.context) {
		switch {
		case set.Empty():
		case known.holds:
			set = c.And(set, known.set)
		default:
			set = c.Without(set, known.set)
		}
	}
	return set
}

// forbid fails, with an example, if the conditions allow any member of a set.
func (c *compiler) forbid(set *automaton.Automaton, n *syntax.Node, problem, advice string) {
	set = c.possible(set)
	if set.Empty() {
		return
	}
	var example []string
	for i, value := range c.Least(set) {
		for _, letter := range slices.Sorted(maps.Keys(c.letters)) {
			if _, ok := c.letters[letter][set.Tracks[i]]; ok {
				example = append(example, letter+" = "+value.String())
			}
		}
	}
	if example != nil {
		problem += " at " + strings.Join(example, ", ")
	}
	c.failf("%s %s; %s", n.Text(), problem, advice)
}

const addCondition = "add a condition that rules this out"

// bind compiles something with a new track for each of the letters that a node binds.
func bind[T any](c *compiler, n *syntax.Node, compile func(tracks []automaton.Track) T) T {
	outer := c.letters
	c.letters = maps.Clone(outer)
	var tracks []automaton.Track
	for _, letter := range n.Letters {
		if _, ok := c.question.Letters[letter]; ok {
			c.failf("%s is given a list to run over, but here a letter runs over all the natural numbers; "+
				"leave it out and state its range in the formula, or use formula(…)", letter)
		}
		tracks = append(tracks, c.NewTrack())
		c.letters[letter] = onTrack(tracks[len(tracks)-1])
	}
	c.vetStatedValues(n.Args[0], n.Letters)
	if n.Kind == syntax.Exists { // what is said of a witness is one more condition on it
		c.vetStatedValues(n.Args[1], n.Letters)
	}
	result := compile(tracks)
	c.letters = outer
	return result
}
