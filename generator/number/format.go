package number

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// Group puts commas between the thousands of a number written in plain digits.
func Group(plain string) string {
	start := len(plain) - len(strings.TrimPrefix(plain, "-"))
	whole := digitsAt(plain, start)
	var b strings.Builder
	b.WriteString(plain[:start])
	for i := range len(whole) {
		if i > 0 && (len(whole)-i)%3 == 0 {
			b.WriteByte(',')
		}
		b.WriteByte(whole[i])
	}
	b.WriteString(plain[start+len(whole):])
	return b.String()
}

// Typeset groups a number written in plain digits, and gives it a true minus.
func Typeset(plain string) string { return strings.ReplaceAll(Group(plain), "-", "−") }

// Int writes n grouped.
func Int(n int) string { return Group(strconv.Itoa(n)) }

// Count writes n with a noun whose plural ends in s: "1 page", "2,314 pages".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%s %ss", Int(n), noun)
}

// Decimal is the value that the finite float f is printed as. Rounding starts
// from it and not from the binary value, so that 2.675 rounds to 2.68.
func Decimal(f float64) *big.Rat {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(f, 'g', -1, 64))
	return r
}

// Round returns the multiple of unit nearest to x. Halves go away from zero.
func Round(x, unit *big.Rat) *big.Rat {
	units, _ := new(big.Rat).SetString(new(big.Rat).Quo(x, unit).FloatString(0))
	return units.Mul(units, unit)
}

// Fixed writes x in plain digits, rounded to so many places.
func Fixed(x *big.Rat, places int) string { return Round(x, powerOfTen(-places)).FloatString(places) }

// Plain writes in full an x that has a finite decimal expansion.
func Plain(x *big.Rat) string {
	places, _ := x.FloatPrec()
	return x.FloatString(places)
}

// Overstates reports whether a percentage has been rounded to 0 or 100, which
// a reader takes for "none" and "all".
func Overstates(shown, exact *big.Rat) bool {
	return shown.Cmp(exact) != 0 && (shown.Sign() == 0 || shown.Cmp(big.NewRat(100, 1)) == 0)
}
