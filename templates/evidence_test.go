package templates_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// phrase is an expression for the mark around a text.
func phrase(text string) string {
	return fmt.Sprintf(`$$(".claim").find((c) => c.textContent == %q)`, text)
}

// wantCard waits for the evidence to open, wholly on the screen, and checks its text.
func (b *tab) wantCard(parts ...string) {
	b.t.Helper()
	b.until(`shown(".evidence")[0]?.innerText.includes(%q)`, parts[0])
	text := strings.Join(strings.Fields(eval[string](b, `$(".evidence").innerText`)), " ")
	for _, part := range parts {
		if !strings.Contains(text, part) {
			b.t.Errorf("the evidence lacks %q: %s", part, text)
		}
	}
	b.want(`((box) => box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight)($(".evidence").getBoundingClientRect())`)
}

func (b *tab) wantNoCard() {
	b.t.Helper()
	b.until(`shown(".evidence").length == 0`)
}

func TestEvidenceOnHover(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{})
	b.open(fixture(t).onDisk() + "evidence.html")
	for text, parts := range map[string][]string{
		"six":                    {"laws[3].period", "Found in a window", "Value 6", "Window", "columns = 400"},
		"row 1 repeats for ever": {"proved[1].period == 3", "Proved", "Certificate"},
		"Row 13 shows no law":    {"not laws[13].found", "Null result", "400"},
		"1907":                   {"Cited", "A modification of the game of Nim"},
		"7":                      {"3 + 4", "Checked for these cases"},
		"42":                     {"(20 + 22) % 2 == 0", "Value 42"},
		"11":                     {"2 + 9"},
		"twelve":                 {"3 * 4"},
		"four":                   {"len(proved)"},
		"nine":                   {"3 * 3"},
	} {
		b.hover(b.centre("%s", phrase(text)))
		b.wantCard(parts...)
		b.hover(1, 1)
		b.wantNoCard()
	}
	b.hover(b.centre(`$(".claim.display")`))
	b.wantCard("1 + 1")
	b.audit("with the evidence open")
	b.want(`$("article").textContent.includes("umpteen") && !$$(".claim").some((c) => c.textContent.includes("umpteen"))`)
}

func TestEvidenceOnTap(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{phone: true, dark: true})
	b.open(fixture(t).hosted(t) + "evidence.html")
	b.tap(b.centre("%s", phrase("six")))
	b.wantCard("laws[3].period")
	b.inspect("with the evidence open")
	b.audit("with the evidence open")
	b.tap(b.centre("%s", phrase("six")))
	b.wantNoCard()

	b.tap(b.centre("%s", phrase("twelve")))
	b.wantCard("3 * 4")
	b.tap(b.centre(`$("h1")`))
	b.wantNoCard()

	b.tap(b.centre("%s", phrase("11")))
	b.until(`location.pathname.endsWith("/charts.html")`)
}

func TestEvidenceFromTheKeyboard(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{})
	b.open(fixture(t).onDisk() + "evidence.html")
	eval[any](b, `$("summary").focus()`)
	b.press(kb.Tab)
	b.wantCard("laws[3].period")
	b.want(`document.activeElement.getAttribute("aria-describedby") == $(".evidence").id`)
	b.press(kb.Escape)
	b.wantNoCard()
	b.press(kb.Enter)
	b.wantCard("laws[3].period")
	b.press(kb.Tab)
	b.wantCard("proved[1].period")

	// A claim in a claim, or in a link, is no stop of its own.
	eval[any](b, `%s.focus()`, phrase("the sum 42 is even"))
	b.press(kb.Tab)
	b.wantCard("2 + 9")
	b.press(kb.Enter)
	b.until(`location.pathname.endsWith("/charts.html")`)
}

func TestEvidenceWithoutScripts(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{noScripts: true})
	b.open(fixture(t).onDisk() + "evidence.html")
	b.want(`%s.title == "Found in a window: laws[3].period"`, phrase("six"))
}

func TestClaimsPageFiltersAndLeadsBack(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{noScripts: true})
	b.open(fixture(t).onDisk() + "evidence.html")
	marks := eval[int](b, `$$(".claim").length`)
	b.click(b.centre(`$(".byline a")`))
	b.until(`document.readyState == "complete" && $$("section:target li").length == %d`, marks)

	for _, kind := range []string{"proved", "computed", "searched", "cited", "null"} {
		b.click(b.centre(`$("input[value=%s]")`, kind))
		b.until(`shown("li").length > 0 && shown("li").every((li) => li.dataset.evidence == %q)`, kind)
		b.want(`shown("li").length == $("label[data-evidence=%s] span").textContent`, kind)
	}
	b.want(`shown("section").length == 1`)

	b.click(b.centre(`shown("li a")[0]`))
	b.until(`$(".claim:target")?.textContent == "Row 13 shows no law"`)
}
