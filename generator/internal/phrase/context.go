package phrase

// This file reads the numbers and words that stand around a claim, or inside one
// whose value is only true or false.

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
	"strings"
)

// reach is how much of the text on either side is read, in bytes.
const reach = 120

// BoundBeside returns the words of bound, such as "below" or "or more", that
// govern a number with this text before and after it; or "".
func BoundBeside(before, after string) string {
	lead := tokens(plain(strings.ToValidUTF8(before[max(len(before)-reach, 0):], "")))
	if len(lead) > 1 && begins(lead[len(lead)-2:], "up to") > 0 {
		return "up to"
	}
	// A name may come between, as in "beyond column 700".
	if last := len(lead) - 1; last >= 0 && mayPrecede(lead[last].text) &&
		lead[last].text != "of" && lead[last].text != "to" {
		lead = lead[:last]
	}
	// The second number of "between 1 and 2".
	if n := len(lead); n > 0 && lead[n-1].text == "and" &&
		slices.ContainsFunc(lead[max(n-6, 0):], func(t token) bool { return t.text == "between" }) {
		return "between"
	}
	for start := range lead {
		for _, w := range leading {
			if begins(lead[start:], w.words) == len(lead)-start && w.relation != unstated && w.relation != about &&
				!strings.HasPrefix(w.words, "bounded") {
				return w.words
			}
		}
	}
	rest := tokens(plain(strings.ToValidUTF8(after[:min(len(after), reach)], "")))
	for start := range min(len(rest), 2) { // a noun may come first
		for _, w := range closing {
			if begins(rest[start:], w.words) > 0 && w.relation != about && (start == 0 || isWord(rest[0].text)) {
				return w.words
			}
		}
	}
	return ""
}

var (
	signBefore = regexp.MustCompile(
		`(?:[√∛±∓\d]|\d\.|(?i:(?:twen|thir|for|fif|six|seven|eigh|nine)ty-)|(?:^|[\s(])[-−])$`)
	signAfter = regexp.MustCompile(`^(?:[⁰¹²³⁴⁵⁶⁷⁸⁹ⁿπφ^½¼¾∗↑↓⇑⇓]|\.\d+|,\d{3}\b)`)
)

var (
	factorBefore = regexp.MustCompile(`(?:^|[\s(])(?:[-−±√]|(?i:minus|negative)\s)$|[√±]$`)
	factorAfter  = regexp.MustCompile(`^(?:[⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ^πφ]|\p{Zs}?[%‰]|` +
		`\s(?:per\s?cent|squared|cubed|factorial|dozen|hundred|thousand|\pL+illion)\b)`)
)

// FactorBeside is like [SignBeside], and also knows words and units: minus, hundred, %. before
// and after are as the reader sees them, maths included.
func FactorBeside(before, after string) string {
	return strings.Trim(cmp.Or(factorBefore.FindString(tail(before)), factorAfter.FindString(after)), " \n\t(")
}

var denialBefore = regexp.MustCompile(`(?i)\b(?:is|are|was|were)(?:\s+(?:not|never)|n['’]t)\s+$`)

// DenialBefore returns the words with which a text ends, if they deny what follows, as "is not" does.
func DenialBefore(before string) string {
	return strings.Join(strings.Fields(denialBefore.FindString(tail(before))), " ")
}

var (
	statementDeniedBefore = regexp.MustCompile(
		`(?i)(?:\b(?:(?:not|never|n['’]t)\s+(?:true|the\s+case|so)|false)\s+that|` +
			`\b(?:never|not|cannot)\s+have|\bthere\s+(?:is|are|exists?)\s+no\s+\x{fffc},?\s+` +
			`(?:with|such\s+that|for\s+which)|\bfor\s+no\s+\x{fffc},?(?:\s+is)?)\s+$`)
	statementDeniedAfter = regexp.MustCompile(`^\s+((?:is\s+(?:false|not\s+true)|(?:does\s+not|never)\s+holds?|` +
		`for\s+no)\b)(?:\s*[.;]|\s*$|\s+\x{fffc})`)
	widerDomain = regexp.MustCompile(
		`(?i)\bfor\s+(?:all|every|each|any)\s+(integer|real|rational)s?(?:\s+numbers?)?\s+` +
			`\pL(?:(?:,\s*|\s+and\s+)\pL)*(?:[,:]|,?\s+we\s+have)?\s*$`)
)

