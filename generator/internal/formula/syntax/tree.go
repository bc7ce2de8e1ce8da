// Package syntax parses a phrase, words and maths together, into one tree of
// plain data. It evaluates nothing: formula(…) checks the tree case by case, and
// prove(…) compiles it.
//
// Nothing is skipped and nothing is guessed. What the parser does not know, or
// what could be read two ways, is an error that says what to write.
//
// In the tree every letter is either given one value, or bound by a node above
// it that lists it in Letters. A bound letter runs over the list that it was
// given, or else over the natural numbers.
package syntax

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"saltus/generator/problem"
)

// A Node is a term or a statement. Its Kind says which fields it uses.
type Node struct {
	Kind Kind
	Name string
	Args []*Node
	// Value is that of a Number.
	Value *big.Rat
	// Index says which value an Inserted is, from 0.
	Index int
	// Letters are those that the node binds, as they first appear.
	Letters []string
	// Source is the text that the node was read from. [Node.Text] makes it fit for a message.
	Source string
	// trails marks a ForAll whose condition stands after what it covers.
	trails bool
}

// A Kind is a kind of node. In the comments, x, y and so on are its Args in order.
type Kind int

// The terms.
const (
	Number    Kind = iota // Value
	Letter                // Name, standing alone
	Whole                 // the list Name, taken as one set, as in n \in S
	Inserted              // a \val{…}
	Apply                 // Name(x, …), or Name_x
	Label                 // an ungiven \mathcal{P}, which stands for the string Name
	Phi                   // the golden ratio
	Add                   // x + y
	Subtract              // x − y
	Multiply              // x · y
	Divide                // x / y
	Power                 // x to the power y
	Mod                   // the remainder of x by y
	Xor                   // x ⊕ y
	Negate                // −x
	Floor                 // ⌊x⌋
	Ceiling               // ⌈x⌉
	Abs                   // |x|, which of a set is its size
	Sqrt                  // √x
	Factorial             // x!
	Binomial              // x choose y
	Log                   // the logarithm to base x of y
	Min                   // of Args; or of the members of x, if it is a set and stands alone
	Max                   // likewise
	Gcd                   // likewise
	Lcm                   // likewise
	Mex                   // likewise
	Tuple                 // (x, y, …)
	Cases                 // y if x, and so on in pairs; "otherwise" is a last True
	Fold                  // y joined by Name, one of + · ⊕, over the Letters that meet x
	Set                   // {x, y, …}
	Builder               // the set of y, over the Letters that meet x
	Span                  // the set x, x + y, … as far as z; without z it has no end
	Integers              // ℤ; ℕ is a Span
	Union                 // x ∪ y
	Intersect             // x ∩ y
	Without               // x ∖ y
	Form                  // {x | y}, where each is a Set of options
	Notation              // the subject's own: Name is TeX with a %s for each of Args, as in %s\cdot\uparrow
)

// The statements. A chain, as in a < b ≤ c, is an And of comparisons that share their middle nodes.
const (
	True      Kind = iota + Notation + 1
	Compare        // x Name y, where Name is one of = ≠ < ≤ > ≥ ‖
	About          // x ≈ y
	Congruent      // x ≡ y modulo z; "is even" and "is odd" are these
	Divides        // x divides y
	In             // x ∈ y
	Subset         // x ⊆ y
	Holds          // x, an Apply, is true, as in C(a, b)
	Not            // not x
	And            // all of Args
	Or             // one of Args
	Implies        // if x then y
	Iff            // x just when y
	ForAll         // y, for all Letters that meet x; Name is the word that began it, if any
	Exists         // y, for some Letters that meet x

	// series is statements with only commas between them. It is gone once letters are bound.
	series
)

// Hole stands in the TeX for each value that a formula inserts.
const Hole = "\ufffc"

// Text returns the source of n as a message quotes it.
func (n *Node) Text() string { return quote(n.Source, 60) }

// sizing matches what sizes a bracket, which a node's source may have at one end only.
var sizing = regexp.MustCompile(`\\(?:left|right|[bB]igg?[lr]?)\b`)

func quote(source string, limit int) string {
	var b strings.Builder
	for _, r := range sizing.ReplaceAllString(source, "") {
		switch {
		case r >= firstHole:
			b.WriteString(`\val{…}`)
		case r != '$':
			b.WriteRune(r)
		}
	}
	return problem.Clip(strings.Join(strings.Fields(b.String()), " "), limit)
}

// Any reports whether n, or a node below it, passes the test.
func (n *Node) Any(test func(*Node) bool) bool {
	return test(n) || slices.ContainsFunc(n.Args, func(arg *Node) bool { return arg.Any(test) })
}

