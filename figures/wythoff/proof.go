package wythoff

// Call G(a, b) − b the offset. It is decided by the 3a offsets before it in its
// row, and by offsets of the rows above in the last a columns. So once those rows
// have a common period, and 3a offsets of row a come round again after a multiple
// of it, the state has recurred and the row repeats for ever. The rows are proved
// in order, each resting on those above. docs/methods.md has the argument in full.

import (
	"slices"

	"saltus/figures/law"
)

// MaxProvedRows is the most rows that can be proved. The work grows as the
// fourth power of their number.
const MaxProvedRows = 320

// ProvedLaws returns the law of each row, with its least period and onset, and a
// certificate that it holds for all columns.
func (s Solver) ProvedLaws(rows int) ([]law.Law, error) {
	if rows > MaxProvedRows {
		return nil, tooMany("rows to prove", MaxProvedRows)
	}
	if err := checkWindow(rows, 0, 0); err != nil || rows == 0 {
		return nil, err
	}
	sweep := newSweep(rows)
	settled := newSettledRows(sweep.rows.width)
	histories := make([]history, rows)
	laws := make([]law.Law, 0, rows)
	for sinceReport := 0; len(laws) < rows; sweep.advance() {
		settled.seed(sweep)
		for a := len(laws); a < rows; a++ {
			histories[a].record(sweep.row(a), settled.onset-settled.onset/keptBeforeOnset)
			sinceReport += len(sweep.values)
		}
		for a := len(laws); a < rows; a++ {
			cycle := histories[a].recurrence(a, settled.period, settled.onset)
			if cycle == 0 {
				break
			}
			l, terms, err := s.leastLaw(a, histories[a], cycle)
			if err != nil {
				return nil, err
			}
			// Name the earliest recurrence, which does not depend on the blocks.
			first := max(l.Onset+3*a, settled.onset+a)
			settled.add(sweep, a, l, terms)
			l.Certificate = law.Recurred("column", first+settled.period, first)
			laws, histories[a] = append(laws, l), history{}
		}
		if sinceReport >= positionsPerReport {
			sinceReport = 0
			if err := s.pause(len(laws), rows); err != nil {
				return nil, err
			}
		}
	}
	return laws, s.Context.Err()
}

// A row seldom settles before the rows above it do, so its history need reach
// back only a little before their onset: by this fraction of it.
const keptBeforeOnset = 32

// A history is the recent offsets of a row.
type history struct {
	start   int // the column of the first
	offsets []int16
}

func (h history) end() int { return h.start + len(h.offsets) }

// record adds the next values, and forgets the columns before keepFrom.
func (h *history) record(values []int, keepFrom int) {
	if stale := keepFrom - h.start; stale > 0 && len(h.offsets)+len(values) > cap(h.offsets) {
		h.start, h.offsets = keepFrom, h.offsets[:copy(h.offsets, h.offsets[stale:])]
	}
	b, n := h.end(), len(h.offsets)
	h.offsets = slices.Grow(h.offsets, len(values))[:n+len(values)]
	for i, value := range values {
		h.offsets[n+i] = int16(value - b - i)
	}
}

// recurrence returns how many columns ago row a was last in its present state,
// or 0. The rows above have the given period from the given onset.
func (h history) recurrence(a, period, onset int) int {
	n, memory := len(h.offsets), 3*a
	for cycle := period; cycle+memory <= n && h.end()-cycle >= onset+a; cycle += period {
		if slices.Equal(h.offsets[n-memory:], h.offsets[n-cycle-memory:n-cycle]) {
			return cycle
		}
	}
	return 0
}

// leastLaw returns the law of row a, whose last cycle columns are known to repeat
// for ever, and its values over one period from the onset.
func (s Solver) leastLaw(a int, h history, cycle int) (law.Law, []int, error) {
	last := h.offsets[len(h.offsets)-cycle:]
	period := 1
	for cycle%period != 0 || !slices.Equal(last[period:], last[:cycle-period]) {
		period++
	}
	i := len(h.offsets) - cycle
	for i > 0 && h.offsets[i-1] == h.offsets[i-1+period] {
		i--
	}
	if i == 0 && h.start > 0 {
		// The onset lies before what was kept, so work out the whole row again.
		var whole history
		if err := s.scan(a+1, h.end(), func(r, _ int, values []int) {
			if r == a {
				whole.record(values, 0)
			}
		}); err != nil {
			return law.Law{}, nil, err
		}
		return s.leastLaw(a, whole, cycle)
	}
	onset := h.start + i
	terms := make([]int, period+1)
	for k := range terms {
		terms[k] = onset + k + int(h.offsets[i+k%period])
	}
	return law.Climbing(onset, terms), terms[:period], nil
}
