package templates_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestSearchFromDisk(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{})
	b.open(fixture(t).onDisk() + "search.html")
	b.click(b.centre(`$("input")`))
	b.press("elan QUINCUNX")
	b.until(`$("[role=status]").textContent == "1 section matches."`)
	b.want(`$("li h2").textContent == "Élan and φ" && $("li mark").textContent == "quincunx"`)
	b.audit("with results")

	b.click(b.centre(`$("li a")`))
	b.until(`document.readyState == "complete" && $("h2:target")?.textContent.startsWith("Élan")`)
	eval[any](b, `void setTimeout(() => history.back())`)
	b.until(`$("li mark")?.textContent == "quincunx"`)

	// The section has "nowhere", but no word that begins so.
	b.open(fixture(t).onDisk() + "search.html?q=quincunx+here")
	b.want(`$("[role=status]").textContent == "No sections match." && !$("li")`)
}

func TestComputedTextStaysText(t *testing.T) {
	t.Parallel()
	const text = "</script><img src=x>"
	b, root := newTab(t, reader{}), fixture(t).onDisk()
	has := func(selectors ...string) {
		t.Helper()
		for _, selector := range selectors {
			b.until(`$$(%q).some((element) => (element.content ?? element.textContent).replace(/\s/g, " ").includes(%q))`, selector, text)
		}
		b.want(`document.images.length == 0`)
	}
	b.open(root + "notes/markup.html")
	has("title", "meta[name=description]", "h1", ".lead", ".contents a", "h2", "p > .claim", ".katex-html", "figcaption", "svg text", "th", "td")
	b.hover(b.centre("%s", phrase("so on")))
	has(".evidence dd")
	b.explore("chart")
	b.pointAt("chart", 2, 2)
	has(".chart-live text", ".chart-tip")

	b.open(root + "index.html")
	has(".essays a", ".essays p")
	b.open(root + "claims.html")
	has("h2", "li a", ".grounds code")
	b.open(root + "search.html?q=%3Cimg")
	has("li h2", "li p")
}

func TestFormulasBreakOnlyWhereTheyMust(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{})
	b.open(fixture(t).onDisk() + "notes/deep/wide.html")
	// Each width of the paragraph puts the ends of its lines somewhere else.
	faults := eval[[]string](b, `Array.from({length: 120}, (_, i) => 320 + 3 * i).flatMap((width) => {
		const p = $("h2 + p");
		p.style.width = width + "px";
		return [...p.querySelectorAll(".math")].flatMap((formula) => {
			const tex = formula.querySelector("annotation").textContent;
			const pieces = [...formula.querySelector(".katex-html").children].map((piece) => piece.getBoundingClientRect());
			const isBelow = (a, b) => a.top + a.height / 2 > b.bottom;
			const fits = pieces.reduce((sum, piece) => sum + piece.width, 0) < width - 20;
			if (fits && !tex.startsWith("a + b + c") && isBelow(pieces.at(-1), pieces[0])) return width + ": broken: " + tex;
			const outer = formula.closest(".claim") ?? formula, range = new Range();
			const character = (node, at) => (range.setStart(node, at), range.setEnd(node, at + 1), range.getBoundingClientRect());
			const [before, after] = [outer.previousSibling, outer.nextSibling];
			if (/^[,;)]/.test(after.data) && isBelow(character(after, 0), pieces.at(-1))) return width + ": parted from its stop: " + tex;
			if (before.data.endsWith("(") && isBelow(pieces[0], character(before, before.length - 1))) return width + ": parted from its bracket: " + tex;
			return p.scrollWidth > width ? width + ": too wide" : [];
		});
	})`)
	if len(faults) > 0 {
		t.Errorf("%d faults, the first at a width of %s", len(faults), faults[0])
	}
}

func TestTablesTakeTheRoomTheyNeed(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{})
	b.open(fixture(t).onDisk() + "notes/deep/wide.html")
	b.want(`$("#fig-long table").offsetWidth < $("main").offsetWidth / 2`)
	b.want(`$("#fig-long").offsetHeight < innerHeight`)
	b.want(`((box) => (box.scrollTop = 900, $("#fig-long th").getBoundingClientRect().top >= box.getBoundingClientRect().top))($("#fig-long .scroll"))`)
	b.want(`$$(".scroll").map((box) => box.hasAttribute("tabindex")) == "false,true,true"`)
}

func TestWaysAroundTheSite(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{})
	root := fixture(t).hosted(t)
	follow := func(link, arrival string) {
		t.Helper()
		b.click(b.centre("%s", link))
		b.until(`document.readyState == "complete" && %s`, arrival)
	}
	b.open(root + "index.html")
	follow(`$(".essays a")`, `$("h1").textContent == "What a claim rests on"`)
	follow(`$(".footnote-ref")`, `$(":target")?.textContent.includes("A footnote")`)
	follow(`$(".footnote-backref")`, `$(":target .footnote-ref")`)
	follow(`$$("article a").find((a) => a.textContent == "Table 2")`, `$("figure:target")?.id == "fig-long"`)
	follow(`$$(".contents a")[1]`, `$(".contents [aria-current]")?.textContent == "Tables"`)
	follow(`$("[rel=prev]")`, `location.href == "`+root+`notes/markup.html"`)
	follow(`$(".home")`, `location.href == "`+root+`index.html"`)
}

func TestNotFoundPageStandsAlone(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{dark: true})
	root := fixture(t).hosted(t)
	b.open(root + "index.html")
	paper := eval[string](b, `getComputedStyle(document.body).backgroundColor`)
	b.expect(root + "no/such/page.html")
	if response := run(b, chromedp.NavigateResponse(root+"no/such/page.html")); response.Status != http.StatusNotFound {
		t.Errorf("the status is %d", response.Status)
	}
	b.want(`$("h1").textContent == "Page not found" && getComputedStyle(document.body).backgroundColor == %q`, paper)
}

func TestPrint(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{dark: true})
	b.media("print", "dark")
	b.do(chromedp.EmulateViewport(640, 900)) // A4, less its margins
	b.open(fixture(t).onDisk() + "notes/deep/wide.html")
	b.want(`getComputedStyle(document.body).backgroundColor == "rgb(255, 255, 255)" && getComputedStyle(document.body).color == "rgb(31, 29, 26)"`)
	b.want(`shown(".masthead, .contents, .tools, .neighbours, .colophon, .compute").length == 0`)
	b.want(`getComputedStyle($(".claim")).textDecorationColor == "rgba(0, 0, 0, 0)"`)
	b.want(`$("#fig-long").offsetHeight > $("#fig-long table").offsetHeight`)
	b.open(fixture(t).onDisk() + "charts.html")
	b.want(`shown("[data-column=wide]").length == $$("figure").length`)
	b.want(`((panels) => panels[0].offsetTop == panels[1].offsetTop)(shown("#fig-beside .panel"))`)
	b.inspect("in print")
}
