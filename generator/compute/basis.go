package compute

import (
	"cmp"
	"maps"
	"slices"

	"saltus/generator/problem"
	"saltus/generator/vocabulary"
)

// A Basis is what a value rests on. The zero Basis is nothing.
type Basis struct {
	params   map[string]bool
	evidence map[vocabulary.Evidence]bool
	// failure is the failed statement that the value needs, if there is one.
	failure *problem.Problem
}

// with returns all that b and other rest on. Neither is changed.
func (b Basis) with(other Basis) Basis {
	return Basis{union(b.params, other.params), union(b.evidence, other.evidence), cmp.Or(b.failure, other.failure)}
}

func union[T comparable](a, b map[T]bool) map[T]bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(b) > 0 {
		a = maps.Clone(a)
		maps.Copy(a, b)
	}
	return a
}

// Params returns the names of the params, in order.
func (b Basis) Params() []string { return slices.Sorted(maps.Keys(b.params)) }

// Kind returns the weakest kind of evidence.
func (b Basis) Kind() vocabulary.Kind {
	weakest := vocabulary.Computed
	for e := range b.evidence {
		weakest = max(weakest, e.Kind)
	}
	return weakest
}

// Details returns the different details of the evidence of the given kinds.
func (b Basis) Details(kinds ...vocabulary.Kind) []string {
	var details []string
	for e := range b.evidence {
		if slices.Contains(kinds, e.Kind) {
			details = append(details, e.Detail)
		}
	}
	// Shorter first puts "700 columns" before "6,000 columns".
	slices.SortFunc(details, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	return slices.Compact(details)
}
