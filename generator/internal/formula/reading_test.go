package formula

import (
	"strings"
	"testing"
)

// TestWhatIsWrittenIsWhatIsChecked has statements that a careless reading would pass, with their true neighbours.
func TestWhatIsWrittenIsWhatIsChecked(t *testing.T) {
	p := newPage(t, "testdata/given.star")
	for line := range strings.Lines(`
$\log_2(8) > 5$ @ log=math.log @ false
$\log_2(8) = 3$ @ log=math.log @ holds
$\log(8) > 2$ @ log=math.log @ holds
$\log 8 > 2$ @ @ differ on the base
$\log_2 8n = 6$ @ n=2 @ add brackets
$3 < \log_2 9 < 3.17 < 2\log_4 9 + 1/1000$ @ @ holds
$\log_2 3 < \sqrt3$ @ @ cannot be decided exactly
$\sqrt{2 + \sqrt2} < 2$ @ @ cannot be kept exact
$G_1(2) = 0$ @ G=lambda a, b: W(a, b) @ holds
$G_1(2) = 0$ @ G=W @ could be a product or one more argument
$a_1(2) = 2$ @ a=A @ holds
$a(b+1) = b + 1$ @ a=range(20), b=range(5) @ false
$\max(2,314, 768) = 768$ @ @ could group thousands
$\max(2{,}314, 768) = 2314, G(0,100) = 100$ @ G=W @ holds
$7 \ne 3 \mod 4$ @ @ false
$7 \mod 4 = 3, 7 \ne 2 \mod 4$ @ @ holds
$x \ne \pm 1$ @ x=1 @ a choice of two
$x \ne y \pm 1$ @ x=4, y=5 @ a choice of two
$x \ne \pm 1$ @ x=2 @ holds
$x \ne \pm 1$ @ x=game("1") @ holds
$\begin{aligned} p &= 2 & q &= 96 \end{aligned}$ @ p=2, q=96 @ holds
$\begin{aligned} p &= 2 & q &= 96 \end{aligned}$ @ p=96, q=48 @ false
$\gdef\le{\ge} 1 \le 2$ @ @ false
$\gdef\f#1#2{#2 - #1} \f{1}{3} = 2$ @ @ holds
$\gdef\f{\f} \f = 1$ @ @ expand past the limit
$\ast(a - b) \ne 0$ @ a=1, b=2 @ cannot be negative
$f(1) \ne 0$ @ f=lambda n: None @ it is None
$G(a,b) \ne 0, \quad 1 \le a \le b \le 100$ @ G=W, a=[1, 2], b=range(3, 101) @ reads as the range
$G(n) \ne 0, \quad 0 \le n \le 60$ @ G=kayles, n=1 @ not given the value 0
$G(n) \le 8$ for all $n \le 60$ @ G=kayles, n=1 @ given one value
$G(n) \le 4, \quad 0 \le 2n \le 300$ @ G=kayles, n=range(11) @ not given the value 11
$p = 3 \cdot 32, \quad 1 \le p \le 768$ @ p=96 @ holds
$G(n) > 0$ for all $n \le 60$ @ G=kayles, n=range(1, 61) @ not given the value 0
$G(n) > 0$ for all $1 \le n \le N$ @ G=kayles, n=range(99), N=60 @ holds
There is no $n \le 40$ with $G(n) = 8$ @ G=kayles, n=range(9) @ not given the value 9
$G(n) > 0$ for $n \ge 1$ @ G=kayles, n=range(99) @ holds
$G(n) > 0, \quad n \ge 1$ @ G=kayles, n=range(99) @ false
$G(n) > 0$ for $n \ge 1$ @ G=kayles @ nothing bounds it
$G(n) = 9$ for all $5 < n < 6$ @ G=kayles @ nothing meets the condition 5 < n < 6
$G(n) = 9$ whenever $G(n) > 8$ and $n \le 99$ @ G=kayles @ nothing meets
There is no $5 < n < 6$ with $G(n) = 8$ @ G=kayles @ nothing meets
$G(n) \le 8$ for all $n \le 9$ and $G(1) = 2$ @ G=kayles @ false
$G(1) = 2$, and $G(n) = 0$ if $n = 0$ @ G=kayles @ false
$a + b = b + a, \quad a - b = b - a, \quad a, b \le 3$ @ @ false
$n^3 \ge 0$ for all $-3 \le n \le 3$ @ @ allows a negative n
$n^3 \ge 0$ for all integers $n \le 3$ @ @ allows a negative n
$n^3 \ge 0$ for all $-3 \le n \le 3$ @ n=range(-3, 4) @ counterexample is n = -3
$d \ge 0$ where $d = a - b$ and $a, b \le 3$ @ @ false
$\sum_{k=-2}^{2} k^2 = 10$ @ @ holds
$1 = 1$ or $2 = 2$ and $3 = 4$ @ @ add brackets
($1 = 1$ or $2 = 3$) and $3 = 4$ @ @ false
$1 = 1$ for most $n \le 3$ @ @ cannot read the word "most"
$\{1\} \subset \{1\}$ @ @ write \subseteq or \subsetneq
$\{1\} \subsetneq \{1, 2\} \subseteq \mathbb{N}$ @ @ holds
$5 \equiv 2$ @ @ has no modulus
$2 \in [1, 3]$ @ @ real numbers or only whole ones
$n \le 8$ for $n = 1, 2, 4, \ldots, 64$ @ @ equal steps
$o(1) \notin \{1, 2\}$ @ o=o134 @ cannot compare
$o(1) \ne \mathcal{Q}$ @ o=o134 @ the letter Q is not given
$1 = \begin{cases} 1 & n < 3 \\ 2 & n > 1 \end{cases} \quad (n \le 2)$ @ @ two of the cases apply
$1 = \begin{cases} 1 & n < 2 \end{cases} \quad (n \le 2)$ @ @ at n = 2: none of the cases applies
$x \approx y$ @ x=1, y=1 @ a number written out
$x = \sqrt2$ @ x=math.sqrt(2) @ a float's error
$n \ge 0$ for all $n \le 10^{12}$ @ @ more values than the limit
There is an $n \le 10^{12}$ with $n^2 < 0$ @ @ limit of steps
$100000! > 0$ @ @ limit of 100,000 digits
$\varphi^{10^9} > 0$ @ @ limit of 100,000 digits
There is a $b \le 9$ such that $G(a, b) = 0$ for all $a \le 3$ @ G=W @ false
There is a $b \le 9$ such that $G(a, b) = 0$, for all $a \le 3$ @ G=W @ whether one b must serve every a
For all $a \le 3$ there is a $b \le 9$ such that $G(a, b) = 0$ @ G=W @ holds
There is a $b \le 2a$ with $G(a, b) = 0$ for all $a \le 3$ @ G=W @ holds
$\exists b \le 9 : G(a,b) = 0 \quad \forall a \le 3$ @ G=W @ false
$G(a, b) = 0$ for all $a \le 3$, for some $b \le 9$ @ G=W @ false
$G(n) = 1$ for some $n \le 8$, and $G(n) = 2$ @ G=s123 @ how far "some n" reaches
$G(n) \le 2$, and $G(n) = 0$ for $4 \mid n$ @ G=s123, n=range(30) @ counterexample is n = 3
$\sum_{k \in \{a, b\}} k = a + b$ for $a, b \le 5$ @ @ counterexample is a = 1, b = 1
$\sum_{k \in \{1, 2, 1\}} k = 3$ @ @ holds
If $n \le 100$ is even, then $G(n) \ne 1$ @ G=s123 @ holds
$G(n) \le 3$ for all $n \le 8$, and $n \le 3$ @ G=s123 @ nothing bounds it
$G(n) \le 3$ for all $n \le 8$; $2n \le 3$ @ G=s123 @ nothing bounds it
$G(n) = 0$ for $n = 0$ and $n = 1$ @ G=s123 @ counterexample is n = 1
$G(n) = 0$ for $n = 0, 4$ and $5$ @ G=s123 @ counterexample is n = 5
$G(n) = 0$ for $n \le 0$ or $n = 1$ @ G=s123 @ counterexample is n = 1
$n > 0$ for $n = 1$ or $n = -1$ @ @ counterexample is n = -1
$G(n) = 0$ for all $n \le 9$ if $G(1) = 1$ @ G=s123 @ false
$G(n) \ne 0$ unless $4 \mid n$, for all $n$ between 1 and 50 @ G=s123 @ holds
$n \ge 0$ for $c \le n \le 3$ @ c=-2 @ allows a negative n
$x^2 \ge x$ for all $0 \le x \le 1/2$ @ @ a range of real numbers
${n \choose 2} = {n(n-1) \over 2}$ holds for all $n \le 30$ @ @ holds
$n \bmod 2 = \left\{ \begin{array}{ll} 0 & n \text{ even} \\ 1 & \text{else} \end{array} \right. (n \le 9)$ @ @ holds
$1 + 2 + \cdots + 4 = 10$ @ @ write the rest with \sum
$d \ge 0$ for all $a, b \le 9$, where $d = a - b$ and $d < 5$ @ @ false
$G(n) \ne 3$ for all $n$ @ G=s123, n=100 @ it is given one value
$G(n + p) = G(n)$ for every $p \ge 1$ and $n \le 9$ @ G=s123, p=4 @ it is given one value
For all $n \le 100$, $G(n) \le 1$, and $G(n) = 0$ for $n = 8$ @ G=s123 @ counterexample is n = 2
For all $n \le 100$, $G(n) \le 3$, and $G(n) = 0$ for $n = 8$ @ G=s123 @ holds
For all $n \le 100$, $G(n) \le 1$, and $G(n) = 0$ for $n = 4k$ @ G=s123 @ counterexample is n = 2
For all $n \le 100$, $G(n) \le 1$ and $G(n) = 0$ when $4 \mid n$ @ G=s123 @ it is not clear whether
For all $n \le 100$, if $4 \mid n$ then $G(n) \le 1$ and $G(n) = 0$ @ G=s123 @ holds
$\begin{aligned} G(n) &\le 1 \\ G(n) &= 0 && (4 \mid n) \end{aligned}$, for $n \le 9$ @ G=s123 @ false
$\begin{aligned} G(n) &\le 3 \\ G(n) &= 0 && (4 \mid n) \end{aligned}$, for $n \le 9$ @ G=s123 @ holds
$G(n) \le 2$ for all $n \le 100$, with $G(n) = 2$ when $n = 2$ @ G=s123 @ could be a condition
$G(n) = 0$ for all $n \le 100$, with $n \equiv 0 \pmod 4$ @ G=s123 @ holds
For all $n \le 100$, $G(n) \le 2$, with $G(n) = 2$ for $n = 2$ @ G=s123 @ could be a condition
For $n \le 100$, if $G(n) = 1$ then $n$ is even with $n \le 0$ @ G=s123 @ could be a condition
$b_n = 2a_n$ for $1 \le n \le 50$, where $a_n = n$ @ a=A, b=B @ reads as a definition
There is a $c \le 3$ such that $G(n) = c$ whenever $n \le 50$ @ G=s123 @ false
$\exists c \le 3 : G(n) = c \quad (0 \le n \le 50)$ @ G=s123 @ false
There is no $k \le 9$ with $n = 2k$ whenever $n \le 9$ @ @ false
For all $n \le 9$, there is a $k \le 9$ with $n = 2k$ whenever $n$ is even @ @ holds
There is a $p$ with $1 \le p \le 7$ such that $G(n + p) = G(n)$ for all $n \le 50$ @ G=s123 @ holds
There is a $p$ with $1 \le p \le 3$ such that $G(n + p) = G(n)$ for all $n \le 50$ @ G=s123 @ false
$G(n) \le 1$ for $n \le 100$ @ G=s123, n=0 @ it is given one value
$F_{n-1}F_{n+1} - F_n^2 = \pm 1$ for $1 \le n \le 20$ @ F=F @ write \in
$F_p \equiv \pm 1 \pmod p$ for $p = 7, 11, 13$ @ F=F @ holds
$F_p \equiv \pm 1 \pmod p$ for $p = 7, 9$ @ F=F @ counterexample is p = 9
$G(n) \ne 0, 1$ for $n = 2, 3$ @ G=s123 @ holds
$G(n) \ne 0, 1$ for $n = 2, 5$ @ G=s123 @ counterexample is n = 5
$G(n) > 0$ for all $n \le 9$ except $n = 0, 4, 8$ @ G=s123 @ holds
$G(n) > 0$ for all $n \le 9$ except $n = 0, 4$ @ G=s123 @ counterexample is n = 8
$G(n) = 0$ iff $n$ is a multiple of 4, for $n \le 40$ @ G=s123 @ holds
$G(n) = 0$ iff $n$ is not divisible by 4, for $n \le 40$ @ G=s123 @ false
For each $a \le 9$ there is a unique $b \le 40$ with $G(a, b) = 0$ @ G=W @ holds
For each $a \le 9$ there is a unique $b \le 40$ with $G(a, b) \le 1$ @ G=W @ false
$a \oplus 1 = \mex(\{a' \oplus 1 : a' < a\} \cup \{a\})$ for $a \le 9$ @ @ holds
$\{0 \mid n.\uparrow\} = (n+1).\uparrow + \ast$ for $1 \le n \le 5$ @ @ holds
$2 \otimes 2 = 3$ @ otimes=nim_product @ holds
$2 \otimes 2 = 4$ @ otimes=nim_product @ false
$2 \otimes 2 = 3$ @ @ give \otimes its meaning
$G(n) = \mex\{G(a) \oplus G(b) : a + b \in \{n-1, n-2\}\}$ for $1 \le n \le 20$ @ G=kayles @ holds
$G(n) = 0$ iff $n$ is even, for $n \le 9$ @ G=s123 @ counterexample is n = 2; G(n) = 0 is false
`) {
		fields := strings.Split(line, "@")
		if len(fields) == 1 {
			continue
		}
		got, want := p.check(phraseText(fields[0]), fields[1]), strings.TrimSpace(fields[2])
		if !strings.Contains(got, want) || want == "false" && !strings.HasPrefix(got, want) {
			t.Errorf("%s with %s: %s; want %s", fields[0], fields[1], got, want)
		}
	}
}

