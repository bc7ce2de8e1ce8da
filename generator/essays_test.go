package generator_test

import (
	"encoding/json"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"saltus/generator"
	"saltus/generator/judge"
	"saltus/generator/ledger"
	"saltus/generator/number"
	"saltus/generator/sweep"
)

// copyEssays returns a site with this project's own content.
func copyEssays(t *testing.T) string {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "content"), os.DirFS("../content")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// commandJSON runs saltus with --json, and decodes what it prints.
func commandJSON[T any](t *testing.T, args ...string) (code int, result T) {
	t.Helper()
	var stdout, stderr strings.Builder
	code = saltus.Run(t.Context(), append(args, "--json"), &stdout, &stderr)
	if err := json.Unmarshal([]byte(stdout.String()), &result); err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	return code, result
}

func TestEssays(t *testing.T) {
	code, record := commandJSON[ledger.Ledger](t, "-C", "..", "check")
	if code != 0 || record.Numbers.Unchecked > 0 {
		t.Fatalf("exit %d, with %d unchecked numbers", code, record.Numbers.Unchecked)
	}
	t.Run("for ever is proved", func(t *testing.T) {
		forEver, count := regexp.MustCompile(`for ever|\bprove|every heap|\bnever have`), 0
		for _, c := range record.Claims {
			if forEver.MatchString(c.Text) {
				if count++; c.Evidence != "proved" {
					t.Errorf("%s:%d: %q has the evidence %s", c.Page, c.Line, c.Text, c.Evidence)
				}
			}
		}
		if count == 0 {
			t.Error("no claim speaks of a proof")
		}
	})
	t.Run("a number off by one breaks its claim", func(t *testing.T) { testMutations(t, record.Claims) })
}

// testMutations adds to each page a copy of every claim that compares a phrase
// with a value, once for each number in it, with that number changed by one.
func testMutations(t *testing.T, claims []ledger.Claim) {
	dir, added := copyEssays(t), map[string]string{}
	for _, c := range claims {
		if c.Form != "claim" || string(c.Value) == "true" || c.Evidence == "cited" {
			continue
		}
		for _, n := range number.Scan(c.Text) {
			for _, by := range []*big.Rat{n.Unit, new(big.Rat).Neg(n.Unit)} {
				places, _ := n.Unit.FloatPrec()
				wrong := new(big.Rat).Add(n.Value, by).FloatString(places)
				if n.InWords {
					wrong, _ = number.Words(new(big.Rat).Add(n.Value, by).Num())
				}
				added[c.Page] += "\n\n[`" + c.Text[:n.Start] + wrong + c.Text[n.End:] + "`]{{ " + c.Expr + " }}"
			}
		}
	}
	lastLine, want := map[string]int{}, 0
	for page, mutants := range added {
		text, err := os.ReadFile(filepath.Join(dir, page))
		if err != nil {
			t.Fatal(err)
		}
		lastLine[page] = strings.Count(string(text), "\n") + 1
		want += strings.Count(mutants, "\n\n")
		writeFiles(t, dir, map[string]string{page: string(text) + mutants})
	}
	code, record := commandJSON[ledger.Ledger](t, "-C", dir, "check")
	got := 0
	for _, c := range record.Claims {
		if last, ok := lastLine[c.Page]; ok && c.Line > last {
			if got++; c.Status != judge.Broken {
				t.Errorf("%s: [%s]{{ %s }} is not broken: %s", c.Page, c.Text, c.Expr, c.Status)
			}
		}
	}
	if code != 1 || got != want || got == 0 {
		t.Errorf("exit %d, with %d of %d changed claims judged", code, got, want)
	}
}

func TestANarrowWindowBreaksTheWythoffEssay(t *testing.T) {
	out := filepath.Join(t.TempDir(), "public")
	code, output := command(t, "-C", "..", "--out", out, "--render", "browser", "--set", "columns=700")
	if _, err := os.Stat(out); code != 1 || err == nil || !regexp.MustCompile(`(?m)^content/wythoff.md:\d+:\d+: "row 13 settles into a law" is false`).MatchString(output) {
		t.Errorf("exit %d, output folder %v\n%s", code, err, output)
	}
}

func TestSweepOfTheWythoffEssay(t *testing.T) {
	_, result := commandJSON[sweep.Result](t, "-C", "..", "sweep", "columns=500..6000")
	for expr, from := range map[string]int{"laws[13].found": 765, "all([l.found for l in laws])": 4629} {
		at := slices.IndexFunc(result.Claims, func(c sweep.Claim) bool { return c.Expr == expr })
		if at < 0 || !slices.Equal(result.Claims[at].Holds, [][2]int{{from, 6000}}) {
			t.Errorf("%s does not hold from %d on: claim %d of %+v", expr, from, at, result.Claims)
		}
	}
}

func TestTheSameSourceGivesTheSameBytes(t *testing.T) {
	dir := copyEssays(t)
	settings, err := os.ReadFile(filepath.Join(dir, "content/site.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	writeFiles(t, dir, map[string]string{"content/site.yaml": string(settings) + "\nurl: https://example.org/\n"})
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	defer func(zone *time.Location) { time.Local = zone }(time.Local)
	defer func(size int) { *generator.LargeSite = size }(*generator.LargeSite)
	var builds []string
	for _, machine := range []struct{ cores, hours, largeSite int }{{1, -11, 1 << 30}, {4, 13, 0}} {
		runtime.GOMAXPROCS(machine.cores)
		time.Local, *generator.LargeSite = time.FixedZone("", machine.hours*3600), machine.largeSite
		out := t.TempDir()
		if code, output := command(t, "-C", dir, "--out", out, "--quiet"); code != 0 {
			t.Fatal(output)
		}
		builds = append(builds, describeFolder(out, false))
	}
	if builds[0] != builds[1] {
		t.Errorf("the builds differ:\n%s\n%s", builds[0], builds[1])
	}
}
