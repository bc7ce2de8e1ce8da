package bindings

// Laws and rules reach an essay as records, which carry their evidence.

import (
	"fmt"

	"github.com/dustin/go-humanize"
	"go.starlark.net/starlark"

	"saltus/figures/law"
	"saltus/generator/vocabulary"
)

// A finding is what every search reports, whatever it looked for.
type finding struct {
	kind        string // "law" or "rule"
	found       bool
	window      string
	certificate string
}

// record puts the fields that say what was found between those that say how well.
func (f finding) record(c invocation, source any, fields ...vocabulary.Field) *vocabulary.Record {
	c.charge(50)
	evidence := vocabulary.Evidence{Kind: vocabulary.Searched, Detail: f.window}
	var certificate starlark.Value = starlark.None
	switch {
	case !f.found:
		evidence.Kind = vocabulary.Null
		for i, field := range fields {
			fields[i] = vocabulary.Field{Name: field.Name, Absent: fmt.Sprintf(
				"no %s was found (%s), so there is no .%s; test .found first", f.kind, f.window, field.Name)}
		}
	case f.certificate != "":
		evidence = vocabulary.Evidence{Kind: vocabulary.Proved, Detail: f.certificate}
		certificate = starlark.String(f.certificate)
	}
	all := append([]vocabulary.Field{{Name: "found", Value: starlark.Bool(f.found)}}, fields...)
	all = append(all,
		vocabulary.Field{Name: "proved", Value: starlark.Bool(evidence.Kind == vocabulary.Proved)},
		vocabulary.Field{Name: "certificate", Value: certificate})
	return vocabulary.NewRecord(c.thread, f.kind, source, evidence, all...)
}

func lawRecord(c invocation, l law.Law, window string) *vocabulary.Record {
	return lawRecordWithSaltus(c, l, starlark.MakeInt(l.Saltus), window)
}

// lawRecordWithSaltus is lawRecord for a saltus that need not fit in an int.
func lawRecordWithSaltus(c invocation, l law.Law, saltus starlark.Int, window string) *vocabulary.Record {
	return finding{"law", l.Found, window, l.Certificate}.record(c, l,
		vocabulary.Field{Name: "period", Value: starlark.MakeInt(l.Period)},
		vocabulary.Field{Name: "saltus", Value: saltus},
		vocabulary.Field{Name: "onset", Value: starlark.MakeInt(l.Onset)})
}

// lawBytes is what it takes to keep laws, each of which holds one period.
func lawBytes(laws ...law.Law) int {
	bytes := 0
	for _, l := range laws {
		bytes += 128 + 8*l.Period
	}
	return bytes
}

func grouped[N ~int](n N) string { return humanize.Comma(int64(n)) }

// counted words a window such as "1 column" or "6,000 columns".
func counted[N ~int](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

func heapWindow(heaps natural) string { return "heaps 0 to " + grouped(heaps) }
