// Package law finds the period of a sequence, in linear time.
//
// Among n terms, the law is the least period p for which some saltus d and
// onset o meet three conditions:
//
//	s[i+p] = s[i] + d for every i from o to the end;
//	o + 2p ≤ n, so that the period is seen twice;
//	2o < n, so that the law covers most of the window.
//
// The onset is the least such o. A plain period has saltus 0.
package law

import "slices"

// A Law is the outcome of a search. Only Found means anything if it is false.
type Law struct {
	Found                 bool
	Period, Saltus, Onset int
	// Certificate says why the law holds for ever. It is empty unless a prover
	// has checked it; nothing in this package fills it in.
	Certificate string

	// cycle is one period from the onset: of the terms, or of their differences
	// if the search allowed a saltus.
	cycle  []int
	climbs bool
}

// Proved reports whether l has a certificate.
func (l Law) Proved() bool { return l.Certificate != "" }

// Fits reports whether a period and an onset meet the two window conditions.
func Fits(period, onset, terms int) bool { return onset+2*period <= terms && 2*onset < terms }

// Periodic returns the law of terms with saltus 0 and a period up to maxPeriod.
func Periodic(terms []int, maxPeriod int) Law { return search(terms, len(terms), maxPeriod) }

// Arithmetic returns the law of terms with any saltus and a period up to
// maxPeriod. The difference of any two terms must fit in an int.
func Arithmetic(terms []int, maxPeriod int) Law {
	if len(terms) == 0 {
		return Law{}
	}
	l := OfDifferences(differences(terms), maxPeriod)
	if l.Found {
		l.Saltus = terms[l.Onset+l.Period] - terms[l.Onset]
	}
	return l
}

// OfDifferences is [Arithmetic] for a sequence given by its differences, or by
// symbols that stand for them. It leaves the saltus to the caller.
func OfDifferences(differences []int, maxPeriod int) Law {
	// s[i+p] − s[i] is constant just where the differences have period p.
	l := search(differences, len(differences)+1, maxPeriod)
	l.climbs = true
	return l
}

// Climbing returns the law whose terms from onset on begin with the given ones:
// one least period, and the first term of the next.
func Climbing(onset int, terms []int) Law {
	period := len(terms) - 1
	return Law{
		Found: true, Period: period, Saltus: terms[period] - terms[0], Onset: onset,
		cycle: differences(terms), climbs: true,
	}
}

// Symbols numbers the distinct terms, so that any sequence can be searched.
func Symbols[T comparable](terms []T) []int {
	numbers := map[T]int{}
	symbols := make([]int, len(terms))
	for i, term := range terms {
		n, ok := numbers[term]
		if !ok {
			n = len(numbers)
			numbers[term] = n
		}
		symbols[i] = n
	}
	return symbols
}

func differences(terms []int) []int {
	d := make([]int, len(terms)-1)
	for i := range d {
		d[i] = terms[i+1] - terms[i]
	}
	return d
}

// search finds the least period of s that fits a window of the given terms.
//
// It is the Z algorithm, run from the end: matched[p] is how far back s agrees
// with itself shifted by p. A shift that lies inside an earlier match starts from
// what that match has shown, so no term is passed twice.
func search(s []int, terms, maxPeriod int) Law {
	n, last := len(s), len(s)-1
	matched := make([]int, max(min(maxPeriod, terms/2), 0)+1)
	shift, reach := 0, 0 // the match that reaches furthest back, and how far
	for p := 1; p < len(matched); p++ {
		k := 0
		if p < reach {
			k = min(matched[p-shift], reach-p)
		}
		for p+k < n && s[last-k] == s[last-p-k] {
			k++
		}
		if onset := n - p - k; Fits(p, onset, terms) {
			return Law{Found: true, Period: p, Onset: onset, cycle: slices.Clone(s[onset : onset+p])}
		}
		matched[p] = k
		if p+k > reach {
			shift, reach = p, p+k
		}
	}
	return Law{}
}
