package wythoff

// Four descriptions of the cold pairs, which share no logic, so that their
// agreement is a check. All are in exact integer arithmetic.

import (
	"fmt"
	"math/big"
	"sort"
	"strings"
)

// MaxColdLimit is the largest heap in a list of cold pairs.
const MaxColdLimit = 2_000_000

// A Pair is a position with the smaller heap first.
type Pair struct{ A, B int }

// Cold returns the cold pairs with a ≤ b ≤ limit in increasing order, by one of
// the routes "golden", "greedy", "digits" and "mex".
func (s Solver) Cold(limit int, by string) ([]Pair, error) {
	if limit < 0 {
		return nil, fmt.Errorf("the limit must be at least 0, not %d", limit)
	}
	if limit > MaxColdLimit {
		return nil, tooMany("heaps", MaxColdLimit)
	}
	switch by {
	case "golden":
		return coldByGoldenRatio(limit), nil
	case "greedy":
		return coldByGreed(limit), nil
	case "digits":
		return coldByDigits(limit), nil
	case "mex":
		return s.coldByMex(limit)
	}
	return nil, fmt.Errorf(`there is no route %.40q; want "golden", "greedy", "digits" or "mex"`, by)
}

// coldByGoldenRatio lists (⌊nφ⌋, ⌊nφ²⌋). Since φ = (1+√5)/2 and φ² = φ + 1, these
// are a = ⌊(n + ⌊√(5n²)⌋)/2⌋ and a + n.
func coldByGoldenRatio(limit int) []Pair {
	var pairs []Pair
	for n := 0; ; n++ {
		root := sort.Search(3*n+1, func(r int) bool { return r*r > 5*n*n }) - 1
		a := (n + root) / 2
		if a+n > limit {
			return pairs
		}
		pairs = append(pairs, Pair{a, a + n})
	}
}

// coldByGreed pairs the least heap not yet used with the least difference not
// yet used.
func coldByGreed(limit int) []Pair {
	var pairs []Pair
	used := make([]bool, limit+1)
	for a := 0; a+len(pairs) <= limit; a++ {
		if !used[a] {
			b := a + len(pairs)
			used[b], pairs = true, append(pairs, Pair{a, b})
		}
	}
	return pairs
}

// coldByDigits pairs each Zeckendorf numeral that ends in an even number of zeros
// with the same numeral and one more zero.
func coldByDigits(limit int) []Pair {
	places := []int{1, 2}
	for n := 2; places[n-2] <= limit; n++ {
		places = append(places, places[n-1]+places[n-2])
	}
	pairs := []Pair{{0, 0}}
	for a := 1; a <= limit; a++ {
		shifted, zeros := 0, 0
		for rest, i := a, len(places)-2; rest > 0; i-- {
			if places[i] <= rest {
				rest, shifted, zeros = rest-places[i], shifted+places[i+1], i
			}
		}
		if zeros%2 == 0 && shifted <= limit {
			pairs = append(pairs, Pair{a, shifted})
		}
	}
	return pairs
}

// coldByMex picks out the zeros of the table.
func (s Solver) coldByMex(limit int) ([]Pair, error) {
	if limit >= MaxRows {
		return nil, tooMany(`heaps for the route "mex"`, MaxRows-1)
	}
	var pairs []Pair
	err := s.scan(limit+1, limit+1, func(a, start int, values []int) {
		for i, value := range values {
			if value == 0 && a <= start+i {
				pairs = append(pairs, Pair{a, start + i})
			}
		}
	})
	sort.Slice(pairs, func(i, j int) bool { return pairs[i].A < pairs[j].A })
	return pairs, err
}

// MaxHeapBits is the size of the largest heap that [IsCold] and [Zeckendorf] take.
const MaxHeapBits = 1 << 17

func checkHeap(n *big.Int) error {
	if n.BitLen() > MaxHeapBits {
		return tooMany("binary digits in the number", MaxHeapBits)
	}
	if n.Sign() < 0 {
		return fmt.Errorf("the number must be at least 0, not %.40s", n.String())
	}
	return nil
}

// IsCold reports whether the player to move from heaps a and b loses.
func IsCold(a, b *big.Int) (bool, error) {
	if a.Cmp(b) > 0 {
		a, b = b, a
	}
	for _, heap := range [...]*big.Int{a, b} {
		if err := checkHeap(heap); err != nil {
			return false, err
		}
	}
	n := new(big.Int).Sub(b, a)
	golden := new(big.Int).Mul(n, n)
	golden.Sqrt(golden.Mul(golden, big.NewInt(5)))
	return golden.Rsh(golden.Add(golden, n), 1).Cmp(a) == 0, nil
}

// Zeckendorf writes n as a sum of the Fibonacci numbers …, 5, 3, 2, 1 with no two
// adjacent, one binary digit for each.
func Zeckendorf(n *big.Int) (string, error) {
	if err := checkHeap(n); err != nil {
		return "", err
	}
	place, next, length := big.NewInt(1), big.NewInt(2), 1
	for ; next.Cmp(n) <= 0; length++ {
		place, next = next, place.Add(place, next)
	}
	var numeral strings.Builder
	rest := new(big.Int).Set(n)
	for range length {
		digit := byte('0')
		if place.Cmp(rest) <= 0 {
			digit = '1'
			rest.Sub(rest, place)
		}
		numeral.WriteByte(digit)
		place, next = next.Sub(next, place), place
	}
	return numeral.String(), nil
}
