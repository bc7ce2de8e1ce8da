package games

// G ≤ H unless Left has an option of G that is ≥ H, or Right has an option of H
// that is ≤ G. The order is partial: games may be confused with each other.

// A Relation says how one game stands to another.
type Relation uint8

// The four relations. Equal is both Less and Greater as a set of bits, so
// r&Less != 0 means "at most".
const (
	Confused Relation = iota
	Less
	Greater
	Equal
)

// AtMost reports whether g ≤ h.
func (g Game) AtMost(h Game) (bool, error) {
	s := g.store
	return attempt(s, func() bool {
		s.own(h)
		return s.atMost(g, h)
	})
}

// Compare says how g stands to h.
func (g Game) Compare(h Game) (Relation, error) {
	s := g.store
	return attempt(s, func() Relation {
		s.own(h)
		switch {
		case g == h:
			return Equal
		case s.atMost(g, h):
			return Less
		case s.atMost(h, g):
			return Greater
		}
		return Confused
	})
}

// Outcome says who wins g: "L" or "R" whoever starts, "N" for the next player
// to move, and "P" for the previous one.
func (g Game) Outcome() (string, error) {
	relation, err := g.Compare(g.store.zero)
	return [...]string{Confused: "N", Less: "R", Greater: "L", Equal: "P"}[relation], err
}

func (s *Store) atMost(g, h Game) bool {
	s.spend(1)
	// The stops keep the order, and decide it when they do not overlap.
	switch {
	case g == h || g.leftStop.compare(h.rightStop) < 0:
		return true
	case g.leftStop.compare(h.leftStop) > 0 || g.rightStop.compare(h.rightStop) > 0:
		return false
	case g.compact && h.compact:
		return infinitesimalAtMost(g, h)
	}
	result, known := recall(g, h)
	if !known {
		result = !s.anyAtLeast(g.Left(), h) && !s.anyAtMost(h.Right(), g)
		s.remember(g, h, result)
	}
	return result
}

func (s *Store) anyAtLeast(options []Game, g Game) bool {
	for _, option := range options {
		if s.atMost(g, option) {
			return true
		}
	}
	return false
}

func (s *Store) anyAtMost(options []Game, g Game) bool {
	for _, option := range options {
		if s.atMost(option, g) {
			return true
		}
	}
	return false
}