func TestTheExtentIsWhatTheReaderSees(t *testing.T) {
	p := newPage(t, "testdata/given.star")
	for _, c := range []struct {
		typed, letters, extent string
		cases                  int
	}{
		{`$G(a, b) \le a + b$ for all $0 \le a \le b \le 60$`, "G=W", "0 ≤ a ≤ b ≤ 60", 61 * 62 / 2},
		{`$x^2 \ge x$ for $0 \le x \le 1$`, "", "0 ≤ x ≤ 1, where x ∈ ℕ", 2},
		{`$\#\{n : G(n) = 1\} = 3$`, "G=kayles, n=range(10)", "0 ≤ n ≤ 9", 0},
		{`$G(n) \le 8 \quad (n \le 2N)$`, "G=kayles, N=50", "n ≤ 100", 101},
		{`$G(n) > 0$ for $n \ge 1$`, "G=kayles, n=range(99)", "1 ≤ n ≤ 98", 98},
		{`$G(n) > 0, \quad 1 \le n < 9$`, "G=kayles, n=range(1, 9)", "1 ≤ n < 9", 8},
		{`$a + b \ge 2$ for $1 \le a, b \le 9$`, "", "1 ≤ a ≤ 9 and 1 ≤ b ≤ 9", 81},
		{`$G(n) \le 8$`, "G=kayles, n=[2, 3, 5]", "n = 2, 3, 5", 3},
		{`$G(n) \le 8$`, "G=kayles, n=range(0, 50, 7)", "8 values of n from 0 to 49", 8},
		{`$G + H = H + G$`, "G=hot, H=hot", "4 values of G and 4 values of H", 16},
		{`There is an $n \le 40$ with $G(n) = 8$`, "G=kayles", "n = 27", 1},
		{`There is no $n \le 400$ with $G(n) = 9$`, "G=kayles", "n ≤ 400", 401},
		{`$G(n) = 0$ if $4 \mid n$, and $G(n) > 0$ otherwise, for $n \le 99$`, "G=s123", "n ≤ 99", 100},
		{`$\sum_{k=1}^{9} k = 45$`, "", "", 0},
		{`$x^2 = 2$, where $x = \sqrt2$`, "", "", 0},
	} {
		answer, err := Check(p.question(phraseText(c.typed), c.letters))
		if err != nil || answer.Counterexample != nil || answer.Extent != c.extent || answer.Cases != c.cases {
			t.Errorf("%s: %q in %d cases, %v %v; want %q in %d",
				c.typed, answer.Extent, answer.Cases, answer.Counterexample, err, c.extent, c.cases)
		}
	}
}
