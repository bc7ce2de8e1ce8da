package partizan

import (
	"fmt"
	"testing"
)

func benchmarkValues(b *testing.B, left, right []int, windows ...int) {
	for _, heaps := range windows {
		b.Run(fmt.Sprint("heaps=", heaps), func(b *testing.B) {
			b.ReportAllocs()
			var s *Solver
			for b.Loop() {
				s = solver(left, right)
				must(s.Values(heaps))
			}
			b.ReportMetric(float64(s.store.Steps()), "steps")
		})
	}
}

// BenchmarkLinearValues is {1,2} against {1,3}. The small window is the baseline:
// ten times the heaps should take about ten times as long.
func BenchmarkLinearValues(b *testing.B) {
	benchmarkValues(b, []int{1, 2}, []int{1, 3}, 20_000, 200_000)
}

// BenchmarkIntricateValues is {1,3} against {2,3}. The small window is the
// baseline: twice the heaps should take about four times as long.
func BenchmarkIntricateValues(b *testing.B) {
	benchmarkValues(b, []int{1, 3}, []int{2, 3}, 500, 1000)
}

// BenchmarkSurvey finds and proves the periods and rules of the 820 pairs.
func BenchmarkSurvey(b *testing.B) {
	for _, window := range [][2]int{{40, 6}, {90, 12}} {
		b.Run(fmt.Sprint("heaps=", window[0]), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				survey(window[0], window[1])
			}
		})
	}
}
