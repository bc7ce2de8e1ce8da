package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"saltus/generator/judge"
	"saltus/generator/ledger"
	"saltus/generator/number"
	"saltus/generator/problem"
	"saltus/generator/vocabulary"
)

// Verdicts lists every claim with its verdict and its evidence, page by page.
func (l *Log) Verdicts(record *ledger.Ledger) {
	var b strings.Builder
	page := ""
	for _, c := range record.Claims {
		if c.Page != page {
			page = c.Page
			fmt.Fprintln(&b, l.out.paint(bold, page))
		}
		status := l.out.paint(green, "holds ")
		if c.Status != judge.Holds {
			status = l.out.paint(red, fmt.Sprintf("%-6s", c.Status))
		}
		what := `"` + problem.Clip(c.Text, 70) + `"`
		if c.Form == "inserted" {
			what = strings.TrimSpace(problem.Clip(c.Text, 40) + " ← " + problem.Clip(c.Expr, 50))
		}
		fmt.Fprintf(&b, "%5d  %s %-8s  %s%s\n", c.Line, status, c.Evidence, printable(what), l.out.paint(faint, grounds(c)))
	}
	l.result(b.String())
}

// grounds says what a claim rests on, in brackets.
func grounds(c ledger.Claim) string {
	var params []string
	for _, name := range slices.Sorted(maps.Keys(c.Params)) {
		params = append(params, name+"="+problem.Clip(string(c.Params[name]), 30))
	}
	parts := slices.DeleteFunc([]string{c.Source, c.Window, c.Certificate, strings.Join(params, " ")}, func(s string) bool { return s == "" })
	if len(parts) == 0 {
		return ""
	}
	for i, part := range parts {
		parts[i] = problem.Clip(part, 160)
	}
	return "  [" + strings.Join(parts, " · ") + "]"
}

// Changes lists what has moved since the last published ledger.
func (l *Log) Changes(changes []ledger.Change) {
	if len(changes) == 0 {
		l.result("\nNothing has moved since the last published build.\n")
		return
	}
	var b strings.Builder
	fmt.Fprintf(&b, "\n%s\n", l.out.paint(bold, "Moved since the last published build:"))
	for _, c := range changes {
		place := c.Page
		if c.Line > 0 {
			place += fmt.Sprint(" line ", c.Line)
		}
		fmt.Fprintf(&b, "  %s %s  %s\n", l.out.paint(yellow, fmt.Sprintf("%-7s", c.Kind)), printable(place), printable(c.What))
	}
	l.result(b.String() + "\n")
}

// Summary writes the last line of a run. outcome says what became of the site.
func (l *Log) Summary(pages int, record *ledger.Ledger, problems problem.List, outcome string) {
	statuses, kinds := map[judge.Status]int{}, map[string]int{}
	for _, c := range record.Claims {
		if statuses[c.Status]++; c.Status == judge.Holds {
			kinds[c.Evidence]++
		}
	}
	var evidence counts
	for _, kind := range []vocabulary.Kind{vocabulary.Proved, vocabulary.Computed, vocabulary.Searched, vocabulary.Null, vocabulary.Cited} {
		evidence.add(kinds[kind.String()], kind.String())
	}
	claims := counts{fmt.Sprintf("%s of %s claims hold%s", number.Int(statuses[judge.Holds]), number.Int(len(record.Claims)), evidence.bracketed())}
	if len(record.Claims) == 0 {
		claims = counts{"no claims"}
	}
	claims.add(statuses[judge.Broken], "broken")
	claims.add(statuses[judge.Error], "in error")
	parts := []string{number.Count(pages, "page"), strings.Join(claims, ", "), numbers(record.Numbers), outcome}
	line := strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "; ")
	verdict := l.out.paint(green, "ok:")
	if problems.Failed() {
		verdict = l.out.paint(red, "FAILED:")
	}
	l.result(verdict + " " + printable(line) + "\n")
}

func numbers(t judge.Tally) string {
	var rest counts
	rest.add(t.Cited, "by citation")
	rest.add(t.Named, "more only named")
	rest.add(t.Prose, "prose")
	rest.add(t.Unchecked, "unchecked")
	if t.Formulas > 0 {
		rest = append(rest, number.Count(t.Formulas, "formula")+" with digits")
	}
	if t.Total() == 0 {
		return strings.Join(rest, ", ")
	}
	// Rounding down, 100% is all of them.
	return fmt.Sprintf("%d%% of %s checked%s", 100*(t.Checked+t.Cited)/t.Total(), number.Count(t.Total(), "number"), rest.bracketed())
}

// counts is a list such as "3 broken, 1 in error", which leaves out what there is none of.
type counts []string

func (c *counts) add(n int, what string) {
	if n > 0 {
		*c = append(*c, number.Int(n)+" "+what)
	}
}

func (c counts) bracketed() string {
	if len(c) == 0 {
		return ""
	}
	return " (" + strings.Join(c, ", ") + ")"
}
