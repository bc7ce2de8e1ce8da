package judge

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"golang.org/x/text/unicode/norm"

	"saltus/generator/markup"
	"saltus/generator/number"
	"saltus/generator/problem"
	"saltus/generator/value"
	"saltus/generator/vocabulary"
)

// A reading is a claim's phrase, held up against its value.
type reading struct {
	markup.Phrase
	quoted, subject string
}

// checkPhrase returns nil if the phrase of a claim says what its value is.
func checkPhrase(phrase markup.Phrase, subject string, v starlark.Value) *complaint {
	r := reading{phrase, `"` + problem.Clip(phrase.Text, 70) + `"`, subject}
	switch v := v.(type) {
	case value.Citation:
		return nil
	case starlark.Bool:
		if v {
			return nil
		}
		return broken("%s is false", r.quoted)
	}
	if r.Inserts {
		return unfit("%s holds an inserted value, so it can be checked only by a boolean", r.quoted)
	}
	switch v := v.(type) {
	case starlark.String:
		if plainText(r.Text) != plainText(string(v)) {
			return broken("the phrase is %s, but %s is %s", r.quoted, r.subject, value.Brief(v))
		}
		return nil
	case vocabulary.Notation:
		return r.notation(v)
	case starlark.Int, starlark.Float:
		return r.single(v)
	case *vocabulary.Record:
		return unfit("a whole %s cannot be checked against a phrase; its fields are %s", v.Type(), strings.Join(v.AttrNames(), ", "))
	case vocabulary.Figure:
		return unfit("a figure begins with an exclamation mark: ![caption]{{ %s }}", r.subject)
	}
	if _, ok := value.Sequence(v); ok {
		return r.list(v)
	}
	return unfit("%s is %s (%s), which cannot be checked against a phrase", r.subject, value.Brief(v), v.Type())
}

// typography undoes what an editor or the typographer does to typed text.
var typography = strings.NewReplacer(
	"‘", "'", "’", "'", "“", `"`, "”", `"`, "…", "...", "\u00ad", "", "\u200b", "",
	"---", "-", "--", "-", "−", "-", "‐", "-", "‑", "-", "‒", "-", "–", "-", "—", "-",
)

func plainText(text string) string {
	return strings.Join(strings.Fields(typography.Replace(norm.NFC.String(text))), " ")
}

func (r reading) notation(v vocabulary.Notation) *complaint {
	said, err := v.Read(r.TeX)
	if err != nil {
		return unfit("cannot read %s as a %s: %v", r.quoted, v.Type(), err)
	}
	same, err := v.Compare(syntax.EQL, said)
	switch {
	case err != nil:
		return unfit("%v", err)
	case !same:
		return broken("%s says %s, but %s is %s", r.quoted, value.Brief(said), r.subject, value.Brief(v))
	}
	return nil
}

// What stands beside a numeral can make it another number: a root, a power, a
// factorial, an arrow, a sign that stands apart, "a few".
var (
	changedInTeX  = regexp.MustCompile(`\\(?:[dt]?frac|binom|log|ln|exp|overline|bar)\b\s*[{(\d]|\d\s*[a-zA-Z]`)
	changedBefore = regexp.MustCompile(`(?:[√∛±∓^]\s?|[↑↓⇑⇓πφ]|(?:^|[(=,$]\s*)[-−–][\s\p{Sc}]+)$`)
	changedAfter  = regexp.MustCompile(`^(?:\s?[↑↓⇑⇓∗πφ√]|[*^ⁿ]|\s(?:squared|cubed|factorial|score|bn)\b)`)
	vagueBefore   = regexp.MustCompile(`(?i)\b(?:few|several|many|couple of)\s$`)
	fraction      = regexp.MustCompile(`(?i)\ban?\s\pL+(?:th|rd)(?:$|\sof\b)`)
)

// isChanged reports whether the text around n makes it some other number.
func isChanged(text string, n number.Number) bool {
	before, after := text[:n.Start], text[n.End:]
	if n.InWords {
		article := max(n.Start-len("an "), 0)
		if vagueBefore.MatchString(before) || fraction.MatchString(text[article:min(n.End+len(" of "), len(text))]) {
			return true
		}
	} else if strings.HasPrefix(after, "!") {
		return true
	}
	return changedBefore.MatchString(before) || changedAfter.MatchString(after) && !strings.HasPrefix(after, "^th")
}

// numbers returns the numbers that the phrase holds.
func (r reading) numbers() ([]number.Number, *complaint) {
	found := number.Scan(r.Text)
	for _, n := range found {
		if n.Vague {
			return nil, unfit("%s cannot be read as exact numbers, because of %q; write it in full, or check it with a boolean", r.quoted, problem.Clip(r.Text[n.Start:n.End], 20))
		} else if isChanged(r.Text, n) || changedInTeX.MatchString(r.Maths) {
			return nil, unfit("%s is more than a plain number; write the number out, or check it with a boolean", r.quoted)
		}
	}
	if len(found) == 0 {
		return nil, unfit("%s holds no number to compare with %s", r.quoted, r.subject)
	}
	return found, nil
}

