// Package tex is what every reader of TeX in saltus shares: where a token ends,
// which tokens are one sign, and which only arrange a formula. The parsers of
// markup, phrases, formulas and games stay apart, but each sees the same tokens.
package tex

import (
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Token is a command or a character.
type Token struct {
	// Text is as it was typed.
	Text string
	// Start is its offset in bytes.
	Start int
}

// Next returns the command or the character with which text begins.
func Next(text string) string {
	end := 0
	if len(text) > 1 && text[0] == '\\' {
		end = 1
		for end < len(text) && 'a' <= text[end]|0x20 && text[end]|0x20 <= 'z' {
			end++
		}
		if end > 1 {
			return text[:end]
		}
	}
	_, size := utf8.DecodeRuneInString(text[end:])
	return text[:end+size]
}

// Tokens yields every token of text, spaces and layout included.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for at := 0; at < len(text); {
			token := Next(text[at:])
			if !yield(Token{token, at}) {
				return
			}
			at += len(token)
		}
	}
}

// Argument splits off what a command takes as one argument: a group, which
// loses its braces, or one token. ok is false if there is none.
func Argument(text string) (argument, rest string, ok bool) {
	text = strings.TrimLeft(text, " \t\r\n")
	depth := 0
	for t := range Tokens(text) {
		switch t.Text {
		case "{":
			depth++
		case "}":
			depth--
		}
		end := t.Start + len(t.Text)
		switch {
		case depth < 0:
			return "", text, false
		case depth == 0 && t.Start == 0:
			return t.Text, text[end:], true
		case depth == 0:
			return text[1:t.Start], text[end:], true
		}
	}
	return "", text, false
}

// Sign returns the one spelling of a token that has several: the character that
// the reader sees, if there is one. Any other token comes back as it is.
func Sign(token string) string {
	if len(token) == 1 { // as most are; an ASCII character is its own spelling
		return token
	}
	if sign, ok := signs[token]; ok {
		return sign
	}
	return token
}

// IsKnown reports whether a command is one of the signs that [Sign] knows.
func IsKnown(command string) bool { return signs[command] != "" }

var signs = index(
	`≤ \le \leq \leqslant \leqq ⩽ ≦`, `≥ \ge \geq \geqslant \geqq ⩾ ≧`, `≠ \ne \neq`, `< \lt`, `> \gt`,
	`≰ \nleq \nleqslant`, `≱ \ngeq \ngeqslant`, `≮ \nless`, `≯ \ngtr`, `≈ \approx`, `≡ \equiv`, `∼ \sim`,
	`‖ \parallel \| \Vert ∥`, `| \mid \vert \lvert \rvert ∣`, `∤ \nmid`, `: \colon`,
	`∈ \in`, `∉ \notin`, `⊂ \subset`, `⊆ \subseteq`, `⊊ \subsetneq`, `⊇ \supseteq`,
	`∪ \cup`, `∩ \cap`, `∖ \setminus \smallsetminus`, `∅ \emptyset \varnothing`,
	`∀ \forall`, `∃ \exists`, `∄ \nexists`, `∧ \land \wedge`, `∨ \lor \vee`, `¬ \neg \lnot`,
	`⇒ \implies \Rightarrow \Longrightarrow ⟹`, `⇔ \iff \Leftrightarrow \Longleftrightarrow ⟺`,
	`· \cdot ⋅`, `× \times`, `÷ \div`, `- −`, `± \pm`, `∓ \mp`, `⊕ \oplus`, `⊗ \otimes`, `∘ \circ`,
	`∑ \sum`, `∏ \prod`, `⨁ \bigoplus`, `∫ \int`, `√ \sqrt`, `∞ \infty`,
	`⌊ \lfloor`, `⌋ \rfloor`, `⌈ \lceil`, `⌉ \rceil`, `⟨ \langle`, `⟩ \rangle`,
	`\{ \lbrace`, `\} \rbrace`, `[ \lbrack`, `] \rbrack`, `… \dots \ldots \cdots \dotsc \dotsb`,
	`↑ \uparrow`, `↓ \downarrow`, `⇑ \Uparrow`, `⇓ \Downarrow`, `∗ \ast`, `⋆ \star`,
	`→ \to \rightarrow`, `← \leftarrow`, `↦ \mapsto`,
	`\frac \tfrac \dfrac \cfrac`, `\binom \tbinom \dbinom`, `\quad \qquad`,
	`\text \textrm \textit \textbf \textsf \textup \textnormal \mbox`,
	`α \alpha`, `β \beta`, `γ \gamma`, `δ \delta`, `ε \epsilon \varepsilon`, `ζ \zeta`, `η \eta`,
	`θ \theta \vartheta`, `ι \iota`, `κ \kappa`, `λ \lambda`, `μ \mu`, `ν \nu`, `ξ \xi`, `π \pi`, `ρ \rho`,
	`σ \sigma`, `τ \tau`, `υ \upsilon`, `φ \phi \varphi ϕ`, `χ \chi`, `ψ \psi`, `ω \omega`,
	`Γ \Gamma`, `Δ \Delta`, `Θ \Theta`, `Λ \Lambda`, `Ξ \Xi`, `Π \Pi`, `Σ \Sigma`, `Φ \Phi`, `Ψ \Psi`,
	`Ω \Omega`, `ℵ \aleph`, `ℓ \ell`,
)

