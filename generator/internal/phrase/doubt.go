package phrase

// A phrase can be true of its value and still tell the reader something else.
// This file finds those that do, from their words and from the words before them.

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"saltus/generator/value"
)

// inContext is [comparison.run] with an eye to the rest of the sentence.
func (t comparison) inContext() (Verdict, error) {
	count := t.clauses[0].term
	if count.isCount && len(t.clauses) == 1 && t.amounts[0].whole && t.clauses[0].relation <= exact &&
		t.amounts[0].Cmp(count.value) != 0 {
		// Of an integer, "thirteen of the twenty-seven" gives the first number.
		t.clauses = []clause{{relation: t.clauses[0].relation, term: count.parts[0]}}
		v, err := t.run()
		if whole := count.parts[1]; v.Outcome == True && !t.knows(whole) {
			v.Doubt = fmt.Sprintf("nothing checks the %s in %s", whole, t.quoted())
			v.Advice = "give it a claim of its own, or divide by it"
		}
		return v, err
	}
	v, err := t.run()
	if err != nil {
		return v, err
	}
	if t.isBounds() && !t.each && denial.MatchString(tail(t.Before)) {
		return t.denied(v), nil
	}
	if v.Outcome == True {
		for _, find := range []func() (doubt, advice string){
			t.threshold, t.gappedRange, t.regrouped, t.miscounted, t.starred, t.wrongEnd, t.deniedSubject,
		} {
			if v.Doubt == "" {
				v.Doubt, v.Advice = find()
			}
		}
	}
	return v, nil
}

func tail(before string) string { return strings.ToValidUTF8(before[max(len(before)-reach, 0):], "") }

func (t comparison) knows(n *term) bool { return t.Knows != nil && t.Knows(n.value) }

// denial matches words that deny a bound after them: "No value", "none of them ever", "does not".
var denial = regexp.MustCompile(
	`(?i)(?:\b(?:no|neither)\s+\pL+(?:\s+ever)?|\b(?:none|not one)(?:\s+of\s+(?:the\s+)?\pL+)?(?:\s+ever)?|` +
		`\b(?:never|not|nothing|cannot)|n['’]t)(?:\s+(?:is|are|be))?\s+$`)

// deniedSubject matches a subject of several words that denies what is said of it: "No value of Kayles is".
var deniedSubject = regexp.MustCompile(`(?i)(?:(?:^|[.,;:])[-*>\s]*|\b(?:and|but|so|that)\s+)` +
	`((?:no|none|neither|not\s+(?:every|all|each))(?:\s+[^\s.,;:]+){1,6})\s+$`)

// conjunction matches a word after which another subject may have begun.
var conjunction = regexp.MustCompile(`\b(?:and|but|or|so|that|which|since|because|as|when|while|if|though|yet)\b`)

// deniedSubject doubts a bound that holds as written, where too many words part it from a denial to read them together.
func (t comparison) deniedSubject() (doubt, advice string) {
	m := deniedSubject.FindStringSubmatch(tail(t.Before))
	if m == nil || !t.isBounds() || !t.isList() || conjunction.MatchString(m[1]) {
		return "", ""
	}
	return fmt.Sprintf("%q denies %s, which was checked to be true of every member",
		strings.Join(strings.Fields(m[1]), " "), t.quoted()), "say what is true of every member, or use formula(…)"
}

// denied judges a bound that the words before it deny. asWritten is the verdict without them.
func (t comparison) denied(asWritten Verdict) Verdict {
	meets := slices.IndexFunc(t.amounts, func(a amount) bool {
		return !slices.ContainsFunc(t.clauses, func(c clause) bool { return !a.meets(c) })
	})
	if meets < 0 {
		reading := "not "
		if t.isList() {
			reading = "none is "
		}
		return Verdict{Reading: reading + t.String(), Bounds: true}
	}
	message := fmt.Sprintf("the words before %s deny it, but it is true of %s; %s",
		t.quoted(), t.amounts[meets], t.actual())
	if asWritten.Outcome == True {
		asWritten.Doubt, asWritten.Advice = message, "put those words inside the brackets, or reword them"
	} else {
		asWritten.Message = message
	}
	return asWritten
}

var (
	quantifier = regexp.MustCompile(`(?i)\b(?:for(?:\s+(?:all|every|each|any))?|when(?:ever)?|if|once)(?:\s+\pL+)?\s+$`)
	onwards    = wordSet("beyond past")
)

