package prove_test

import (
	"strings"
	"testing"

	"saltus/generator/internal/prove"
)

// TestScope has false statements that a wider or narrower reach of some word would prove, with their true neighbours.
func TestScope(t *testing.T) {
	for line := range strings.Lines(`
$G(n) = 1$ for some $N$ and all $n \ge N$ @ false
$G(n + 12) = G(n)$ for some $N$ and all $n \ge N$ @ proved
$G(n + p) = G(n)$ for some $p \ge 1$ and for all $n$ @ false
$G(n) \le c$ for some $c \le 8$ and every $n$ @ proved
For some $c$ and all $n$, $G(n) = c$ @ false
For some $c$ and for all $n$, $G(n) \le c$ @ proved
$G(k) = 8$ for some $k$ and for all $n$, $G(n) \le 7$ @ false

There is an $n$ with $G(n) = v$ if and only if $v \le 3$ @ false
There is an $n$ with $G(n) = v$ if and only if $v \le 8$ @ proved
There is an $n$ with $G(n) = v$ only if $v \le 7$ @ false
There is no $n$ with $G(n) = v$ just when $v > 8$ @ proved
$G(n) = v$ for some $n$ iff $v \le 8$ @ proved
There is an $N$ such that $n \ge N$ implies $G(n) = 1$ @ false
There is an $N$ such that $n \ge N$ implies $G(n + 12) = G(n)$ @ proved
There is an $N$ such that if $n \ge N$ then $G(n) = 1$ @ false
There is an $N$ such that if $n \ge N$ then $G(n + 12) = G(n)$ @ proved
There is a $c$ such that $G(n) = 8$ implies $n \le c$ @ false
There is a $c$ such that $n < c$ iff $G(n) \ge 0$ @ add brackets
There is a $c$ such that $G(n) = 8$ iff $n = c$ @ must serve every
There is a $k$ such that if $k > 5$ then $G(k) = 9$ @ any k that fails the condition
$\exists k: (k > 5 \implies G(k) = 9)$ @ proved

There is a $p \ge 1$ such that $G(n + p) = G(n)$ for all $n \ge 71$, and $p < 12$ @ false
There is a $p \ge 1$ such that $G(n + p) = G(n)$ for all $n \ge 71$, and $p < 13$ @ proved
There is a $p \ge 1$ such that $G(n + p) = G(n)$ for all $n \ge 71$ and $p$ is odd @ false
There is a $c$ such that $G(n) \le c$ for all $n$, with $c \le 7$ @ false

There is a $c$ such that $G(n) = c$ @ must serve every
$G(n) = c$ for some $c$ @ must serve every
There is a $c$ such that $G(n) = c$, for all $n$ @ must serve every
There is a $c$ such that $G(n) = c$, whenever $n \ge 1$ @ must serve every
There is a $c$ such that $G(n) = c$ unless $n = 0$ @ must serve every
$G(n) = c$ for some $c$, for all $n$ @ proved
For all $n$ there is a $c$ such that $G(n) = c$ @ proved
$(\exists c: G(n) = c)$ for all $n$ @ proved

$G(n) = 8$ for every $n$ but $n = 27$ @ write "except"
For all $n \le 40$ but $n = 15$, $G(n) \le 7$ @ write "except"
$G(n) = 0$ for all $n$ but $n \le 0$ @ write "except"
There is no $n \le 30$ with $G(n) = 8$ but $n = 5$ @ write "except"
$G(n) \le 7$ for all $n \le 30$ but $n \ne 27$ @ proved

For $n \le 10$, $G(n) \le 4$, and for $n \le 40$, $G(n) \le 7$ @ false
For $n \le 10$, $G(n) \le 4$, and for $n \le 40$, $G(n) \le 8$ @ proved
For even $n$, $G(n) \le 7$, and for odd $n$, $G(n) \le 8$ @ proved
For even $n$, $G(n) \le 7$, and for $3 \mid n$, $G(n) \le 7$ @ false
For even $n$, $G(n) \le 7$, and for all $n$, $G(n) \le 7$ @ false
For $n \le 10$, $G(n) \le 4$, but $G(n) \le 7$ for all $n$ @ put a semicolon
For $n \ge 71$, $G(n + 12) = G(n)$, and $G(n + 24) = G(n)$ for $n \ge 1$ @ put a semicolon
For $n \le 10$, $G(n) \le 4$, and $G(n) = 1$ for $n = 1, 12$ @ put a semicolon
For $n \le 10$, $G(n) \le 4$, and $G(n) \le 3$ for even $n$ @ proved

If $G(n) = 8$, then $n \ge 27$, $n \le 33$ @ could be a condition
$G(a) + b = 0 \iff a = 0, \quad b = 0$ @ could be a condition
$G(n) = 8 \implies n = 27, \quad n \le 30$ @ proved

There is no $n$ with $G(n) = 9$ and there is no $m$ with $G(m) = 8$ @ put a comma
There is no $n$ with $G(n) = 9$, and there is no $m$ with $G(m) = 8$ @ false
There is no $n$ with $G(n) = 9$ and $G(m) \le 7$ for all $m$ @ put a comma
$G(27) = 7$ but $G(n) = 9$ for no $n$ @ put a comma
There is no $n$ with $G(n) = 8$ and $n$ is even @ proved

There is no $n$ with $G(n) = v$ for any $v \ge 8$ @ false
There is no $n$ with $G(n) = v$ for any $v \ge 9$ @ proved
There is no $n$ with $G(n) = v$ for $v = 8, 9$ @ write "for all" or "for any"
$G(n) = v$ for no $n$ and all $v \ge 8$ @ write "for all" or "for any"
There is no $p \ge 1$ with $G(n + p) = G(n)$ for all $n$ @ proved
If $G(n) = v$ for any $n$, then $v \le 7$ @ write one of those

There is no $e \in \{-1, 1\}$ with $G(0) > e$ @ no natural number
There is no $e$ with $e \in \{1/2, 1\}$ and $2e = G(1)$ @ no natural number
$\{G(n) + e : e \in \{-1, 1\}\} = \{G(n) + 1\}$ @ no natural number

$G(n) = 1$ for $n = 1$ and all odd $n$ @ false
$G(n) \le 7$ for $n = 1$ and all even $n$ @ proved
For $n = 1$ and all odd $n$, $G(n) = 1$ @ false
$G(n) = 0$ for $n = 7k$ and $n = 2k$ @ false
$G(n) = 2$ for $n \in \{1, 2\}$ and $n \in \{2, 3\}$ @ false
$G(n) \le 3$ for $n \le 3$ and $2 \le n \le 6$ @ false
$G(n) \le 4$ for $n \le 3$ and $6 \le n \le 10$ @ proved
$G(n) \le 7$ for even $n$ and for $n \le 26$ @ proved
$G(n) \le 7$ for even $n$ and for $n \le 27$ @ false
$G(n) \le 7$ for $n \ge 3$ and $n \le 26$ @ proved
$G(n) \le 7$ for $n = 2k$ and $n \le 40$ @ proved
$\{n : n = 2k \text{ for some } k\} \subseteq \{n : G(n) \le 7\}$ @ proved

$G(2q) \le 7$, where $q = \lfloor n/2 \rfloor$ is even @ names a term and says more
$G(a) + d \ge 1$, where $d = b - a > 0$ @ names a term and says more
For $n \le 5$, $G(n) \le 4$, and $G(n) = 4$ when $5 \le n \le 9$ @ put a semicolon
For $n \ge 1$, $G(n) \ge 1$, and $G(n) = 1$ if $n = 0$ or $n = 1$ @ put a semicolon
For $n \ge 1$, $G(n) \ge 1$, but if $n \le 1$ then $G(n) = 1$ @ put a semicolon
For $n \le 10$, $G(n) \le 4$, and $G(n) = n$ when $n \le 3$ @ proved
$G(n) \le 7$ but $G(n) = n$ if $n \le 3$ @ before "but"
$G(n) \le 7$ but $G(n) = n$ for $n \le 3$ @ before "but"
For $b \le 2$, $G(b) + 2 \in \{a + b : a \le 2, b \le 2\}$ @ use another letter

$c \ge 8$ if $G(n) \le c$ for all $n$ @ proved
$c \ge 9$ whenever $G(n) \le c$ for all $n$ @ false
$G(n) = 0$ if $n = 2k$ for all $k$ @ false
$G(n) \le c$ for all $n$ if and only if $c \ge 8$ @ proved
$G(n) \le c$ for all $n$ only if $c \ge 9$ @ false
$G(n) \le c$ for all $n$ iff $c \ge n$ @ add brackets
If $G(n) = 8$, then $n = 2k + 1$, where $k \ge 0$ @ write "for some"
If $G(n) = 8$, then $n = 2k + 1$ for some $k \ge 0$ @ proved
For $n \ge 1$, $G(n) = 1$ unless $G(n) = v$ for all $v \le 8$ @ false
For $a \le b$, $G(a) \le 8$, and for $a \ge b$, $b \ge a$ @ false
For $a = 0$, $G(a + b) = G(b)$, and for $b = 0$, $G(a + b) = 0$ @ false
For $a = 0$, $G(a + b) = G(b)$, and for $b = 0$, $G(a + b) = G(a)$ @ proved
For $a \le b$, $G(a) \le 8$, and $b \ge a$ for $a \ge b$ @ put a semicolon
$G(a + b) = 0$ for $a = 0$ and for $b = 0$ @ error
$G(a + b) \le 4$ for all $a \le 5$ and for all $b \le 5$ @ proved
There is a $c$ such that $G(n) = c$ for all even $n$ and $G(n) \le 8$ for all odd $n$ @ put a semicolon
$G(a + b) \le 7$ whenever $a$ and $b$ are odd @ proved
$G(a + b) = 8$ for some $a$, $b$ with $a$ and $b$ odd @ false
$G(n) = \begin{cases} 9 & \text{for } n = 0 \text{ and } n = 2 \\ G(n) & \text{otherwise} \end{cases}$ @ false
$G(n) = 9$ exactly when $n = 1$ and $n = 3$ @ write "or"
$\{n : m \le n \implies G(m) \le 1\} = \mathbb{N}$ @ one value of m would be enough
$G(n) \le 7$ except when $n = 2k + 1$ @ proved
$G(n) \le 7$ except when $n = 2k$ @ false
$G(n) \le 7$ unless $n = 2k + 1$ for some $k$ @ proved
For all $n$, there is a $k$ with $G(n) = 2k$ unless $G(n)$ is odd @ proved
For all $n$, $n = 2k$ or $n = 2k + 1$ for some $k$; $G(0) = 0$ @ proved
For every $n$ there is a $q$ and an $r$ with $G(n) = 3q + r$ and $r < 3$ @ proved
`) {
		phrase, want, ok := strings.Cut(strings.TrimSpace(line), " @ ")
		if !ok {
			continue
		}
		got := verdict(t, phrase, `G=octal.period("0.77", 200)`)
		isVerdict := want == "false" || want == "proved"
		if isVerdict && !strings.HasPrefix(got, want) || !strings.Contains(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", phrase, got, want)
		}
	}
}

func TestASideConditionOfARelationIsRefused(t *testing.T) {
	for _, tex := range []string{
		`n = 2k, k \ge 1`, `n = 2k \quad (k \ge 1)`, `n \le 4 \text{ with } 2 \mid n`, `n \le 4 \text{ except } n = 2`,
	} {
		_, err := prove.Define(question(t, "$"+tex+"$", ""), "n", false)
		if err == nil || !strings.Contains(err.Error(), "does to a relation") {
			t.Errorf("%s: %v", tex, err)
		}
	}
}

func TestALetterWithOneValueMayNotFollowWhenever(t *testing.T) {
	if got := verdict(t, `$n = 3$ whenever $n$ is odd`, "n=3"); !strings.Contains(got, "it is given one value") {
		t.Error(got)
	}
}
