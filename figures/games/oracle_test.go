package games

// The textbook: a game is a tree, and games are compared by playing their
// difference. Nothing here simplifies, interns or knows what a number is.

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type tree struct{ left, right []*tree }

func (t *tree) String() string {
	side := func(options []*tree) string {
		var texts []string
		for _, option := range options {
			texts = append(texts, option.String())
		}
		return strings.Join(texts, ",")
	}
	return "{" + side(t.left) + "|" + side(t.right) + "}"
}

func (t *tree) height() int64 {
	var height int64
	for _, option := range slices.Concat(t.left, t.right) {
		height = max(height, option.height()+1)
	}
	return height
}

// A referee plays out g + h − k, remembering who wins each position.
type referee map[board]bool

type board struct {
	g, h, k    *tree
	leftToMove bool
}

var nothing = &tree{}

func (r referee) moverWins(b board) bool {
	wins, known := r[b]
	if known {
		return wins
	}
	gs, hs, ks := b.g.left, b.h.left, b.k.right
	if !b.leftToMove {
		gs, hs, ks = b.g.right, b.h.right, b.k.left
	}
	wins = slices.ContainsFunc(gs, func(g *tree) bool { return !r.moverWins(board{g, b.h, b.k, !b.leftToMove}) }) ||
		slices.ContainsFunc(hs, func(h *tree) bool { return !r.moverWins(board{b.g, h, b.k, !b.leftToMove}) }) ||
		slices.ContainsFunc(ks, func(k *tree) bool { return !r.moverWins(board{b.g, b.h, k, !b.leftToMove}) })
	r[b] = wins
	return wins
}

// play says how g + h stands to k.
func (r referee) play(g, h, k *tree) Relation {
	relation := Confused
	if !r.moverWins(board{g, h, k, true}) {
		relation |= Less
	}
	if !r.moverWins(board{g, h, k, false}) {
		relation |= Greater
	}
	return relation
}

// unfold writes out the canonical tree of g.
func unfold(g Game) *tree {
	t := new(tree)
	for _, option := range g.Left() {
		t.left = append(t.left, unfold(option))
	}
	for _, option := range g.Right() {
		t.right = append(t.right, unfold(option))
	}
	return t
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func evaluate(s *Store, t *tree) Game {
	var left, right []Game
	for _, option := range t.left {
		left = append(left, evaluate(s, option))
	}
	for _, option := range t.right {
		right = append(right, evaluate(s, option))
	}
	return must(s.Form(left, right))
}

// trees draws forms whose leaves are small compact games, since bare random
// trees come to little but integers.
func trees(t *testing.T, height int) *rapid.Generator[*tree] {
	s := NewStore(t.Context())
	var leaves []*tree
	for text := range strings.FieldsSeq("0 0 0 * * *2 *3 ^ v ^* v* ^^ vv* ^*2 1 -1 2 1/2 -3/4 1* 1^ -1v*") {
		leaves = append(leaves, unfold(must(s.Parse(text))))
	}
	var draw func(t *rapid.T, height int) *tree
	draw = func(t *rapid.T, height int) *tree {
		if height == 0 || rapid.IntRange(0, 4).Draw(t, "leaf") == 4 {
			return rapid.SampledFrom(leaves).Draw(t, "value")
		}
		var sides [2][]*tree
		for i := range sides {
			for range rapid.SampledFrom([]int{1, 2, 1, 2, 3, 0}).Draw(t, "options") {
				sides[i] = append(sides[i], draw(t, height-1))
			}
		}
		return &tree{sides[0], sides[1]}
	}
	return rapid.Custom(func(t *rapid.T) *tree { return draw(t, height) })
}
