package syntax

import (
	"strings"

	"saltus/generator/problem"
)

// phrases gives the sign that the parser knows each run of words by.
var phrases = indexPhrases(map[string]string{
	"for":          "for, holds for",
	"unless":       "unless, except, except for, except when, except if, except at",
	"there is one": "there is a unique, there is exactly one, there is just one, there exists a unique",
	"multiple":     "a multiple of, multiples of, divisible by",
	"between":      "between",
	"for all":      "for all, for every, for each, for any, holds for all, holds for every, ∀",
	"for some":     "for some",
	"for no":       "for no",
	"there is":     "there is, there is a, there is an, there is some, there are, there exist, there exists, ∃",
	"there is no":  "there is no, there are no, there exists no, ∄",
	"if":           "if, when, whenever, provided, provided that, holds whenever",
	"where":        "where",
	"with":         "with, such that, for which, satisfying",
	"then":         "then, we have",
	"and":          "and, but, and a, and an",
	"or":           "or",
	"either":       "either",
	"iff":          "if and only if, iff, just when, exactly when, precisely when, ⇔",
	"implies":      "implies, implies that, only if, only when, only for, ⇒",
	"otherwise":    "otherwise, else",
	"is":           "is, are",
	"not":          "not",
	"even":         "even",
	"odd":          "odd",
	"all":          "all, every",
	"positive":     "positive integer, positive integers",
	"natural":      "natural number, natural numbers, non-negative integer, non-negative integers",
	"integer":      "integer, integers",
	"from":         "from",
	"to":           "to, up to",
	"|":            "divides",
	`\bmod`:        "mod",
})

func indexPhrases(bySign map[string]string) map[string]string {
	index := map[string]string{"there exists a": "there is", "there exists an": "there is"}
	for sign, all := range bySign {
		for phrase := range strings.SplitSeq(all, ", ") {
			index[phrase] = sign
		}
	}
	return index
}

// longestPhrase is in words.
const longestPhrase = 4

// joinWords makes a sign of each run of words that it knows, the longest first.
func (p *parser) joinWords(tokens []token) []token {
	joined := tokens[:0]
	for len(tokens) > 0 {
		t, length := tokens[0], 1
		var words []string
		for i := 0; i < min(len(tokens), longestPhrase) && tokens[i].kind == word; i++ {
			words = append(words, strings.ToLower(tokens[i].text))
			if text := phrases[strings.Join(words, " ")]; text != "" {
				t.kind, t.text, t.stop, length = sign, text, tokens[i].stop, i+1
			}
		}
		if t.kind == word {
			refuse("cannot read the word %q; put it outside the brackets, or use the words that %s reads: "+
				"for all, for some, there is, if … then, when, only if, unless, where, and, or, just when, "+
				"is even, is odd, divides. A property such as being prime can be given as a function",
				problem.Clip(t.text, 40), p.Caller)
		}
		joined, tokens = append(joined, t), tokens[length:]
	}
	return joined
}
