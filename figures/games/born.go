package games

// Only 0 is born by day 0. A game is born by day n+1 if it has a form whose
// options are all born by day n.

import (
	"fmt"
	"maps"
	"slices"
)

// MaxDay is the last day whose games can be listed. Day 4 has far too many.
const MaxDay = 3

// BornBy returns all the games born by the given day, the oldest first.
func (s *Store) BornBy(day int) ([]Game, error) {
	if day < 0 {
		return nil, fmt.Errorf("there is no day %d: the first game is born on day 0", day)
	}
	if day > MaxDay {
		return nil, fmt.Errorf("there are too many games to list: the limit is day %d", MaxDay)
	}
	return attempt(s, func() []Game {
		born := []Game{s.zero}
		for range day {
			// Dominated options add nothing, so antichains are enough.
			sides := s.antichains(born)
			values := map[Game]bool{}
			for _, left := range sides {
				for _, right := range sides {
					values[s.simplify(left, right)] = true
				}
			}
			born = slices.SortedFunc(maps.Keys(values), order)
		}
		return born
	})
}

// antichains returns the sets of games in which every two are confused.
func (s *Store) antichains(games []Game) [][]Game {
	sets := [][]Game{nil}
	for _, g := range games {
		for _, set := range sets {
			if !s.anyAtMost(set, g) && !s.anyAtLeast(set, g) {
				sets = append(sets, append(slices.Clip(set), g))
			}
		}
	}
	return sets
}
