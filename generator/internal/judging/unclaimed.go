package judging

// This file looks at the formulas that stand in no claim.

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"saltus/generator/internal/claim"
	"saltus/generator/internal/evaluate"
	"saltus/generator/internal/formula/syntax"
	"saltus/generator/markup"
	"saltus/generator/problem"
	"saltus/generator/vocabulary/tex"
)

var (
	// layout matches the commands whose digits only arrange a formula.
	layout = regexp.MustCompile(`\\begin\{align\w*at\*?\}\{\d+\}|\\\\\[[^\]]*\]|\\(?:[hv]space|` +
		`[hv]?phantom|tag|label|color|textcolor|kern|rule)\*?\{[^{}]*\}|\\m?kern\s*-?[\d.]+\w\w`)
	// unchecked matches the relations that strict: true has always asked a mark for, and so cannot grow.
	unchecked = regexp.MustCompile(
		`[=<>≤≥≠≈≡]|\\(?:[lg]eq?|[lg]eqslant|neq?|[lg]t|approx|equiv|parallel)(?:[^a-zA-Z]|$)`)
	relations = strings.Fields("= ≠ < ≤ > ≥ ≈ ≡ ≰ ≱ ≮ ≯ ∈ ∉ ⊂ ⊆ ⊊ ⊇ ∤")
)

// statedBy returns the TeX that the author typed, less what only arranges it.
func statedBy(f *markup.Formula) string {
	return layout.ReplaceAllString(strings.Join(f.TeX, " x "), " ")
}

// withoutScripts leaves out the limits of a sum, whose = states nothing.
func withoutScripts(text string) string {
	var b strings.Builder
	for text != "" {
		token := tex.Next(text)
		text = text[len(token):]
		if (token == "_" || token == "^") && strings.HasPrefix(text, "{") {
			_, text, _ = tex.Argument(text)
			token = " "
		}
		b.WriteString(token)
	}
	return b.String()
}

func statesRelation(f *markup.Formula) bool {
	depth := 0
	for t := range tex.Tokens(withoutScripts(statedBy(f))) {
		switch sign := tex.Sign(t.Text); {
		case sign == `\{`:
			depth++
		case sign == `\}`:
			depth--
		case depth > 0: // in a form, bars part the options, and in a set-builder a relation is a condition
		case slices.Contains(relations, sign), t.Text == `\parallel`, t.Text == `\mid`:
			return true
		}
	}
	return false
}

// decideUnclaimed checks each relation that needs no letters, with its inserted values as they are shown.
func (p *Page) decideUnclaimed(ctx context.Context, engine *evaluate.Engine, doc *markup.Document) {
	p.decided = map[problem.Position][]string{}
	for _, f := range doc.Formulas {
		if f.InProof || !statesRelation(f) || isClaimed(f) {
			continue
		}
		shown := f.WithMacros(func(val *markup.Use) string {
			if r := p.Records[val.Index]; r != nil && r.Shown != nil {
				return r.Shown.TeX()
			}
			return "?"
		})
		if answer, err := engine.CheckAlone(ctx, shown, p.macros); err == nil {
			p.decided[f.At] = answer.Counterexample
		}
	}
}

func isClaimed(f *markup.Formula) bool {
	for n := f.Parent(); n != nil; n = n.Parent() {
		if use, ok := n.(*markup.Use); ok && (use.Form == markup.Claim || use.Form == markup.Prose) {
			return true
		}
	}
	return false
}

// claimAround returns the innermost claim, or phrase marked as prose, that holds a formula; or nil.
func (a *audit) claimAround(f markup.Stretch[*markup.Formula]) *markup.Use {
	for _, use := range a.passage.Uses { // inner phrases come first
		if use.Start <= f.Start && f.End <= use.End &&
			(use.Node.Form == markup.Claim || use.Node.Form == markup.Prose) {
			return use.Node
		}
	}
	return nil
}

// beforeLabel matches the words that make a case label or a side condition of the formulas after them.
var beforeLabel = regexp.MustCompile(
	`(?i)\b(?:for(?:\s+(?:all|every|each|any|some|odd|even))*|when(?:ever)?|if|unless|` +
		`case|suppose(?:\s+that)?|assume(?:\s+that)?|provided(?:\s+that)?)\s+(?:\x{fffc},?\s+(?:and|or)\s+)*$`)

// isLabel reports whether a formula only picks out cases, as in "For $t = 2$" and "when $n \ge 53$".
func (a *audit) isLabel(f markup.Stretch[*markup.Formula]) bool {
	const reach = 80 // bytes
	if !beforeLabel.MatchString(strings.ToValidUTF8(a.passage.Text[max(f.Start-reach, 0):f.Start], "")) {
		return false
	}
	text := f.Node.WithMacros(func(*markup.Use) string { return syntax.Hole })
	return syntax.IsCondition(text, syntax.Options{Macros: a.macros})
}

// vetFormula doubts a formula in no claim that is false, or that states something of its digits unchecked.
func (a *audit) vetFormula(f markup.Stretch[*markup.Formula]) {
	if f.Node.InProof || a.claimAround(f) != nil {
		return
	}
	stated := statedBy(f.Node)
	needsMark := strings.ContainsAny(stated, "0123456789") && unchecked.MatchString(withoutScripts(stated))
	doubt := claim.Doubt{
		Kind:    claim.UncheckedFormula,
		Message: "nothing checks this formula",
		Advice:  "write [$…$]{{ formula(…) }}, or [$…$]{{ prose }} if it is a definition, or put it in a proof",
	}
	switch counterexample, isDecided := a.decided[f.Node.At]; {
	case counterexample != nil:
		doubt.Message = "this formula is false: " +
			strings.Join(strings.Fields(strings.Join(counterexample, "; ")), " ")
		doubt.Advice, doubt.Refutes = "correct it, or write [$…$]{{ prose }} if it is not asserted", true
		if !needsMark {
			doubt.Kind = claim.FalseRelation
		}
	case isDecided, !needsMark, a.isLabel(f):
		return
	}
	a.doubt(f.Node.At, problem.Position{}, doubt)
}
