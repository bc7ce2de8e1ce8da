package judging

// A doubt is something that may be false, although no claim broke. This file
// finds those that need the words around a claim.

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"saltus/generator/internal/claim"
	"saltus/generator/internal/phrase"
	"saltus/generator/markup"
	"saltus/generator/problem"
	"saltus/generator/vocabulary"
)

// doubt reports one. It stops the build if the site is strict enough.
func (a *audit) doubt(start, end problem.Position, d claim.Doubt) {
	fault := problem.Problem{Pos: start, End: end, Message: d.Message, Advice: d.Advice, Doubt: true}
	if a.settings.Strict && d.Kind.Strictness() <= max(a.settings.StrictLevel, 1) {
		fault.Severity = problem.Untrue
	}
	a.problems = append(a.problems, fault)
}

// vetUse reports the doubts of a claim or an inserted value, and adds to them.
func (a *audit) vetUse(use markup.Stretch[*markup.Use]) {
	r, form := a.Records[use.Node.Index], use.Node.Form
	if form == markup.Prose || form == markup.Figure || !r.Passes() {
		return
	}
	add := func(kind claim.DoubtKind, advice, format string, args ...any) {
		r.AddDoubt(claim.Doubt{Kind: kind, Message: fmt.Sprintf(format, args...), Advice: advice})
	}
	before, after := a.passage.Text[:use.Start], a.passage.Text[use.End:]
	if f, ok := use.Node.Parent().(*markup.Formula); ok {
		i := slices.Index(f.Vals(), use.Node)
		before, after = f.TeX[i], f.TeX[i+1]
	} else if sign := phrase.SignBeside(before, after); sign != "" && form == markup.Claim && r.IsQuantity() {
		add(claim.SignOutside, "compute that value, or use formula(…)",
			"the sign %s stands outside the brackets, so the reader sees another value than was checked", sign)
	} else if factor := a.factorBeside(use); factor != "" {
		advice := "put it inside the brackets, and compute what the reader sees"
		if strings.Contains(factor, "%") || strings.Contains(factor, "cent") {
			advice += "; percent(x) writes a percentage"
		}
		add(claim.FactorOutside, advice,
			"%q stands beside the value, so the reader sees another value than was computed", factor)
	}
	if words := phrase.DenialBefore(before); words != "" && form == markup.Claim && r.IsQuantity() &&
		!r.Bounds && !r.Setting {
		add(claim.MisleadingPhrase, "put the denial inside the brackets, where it is tested",
			"the sentence says %q of a phrase that was checked to be so", words)
	}
	if form == markup.Claim && r.ReadsPhrase {
		a.vetStatement(use, r)
	}
	if r.Rounded {
		if words := phrase.BoundBeside(before, after); words != "" {
			add(claim.RoundedBound, "put the words of bound inside the brackets, where they are tested",
				"%q is rounded, so it may be on the wrong side of %q", problem.Clip(r.Text, 40), words)
		}
	}
	if form == markup.Claim && r.IsBoolean() {
		a.vetBoolean(use, r)
	}
	for _, doubt := range r.Doubts {
		a.doubt(r.Start, r.End, doubt)
	}
}

// vetStatement doubts a formula or a proof to which the words outside its brackets give another meaning.
func (a *audit) vetStatement(use markup.Stretch[*markup.Use], r *claim.Record) {
	const reach = 80 // bytes
	doubt := claim.Doubt{Kind: claim.MisleadingPhrase}
	denial := phrase.DenialAround(a.passage.Text[:use.Start], a.passage.Text[use.End:])
	domain := phrase.WiderDomain(a.passage.Fill(max(use.Start-reach, 0), use.Start, a.inserted))
	switch {
	case denial != "":
		doubt.Message = fmt.Sprintf("the sentence says %q of a statement that was checked to be so", denial)
		doubt.Advice = "put the denial inside the brackets, where it is tested"
	case domain != "" && r.Basis.Kind == vocabulary.Proved:
		doubt.Message = fmt.Sprintf("the sentence says %q, but a proof is of the natural numbers", domain)
		doubt.Advice = "say so, or put the range inside the brackets"
	default:
		return
	}
	r.AddDoubt(doubt)
}

