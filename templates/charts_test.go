package templates_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"saltus/generator/typeset"
)

// label is an expression for a text that a figure shows.
func label(figure, text string) string {
	return fmt.Sprintf(`shown("#fig-%s text").find((t) => t.textContent == %q)`, figure, text)
}

func (b *tab) explore(figure string) {
	b.t.Helper()
	b.click(b.centre(`$("#fig-%s button")`, figure))
	b.until(`shown("#fig-%s .chart-live svg").length > 0`, figure)
}

// pointAt moves the pointer to a place on a live chart's axes, and returns where that is.
func (b *tab) pointAt(figure string, x, y float64) (left, top float64) {
	b.t.Helper()
	at := eval[[]float64](b, `((box) => {
		box.scrollIntoView({block: "center"});
		const [x, y] = echarts.getInstanceByDom(box).convertToPixel({gridIndex: 0}, [%g, %g]), frame = box.getBoundingClientRect();
		return [frame.x + x, frame.y + y];
	})(shown("#fig-%s .chart-live")[0])`, x, y, figure)
	b.hover(at[0], at[1])
	return at[0], at[1]
}

// tooltip is an expression for the text of a figure's tooltip.
func tooltip(figure string) string {
	return fmt.Sprintf(`(shown("#fig-%s .chart-tip")[0]?.innerText.replace(/\s+/g, " ") ?? "")`, figure)
}

func TestChartsComeAliveOnRequest(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{})
	b.open(fixture(t).onDisk() + "charts.html")
	if b.requested("echarts") || b.requested("charts.js") {
		t.Error("ECharts or the options were loaded before the reader asked")
	}
	for _, figure := range []string{"line", "bar", "step", "scatter", "dense", "heatmap", "tree", "beside"} {
		b.explore(figure)
	}
	if !b.requested("echarts.min.js") {
		t.Error("no request for ECharts was seen")
	}
	for _, test := range []struct {
		figure string
		x, y   float64
		want   string
	}{
		{"line", 12, 100, "n 12 squares 144 doubles 24"},
		{"bar", 2, 10, "row 2 period 7,777"},
		{"step", 13, 2, "x 13 y 3"},
		{"scatter", 2, 20, "across 2 up 20"},
		{"dense", 2500, 500, "x 2,"},
		{"heatmap", 4, 3, "a 3 b 4 value 2"},
	} {
		b.pointAt(test.figure, test.x, test.y)
		b.until(`%s.startsWith(%q)`, tooltip(test.figure), test.want)
	}
	b.inspect("with live charts")
}

func TestLegendAndZoom(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{dark: true})
	b.open(fixture(t).hosted(t) + "charts.html")
	b.explore("line")

	const curve = `shown("#fig-line path[stroke*=blue]").some((path) => path.getBBox().width > 300)`
	b.want(curve)
	b.click(b.centre("%s", label("line", "squares")))
	b.until("!" + curve)
	b.click(b.centre("%s", label("line", "squares")))
	b.until(curve)

	b.want("%s", label("line", "400"))
	x, y := b.pointAt("line", 5, 50)
	const ctrl = 2
	for range 4 {
		call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: input.DispatchMouseEventTypeMouseWheel, X: x, Y: y, Modifiers: ctrl,
			DeltaX: 1, DeltaY: -240, // a zero would be left out of the message, and refused
		})
	}
	b.until("!%s", label("line", "20"))
	b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	b.until("%s", label("line", "20"))
}

func TestChartOnAPhone(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{phone: true})
	b.open(fixture(t).onDisk() + "charts.html")
	b.tap(b.centre(`$("#fig-bar button")`))
	b.until(`shown("#fig-bar [data-column=narrow] .chart-live svg").length == 1`)
	b.tap(b.centre(`shown("#fig-bar path[fill*=blue]")[2]`))
	b.until(`%s.includes("7,777")`, tooltip("bar"))
	b.inspect("with a live chart")
}