// Free returns the letters that stand alone in n and are not bound within it, as they first appear.
func (n *Node) Free() []string { return slices.Clip(n.appendFree(nil, nil)) }

func (n *Node) appendFree(letters, bound []string) []string {
	if n.Kind == Letter && !slices.Contains(bound, n.Name) && !slices.Contains(letters, n.Name) {
		return append(letters, n.Name)
	}
	bound = append(bound, n.Letters...)
	for _, arg := range n.Args {
		letters = arg.appendFree(letters, bound)
	}
	return letters
}

// Naturals says of each ungiven letter that is usually a real number, such as x, that here it is a natural one.
func (n *Node) Naturals(isGiven func(letter string) bool) (said []string) {
	n.Any(func(n *Node) bool {
		for _, name := range n.Letters {
			letter := strings.TrimRight(name, "'")
			if looksReal := len(letter) > 1 || strings.Contains("txyz", letter); looksReal && !isGiven(name) {
				said = union(said, []string{name + " ∈ ℕ"})
			}
		}
		return false
	})
	return said
}

// Conjuncts returns the statements that n joins with "and", however they are nested. True has none.
func (n *Node) Conjuncts() (all []*Node) {
	switch n.Kind {
	case True:
		return nil
	case And:
		for _, arg := range n.Args {
			all = append(all, arg.Conjuncts()...)
		}
		return all
	}
	return []*Node{n}
}

// Chains is like Conjuncts, but keeps each chain of comparisons whole.
func (n *Node) Chains() (all []*Node) {
	if n.Kind != And || n.IsChain() {
		return slices.DeleteFunc([]*Node{n}, func(n *Node) bool { return n.Kind == True })
	}
	for _, arg := range n.Args {
		all = append(all, arg.Chains()...)
	}
	return all
}

func (n *Node) isEquation() bool { return n.Kind == Compare && n.Name == "=" }

// equatesLetter reports whether n is an equation with a letter alone on its left.
func (n *Node) equatesLetter() bool { return n.isEquation() && n.Args[0].Kind == Letter }

// IsChain reports whether n is several comparisons that share sides, as a < b ≤ c and 1 ≤ a, b ≤ 9 are.
func (n *Node) IsChain() bool {
	if n.Kind != And || slices.ContainsFunc(n.Args, func(link *Node) bool { return link.Kind != Compare }) {
		return false
	}
	return slices.ContainsFunc(n.Args[1:], func(link *Node) bool { return link.Args[0] == n.Args[0].Args[1] })
}

// IsRange reports whether n reads as a restriction on letters and not as a fact
// about them: it is linear in them, and has none on both sides of a relation.
// varies says which letters count.
func (n *Node) IsRange(varies func(letter string) bool) bool {
	var letters []string
	switch n.Kind {
	case And, Or, Not:
		return !slices.ContainsFunc(n.Args, func(arg *Node) bool { return !arg.IsRange(varies) })
	case Compare, Congruent, Divides, In:
		for _, side := range n.Args {
			own := slices.DeleteFunc(side.Free(), func(letter string) bool { return !varies(letter) })
			if !side.isLinear(varies) || len(without(own, letters)) < len(own) {
				return false
			}
			letters = union(letters, own)
		}
	}
	return len(letters) > 0
}

func (n *Node) isLinear(varies func(string) bool) bool {
	isFixed := func(n *Node) bool { return !slices.ContainsFunc(n.Free(), varies) }
	switch n.Kind {
	case Letter:
		return true
	case Multiply:
		if !isFixed(n.Args[0]) && !isFixed(n.Args[1]) {
			return false
		}
	case Divide, Mod:
		return n.Args[0].isLinear(varies) && isFixed(n.Args[1])
	case Add, Subtract, Negate, Floor, Ceiling, Abs, Min, Max, Span, Tuple:
	default:
		return isFixed(n)
	}
	return !slices.ContainsFunc(n.Args, func(arg *Node) bool { return !arg.isLinear(varies) })
}

func union(a, b []string) []string {
	for _, letter := range b {
		if !slices.Contains(a, letter) {
			a = append(slices.Clip(a), letter)
		}
	}
	return a
}

func without(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(letter string) bool { return slices.Contains(b, letter) })
}

// join returns the statements as one node of the given kind, or the only one as it is.
func join(kind Kind, source string, statements ...*Node) *Node {
	statements = slices.DeleteFunc(slices.Clone(statements), func(n *Node) bool { return n.Kind == True })
	switch len(statements) {
	case 0:
		return &Node{Kind: True}
	case 1:
		return statements[0]
	}
	return &Node{Kind: kind, Args: statements, Source: source}
}

func integer(n int64) *Node {
	value := big.NewRat(n, 1)
	return &Node{Kind: Number, Value: value, Source: value.RatString()}
}