// index maps each field of a row to the first.
func index(rows ...string) map[string]string {
	first := map[string]string{}
	for _, row := range rows {
		spellings := strings.Fields(row)
		for _, spelling := range spellings {
			first[spelling] = spellings[0]
		}
	}
	return first
}

var (
	spaces = index(`\, \; \: \! \> ~ \quad \qquad \enspace \thinspace \medspace \thickspace`)
	sizes  = index(`\left \right \middle \big \bigl \bigm \bigr \Big \Bigl \Bigm \Bigr
		\bigg \biggl \biggm \biggr \Bigg \Biggl \Biggm \Biggr`)
	styles = index(`\displaystyle \textstyle \scriptstyle \limits \nolimits \allowbreak \nobreak \nonumber
		\notag \qedhere \mathord \mathbin \mathrel \mathop \mathopen \mathclose \mathstrut \boxed \ensuremath`)
	// unseen are the commands whose first argument is not shown as part of the formula.
	unseen = index(`\label \tag \hspace \vspace \phantom \hphantom \vphantom \color \textcolor`)
	fonts  = index(`\operatorname \mathrm \mathit \mathsf \mathtt \mathbf \mathcal \mathscr \mathbb \mathfrak
		\boldsymbol \text`)
	kern = regexp.MustCompile(`^\\m?kern\s*-?[\d.]+\s*[a-z]{2}`)
)

// IsFont reports whether a command only chooses the type in which its argument is set.
func IsFont(token string) bool { return len(token) > 1 && fonts[Sign(token)] != "" }

// IsSpace reports whether a token is white space, typed or commanded.
func IsSpace(token string) bool {
	r, _ := utf8.DecodeRuneInString(strings.TrimPrefix(token, `\`))
	return unicode.IsSpace(r) || spaces[token] != ""
}

// Layout returns the length of the space or the command with which text begins,
// if that changes how a formula looks but not what it says. Otherwise it returns 0.
func Layout(text string) int {
	token := Next(text)
	switch rest := text[len(token):]; {
	case len(token) == 1 && ' ' < token[0] && token != "~": // as most are
		return 0
	case IsSpace(token), styles[token] != "":
		return len(token)
	case sizes[token] != "":
		return len(text) - len(strings.TrimPrefix(rest, ".")) // the dot is a bracket left out
	case unseen[token] != "":
		_, rest, _ = Argument(strings.TrimPrefix(rest, "*"))
		return len(text) - len(rest)
	case token == `\kern`, token == `\mkern`:
		return len(kern.FindString(text))
	}
	return 0
}