// threshold doubts a bound that the reader takes for the place from which something holds.
func (t comparison) threshold() (doubt, advice string) {
	c := t.clauses[0]
	if t.isList() || len(t.clauses) > 1 || !c.relation.isBound() || c.relation == unequal || c.relation == inSize {
		return "", ""
	}
	first := slices.IndexFunc(t.words, func(word string) bool { return onwards[word] })
	namesPlace := first >= 0 && first+2 < len(t.words) && mayPrecede(t.words[first+1])
	isCondition := slices.ContainsFunc(t.words, func(word string) bool { return mirrors[word].isBound() }) &&
		(quantifier.MatchString(tail(t.Before)) || t.words[0] == "for")
	// If the value is the first that the bound allows, both readings are true.
	edge := new(big.Rat).Add(c.value, big.NewRat(map[relation]int64{above: 1, below: -1}[c.relation], 1))
	if !namesPlace && !isCondition || t.amounts[0].Cmp(edge) == 0 {
		return "", ""
	}
	return fmt.Sprintf("%s reads as where something begins or ends, but was checked only as a bound: %s",
			t.quoted(), t.actual()),
		"insert the value, or state the whole with formula(…) or prove(…)"
}

// gappedRange doubts "21 to 30" of the list [21, 30], which may as well be two members as two ends.
func (t comparison) gappedRange() (doubt, advice string) {
	if len(t.clauses) != 2 || t.clauses[1].link != through || len(t.amounts) != 2 || t.value.Type() == "tuple" ||
		!t.amounts[0].whole || !t.amounts[1].whole || isRun(t.amounts) {
		return "", ""
	}
	return fmt.Sprintf("%s reads as a range, but %s, with nothing between", t.quoted(), t.actual()),
		`write "and", or give the two ends as a tuple`
}

// isRun reports whether amounts go up, or go down, by one at a time.
func isRun(amounts []amount) bool {
	for i := 1; i < len(amounts); i++ {
		step := big.NewRat(int64(amounts[1].Cmp(amounts[0].Rat)), 1)
		if new(big.Rat).Sub(amounts[i].Rat, amounts[i-1].Rat).Cmp(step) != 0 {
			return false
		}
	}
	return true
}

// regrouped doubts brackets that group the numbers otherwise than the value does.
func (t comparison) regrouped() (doubt, advice string) {
	var sizes []int
	inside := false
	for _, word := range t.words {
		switch {
		case word == "(":
			sizes, inside = append(sizes, 0), true
		case word == ")":
			inside = false
		case inside && digitRun.MatchString(word):
			sizes[len(sizes)-1]++
		}
	}
	sizes = slices.DeleteFunc(sizes, func(size int) bool { return size == 0 })
	if !t.isList() || t.isBounds() || len(sizes) < 2 {
		return "", ""
	}
	actual := innermostSizes(nil, t.value)
	if len(actual) < 2 || !slices.ContainsFunc(sizes, func(size int) bool { return !slices.Contains(actual, size) }) {
		return "", ""
	}
	return fmt.Sprintf("%s groups its numbers otherwise than the value does: %s",
		t.quoted(), t.actual()), "move the brackets"
}

// innermostSizes lists the lengths of the lists in v that hold numbers.
func innermostSizes(into []int, v starlark.Value) []int {
	holdsNumber := false
	for member := range starlark.Elements(v.(starlark.Iterable)) {
		if _, ok := value.Sequence(member); ok || isSet(member) {
			into = innermostSizes(into, member)
		} else {
			holdsNumber = true
		}
	}
	if holdsNumber {
		into = append(into, starlark.Len(v))
	}
	return into
}

// miscounted doubts "26 out of 54" of 13/27: the ratio is right, but the counts may not be.
func (t comparison) miscounted() (doubt, advice string) {
	c := t.clauses[0]
	if !c.isCount || c.relation != unstated {
		return "", ""
	}
	whole := c.parts[1]
	isRate := whole.value.Num().Cmp(c.value.Denom()) == 0 || strings.TrimRight(whole.value.Num().String(), "0") == "1"
	if isRate || t.knows(whole) {
		return "", ""
	}
	return fmt.Sprintf("%s has the right ratio, but the expression has no %s to count out of", t.quoted(), whole),
		"give each count a claim of its own"
}

// starred doubts ∗1 of the integer 1, which is another thing.
func (t comparison) starred() (doubt, advice string) {
	if !t.says("∗") || !t.amounts[0].whole {
		return "", ""
	}
	return fmt.Sprintf("%s has a star, but %s, which is a plain number", t.quoted(), t.actual()),
		"put the star in the expression, or leave it out of the phrase"
}

// wrongEnd doubts "the largest is 0" of min(xs).
func (t comparison) wrongEnd() (doubt, advice string) {
	saysMost := t.says("largest", "greatest", "highest", "biggest", "longest", "maximum")
	saysLeast := t.says("smallest", "lowest", "shortest", "minimum")
	takesMost, takesLeast := strings.Contains(t.Expr, "max("), strings.Contains(t.Expr, "min(")
	if saysMost && !saysLeast && strings.HasPrefix(t.Expr, "min(") && !takesMost ||
		saysLeast && !saysMost && strings.HasPrefix(t.Expr, "max(") && !takesLeast {
		return fmt.Sprintf("%s names one extreme, but %s takes the other",
			t.quoted(), t.subject()), "change one of them"
	}
	return "", ""
}
