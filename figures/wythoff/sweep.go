// Package wythoff solves Wythoff's game: from two heaps, take any number from
// one or the same number from both. Its Grundy value is
//
//	G(a, b) = mex of G(a, b−k), G(a−k, b) and G(a−k, b−k) for k ≥ 1,
//
// the least value not yet used in its row a, its column b or its diagonal b − a.
// A position is cold, or lost for the player to move, when its value is 0.
package wythoff

// Every value lies near its column: b − 2a ≤ G(a, b) ≤ b + a. So the values that
// still matter to a line fit in a ring of about 3·rows bits, in which value v is
// bit v mod the ring's size, and the mex is found a word at a time.

import "math/bits"

// blockWords bounds the sets of a block of columns, so that they stay in cache
// while every row passes over them.
const blockWords = 1 << 12

// sets is a ring of sets of values, each itself a ring of words.
type sets struct {
	words []uint64
	width int // words in a set, a power of 2
}

func newSets(count, width int) sets { return sets{make([]uint64, count*width), width} }

// at returns the set of line i. The number of sets must be a power of 2.
func (s sets) at(i int) []uint64 { return s.words[i*s.width&(len(s.words)-1):][:s.width] }

func insert(set []uint64, value int) { set[value>>6&(len(set)-1)] |= 1 << (value & 63) }

func powerOfTwo(atLeast int) int { return 1 << bits.Len(uint(atLeast-1)) }

// A sweep fills in the table from left to right, a block of columns at a time.
type sweep struct {
	rows, columns, diagonals sets
	// fullWords counts, for each row, the words of values that it has used up.
	// They are cleared from its ring to make room for those ahead.
	fullWords []int
	start     int   // the first column of the block
	values    []int // of one row across the block
}

func newSweep(rows int) *sweep {
	// The values of a line span 3a in the last row, and begin anywhere in a word.
	width := powerOfTwo(3*(rows-1)/64 + 2)
	block := min(max(blockWords/width, 16), 256)
	return &sweep{
		rows:      newSets(powerOfTwo(rows), width),
		columns:   newSets(block, width),
		diagonals: newSets(powerOfTwo(block+rows), width),
		fullWords: make([]int, rows),
		values:    make([]int, block),
	}
}

// end returns the first column past the block.
func (s *sweep) end() int { return s.start + len(s.values) }

// advance moves on to the next block, whose columns and new diagonals are empty.
func (s *sweep) advance() {
	s.start = s.end()
	clear(s.columns.words)
	for d := s.start; d < s.end(); d++ {
		clear(s.diagonals.at(d))
	}
}

// row returns the values of row a across the block, until the next call.
// The rows above it must have been done.
func (s *sweep) row(a int) []int {
	row, full := s.rows.at(a), s.fullWords[a]
	mask := len(row) - 1
	for i := range s.values {
		column, diagonal := s.columns.at(i)[:len(row)], s.diagonals.at(s.start + i - a)[:len(row)]
		for w := full; ; w++ {
			k := w & mask
			if free := ^(row[k] | column[k] | diagonal[k]); free != 0 {
				bit := free & -free
				row[k] |= bit
				column[k] |= bit
				diagonal[k] |= bit
				s.values[i] = w<<6 | bits.TrailingZeros64(free)
				break
			}
		}
		for ; row[full&mask] == ^uint64(0); full++ {
			row[full&mask] = 0
		}
	}
	s.fullWords[a] = full
	return s.values
}
