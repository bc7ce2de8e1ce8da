// Package impartial gives the Grundy values of subtraction and octal games.
//
// The Grundy value of a position is the mex of its options' values: the least
// whole number that is not among them. The value of several heaps is the
// exclusive or of the values of each.
package impartial

import (
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"saltus/figures/law"
)

// The limits on one list of values.
const (
	MaxHeaps = 4_000_000
	MaxMoves = 5_000_000_000 // from all the heaps together
)

// movesPerCheck is how often a long computation reports and may be stopped.
const movesPerCheck = 1 << 22

// A Game is played on heaps, and is the same for both players.
type Game interface {
	// Moves bounds the moves from heaps 0 to heaps, and so the work of Values.
	Moves(heaps int) int
	// Values returns the Grundy values of heaps 0 to heaps.
	Values(ctx context.Context, heaps int, progress func(done, total int)) ([]int, error)
	// Period returns the law of those values, with a certificate if they are
	// enough to prove it.
	Period(values []int) law.Law
}

// A Subtraction game lets a player take any of a list of amounts from a heap.
type Subtraction struct{ takes []int }

// NewSubtraction returns the game with the given takes, in any order.
func NewSubtraction(takes []int) (Subtraction, error) {
	takes = slices.Compact(slices.Sorted(slices.Values(takes)))
	if len(takes) > 0 && takes[0] < 1 {
		return Subtraction{}, fmt.Errorf("a take must be at least 1, not %d", takes[0])
	}
	return Subtraction{takes}, nil
}

// Moves implements [Game].
func (g Subtraction) Moves(heaps int) int { return heaps * len(g.takes) }

// Values implements [Game].
func (g Subtraction) Values(ctx context.Context, heaps int, progress func(done, total int)) ([]int, error) {
	// seenAt[v] is n+1 once heap n has an option of value v.
	seenAt := make([]int, len(g.takes)+1)
	return tabulate(ctx, g, heaps, progress, func(values []int) int {
		n := len(values)
		for _, take := range g.takes {
			if take > n {
				break
			}
			seenAt[values[n-take]] = n + 1
		}
		return slices.IndexFunc(seenAt, func(at int) bool { return at != n+1 })
	})
}

// Period implements [Game]. A value depends on as many heaps as the largest take.
func (g Subtraction) Period(values []int) law.Law {
	largest := 0
	if len(g.takes) > 0 {
		largest = g.takes[len(g.takes)-1]
	}
	return law.OfRecurrence(values, largest)
}

// tabulate lists the values of g, each worked out by next from those before it.
func tabulate(ctx context.Context, g Game, heaps int, progress func(done, total int), next func([]int) int) ([]int, error) {
	switch {
	case heaps < 0:
		return nil, fmt.Errorf("the largest heap must be at least 0, not %d", heaps)
	case heaps > MaxHeaps:
		return nil, fmt.Errorf("too many heaps: the limit is %s", humanize.Comma(MaxHeaps))
	case g.Moves(heaps) > MaxMoves:
		return nil, fmt.Errorf("too many heaps for this game: they have about %s moves, and the limit is %s",
			humanize.Comma(int64(g.Moves(heaps))), humanize.Comma(MaxMoves))
	}
	stride := 1 + movesPerCheck/(1+g.Moves(heaps)/(heaps+1))
	values := make([]int, 0, heaps+1)
	for {
		for range min(stride, heaps+1-len(values)) {
			values = append(values, next(values))
		}
		if err := ctx.Err(); err != nil || len(values) > heaps {
			return values, err
		}
		progress(len(values), heaps+1)
	}
}
