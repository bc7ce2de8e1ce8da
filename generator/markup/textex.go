package markup

import (
	"regexp"
	"strings"
)

var texToken = regexp.MustCompile(`\\[a-zA-Z]+|\\.|[{}~&]`)

// TeXText is the nearest that plain text comes to a formula. It serves where
// maths cannot be set: in anchors, the search, a browser's tab and the log.
func TeXText(tex string) string {
	tex = fraction.ReplaceAllString(tex, "$1/$2")
	return texToken.ReplaceAllStringFunc(environment.ReplaceAllString(tex, " "), func(token string) string {
		name, isCommand := strings.CutPrefix(token, `\`)
		if text, ok := texSymbols[token]; ok {
			return text
		} else if isCommand {
			return name // \gcd, \mex, \%, \{
		}
		return "" // a brace
	})
}

var (
	fraction    = regexp.MustCompile(`\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}`)
	environment = regexp.MustCompile(`\\(?:begin|end)\{[^{}]*\}`)
	texSymbols  = newTeXSymbols()
)

func newTeXSymbols() map[string]string {
	symbols := map[string]string{"~": " ", "&": "", `\,`: "\u2009", `\ `: " ", `\;`: " ", `\:`: " ", `\\`: " ", `\!`: "", `\|`: "‖", `\quad`: " ", `\qquad`: " "}
	for name := range strings.FieldsSeq(`left right big Big bigl bigr Bigl Bigr text textrm textbf textit mbox mathrm mathbf mathit
		mathsf mathtt mathcal mathbb mathfrak mathord mathbin mathrel boldsymbol operatorname displaystyle allowbreak hat bar vec tilde overline`) {
		symbols[`\`+name] = ""
	}
	for pair := range strings.FieldsSeq(`alpha:α beta:β gamma:γ delta:δ epsilon:ε varepsilon:ε zeta:ζ eta:η theta:θ vartheta:θ iota:ι
		kappa:κ lambda:λ mu:μ nu:ν xi:ξ pi:π rho:ρ sigma:σ tau:τ upsilon:υ phi:φ varphi:φ chi:χ psi:ψ omega:ω
		Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Phi:Φ Psi:Ψ Omega:Ω aleph:ℵ ell:ℓ infty:∞ emptyset:∅ varnothing:∅
		uparrow:↑ downarrow:↓ Uparrow:⇑ Downarrow:⇓ to:→ rightarrow:→ leftarrow:← mapsto:↦ Rightarrow:⇒ implies:⇒ iff:⇔
		ast:∗ star:⋆ cdot:· times:× div:÷ pm:± mp:∓ oplus:⊕ otimes:⊗ circ:∘ cup:∪ cap:∩ setminus:∖ sum:∑ prod:∏ int:∫ sqrt:√
		le:≤ leq:≤ ge:≥ geq:≥ ne:≠ neq:≠ lt:< gt:> approx:≈ sim:∼ equiv:≡ in:∈ notin:∉ subset:⊂ subseteq:⊆ forall:∀ exists:∃
		mid:| vert:| parallel:‖ lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ langle:⟨ rangle:⟩ lbrace:{ rbrace:}
		dots:… ldots:… cdots:… bmod:mod pmod:mod`) {
		name, text, _ := strings.Cut(pair, ":")
		symbols[`\`+name] = text
	}
	return symbols
}
