package bindings

import (
	"fmt"

	"go.starlark.net/starlark"

	"saltus/figures/law"
	"saltus/generator/vocabulary"
)

// A periodBound is the argument max_period, for which None means no bound.
type periodBound natural

func (p *periodBound) Unpack(v starlark.Value) error {
	if v == starlark.None {
		*p = maxNatural
		return nil
	}
	return unpackPositive((*natural)(p), v)
}

// A positive is a natural for which 0 would leave nothing to search.
type positive natural

func (p *positive) Unpack(v starlark.Value) error { return unpackPositive((*natural)(p), v) }

func unpackPositive(n *natural, v starlark.Value) error {
	if i, ok := v.(starlark.Int); ok && i.Sign() < 1 {
		return fmt.Errorf("got %.40s, want 1 or more", i.String())
	}
	return n.Unpack(v)
}

func searchLaw(c invocation) (starlark.Value, error) {
	var sequence itemList
	maxPeriod := periodBound(maxNatural)
	if err := c.unpack("sequence", &sequence, "max_period?", &maxPeriod); err != nil {
		return nil, err
	}
	c.charge(3 * len(sequence))
	window := counted(len(sequence), "term")
	if maxPeriod < maxNatural {
		window += ", periods up to " + grouped(maxPeriod)
	}

	if integers, ok := allOfType[starlark.Int](sequence); ok {
		l, saltus := integerLaw(c, integers, int(maxPeriod))
		return lawRecordWithSaltus(c, l, saltus, window), nil
	}
	if texts, ok := allOfType[starlark.String](sequence); ok {
		for _, text := range texts {
			c.charge(len(text) / 64)
		}
		return lawRecord(c, law.Periodic(law.Symbols(texts), int(maxPeriod)), window), nil
	}
	for i, term := range sequence {
		switch term.(type) {
		case gameValue, starlark.Int:
		default:
			return nil, fmt.Errorf("term %d is a %s; want all integers, all games or all strings", i, term.Type())
		}
	}
	values, err := asGames(storeOf(c.thread), sequence)
	if err != nil {
		return nil, err
	}
	return lawRecord(c, law.Periodic(law.Symbols(values), int(maxPeriod)), window), nil
}

func allOfType[T starlark.Value](items itemList) ([]T, bool) {
	values := make([]T, len(items))
	for i, item := range items {
		var ok bool
		if values[i], ok = item.(T); !ok {
			return nil, false
		}
	}
	return values, true
}

// integerLaw searches integers of any size.
func integerLaw(c invocation, terms []starlark.Int, maxPeriod int) (law.Law, starlark.Int) {
	small := make([]int, len(terms))
	for i, term := range terms {
		n, ok := term.Int64()
		if !ok || n > maxNatural || n < -maxNatural {
			return bigIntegerLaw(c, terms, maxPeriod)
		}
		small[i] = int(n)
	}
	l := law.Arithmetic(small, maxPeriod)
	return l, starlark.MakeInt(l.Saltus)
}

func bigIntegerLaw(c invocation, terms []starlark.Int, maxPeriod int) (law.Law, starlark.Int) {
	// Equal differences are held once, since a long list may share a few huge terms.
	numbers := map[string]int{}
	symbols := make([]int, len(terms)-1)
	for i := range symbols {
		difference := terms[i+1].Sub(terms[i]).BigInt()
		key := append(difference.Bytes(), byte(difference.Sign()))
		c.charge(10 + len(key)/16)
		if _, ok := numbers[string(key)]; !ok {
			numbers[string(key)] = len(numbers)
		}
		symbols[i] = numbers[string(key)]
	}
	l := law.OfDifferences(symbols, maxPeriod)
	return l, terms[l.Onset+l.Period].Sub(terms[l.Onset])
}

func priceLaws(c invocation) (starlark.Value, error) {
	var laws itemList
	var terms natural
	var maxPeriod periodBound
	if err := c.unpack("laws", &laws, "terms", &terms, "max_period", &maxPeriod); err != nil {
		return nil, err
	}
	var caught []starlark.Value
	for i, item := range laws {
		record, ok := item.(*vocabulary.Record)
		if !ok || record.Type() != "law" {
			return nil, fmt.Errorf("laws[%d] is of type %s, want a law", i, item.Type())
		}
		l := record.Source().(law.Law)
		if !l.Found {
			return nil, fmt.Errorf("laws[%d] was not found, so nothing says whether this window would find it; "+
				"pass only the laws that have .found", i)
		}
		if err := c.page().Context.Err(); err != nil {
			return nil, err
		}
		c.charge(1 + l.Period/8)
		if l.FoundWithin(int(terms), int(maxPeriod)) {
			caught = append(caught, item)
		}
	}
	return starlark.NewList(caught), nil
}
