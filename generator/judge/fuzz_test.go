package judge

import (
	"testing"

	"go.starlark.net/starlark"

	"saltus/generator/markup"
)

// FuzzPhrase requires that no phrase states two different integers, alone or in a list.
func FuzzPhrase(f *testing.F) {
	for _, seed := range []string{"2,314", "minus eighty-five times", "99.2%", "the 13th", "1, 2", "1e3"} {
		f.Add(seed, int64(2314))
	}
	f.Fuzz(func(t *testing.T, phrase string, n int64) {
		holds := func(v starlark.Value) bool {
			return checkPhrase(markup.Phrase{Text: phrase, Maths: phrase}, "n", v) == nil
		}
		this := starlark.MakeInt64(n)
		next := this.Add(starlark.MakeInt(1))
		if holds(this) && (holds(next) || holds(starlark.Tuple{next}) || holds(starlark.Tuple{this, this})) {
			t.Errorf("%q states both %d and something else", phrase, n)
		}
		if holds(this.Float()) && holds(this.Float()*10+1e30) {
			t.Errorf("%q states two floats that are far apart", phrase)
		}
	})
}
