package games

// Families of games that the notation has names for.

// plusMinus returns ±(A, B, …) = {A, B, … | −A, −B, …}.
func (s *Store) plusMinus(options ...Game) Game { return s.simplify(options, s.negateAll(options)) }

// tiny returns {0 || 0 | −g}.
func (s *Store) tiny(g Game) Game {
	zero := []Game{s.zero}
	return s.simplify(zero, []Game{s.simplify(zero, []Game{s.negate(g)})})
}

// upPowerSum returns ↑^[n] = ↑ + ↑² + … + ↑ⁿ, which is {↑^[n−1] | ∗}.
func (s *Store) upPowerSum(n int64) Game {
	if n > MaxDepth {
		refuseDepth()
	}
	g, star := s.zero, s.compact(s.zero.leftStop, 0, 1)
	for range n {
		g = s.simplify([]Game{g}, []Game{star})
	}
	return g
}

// upPower returns ↑ⁿ = {0 | ∗ − ↑^[n−1]}, for n ≥ 1.
func (s *Store) upPower(n int64) Game {
	star := s.compact(s.zero.leftStop, 0, 1)
	return s.simplify([]Game{s.zero}, []Game{s.add(star, s.negate(s.upPowerSum(n-1)))})
}