func TestEveryFigureHasItsData(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{noScripts: true})
	root := fixture(t).hosted(t)
	for page, want := range map[string][]string{"charts.html": {"12", "144", "24"}, "notes/deep/wide.html": {"119", "14161"}, "notes/markup.html": {"'=1+1"}} {
		b.open(root + page)
		b.want(`$$(".chart").every((chart) => chart.role == "img" && chart.ariaLabel.length > 10)`)
		var all [][]string
		for _, address := range eval[[]string](b, `$$("figure").map((figure) => figure.querySelector("a[download]").href)`) {
			response, err := http.Get(address)
			must(t, err)
			records, err := csv.NewReader(response.Body).ReadAll()
			must(t, response.Body.Close())
			if err != nil || response.StatusCode != http.StatusOK || len(records) < 2 {
				t.Errorf("%s: %s, %d records, %v", address, response.Status, len(records), err)
			}
			all = append(all, records...)
		}
		if !slices.ContainsFunc(all, func(record []string) bool { return slices.Equal(record, want) }) {
			t.Errorf("no CSV file of %s has the record %q", page, want)
		}
	}
}

// standInForCDN answers the tab's requests to jsDelivr from the build's own install.
func (b *tab) standInForCDN() {
	packages, err := typeset.Install(b.ctx, func(string) {})
	must(b.t, err)
	address := regexp.MustCompile(`^https://cdn\.jsdelivr\.net/npm/(\w+)@([\d.]+)/(.+)$`)
	read := func(url string) []byte {
		m := address.FindStringSubmatch(url)
		if m == nil {
			return nil
		}
		manifest, _ := os.ReadFile(filepath.Join(packages.Dir(), m[1], "package.json"))
		if !strings.Contains(string(manifest), `"version": "`+m[2]+`"`) {
			return nil
		}
		body, _ := os.ReadFile(filepath.Join(packages.Dir(), m[1], m[3]))
		return body
	}
	b.expect("request to another host: https://cdn.jsdelivr.net/")
	paused := chromedp.Events(b.ctx, fetch.RequestPaused)
	call(b, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{{URLPattern: "https://*"}}})
	go func() {
		for request, err := range paused {
			if err != nil {
				return
			}
			// An answer that fails shows as an error in the console.
			if body := read(request.Request.URL); body == nil {
				_, _ = chromedp.Call(b.ctx, fetch.FailRequest, fetch.FailRequestParams{RequestID: request.RequestID, ErrorReason: network.ErrorReasonFailed})
			} else {
				_, _ = chromedp.Call(b.ctx, fetch.FulfillRequest, fetch.FulfillRequestParams{
					RequestID: request.RequestID, ResponseCode: http.StatusOK, Body: body,
					ResponseHeaders: []*fetch.HeaderEntry{{Name: "Access-Control-Allow-Origin", Value: "*"}},
				})
			}
		}
	}()
}

func TestRenderingInTheBrowser(t *testing.T) {
	t.Parallel()
	s := inBrowser(t)
	if html := s.read(t, "charts.html") + s.read(t, "evidence.html"); strings.Contains(html, "<svg") || strings.Contains(html, "katex-html") {
		t.Fatal("the build has drawn what it should have left to the browser")
	}
	for root, r := range map[string]reader{s.onDisk(): {phone: true, dark: true}, s.hosted(t): {}} {
		b := newTab(t, r)
		b.standInForCDN()
		for _, page := range []string{"evidence.html", "notes/deep/wide.html", "notes/markup.html", "charts.html"} {
			b.open(root + page)
			b.until(`!$(".math.tex") && shown(".panel").every((panel) => panel.querySelector("svg")) && document.fonts.status == "loaded"`)
			b.inspect(page)
		}
		b.pointAt("line", 12, 100)
		b.until(`%s.includes("144")`, tooltip("line"))
	}

	b := newTab(t, reader{noScripts: true})
	b.open(s.onDisk() + "charts.html")
	b.want(`shown("figure noscript p").length == $$("figure").length && shown(".panel").length == 0`)
}
