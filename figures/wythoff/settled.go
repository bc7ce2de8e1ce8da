package wythoff

// A row whose law is proved need not be swept any further. What such rows put
// into the columns and diagonals repeats, so it is tabulated once and copied.
// Onsets grow as the cube of the row, so this saves most of the work.

import (
	"slices"

	"saltus/figures/law"
)

// settledRows stands for the rows that have been proved.
type settledRows struct {
	period, onset int // common to them all
	// The sets of lines 0 to length−1, which serve for every line equal to them
	// mod length. It is a multiple of the period and of the bits in a ring, so
	// that the values of such lines fall on the same bits.
	columns, diagonals []uint64
	length, width      int
}

func newSettledRows(width int) *settledRows {
	length := 64 * width
	return &settledRows{
		period: 1, length: length, width: width,
		columns: make([]uint64, length*width), diagonals: make([]uint64, length*width),
	}
}

func (t *settledRows) set(table []uint64, line int) []uint64 {
	return table[line%t.length*t.width:][:t.width]
}

// add takes row a out of the sweep after the present block. terms is its values
// over one period from the onset of l.
func (t *settledRows) add(s *sweep, a int, l law.Law, terms []int) {
	t.period, t.onset = lcm(t.period, l.Period), max(t.onset, l.Onset)
	if copies := lcm(t.length, l.Period) / t.length; copies > 1 {
		t.columns, t.diagonals = slices.Repeat(t.columns, copies), slices.Repeat(t.diagonals, copies)
		t.length *= copies
	}
	value := func(b int) int {
		k := (b - l.Onset) % l.Period
		return terms[k] + b - l.Onset - k
	}
	for b := s.end(); b < s.end()+t.length; b++ {
		v := value(b)
		insert(t.set(t.columns, b), v)
		insert(t.set(t.diagonals, b-a), v)
		if b-a < s.end() { // this diagonal has been seeded already
			insert(s.diagonals.at(b-a), v)
		}
	}
}

// seed gives the columns and new diagonals of the block what these rows put there.
func (t *settledRows) seed(s *sweep) {
	for line := s.start; line < s.end(); line++ {
		copy(s.columns.at(line), t.set(t.columns, line))
		copy(s.diagonals.at(line), t.set(t.diagonals, line))
	}
}

func lcm(a, b int) int {
	x, y := a, b
	for y != 0 {
		x, y = y, x%y
	}
	return a / x * b
}
