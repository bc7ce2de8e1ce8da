package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"saltus/generator/number"
	"saltus/generator/problem"
)

// fold shows each cause once: the first problem that it gave, with a line for
// the rest. sorted is in reading order.
func fold(sorted problem.List) (folded problem.List) {
	roots, keys := map[string]int{}, make([]string, len(sorted))
	for i, p := range sorted {
		keys[i] = p.CauseKey()
		if _, ok := roots[keys[i]]; !ok && !p.Stopped {
			roots[keys[i]] = i
		}
	}
	stopped := map[int][]problem.Position{}
	for i, p := range sorted {
		if root, ok := roots[keys[i]]; ok && root != i {
			stopped[root] = append(stopped[root], p.Pos)
		}
	}
	folded = make(problem.List, 0, len(sorted))
	for i, p := range sorted {
		if root, ok := roots[keys[i]]; ok && root != i {
			continue
		}
		if places := stopped[i]; places != nil {
			p.Details = append(slices.Clip(p.Details), fmt.Sprintf("it also stopped %s: %s",
				number.Count(len(places), "expression"), linesOf(places, p.Pos.File)))
		}
		folded = append(folded, p)
	}
	return folded
}

// linesOf lists the lines of some places, naming any file but the given one.
func linesOf(places []problem.Position, file string) string {
	const most = 12
	var parts []string
	places = slices.CompactFunc(slices.Clone(places), func(a, b problem.Position) bool {
		return a.File == b.File && a.Line == b.Line
	})
	for i, place := range places[:min(len(places), most)] {
		part := strconv.Itoa(place.Line)
		if place.File != file {
			part, file = place.File+" line "+part, place.File
		} else if i == 0 {
			part = "line " + part
		}
		parts = append(parts, part)
	}
	if len(places) > most {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}