// DenialAround returns the words, before a statement or after it, that say that it is false; or "".
func DenialAround(before, after string) string {
	words := statementDeniedBefore.FindString(tail(before))
	if m := statementDeniedAfter.FindStringSubmatch(after); m != nil {
		words = m[1]
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(words, "\ufffc", "…")), " ")
}

// WiderDomain returns "integer" or "real" if a text, maths included, ends by letting letters run over those.
func WiderDomain(before string) string {
	if m := widerDomain.FindStringSubmatch(tail(before)); m != nil {
		return strings.ToLower(m[1])
	}
	return ""
}

// SignBeside returns a sign that touches a number from outside its brackets, and changes it; or "".
func SignBeside(before, after string) string {
	if sign := signBefore.FindString(before[max(len(before)-8, 0):]); sign != "" {
		return strings.TrimLeft(sign, " \n\t(")
	}
	return signAfter.FindString(after)
}

var (
	// pronouns are the words after which "one" counts nothing.
	pronouns = wordSet("every each any no the this that which same next last")
	// afterPronoun are the words before which it counts nothing, if an article and an adjective come first.
	afterPronoun = wordSet("of in on at to by for with from that which is was has and or but")
	articles     = wordSet("the a an this that each every any")
	negatives    = wordSet("no never none nothing not")
)

// countsNothing reports whether token i is a number only in form, as in "the proved one" and "none occurs twice".
func countsNothing(all []token, i int) bool {
	before := func(n int) string { return at(all, i-n).text }
	switch next := at(all, i+1).text; all[i].text {
	case "one":
		isDescribed := articles[before(2)] && isWord(before(1)) &&
			!mayPrecede(before(1)) && (!isWord(next) || afterPronoun[next])
		return pronouns[before(1)] || next == "another" || isDescribed
	case "twice":
		return slices.ContainsFunc(all[:i], func(t token) bool { return negatives[t.text] }) && before(1) != "than"
	case "once":
		return before(1) == "at"
	}
	return all[i].text == "first" || all[i].text == "second" || all[i].text == "no one"
}

// RangeEnds returns the integers that a phrase gives as the last of a range: the 11 of "up to 11".
func RangeEnds(text string) (ends []*big.Rat) {
	all := tokens(plain(text))
	for i, t := range all {
		lead := i - 1
		if lead > 0 && mayPrecede(all[lead].text) && !reaching[all[lead].text] {
			lead-- // as in "up to heap 11"
		}
		if t.term.isWhole() && lead >= 0 && reaching[all[lead].text] &&
			(all[lead].text != "as" || begins(all[max(lead-2, 0):], "as far as") > 0) {
			ends = append(ends, t.term.value)
		}
	}
	return ends
}

var reaching = wordSet("to through as ≤ –")

// UnknownNumbers returns the numbers in text, as they are written, that known does
// not accept. text may hold TeX.
func UnknownNumbers(text string, known func(*big.Rat) bool) (unknown []string) {
	var accounted func(t *term) bool
	accounted = func(t *term) bool {
		switch {
		case known(t.value), t.percent && known(new(big.Rat).Quo(t.value, hundred)):
			return true
		case t.value.Sign() < 0 && known(new(big.Rat).Neg(t.value)): // the minus of n − 3
			return true
		}
		return len(t.parts) > 0 && !slices.ContainsFunc(t.parts, func(part *term) bool { return !accounted(part) })
	}
	all := fold(tokens(plain(text)), true)
	for i, t := range all {
		if t.term != nil && !countsNothing(all, i) && !accounted(t.term) {
			unknown = append(unknown, strings.ReplaceAll(t.text, fractionSlash, "/"))
		}
	}
	return unknown
}
