package chart

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// A Tree is a position above its options: Left's slope to the left, and Right's
// to the right.
type Tree struct {
	Name        string
	Left, Right []*Tree
	// Cut says that the position has options which the tree leaves out.
	Cut bool
}

func (t *Tree) options() []*Tree { return slices.Concat(t.Left, t.Right) }

func (t *Tree) measure() (nodes, depth int, cut bool) {
	nodes, cut = 1, t.Cut
	for _, option := range t.options() {
		n, d, c := option.measure()
		nodes, depth, cut = nodes+n, max(depth, d+1), cut || c
	}
	return nodes, depth, cut
}

func (t *Tree) size() int {
	nodes, _, _ := t.measure()
	return nodes
}

// Check implements [Chart].
func (t *Tree) Check() error {
	if nodes := t.size(); nodes > MaxNodes {
		return fmt.Errorf("%s positions are over the limit of %d for a tree", count(nodes), MaxNodes)
	}
	return nil
}

// Description implements [Chart].
func (t *Tree) Description() string {
	moves := func(player string, options []*Tree) string {
		if len(options) == 0 {
			return player + " has no move"
		}
		var names []string
		for _, option := range options[:min(len(options), 6)] {
			names = append(names, option.Name)
		}
		if more := len(options) - len(names); more > 0 {
			names = append(names, count(more)+" more")
		}
		return player + " can move to " + english.WordSeries(names, "and")
	}
	_, depth, cut := t.measure()
	end := "Its depth is"
	if cut {
		end = "It is cut short at depth"
	}
	return plain(fmt.Sprintf("Game tree of %s. %s; %s. %s %d.",
		t.Name, moves("Left", t.Left), moves("Right", t.Right), end, depth))
}

// Names are set larger than other labels, since arrows and stars are small signs.
const nameSize = 14

func nameWidth(name string) float64 { return textWidth(name) * nameSize / fontSize }

// A spot is a position with its place in a drawing.
type spot struct {
	name string
	// text is what is written. Where the name is too long it is empty, and a dot is drawn.
	text     string
	x        float64
	level    int
	cut      bool
	children []*spot
}

// An outline is the span that a subtree covers at each level, measured from its root.
type outline []Span

// A treeStyle is how much of a tree is drawn, and how generously.
type treeStyle struct {
	depth int
	// widestName is the widest name to be written below the root.
	widestName float64
	// slope is the least distance sideways from a position to an option.
	slope, gap float64
}

var (
	roomy   = treeStyle{widestName: 150, slope: 24, gap: 18}
	compact = treeStyle{widestName: 150, slope: 13, gap: 8}
	terse   = treeStyle{widestName: 42, slope: 10, gap: 6}
)

// clearance returns how far right of a's root that of b must be for them not to touch.
func (style treeStyle) clearance(a, b outline) float64 {
	need := math.Inf(-1)
	for level := range min(len(a), len(b)) {
		need = max(need, a[level].To-b[level].From+style.gap)
	}
	return need
}

// merged returns the outline of o together with p, moved right by shift.
func (o outline) merged(p outline, shift float64) outline {
	o = slices.Clone(o)
	for level, s := range p {
		s = Span{s.From + shift, s.To + shift}
		if level == len(o) {
			o = append(o, s)
		}
		o[level] = Span{min(o[level].From, s.From), max(o[level].To, s.To)}
	}
	return o
}

// place lays out t as Reingold and Tilford do, packing subtrees by their outlines.
// The x of each spot is measured from its parent.
func (style treeStyle) place(t *Tree, level int) (*spot, outline) {
	s := &spot{name: plain(t.Name), text: plain(t.Name), level: level, cut: t.Cut}
	if level > 0 && nameWidth(s.text) > style.widestName {
		s.text = ""
	} else if level == 0 {
		s.text = wrap(s.text, roomy.widestName*0.8, 1)
	}
	half := max(nameWidth(s.text), 6) / 2
	own := outline{{-half, half}}
	if level == style.depth {
		s.cut = s.cut || len(t.options()) > 0
		return s, own
	}
	var below outline
	for i, option := range t.options() {
		child, shape := style.place(option, level+1)
		if i > 0 {
			child.x = style.clearance(below, shape)
		}
		if i > 0 && i == len(t.Left) {
			child.x = max(child.x, s.children[i-1].x+2*style.slope)
		}
		s.children, below = append(s.children, child), below.merged(shape, child.x)
	}
	// The parent stands between Left's last option and Right's first.
	var centre float64
	switch n := len(t.Left); {
	case len(s.children) == 0:
	case n == 0:
		centre = s.children[0].x - style.slope
	case n == len(s.children):
		centre = s.children[n-1].x + style.slope
	default:
		centre = (s.children[n-1].x + s.children[n].x) / 2
	}
	for _, child := range s.children {
		child.x -= centre
	}
	return s, append(own, outline(nil).merged(below, -centre)...)
}

