package syntax

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"saltus/generator/vocabulary/seeded"
)

func init() { seeded.Properties(1907, 3000) }

// Random bytes seldom make a sentence, so this tries the words in every order.
func TestAnyRunOfWordsIsRefusedOrLeavesNoLetterUnbound(t *testing.T) {
	joins := strings.Split(",|;|, and|and|but|or|for|for all|for any|for some|for no|and all|and for|, for|, and for|"+
		"there is a|there is no|there is a unique|with|, where|if|then|whenever|unless|iff|implies|only if|"+
		"otherwise", "|")
	parts := []string{
		"$n$", "$k$", "$n$ and $k$", "odd $n$", "$n$ and $k$ are odd", "$n = 1$", "$n = 2k$", `$n \le 9$`, `$n \ge k$`,
		`$1 \le k \le 5$`, `$n \in \{1, 2\}$`, "$G(n) = k$", "$G(k) = 1$", "$C(n, k)$", "$G(1) = c$", `($n \le r$)`,
		`$\{k : k \le n\} = S$`, "",
	}
	rapid.Check(t, func(t *rapid.T) {
		var words []string
		for i := range rapid.IntRange(1, 6).Draw(t, "length") {
			if i > 0 || rapid.Bool().Draw(t, "begins with a word") {
				words = append(words, rapid.SampledFrom(joins).Draw(t, "word"))
			}
			words = append(words, rapid.SampledFrom(parts).Draw(t, "part"))
		}
		typed := strings.Join(words, " ")
		tree, err := Parse(phrase(typed), options)
		if err != nil {
			return
		}
		for _, letter := range tree.Free() {
			if _, isGiven := options.Given[letter]; !isGiven {
				t.Errorf("%s leaves %s unbound in %s", typed, letter, show(tree))
			}
		}
	})
}
