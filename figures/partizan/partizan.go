// Package partizan solves subtraction games in which the players have different
// lists of takes. The value of a heap of n is
//
//	v(n) = {v(n−l) for Left's takes l ≤ n | v(n−r) for Right's takes r ≤ n}.
package partizan

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"saltus/figures/games"
	"saltus/figures/law"
)

// The limits on one question about one game.
const (
	MaxHeaps = 1_000_000
	MaxTakes = 1000        // in one player's list
	MaxSteps = 200_000_000 // of the store's work; see [games.Store.Steps]
)

// stepsPerReport is how often a long computation says how far it has come.
const stepsPerReport = 1 << 21

// A Game is a pair of lists of takes.
type Game struct {
	left, right []int // increasing
	largest     int   // of either list
}

// New returns the game with the given takes, in any order.
func New(left, right []int) (Game, error) {
	var g Game
	g.left = slices.Compact(slices.Sorted(slices.Values(left)))
	g.right = slices.Compact(slices.Sorted(slices.Values(right)))
	if max(len(g.left), len(g.right)) > MaxTakes {
		return Game{}, fmt.Errorf("too many takes: the limit is %s for each player", humanize.Comma(MaxTakes))
	}
	for _, take := range slices.Concat(g.left, g.right) {
		if take < 1 {
			return Game{}, fmt.Errorf("a take must be at least 1, not %d", take)
		}
		g.largest = max(g.largest, take)
	}
	return g, nil
}

// String gives both lists, and is the same for the same game.
func (g Game) String() string { return fmt.Sprint(g.left, " against ", g.right) }

// Takes returns the number of takes in the two lists together.
func (g Game) Takes() int { return len(g.left) + len(g.right) }

func checkHeaps(heaps int) error {
	if heaps < 0 {
		return fmt.Errorf("the largest heap must be at least 0, not %d", heaps)
	}
	if heaps > MaxHeaps {
		return fmt.Errorf("too many heaps: the limit is %s", humanize.Comma(MaxHeaps))
	}
	return nil
}

// A Solver works out the values of one game, heap by heap, as they are needed.
type Solver struct {
	// Progress, if set, is called now and then during a long computation.
	Progress func(done, total int)

	game                  Game
	store                 *games.Store
	values                []games.Game
	stepLimit, nextReport int
}

// Solver returns a solver that keeps the values of g in store.
func (g Game) Solver(store *games.Store) *Solver {
	return &Solver{
		game: g, store: store,
		stepLimit: store.Steps() + MaxSteps, nextReport: store.Steps() + stepsPerReport,
	}
}

// Values returns the values of heaps 0 to heaps. The caller must not change them.
func (s *Solver) Values(heaps int) ([]games.Game, error) {
	if err := checkHeaps(heaps); err != nil {
		return nil, err
	}
	if err := s.extend(heaps); err != nil {
		return nil, err
	}
	return s.values[: heaps+1 : heaps+1], nil
}

func (s *Solver) extend(heaps int) error {
	var left, right []games.Game
	for n := len(s.values); n <= heaps; n++ {
		left, right = s.options(left[:0], s.game.left), s.options(right[:0], s.game.right)
		value, err := s.form(left, right)
		if err != nil {
			return fmt.Errorf("at heap %s: %w", humanize.Comma(int64(n)), err)
		}
		s.values = append(s.values, value)
		if s.Progress != nil && s.store.Steps() >= s.nextReport {
			s.nextReport = s.store.Steps() + stepsPerReport
			s.Progress(n, heaps)
		}
	}
	return nil
}

// options appends the values that takes can reach from the next heap.
func (s *Solver) options(options []games.Game, takes []int) []games.Game {
	for _, take := range takes {
		if take > len(s.values) {
			break
		}
		options = append(options, s.values[len(s.values)-take])
	}
	return options
}

func (s *Solver) form(left, right []games.Game) (games.Game, error) {
	if s.store.Steps() > s.stepLimit {
		return games.Game{}, fmt.Errorf("the values are too intricate: the limit is %s steps for one game; try fewer heaps",
			humanize.Comma(MaxSteps))
	}
	return s.store.Form(left, right)
}

// Period returns the law of the values of heaps 0 to heaps, with a certificate
// if they are enough to prove it.
func (s *Solver) Period(heaps int) (law.Law, error) {
	values, err := s.Values(heaps)
	if err != nil {
		return law.Law{}, err
	}
	return law.OfRecurrence(law.Symbols(values), s.game.largest), nil
}
