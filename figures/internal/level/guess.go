package level

// The guess. Nothing here is trusted: a mistake can lose a level, but cannot prove a false one.
//
// Two prefixes are taken to lead to one state if the same digits can follow both, as far as the window shows.

import (
	"encoding/binary"
	"slices"

	"saltus/generator/vocabulary/automaton"
)

// A Sample holds the members of a set in a window: the tuples whose numbers are all below some size.
type Sample interface {
	// Grow makes the window so large, or reports that it cannot.
	Grow(s *automaton.Solver, size int) bool
	// Any reports whether a member lies in a box, from low up to but not including high. It may also
	// say so of an empty box, unless that is a single tuple.
	Any(low, high []int) bool
}

// A fingerprinter is a sample that can name what a small box holds faster than its tuples can be read.
// Boxes of one size that hold different things should seldom have one fingerprint.
type fingerprinter interface {
	fingerprint(low, high []int) (_ uint64, ok bool)
}

// A node stands for a set of words of one length. Equal sets have one node.
type node = int32

const (
	noWords   node = 0
	emptyWord node = 1
)

// A diagram holds the numerals of a sample, with their common endings shared.
type diagram struct {
	solver  *automaton.Solver
	sample  Sample
	heaps   int
	letters [][]int // the digits of each
	weights []int   // weights[r] is the number of numerals of r digits

	roots    []node // roots[r] has the members of r digits
	children []node // those of node n, by letter, begin at n·len(letters)
	nodes    map[string]node
	scratch  []scratch          // by length
	printed  map[[2]uint64]node // by length and fingerprint
}

type scratch struct {
	low, high []int
	key       []byte
}

func newDiagram(s *automaton.Solver, sample Sample, heaps int) *diagram {
	d := &diagram{solver: s, sample: sample, heaps: heaps, weights: weights(s.Base), nodes: map[string]node{}}
	d.printed = map[[2]uint64]node{}
	d.letters = letters(s.Base, heaps)
	d.children = make([]node, 2*len(d.letters))
	return d
}

// weights returns the weights of a base's digits, as far as a sum of a few of them fits in an int.
func weights(base automaton.Base) (weights []int) {
	for digits := []int{1}; base.Value(digits).BitLen() < 60; digits = append(digits, 0) {
		weights = append(weights, int(base.Value(digits).Int64()))
	}
	return weights
}

// letters returns the digits of each letter on so many tracks.
func letters(base automaton.Base, tracks int) [][]int {
	reader, count := automaton.Automaton{Base: base, Tracks: make([]automaton.Track, tracks)}, 1
	for range tracks {
		count *= base.Digits()
	}
	digits := make([][]int, count)
	for letter := range digits {
		digits[letter] = reader.Digits(int32(letter))
	}
	return digits
}

// digits returns the length of the longest numerals in the window.
func (d *diagram) digits() int { return len(d.roots) - 1 }

// grow reports whether the window could be made one digit longer.
func (d *diagram) grow() bool {
	length := len(d.roots)
	if length == len(d.weights) || !d.sample.Grow(d.solver, d.weights[length]) {
		return false
	}
	d.scratch = append(d.scratch, scratch{make([]int, d.heaps), make([]int, d.heaps), make([]byte, 4*len(d.letters))})
	low, high := make([]int, d.heaps), make([]int, d.heaps)
	for i := range high {
		high[i] = d.weights[length]
	}
	d.roots = append(d.roots, d.box(low, high, length))
	return true
}

// box returns the last digits of the members that begin alike, and so lie between low and high.
func (d *diagram) box(low, high []int, length int) node {
	switch {
	case !d.sample.Any(low, high):
		return noWords
	case length == 0:
		return emptyWord
	}
	if sample, ok := d.sample.(fingerprinter); ok {
		if fingerprint, ok := sample.fingerprint(low, high); ok {
			key := [2]uint64{uint64(length), fingerprint}
			n, known := d.printed[key]
			if !known {
				n = d.split(low, high, length)
				d.printed[key] = n
			}
			d.solver.Spend(2 + (high[0]-low[0])/4)
			return n
		}
	}
	return d.split(low, high, length)
}

// split is box, by the next digits.
func (d *diagram) split(low, high []int, length int) node {
	part, weight, empty := &d.scratch[length], d.weights[length-1], true
	for letter, digits := range d.letters {
		valid := true
		for i, digit := range digits {
			from := low[i] + digit*weight
			part.low[i], part.high[i] = from, min(from+weight, high[i])
			valid = valid && from < high[i]
		}
		child := noWords
		if letter == 0 && length == len(d.roots) {
			child = d.roots[length-1]
		} else if valid {
			child = d.box(part.low, part.high, length-1)
		}
		binary.LittleEndian.PutUint32(part.key[4*letter:], uint32(child))
		empty = empty && child == noWords
	}
	d.solver.Spend(1 + len(d.letters)/2)
	if empty {
		return noWords
	}
	n, known := d.nodes[string(part.key)]
	if !known {
		n = node(len(d.children) / len(d.letters))
		d.nodes[string(part.key)] = n
		for letter := range d.letters {
			d.children = append(d.children, node(binary.LittleEndian.Uint32(part.key[4*letter:])))
		}
		d.solver.Spend(10)
		d.solver.Hold(12*len(d.children) + 48*(len(d.nodes)+len(d.printed)))
	}
	return n
}

// A machine is a guess. Its state 0 is dead, and it starts in its state 1, if it has one.
type machine struct {
	next  [][]int // by state and letter
	final []bool
}

// states counts those that the window tells apart. No automaton for the set has fewer.
func (m machine) states() int { return len(m.final) - 1 }

// guess names a prefix by its endings: the node of those of each length that the window holds. It takes the prefixes
// shortest first, and sends each to the first state that agrees with all that is known of it.
func (d *diagram) guess() (m machine) {
	type known struct {
		shorter int32 // the place in places of the endings but the longest
		longest node
	}
	places, firstWith := map[known]int32{}, []int{0}
	var endings [][]node // by state
	stateOf := func(nodes []node) int {
		place, state := int32(0), len(endings)
		for _, n := range nodes {
			longer, ok := places[known{place, n}]
			if !ok {
				longer = int32(len(firstWith))
				places[known{place, n}], firstWith = longer, append(firstWith, state)
			}
			place = longer
		}
		d.solver.Spend(3 * len(nodes))
		if firstWith[place] == state {
			endings, m.final = append(endings, slices.Clone(nodes)), append(m.final, nodes[0] == emptyWord)
			d.solver.Hold(64*len(places) + (8*len(d.letters)+4*len(d.roots))*len(endings))
		}
		return firstWith[place]
	}
	stateOf(make([]node, len(d.roots)))
	stateOf(d.roots)
	for len(m.next) < len(endings) {
		longer, next := endings[len(m.next)][1:], make([]int, len(d.letters))
		nodes := make([]node, len(longer))
		for letter := range next {
			for r, n := range longer {
				nodes[r] = d.children[int(n)*len(d.letters)+letter]
			}
			next[letter] = stateOf(nodes)
		}
		m.next = append(m.next, next)
	}
	return m
}

func (m machine) automaton(s *automaton.Solver, tracks []automaton.Track) *automaton.Automaton {
	return automaton.Explore(s, tracks, min(1, m.states()), func(state int, digits []int) (int, bool) {
		letter := 0
		for _, digit := range digits {
			letter = letter*s.Base.Digits() + digit
		}
		return m.next[state][letter], m.next[state][letter] != 0
	}, func(state int) bool { return m.final[state] })
}