// factorBeside returns a sign, power or unit that changes the quantity of a use from outside it, or "".
func (a *audit) factorBeside(use markup.Stretch[*markup.Use]) string {
	r := a.Records[use.Node.Index]
	// What a param is multiplied by is the author's to say, and so is the sign of a value in a checked formula.
	if !r.IsQuantity() || r.Setting || r.Within >= 0 && a.Records[r.Within].ReadsPhrase {
		return ""
	}
	const reach = 40 // bytes
	text := a.passage.Text
	factor := phrase.FactorBeside(
		a.passage.Fill(max(use.Start-reach, 0), use.Start, a.inserted),
		a.passage.Fill(use.End, min(use.End+reach, len(text)), a.inserted))
	// {{ 100 * share }}% is a percentage worked out by hand.
	isScaled := slices.ContainsFunc(r.Literals, func(literal string) bool { return strings.HasPrefix(literal, "100") })
	if isScaled && factor != "" && !strings.ContainsAny(factor, "-−±√^") && factor != "minus" {
		return ""
	}
	return factor
}

// vetBoolean doubts what a phrase says, where its expression is only true or false and has read none of it.
func (a *audit) vetBoolean(use markup.Stretch[*markup.Use], r *claim.Record) {
	text := a.ownText(use)
	ends := phrase.RangeEnds(text)
	unnamed := phrase.UnknownNumbers(text, func(n *big.Rat) bool { return r.Names(n) || endsRange(r, ends, n) })
	for _, number := range unnamed[:min(len(unnamed), 3)] {
		r.AddDoubt(claim.Doubt{
			Kind: claim.UnnamedNumber,
			Message: fmt.Sprintf("the phrase says %q, but the expression neither names nor compares that number",
				number),
			Advice: "insert it with {{ … }}, test it, or use formula(…) for maths",
		})
	}
	for _, end := range ends {
		if r.StopsAt(end) && !r.Reaches(end) {
			r.AddDoubt(claim.Doubt{
				Kind: claim.ShortRange,
				Message: fmt.Sprintf("the phrase goes up to %s, but a range in the expression stops before it",
					end.Num()),
				Advice: fmt.Sprintf("end the range at %s + 1", end.Num()),
			})
		}
	}
	for _, f := range a.passage.Formulas {
		if claimed := a.claimAround(f); claimed == use.Node && statesRelation(f.Node) && !a.isLabel(f) {
			r.AddDoubt(claim.Doubt{
				Kind:    claim.UnreadRelation,
				Message: "the phrase states a relation in maths, which a boolean does not read",
				Advice:  "check it with formula(…), which reads the phrase itself",
			})
			break
		}
	}
}

// endsRange reports whether n is one of the ends that a phrase gives, and a range in the expression reaches just it.
func endsRange(r *claim.Record, ends []*big.Rat, n *big.Rat) bool {
	return r.Reaches(n) && slices.ContainsFunc(ends, func(end *big.Rat) bool { return end.Cmp(n) == 0 })
}

// ownText returns the phrase of a use with its maths as TeX, less what an inner phrase answers for.
func (a *audit) ownText(use markup.Stretch[*markup.Use]) string {
	var b strings.Builder
	for at := use.Start; at < use.End; {
		next := at + 1
		inner := slices.IndexFunc(a.passage.Uses, func(u markup.Stretch[*markup.Use]) bool {
			return u.Start == at && u.End > at && u.End <= use.End &&
				u.Node.Index > use.Node.Index && u.Node.Form != markup.Val
		})
		maths := slices.IndexFunc(a.passage.Formulas, func(f markup.Stretch[*markup.Formula]) bool {
			return f.Start == at
		})
		switch {
		case inner >= 0:
			next = a.passage.Uses[inner].End
			b.WriteString(" ; ")
		case maths >= 0:
			next = a.passage.Formulas[maths].End
			b.WriteString(" " + statedBy(a.passage.Formulas[maths].Node) + " ")
		default:
			b.WriteByte(a.passage.Text[at])
		}
		at = next
	}
	return b.String()
}
