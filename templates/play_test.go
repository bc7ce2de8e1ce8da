package templates_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var games = built("games", "-C", "testdata/play", "--render", "build")

// A table is one figure that is being played.
type table struct {
	*tab
	figure string
	// touch is a click or a tap.
	touch func(x, y float64)
}

func (g table) place(name string) string {
	return fmt.Sprintf(`$('#fig-%s .play-targets [aria-label^="%s:"]')`, g.figure, name)
}

func (g table) move(places ...string) {
	g.t.Helper()
	for _, name := range places {
		g.touch(g.centre("%s", g.place(name)))
	}
}

// ask presses a button, and waits for the game to be there.
func (g table) ask(name string) {
	g.t.Helper()
	g.touch(g.centre(`$("#fig-%s button[name=%s]")`, g.figure, name))
	g.until(`$("#fig-%s .play-board")`, g.figure)
}

// says waits for what a screen reader would be told.
func (g table) says(text string) {
	g.t.Helper()
	g.until(`$("#fig-%s [role=status]").textContent.includes(%q)`, g.figure, text)
}

func (g table) marked(mark string) string {
	return strings.Join(eval[[]string](g.tab, `$$("#fig-%s .play-targets [data-marks~=%s]")
		.map((place) => place.getAttribute("aria-label").split(":")[0])`, g.figure, mark), "; ")
}

func (g table) wantMarked(mark, want string) {
	g.t.Helper()
	if got := g.marked(mark); got != want {
		g.t.Errorf("%s: the places marked %s are %q, want %q", g.figure, mark, got, want)
	}
}

// playOut touches the first place with one of the marks, or else a listed move, until the game ends.
func (g table) playOut(marks ...string) {
	g.t.Helper()
	var choices []string
	for _, mark := range marks {
		choices = append(choices, fmt.Sprintf(`$("#fig-%s .play-targets [data-marks~=%s]")`, g.figure, mark))
	}
	for range 100 {
		g.until(`$("#fig-%s .play").dataset.state != "waiting"`, g.figure)
		if eval[string](g.tab, `$("#fig-%s .play").dataset.state`, g.figure) != "turn" {
			return
		}
		g.touch(g.centre(`%s ?? $("#fig-%s .play-moves button")`, strings.Join(choices, " ?? "), g.figure))
	}
	g.t.Fatalf("%s does not end", g.figure)
}

func TestPlayingWithTheMouse(t *testing.T) {
	inEveryBrowserAt(t, games, func(b *tab, root string) {
		b.open(root + "games.html")
		b.want(`!$("script[src$='.play.js']")`)
		g := table{b, "dominoes", b.click}
		// The first click falls on the plain diagram.
		b.click(b.centre(`$("#fig-dominoes .drawing")`))
		g.says("You have touched row 2 column 2.")
		b.want(`$$("script[src$='.play.js']").length == 1`)
		g.wantMarked("next", "row 1 column 2; row 3 column 2")
		g.move("row 2 column 2", "row 1 column 1", "row 2 column 1")
		g.says("Right wins: you have no move. Right’s move: cover row 2 column 2 and row 2 column 3.")
		b.want(`%s.getAttribute("aria-label").endsWith("Right's tile")`, g.place("row 2 column 3"))

		g.ask("undo")
		g.ask("hint")
		g.says("Your turn, as Left. Of your 6 moves, 2 win.")
		g.wantMarked("best", "row 1 column 2; row 2 column 2; row 3 column 2")
		g.playOut("best")
		g.says("You win: Right has no move.")

		g.ask("swap")
		g.says("No move wins from here.")
		g.move("row 1 column 1")
		g.ask("again")
		g.says("Right’s move")
		g.wantMarked("chosen", "")
	})
}

func TestAClickCountsIfTheBoardArrivesWhileTheButtonIsDown(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{})
	b.open(games(t).hosted(t) + "games.html")
	x, y := b.centre(`$("#fig-dominoes .drawing")`)
	b.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.until(`$("#fig-dominoes .play-board")`)
	b.do(chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	table{b, "dominoes", b.click}.says("You have touched row 2 column 2.")
}

func TestPlayingByKeyboard(t *testing.T) {
	inEveryBrowserAt(t, games, func(b *tab, root string) {
		b.open(root + "games.html")
		g := table{b, "kayles", b.click}
		eval[any](b, `$("#fig-kayles [name=play]").focus()`)
		b.press(kb.Enter)
		b.until(`document.activeElement == %s`, g.place("counter 1 of heap 1"))
		b.press(kb.Enter + kb.Escape)
		g.wantMarked("chosen", "")
		b.press(kb.ArrowDown + kb.ArrowRight + " ")
		g.wantMarked("next", "counter 1 of heap 2; counter 2 of heap 2; counter 3 of heap 2")
		b.press(kb.ArrowRight + kb.Enter)
		g.says("The computer’s move")
		b.want(`document.activeElement.getAttribute("aria-label") == "counter 3 of heap 2: taken"`)
		b.press(kb.Tab + kb.Enter)
		g.says("The last move loses.")
		b.want(`document.activeElement.name == "undo" && !$("#fig-kayles [aria-label$=taken]")`)

		g.figure = "words"
		eval[any](b, `$("#fig-words [name=play]").focus()`)
		b.press(kb.Enter)
		b.until(`document.activeElement.textContent == "<b>2</b> left" && !$("#fig-words .play-moves b")`)
		b.press(kb.Enter)
		g.says("The computer’s move: <b>1</b> left.")
		b.press(kb.Enter)
		g.says("You win: the computer has no move.")
	})
}

