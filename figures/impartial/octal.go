package impartial

// In the octal game d₀.d₁d₂…, a player may take k from a heap and leave nothing
// if bit 1 of dₖ is set, one heap if bit 2 is, and two heaps if bit 4 is.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"saltus/figures/law"
)

// MaxDigits is the length of the longest octal code.
const MaxDigits = 1000

const (
	leavesNone = 1 << iota
	leavesOne
	leavesTwo
)

// An Octal game is a take-and-break game given by its code.
type Octal struct {
	digits []byte // by take, from 0; the last is not 0 unless it is the only one
}

// ParseOctal reads a code such as "0.77", ".137" or "4.3".
func ParseOctal(code string) (Octal, error) {
	whole, fraction, hasPoint := strings.Cut(code, ".")
	switch {
	case len(fraction) > MaxDigits:
		return Octal{}, fmt.Errorf("the octal code is too long: the limit is %s digits", humanize.Comma(MaxDigits))
	case !hasPoint || code == "." || whole != "" && whole != "0" && whole != "4":
		return Octal{}, fmt.Errorf(`an octal code begins with "0." or "4.", as in "0.77"; got %.40q`, code)
	}
	digits := []byte{0}
	if whole == "4" {
		digits[0] = leavesTwo
	}
	for _, r := range strings.TrimRight(fraction, "0") {
		if r < '0' || r > '7' {
			return Octal{}, fmt.Errorf("%q in the code %.40q is not an octal digit (0 to 7)", r, code)
		}
		digits = append(digits, byte(r-'0'))
	}
	return Octal{digits}, nil
}

// Moves implements [Game].
func (g Octal) Moves(heaps int) int {
	moves := heaps * len(g.digits)
	for _, digit := range g.digits {
		if digit&leavesTwo != 0 {
			moves += heaps * heaps / 4
		}
	}
	return moves
}

// Values implements [Game].
func (g Octal) Values(ctx context.Context, heaps int, progress func(done, total int)) ([]int, error) {
	// The length is twice a power of 2 above every value so far. So the first half
	// holds any exclusive or of them, and there is always a mex.
	seen := make([]bool, 2)
	return tabulate(ctx, g, heaps, progress, func(values []int) int {
		clear(seen)
		n := len(values)
		for take, digit := range g.digits[:min(len(g.digits), n+1)] {
			rest := n - take
			if digit&leavesNone != 0 && rest == 0 {
				seen[0] = true
			}
			if digit&leavesOne != 0 && rest > 0 {
				seen[values[rest]] = true
			}
			if digit&leavesTwo != 0 {
				markSplits(seen, values, rest)
			}
		}
		mex := slices.Index(seen, false)
		if 2*mex >= len(seen) {
			seen = make([]bool, 2*len(seen))
		}
		return mex
	})
}

// markSplits marks the value of each way to part rest into two heaps.
func markSplits(seen []bool, values []int, rest int) {
	for a, b := 1, rest-1; a <= b; a, b = a+1, b-1 {
		seen[values[a]^values[b]] = true
	}
}

// Period implements [Game], by the theorem of Guy and Smith: if k is the largest
// take, and G(n+p) = G(n) for o ≤ n < 2o + p + k with o ≥ 1, then that holds for
// every n ≥ o.
func (g Octal) Period(values []int) law.Law {
	l := law.Periodic(values, len(values))
	// The proof takes a period off a heap, and must leave a heap behind.
	onset := max(l.Onset, 1)
	if last := 2*onset + 2*l.Period + len(g.digits) - 2; l.Found && last < len(values) {
		l.Certificate = fmt.Sprintf("the period holds to heap %s, which is enough by the Guy–Smith theorem",
			humanize.Comma(int64(last)))
	}
	return l
}
