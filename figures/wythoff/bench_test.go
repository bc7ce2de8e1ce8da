package wythoff

import (
	"fmt"
	"math/bits"
	"testing"

	"saltus/figures/law"
)

// plainLaws is the baseline: a plain bit-set sweep of a whole window, a column at
// a time, and then a search of each row. It shares nothing with sweep. Bit i of a
// set stands for the value b − 2·rows + i, so the sets slide by one each column.
func plainLaws(rows, columns int) []law.Law {
	words := 3*rows/64 + 1
	newSet := func() []uint64 { return make([]uint64, words) }
	slide := func(set []uint64) {
		for w := range words - 1 {
			set[w] = set[w]>>1 | set[w+1]<<63
		}
		set[words-1] >>= 1
	}
	column, rowSets, diagonals := newSet(), make([][]uint64, rows), make([][]uint64, rows)
	offsets := make([][]int16, rows)
	for a := range rows {
		rowSets[a], diagonals[a], offsets[a] = newSet(), newSet(), make([]int16, columns)
		for i := range 2 * rows { // no value is negative
			rowSets[a][i/64] |= 1 << (i % 64)
		}
	}
	for b := range columns {
		clear(column)
		for a, row := range rowSets {
			diagonal, w := diagonals[a], 0
			for row[w]|column[w]|diagonal[w] == ^uint64(0) {
				w++
			}
			i := bits.TrailingZeros64(^(row[w] | column[w] | diagonal[w]))
			row[w], column[w], diagonal[w] = row[w]|1<<i, column[w]|1<<i, diagonal[w]|1<<i
			offsets[a][b] = int16(64*w + i - 2*rows)
			slide(row)
			slide(diagonal)
		}
		// Each diagonal moves down a row, and a new one enters at the top.
		spent := diagonals[rows-1]
		copy(diagonals[1:], diagonals)
		clear(spent)
		diagonals[0] = spent
	}
	laws, values := make([]law.Law, rows), make([]int, columns)
	for a := range laws {
		for b, offset := range offsets[a] {
			values[b] = b + int(offset)
		}
		laws[a] = law.Arithmetic(values, columns)
	}
	return laws
}

func BenchmarkProvedLaws(b *testing.B) {
	b.Run("baseline=128x700000", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			plainLaws(128, 700_000)
		}
	})
	for _, rows := range []int{128, 256} {
		b.Run(fmt.Sprint("rows=", rows), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(Solver{Context: b.Context()}.ProvedLaws(rows))
			}
		})
	}
}

// BenchmarkSearchedLaws is one step of a sweep over the essay's window.
func BenchmarkSearchedLaws(b *testing.B) {
	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			plainLaws(27, 6000)
		}
	})
	b.Run("27x6000", func(b *testing.B) {
		for b.Loop() {
			must(Solver{Context: b.Context()}.Laws(27, 6000))
		}
	})
}