func (o outline) whole() Span {
	whole := o[0]
	for _, s := range o {
		whole = Span{min(whole.From, s.From), max(whole.To, s.To)}
	}
	return whole
}

func (t *Tree) narrowest() float64 {
	style := compact
	_, style.depth, _ = t.measure()
	_, shape := style.place(t, 0)
	return max(shape.whole().To-shape.whole().From+4, 120)
}

// fit returns the fullest drawing that is no wider than width, giving up first
// space, then long names, then levels. The last resort is a row of bare dots.
func (t *Tree) fit(width float64) (*spot, Span) {
	_, depth, _ := t.measure()
	for ; ; depth-- {
		for _, style := range []treeStyle{roomy, compact, terse} {
			style.depth = depth
			if root, shape := style.place(t, 0); shape.whole().To-shape.whole().From <= width {
				return root, shape.whole()
			}
		}
		if depth <= 1 {
			root, shape := treeStyle{depth: depth, slope: 4, gap: 2}.place(t, 0)
			squeeze := min(1, width/2/max(-shape.whole().From, shape.whole().To))
			for _, child := range root.children {
				child.x *= squeeze
			}
			return root, Span{}
		}
	}
}

func (t *Tree) draw(s *sheet) {
	const levelHeight = 46
	root, span := t.fit(s.width - 4)
	s.open(2)
	s.used = math.Ceil(span.To - span.From + 4)
	if span == (Span{}) {
		s.used = s.width
	}
	var edges [2][]numbers // Left's and Right's
	var dots []opts.ScatterData
	bottom := 0.0
	var visit func(n *spot, x float64)
	visit = func(n *spot, x float64) {
		y := s.top + 10 + float64(n.level*levelHeight)
		bottom = max(bottom, y+10)
		dots = append(dots, opts.ScatterData{Name: n.name, Value: numbers{px(x), y}})
		if n.text != "" {
			name := label{text: n.text, x: x, y: y, align: "center", colour: ink}.element()
			name["style"].(object)["fontSize"] = nameSize
			s.fixed = append(s.fixed, name)
		} else {
			s.fixed = append(s.fixed, object{
				"type": "circle", "shape": object{"cx": px(x), "cy": y, "r": 2.5}, "style": object{"fill": ink},
			})
		}
		if n.cut {
			s.fixed = append(s.fixed, label{text: "⋮", x: x, y: y + 17, align: "center", colour: muted}.element())
			bottom = max(bottom, y+26)
		}
		for _, child := range n.children {
			// An edge stops short of the names at its ends.
			const short = 10.0 / levelHeight
			player := 0
			if child.x > 0 {
				player = 1
			}
			edges[player] = append(edges[player],
				numbers{px(x + min(max(child.x*short, -8), 8)), y + 10},
				numbers{px(x + child.x - min(max(child.x*short, -4), 4)), y + levelHeight - 10},
				numbers{math.NaN(), math.NaN()})
			visit(child, x+child.x)
		}
	}
	visit(root, (s.width-span.From-span.To)/2)

	// The axes are the sheet's own pixels.
	x, y := newScale(extent{high: s.width}, false), newScale(extent{high: bottom}, false)
	x.to, y.to = s.width, bottom
	s.area(x, y)
	s.setAxes(x, y, axisStyle{}, axisStyle{})
	s.live = live{Kind: "tree", X: x.live(Axis{}), Y: y.live(Axis{})}
	for player, points := range edges {
		s.addSeries(charts.SingleSeries{
			Type: "line", Data: points, Symbol: "none",
			LineStyle: &opts.LineStyle{Color: palette[player].themed(), Width: 1.5},
		})["silent"] = true
	}
	s.addSeries(charts.SingleSeries{
		Id: "positions", Type: "scatter", Data: dots, SymbolSize: 20, ItemStyle: &opts.ItemStyle{Color: "transparent"},
	})
}