func TestEveryGameCanBeFinishedOnAPhone(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{phone: true, dark: true})
	b.open(games(t).hosted(t) + "games.html")
	eval[any](b, `void ((wait) => (window.setTimeout = (action, delay) => wait(action, delay / 20)))(setTimeout)`)
	for _, figure := range eval[[]string](b, `$$("figure").map((figure) => figure.id.slice(4))`) {
		g := table{b, figure, b.tap}
		size := eval[[]float64](b, `(({width, height}) => [width, height])($("#fig-%s svg").getBoundingClientRect())`,
			figure)
		g.ask("hint")
		b.want(`(({width, height}) => Math.abs(width - %g) < 2 && Math.abs(height - %g) < 2)`+
			`($("#fig-%s .play-board").getBoundingClientRect())`, size[0], size[1], figure)
		canWin := g.marked("best") != "" || eval[bool](b, `!!$("#fig-%s .best")`, figure)
		g.playOut("best", "next", "open")
		b.want(`$("#fig-%s .play").dataset.state == %q`, figure, map[bool]string{true: "won", false: "lost"}[canWin])
	}
	b.inspect("games.html")
	b.audit("games.html")
}

func TestAReplyThatIsStillToComeIsUndoneToo(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{})
	b.open(games(t).onDisk() + "games.html")
	g := table{b, "queen", b.click}
	g.ask("play")
	// Both clicks come before any timer can.
	b.want(`(%s.dispatchEvent(new MouseEvent("click", {bubbles: true})),
		$("#fig-queen .play").dataset.state == "waiting") &&
		($("#fig-queen [name=undo]").click(), true)`, g.place("(7, 0)"))
	eval[any](b, `await new Promise((done) => setTimeout(done, 700))`)
	b.want(`%s.getAttribute("aria-label") == "(7, 5): the queen"`, g.place("(7, 5)"))
}

func TestAGameFollowsTheReadersControl(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{})
	b.expect("blob:")
	b.open(games(t).onDisk() + "games.html?counters=4")
	b.untilAt("at counters = 4")
	g := table{b, "heap", b.click}
	g.ask("play")
	g.wantMarked("open", "counter 3; counter 4")
	b.click(b.centre(`$(".explore [type=reset]")`))
	b.until(`!$(".explore.away")`)
	g.ask("play")
	g.wantMarked("open", "counter 6; counter 7")
}

func TestWithoutScriptsAndOnPaperAGameIsItsDiagram(t *testing.T) {
	t.Parallel()
	const isPlain = `shown("figure svg").length == $$("figure").length && !shown(".play button, .play-board").length`
	b := newTab(t, reader{noScripts: true})
	b.open(games(t).onDisk() + "games.html")
	b.want(isPlain)
	b.allowScripts(true)
	b.open(games(t).onDisk() + "games.html")
	table{b, "queen", b.click}.ask("swap")
	b.media("print", "light")
	b.want(isPlain)
}

func TestAGameThatCannotBeLoadedSaysSo(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{})
	b.expect("gone.js")
	b.open(games(t).hosted(t) + "games.html")
	g := table{b, "queen", b.click}
	address := eval[string](b, `$("#fig-queen").dataset.play`)
	eval[any](b, `$("#fig-queen").dataset.play = "gone.js"`)
	b.click(b.centre(`$("#fig-queen [name=play]")`))
	g.says("could not be loaded")
	eval[any](b, `$("#fig-queen").dataset.play = %q`, address)
	g.ask("play")
	g.says("Touch a square")
}

func TestAPageWithAGameIsKept(t *testing.T) {
	t.Parallel()
	first, again := games(t), site(t.TempDir())
	var log strings.Builder
	saltus.Run(t.Context(), []string{"-C", "testdata/play", "--render", "build", "--out", string(again)}, &log, &log)
	fresh := built(t.Name(), "-C", "testdata/play", "--render", "build", "--fresh")(t)
	lists := []string{first.read(t, ".saltus-files"), again.read(t, ".saltus-files"), fresh.read(t, ".saltus-files")}
	if !strings.Contains(log.String(), "0 pages worked out, 1 reused") || len(slices.Compact(lists)) != 1 {
		t.Errorf("the builds differ, or the page was not reused:\n%s", &log)
	}
}

func TestTheTemperaturePuzzleCanBeLostAndThenWon(t *testing.T) {
	t.Parallel()
	b := newTab(t, reader{phone: true})
	b.open(essays(t).onDisk() + "temperature.html")
	g := table{b, "apart", b.tap}
	g.ask("play")
	g.playOut("next", "open")
	g.says("Right wins")
	for !eval[bool](b, `$("#fig-apart [name=undo]").ariaDisabled == "true"`) {
		g.ask("undo")
	}
	g.ask("hint")
	g.says("Of your 7 moves, 1 wins.")
	g.playOut("best")
	g.says("You win")
}
