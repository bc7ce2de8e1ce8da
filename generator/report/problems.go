package report

import (
	"fmt"
	"slices"
	"strings"

	"saltus/generator/problem"
	"saltus/generator/source"
)

// Problems writes each problem with the line that it points at, warnings first
// so that the failures stand last. site is nil if none was read.
func (l *Log) Problems(site *source.Site, problems problem.List) {
	if len(problems) == 0 {
		l.write(l.err, "")
		return
	}
	l.write(l.err, describe(l.err, site, problems, l.All))
	if l.github {
		var b strings.Builder
		for _, p := range problems.Sorted() {
			b.WriteString(annotation(p))
		}
		// The runner reads both streams, and the other may be holding JSON.
		l.write(l.err, b.String())
	}
}

// Describe returns what [Log.Problems] writes, without colour.
func Describe(site *source.Site, problems problem.List) string {
	return describe(stream{}, site, problems, false)
}

// maxExcerpts is the most failures that are each shown with their line. More would not fit on a screen.
const maxExcerpts = 6

func describe(s stream, site *source.Site, problems problem.List, all bool) string {
	sorted := problems.Sorted()
	if !all {
		sorted = fold(sorted)
	}
	failures := 0
	for _, p := range sorted {
		if p.Severity != problem.Warning {
			failures++
		}
	}
	slices.SortStableFunc(sorted, func(a, b problem.Problem) int {
		return int(min(a.Severity, problem.Untrue) - min(b.Severity, problem.Untrue))
	})
	var b strings.Builder
	lines := map[string][]string{}
	lineAt := func(pos problem.Position) string {
		if _, read := lines[pos.File]; !read && site != nil {
			text, _ := site.Code(source.Name(pos.File)) // with no text there is no excerpt
			lines[pos.File] = strings.Split(text, "\n")
		}
		if all := lines[pos.File]; pos.Line > 0 && pos.Line <= len(all) {
			return all[pos.Line-1]
		}
		return ""
	}
	for _, p := range sorted {
		if p.Doubt {
			p.Message = "doubt: " + p.Message
		}
		if p.Severity == problem.Warning {
			fmt.Fprintf(&b, "%s %s %s\n", s.paint(bold, p.Pos.String()+":"),
				s.paint(yellow, "warning:"), printable(p.Text()))
		} else {
			fmt.Fprintf(&b, "%s %s\n", s.paint(bold, p.Pos.String()+":"), s.paint(red, p.Text()))
			if all || failures <= maxExcerpts {
				b.WriteString(excerpt(s, lineAt(p.Pos), p.Pos, p.End))
			}
		}
		for _, detail := range p.Details {
			fmt.Fprintf(&b, "      = %s\n", printable(detail))
		}
	}
	if slices.ContainsFunc(sorted, func(p problem.Problem) bool { return p.Unchecked }) {
		b.WriteString(s.paint(faint, `To account for a number, write [phrase]{{ expr }}, `+
			`[1907]{{ cite("source") }} or [three]{{ prose }}.`) + "\n")
	}
	return b.String()
}

// excerpt shows a line with a caret under pos, cut to fit a terminal. What lies before end is in bold.
func excerpt(s stream, line string, pos, end problem.Position) string {
	const width, lead = 110, 40
	runes := []rune(line)
	if strings.TrimSpace(line) == "" {
		return ""
	}
	col := min(pos.Col-1, len(runes))
	if len(runes) > width && col > lead {
		cut := min(col-lead, len(runes)-width)
		runes, col = append([]rune("…"), runes[cut+1:]...), col-cut
	}
	if len(runes) > width {
		runes = append(runes[:width-1], '…')
	}
	col = min(col, len(runes))
	stop := col
	if end.Line > pos.Line {
		stop = len(runes)
	} else if end.Line == pos.Line {
		stop = min(col+max(end.Col-pos.Col, 0), len(runes))
	}
	shown := printable(string(runes[:col])) + s.paint(bold, string(runes[col:stop])) + printable(string(runes[stop:]))
	if !s.colour {
		shown = printable(string(runes))
	}
	return fmt.Sprintf("%s %s\n%s %s%s\n",
		s.paint(faint, fmt.Sprintf("%5d |", pos.Line)), shown,
		s.paint(faint, "      |"), strings.Repeat(" ", col), s.paint(red, "^"))
}

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// annotation writes p as a workflow command of GitHub Actions.
func annotation(p problem.Problem) string {
	level, place := "error", ""
	if p.Severity == problem.Warning {
		level = "warning"
	}
	if p.Pos.File != "" {
		place = fmt.Sprintf(" file=%s,line=%d,col=%d", escapeProperty.Replace(p.Pos.File), p.Pos.Line, p.Pos.Col)
	}
	message := strings.Join(append([]string{p.Text()}, p.Details...), "\n")
	return fmt.Sprintf("::%s%s::%s\n", level, place, printable(escapeMessage.Replace(message)))
}