var (
	decimalComma  = regexp.MustCompile(`\d,(\d{1,2}|\d{4,})\b`)
	spacedDigits  = regexp.MustCompile(`\d[ ']\d{3}\b`)
	pointedDigits = regexp.MustCompile(`\d\.\d{3}\b`)
	groupedDigits = regexp.MustCompile(`\d,\d{3}\b`)
)

// twoWays names the cause when the digits of the phrase could be read otherwise.
func (r reading) twoWays(whole bool) string {
	switch {
	case decimalComma.MatchString(r.Text):
		return "; a comma groups thousands only before exactly three digits, and a decimal takes a point"
	case spacedDigits.MatchString(r.Text), whole && pointedDigits.MatchString(r.Text):
		return "; thousands are grouped by commas, and a point begins the decimals"
	}
	return ""
}

func (r reading) single(v starlark.Value) *complaint {
	exact, finite := value.Exact(v)
	if !finite {
		return unfit("%s is %v (NaN or infinite), which no phrase can state", r.subject, v)
	}
	found, fault := r.numbers()
	if fault != nil {
		return fault
	}
	_, whole := v.(starlark.Int)
	if len(found) > 1 {
		return unfit("%s holds %d numbers (%s) where it must hold one%s", r.quoted, len(found), r.spelt(found), r.twoWays(whole))
	}
	if agrees(found[0], v) {
		return nil
	}
	n, note := found[0], r.twoWays(whole)
	if !whole {
		if n.Percent {
			exact.Mul(exact, big.NewRat(100, 1))
		}
		if shown := number.Round(exact, n.Unit); shown.Cmp(n.Value) == 0 {
			note = "; 0% and 100% must be exact"
		} else {
			n.Value = shown
			note = ", which rounds to " + stated(n) + note
		}
	}
	return broken("%s says %s, but %s is %s%s", r.quoted, stated(found[0]), r.subject, problem.Clip(number.Group(v.String()), 100), note)
}

// agrees reports whether n states the integer or finite float v.
func agrees(n number.Number, v starlark.Value) bool {
	exact, _ := value.Exact(v)
	if _, whole := v.(starlark.Int); whole {
		return exact.Cmp(n.Value) == 0
	}
	if n.Percent && number.Overstates(n.Value, exact.Mul(exact, big.NewRat(100, 1))) {
		return false
	}
	return number.Round(exact, n.Unit).Cmp(n.Value) == 0
}

func stated(n number.Number) string {
	text := problem.Clip(number.Group(number.Plain(n.Value)), 100)
	if n.Percent {
		text += "%"
	}
	return text
}

func (r reading) spelt(found []number.Number) string {
	var parts []string
	for _, n := range found {
		parts = append(parts, r.Text[n.Start:n.End])
	}
	return problem.Clip(strings.Join(parts, "; "), 60)
}

func (r reading) list(v starlark.Value) *complaint {
	if _, err := value.Writable(v); err != nil {
		return unfit("%v", err)
	}
	items := flatten(nil, v)
	if at := slices.IndexFunc(items, func(item starlark.Value) bool { _, ok := value.Exact(item); return !ok }); at >= 0 {
		return unfit("a list is checked against a phrase only if it holds finite numbers, but this holds %s (%s); compare it with == instead", value.Brief(items[at]), items[at].Type())
	}
	if len(items) == 0 {
		return unfit("%s is an empty list, which no phrase can state; test its len instead", r.subject)
	}
	found, fault := r.numbers()
	if fault != nil {
		return fault
	}
	note := ""
	if len(found) < len(items) && groupedDigits.MatchString(r.Text) {
		note = "; a comma before three digits groups thousands, so put a space after one that parts a list"
	}
	for i := range min(len(found), len(items)) {
		if !agrees(found[i], items[i]) {
			return broken("%s says %s in place %d, but %s has %s there: %s%s", r.quoted, stated(found[i]), i+1, r.subject, value.Brief(items[i]), value.Brief(v), note)
		}
	}
	if len(found) != len(items) {
		return broken("%s lists %s, but %s has %s: %s%s", r.quoted, number.Count(len(found), "number"), r.subject, number.Int(len(items)), value.Brief(v), note)
	}
	return nil
}

func flatten(into []starlark.Value, v starlark.Value) []starlark.Value {
	items, ok := value.Sequence(v)
	if !ok {
		return append(into, v)
	}
	for i := range items.Len() {
		into = flatten(into, items.Index(i))
	}
	return into
}
