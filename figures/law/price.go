package law

// A search that finds nothing is worth only as much as it could have found.
// Its price is the known laws that it would have caught.

// FoundWithin reports whether a search of the given window would have found l,
// which must itself have been found.
func (l Law) FoundWithin(terms, maxPeriod int) bool {
	if l.Period > maxPeriod || !Fits(l.Period, l.Onset, terms) {
		return false
	}
	// A shorter period could still fit the end of the window by chance, and win.
	// It cannot hold over two whole periods (Fine and Wilf), so it needs a window
	// of fewer than four, and the terms before the onset play no part.
	if terms >= 4*l.Period {
		return true
	}
	s := make([]int, terms)
	for i := range s {
		s[i] = l.cycle[(i+l.Period-l.Onset%l.Period)%l.Period]
	}
	if l.climbs {
		s = s[:terms-1]
	}
	return search(s, terms, maxPeriod).Period == l.Period
}
